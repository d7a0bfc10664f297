"""The knights who lead a season in each kind of feat."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, Sum

from league.models import Deed, Injury, Knight, Season
from matches.models import Tally
from rules.engine.feats import Leaderboard
from rules.registry import GAMES

USUAL_PLACES, MOST_PLACES = 10, 100
KILLS = Leaderboard("kills", "Kills", "Knights slain, on any field")
BOARDS = {board.key: board for game in GAMES.values() for board in game.leaderboards} | {KILLS.key: KILLS}


@dataclass(frozen=True)
class Place:
    rank: int
    knight: Knight
    count: int


@dataclass(frozen=True)
class Board:
    """`more_level` counts the knights who are left off, though level with the last that is listed."""

    key: str
    title: str
    counts: str
    places: list[Place]
    more_level: int


def leaders_of(season: Season, limit: int = USUAL_PLACES) -> list[Board]:
    """Every board, with up to `limit` knights. Those who are level share a rank, and go by name."""
    totals = defaultdict(list)
    for kind, knight_id, name, count in _totals(season):
        totals[kind].append((-count, name.casefold(), knight_id))
    ordered = {key: [(knight_id, -count) for count, _, knight_id in sorted(totals[key])] for key in BOARDS}
    listed = {knight_id for rows in ordered.values() for knight_id, _ in rows[:limit]}
    knights = {knight.pk: knight for knight in Knight.objects.filter(pk__in=listed).select_related("team")}
    boards = []
    for key, rows in ordered.items():
        ranks: dict[int, int] = {}
        places = [
            Place(ranks.setdefault(count, at), knights[knight_id], count)
            for at, (knight_id, count) in enumerate(rows[:limit], 1)
        ]
        more = sum(count == places[-1].count for _, count in rows[limit:])
        boards.append(Board(key, BOARDS[key].title, BOARDS[key].counts, places, more))
    return boards


def _totals(season: Season) -> Iterator[tuple[str, int, str, int]]:
    """(board, knight's id, his name, count)."""
    tallies = Tally.objects.standing().filter(result__fixture__round__season=season)
    yield from tallies.values_list("kind", "knight", "knight__name").annotate(Sum("count"))

    # An organiser may name a culprit from another season, who is not this season's to show.
    deaths = Injury.objects.standing().filter(
        cause__season=season, fate="dead", by__team__entries__season=season
    )
    for knight, name, count in deaths.values_list("by", "by__name").annotate(Count("knight", distinct=True)):
        yield KILLS.key, knight, name, count

    boards = {board.deed: board.key for board in BOARDS.values() if board.deed}
    deeds = Deed.objects.standing().filter(cause__season=season, kind__in=boards)
    for kind, knight, name, count in deeds.values_list("kind", "knight", "knight__name").annotate(
        Count("pk")
    ):
        yield boards[kind], knight, name, count
