"""The table after each round of a season. It is read once a version, and a round is ranked when asked for."""

from collections import Counter
from threading import Lock
from typing import NamedTuple

from league.ledger.history_rows import Until
from league.ledger.ratings import ratings_as_of
from league.models import Season
from league.models.seasons import RankedBy
from matches.standings.building import StandingsBuilder
from matches.standings.points import round_reached, standings_rounds
from matches.standings.ranking import Figure

SEASONS_KEPT = 8


class Place(NamedTuple):
    """`letters` has a W, D or L for each game so far."""

    rank: int | None
    figure: Figure
    letters: str


class Places:
    """`rounds` are the numbers of the table's rounds, up to the last in which a game has been played."""

    def __init__(self, season: Season) -> None:
        self.version, self._season_id = season.version, season.pk
        reached = standings_rounds(season).filter(number__range=(1, round_reached(season)))
        self.rounds = sorted(set(reached.values_list("number", flat=True)))
        self._builder = StandingsBuilder(season)
        self.by_points = season.ranked_by == RankedBy.POINTS
        self.teams = {slug: entry.team for slug, entry in self._builder.entries.items()}
        self._by_rating = RankedBy.RATING in (season.ranked_by, *season.tiebreakers)
        self._ratings: dict[int, Counter[int]] = {}
        self._standings: dict[int, dict[str, Place]] = {}

    def after(self, round: int) -> dict[str, Place]:
        """By slug, in the order of the table. It is shared between requests, so nothing may change it."""
        if round not in self._standings:
            rows = self._builder.rank(self._ratings_after(round) if self._by_rating else Counter(), round)
            self._standings[round] = {row.team: Place(row.rank, row.figure, row.letters) for row in rows}
        return self._standings[round]

    def _ratings_after(self, round: int) -> Counter[int]:
        if round not in self._ratings:
            # One reading serves the other rounds too, which a chart goes on to ask for.
            rounds = sorted({0, round, *self.rounds} - self._ratings.keys())
            points = [Until(self._season_id, min(each, self._builder.closing)) for each in rounds]
            self._ratings |= zip(rounds, ratings_as_of(list(self.teams.values()), points), strict=True)
        return self._ratings[round]


_kept: dict[int, Places] = {}
_reading = Lock()


def places_of(season: Season) -> Places:
    """For the version that `season` was read with. The cache is this process's own."""
    with _reading:
        places = _kept.pop(season.pk, None)
        if places is None or places.version != season.version:
            places = Places(season)
        _kept[season.pk] = places
        if len(_kept) > SEASONS_KEPT:
            del _kept[next(iter(_kept))]
        return places
