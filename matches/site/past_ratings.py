"""The teams' ratings at any point in their past, from one reading of their histories."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from league.ledger.histories import History, current_values, moment_of, read_histories
from league.ledger.history_rows import LAST, MOMENT, Moment, Until
from league.models import Appearance, Experience, Knight, KnightStatus, Release, Team
from league.models.knights import ON_ROSTER
from rules import knights as plain
from rules.campaign.rating import knight_rating


class PastRatings:
    """Gives what `league.ledger.histories.ratings_as_of` gives, without its queries for each round.

    It can be asked about `last_season_id`, and any season before it.
    """

    def __init__(self, teams: Sequence[Team], last_season_id: int) -> None:
        self.knights = list(Knight.objects.filter(team__in=teams).select_related("hired_by"))
        self.histories = read_histories(teams, Until(last_season_id)).knights
        self.xp: dict[int, list[tuple[Moment, int]]] = defaultdict(list)
        gains = Experience.objects.standing().filter(knight__team__in=teams)
        for knight, xp, *at in gains.values_list("knight", "xp", *MOMENT):
            self.xp[knight].append((Moment(*at), xp))
        sales = Release.objects.standing().filter(captivity__knight__team__in=teams, kind=Release.Kind.SOLD)
        sales = sales.filter(captivity__cause__void=False)
        self.sold = {knight: Moment(*at) for knight, *at in sales.values_list("captivity__knight", *MOMENT)}
        # A recruit whose hiring was voided is on the roster from his first game.
        games = Appearance.objects.standing().filter(knight__team__in=teams, knight__hired_by__void=True)
        latest_first = games.in_order().reverse().values_list("knight", *MOMENT)
        self.debuts = {knight: Moment(*at) for knight, *at in latest_first}
        self._states: dict[tuple[object, ...], plain.Knight | None] = {}

    def after(self, season_id: int, round: int = LAST, before: int = LAST) -> Counter[int]:
        """By team id."""
        end, ratings = Until(season_id, round, before), Counter[int]()
        for knight in self.knights:
            hired = knight.hired_by is None or end.has(moment_of(knight.hired_by))
            if hired and (state := self._state(knight, end)):
                xp = state.xp + sum(gain for at, gain in self.xp[knight.pk] if end.has(at))
                ratings[knight.team_id] += knight.count * knight_rating(replace(state, xp=xp))
        return ratings

    def _state(self, knight: Knight, end: Until) -> plain.Knight | None:
        """As he then was but for the XP gained, or None if off the roster. It changes in few rounds."""
        whole, never = self.histories[knight.pk], Moment(LAST, LAST, LAST)
        then = History(
            harms=[row for row in whole.harms if end.has(moment_of(row.cause))],
            amendments=[row for row in whole.amendments if end.has(moment_of(row.cause))],
            kit=[row for row in whole.kit if end.has(moment_of(row.cause))],
            advances=[row for row in whole.advances if row.promoted and end.has(moment_of(row.cause))],
            described=whole.described,
            captivity=KnightStatus.SOLD if end.has(self.sold.get(knight.pk, never)) else "",
            games=end.has(self.debuts.get(knight.pk, never)),
        )
        key = (
            knight.pk,
            then.captivity,
            then.games,
            *then.harms,
            *then.amendments,
            *then.kit,
            *then.advances,
        )
        if key not in self._states:
            past = copy(knight)
            vars(past).update(current_values(knight, then, end.season))
            self._states[key] = past.in_round(None) if past.status in ON_ROSTER else None
        return self._states[key]
