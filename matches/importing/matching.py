"""Which of the season's fixtures each row is, if any. No fixture is two rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from league.models import Season, Team
from matches.importing.outcomes import Part
from matches.importing.reading import Line
from matches.models import Fixture, FixtureStatus, Score, Side

# A game is often played some days from the date on the schedule.
NEAR_DAYS = 6

Outcome = Mapping[int, Part]


class Game(NamedTuple):
    """A row, with its teams found."""

    line: Line
    teams: Sequence[Team]

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(team.pk for team in self.teams)

    @property
    def day(self) -> date | None:
        return self.line.when.day if self.line.when else None

    @property
    def outcome(self) -> Outcome:
        return dict(zip(self.order, self.line.parts, strict=False))

    def agrees(self, other: Outcome) -> bool:
        """A row that gives no scores does not contradict any."""
        return (
            bool(self.line.parts)
            and set(other) == set(self.order)
            and all(
                part.outcome == other[team].outcome and part.score in (None, other[team].score)
                for team, part in self.outcome.items()
            )
        )


@dataclass
class Known:
    """A fixture. Its `rounds` and `days` are the schedule's and an earlier sheet's, but no derived one."""

    fixture: Fixture
    order: tuple[int, ...]
    rounds: set[int]
    days: set[date]
    from_sheet: bool
    standing: Outcome
    voided: list[Outcome]

    def has_had(self, game: Game) -> bool:
        return any(map(game.agrees, (self.standing, *self.voided)))


def known_fixtures(season: Season) -> list[Known]:
    fixtures = Fixture.objects.filter(round__in=season.rounds.league(), round__playoff=False)
    orders = defaultdict(list)
    for pk, team in Side.objects.filter(fixture__in=fixtures).values_list("fixture", "team"):
        orders[pk].append(team)
    versions: dict[int, dict[int | None, dict[int, Part]]] = defaultdict(lambda: defaultdict(dict))
    for pk, result, standing, team, outcome, score in Score.objects.filter(
        result__fixture__in=fixtures
    ).values_list("result__fixture", "result", "result__standing", "team", "outcome", "score"):
        versions[pk][None if standing else result][team] = Part(outcome, score)
    known = []
    for fixture in fixtures.select_related("round", "imported_row"):
        row = getattr(fixture, "imported_row", None)
        rounds, days = set(), set()
        if not fixture.imported:
            rounds.add(fixture.round.number)
        if not fixture.imported or (row and row.day):
            days.add(fixture.due_at.astimezone(season.zone).date())
        if row:
            rounds |= {row.round} - {None}
            days |= {row.day} - {None}
        results = versions[fixture.pk]
        now = results.pop(None, {})
        known.append(
            Known(fixture, tuple(orders[fixture.pk]), rounds, days, bool(row), now, [*results.values()])
        )
    return known


def match(games: Sequence[Game], known: Sequence[Known], usual: str, *, only_usual: bool) -> dict[int, Known]:
    """By row number. `usual` is the game of rows that name none, and `only_usual` holds them to it."""
    days = [game.day for game in games if game.day]
    span = (min(days), max(days)) if days else None
    meetings: dict[frozenset[int], tuple[list[Game], list[Known]]] = defaultdict(lambda: ([], []))
    for game in games:
        meetings[frozenset(game.order)][0].append(game)
    for each in known:
        meetings[frozenset(each.order)][1].append(each)
    matched: dict[int, Known] = {}
    for rows, fixtures in meetings.values():
        free = dict(enumerate(fixtures))
        for row, at in _unchanged(rows, fixtures):
            matched[row] = free.pop(at)
        pairs = sorted(
            (_distance(game, each, usual), game.line.row, at)
            for game in rows
            if game.line.row not in matched
            for at, each in free.items()
            if _same_game(game, each, usual if only_usual else "") and _may_be(game, each, span)
        )
        for _, row, at in pairs:
            if row not in matched and at in free:
                matched[row] = free.pop(at)
    return matched


def _unchanged(games: Sequence[Game], known: Sequence[Known]) -> Iterator[tuple[int, int]]:
    """The results that an earlier sheet gave in the same words, found without comparing every pair."""
    places = defaultdict(list)
    for at, each in reversed(list(enumerate(known))):
        if each.from_sheet and each.standing:
            row = each.fixture.imported_row
            places[row.round, row.day, each.order, frozenset(each.standing.items())].append(at)
    for game in games:
        found = places[game.line.round, game.day, game.order, frozenset(game.outcome.items())]
        if found and _same_game(game, known[found[-1]], ""):
            yield game.line.row, found.pop()


def _same_game(game: Game, known: Known, usual: str) -> bool:
    wanted = game.line.game or ("" if known.from_sheet else usual)
    return wanted in ("", known.fixture.round.game)


def _may_be(game: Game, known: Known, span: tuple[date, date] | None) -> bool:
    fixture, round, day = known.fixture, game.line.round, game.day
    unplayed = fixture.status == FixtureStatus.UNPLAYED
    had, same_order = known.has_had(game), game.order == known.order
    if unplayed and fixture.round.open_play and not fixture.reported:
        # A withdrawn game is on no schedule. It matters only to keep its own result from coming back.
        if not had:
            return False
    elif unplayed and not fixture.reported and not (known.from_sheet and known.voided):
        return not known.from_sheet or same_order or round in known.rounds or day in known.days
    if fixture.round.open_play and day and not known.from_sheet:
        # Teams may meet again and again in a period, and a game is reported on its day or soon after.
        return any(0 <= (other - day).days <= (NEAR_DAYS if had else 0) for other in known.days)
    if round and known.rounds and not (fixture.round.open_play and day):
        return round in known.rounds or (had and day in known.days)
    if day and span and known.days:
        near = not known.from_sheet and any(abs((day - other).days) <= NEAR_DAYS for other in known.days)
        # The sheet covers that day and has no other row for this result, so its date was mended.
        mended = had and any(span[0] <= other <= span[1] for other in known.days)
        return day in known.days or near or mended
    if round and round != fixture.round.number and not had:
        return False
    # Only the order of the sides tells a return match from the first.
    return same_order or not fixture.imported


def _distance(game: Game, known: Known, usual: str) -> tuple[int, ...]:
    day = game.day
    return (
        game.line.round not in known.rounds,
        day not in known.days,
        not known.has_had(game),
        known.fixture.round.game != (game.line.game or usual),
        game.order != known.order,
        known.fixture.status != FixtureStatus.UNPLAYED,
        min((abs((day - other).days) for other in known.days), default=0) if day else 0,
    )
