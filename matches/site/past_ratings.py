"""The teams' ratings at the end of any round of a season, from one reading of their histories."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from django.db.models import Q

from league.histories import LAST, History, moment_of, present_values, read_histories
from league.history_rows import Moment
from league.models import Advance, Appearance, Cause, Experience, Kit, Knight, KnightStatus, Release, Team
from league.models.history import CAUSE_ORDER
from league.models.knights import ON_ROSTER
from rules import knights as plain
from rules.campaign.rating import knight_rating

MOMENT = CAUSE_ORDER[:3]


class PastRatings:
    """Gives what `league.histories.ratings_as_of` gives, without its queries for each round.

    It can be asked about `last_season_id`, and any season before it.
    """

    def __init__(self, teams: Sequence[Team], last_season_id: int) -> None:
        self.knights = list(Knight.objects.filter(team__in=teams).select_related("hired_by"))
        self.histories = read_histories(teams, Moment(last_season_id, LAST, LAST)).knights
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
        # Read last, so that every row above has its cause here.
        kit = Kit.objects.filter(team__in=teams).values("cause")
        promotions = Advance.objects.filter(knight__team__in=teams, promoted=True).values("cause")
        causes = Cause.objects.filter(Q(pk__in=kit) | Q(pk__in=promotions)).values_list(
            "pk", "season", "round", "slot"
        )
        self.moments = {cause: Moment(*at) for cause, *at in causes}
        self._states: dict[tuple[object, ...], plain.Knight | None] = {}

    def after(self, season_id: int, round: int) -> Counter[int]:
        """By team id."""
        end, ratings = Moment(season_id, round, LAST), Counter[int]()
        for knight in self.knights:
            hired = knight.hired_by is None or moment_of(knight.hired_by) <= end
            if hired and (state := self._state(knight, end)):
                xp = state.xp + sum(gain for at, gain in self.xp[knight.pk] if at <= end)
                ratings[knight.team_id] += knight.count * knight_rating(replace(state, xp=xp))
        return ratings

    def _state(self, knight: Knight, end: Moment) -> plain.Knight | None:
        """As he then was but for the XP gained, or None if off the roster. It changes in few rounds."""
        whole, never = self.histories[knight.pk], Moment(LAST, LAST, LAST)
        then = History(
            harms=[row for row in whole.harms if moment_of(row.cause) <= end],
            amendments=[row for row in whole.amendments if moment_of(row.cause) <= end],
            kit=[row for row in whole.kit if self.moments[row.cause_id] <= end],
            advances=[row for row in whole.advances if row.promoted and self.moments[row.cause_id] <= end],
            described=whole.described,
            captivity=KnightStatus.SOLD if self.sold.get(knight.pk, never) <= end else "",
            games=self.debuts.get(knight.pk, never) <= end,
        )
        sizes = len(then.harms), len(then.amendments), len(then.kit), len(then.advances)
        key = (knight.pk, then.captivity, then.games, *sizes)
        if key not in self._states:
            past = copy(knight)
            vars(past).update(present_values(knight, then, end.season))
            self._states[key] = past.in_round(None) if past.status in ON_ROSTER else None
        return self._states[key]
