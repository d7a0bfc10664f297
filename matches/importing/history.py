"""Writing the rows of a sheet as fixtures and results, with none of a result's consequences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from league.ledger.causes import BATCH
from league.models import Season, User
from matches.importing.matching import NEAR_DAYS, Game, Known
from matches.importing.outcomes import FORFEIT, tell
from matches.importing.reading import Line
from matches.importing.rounds import Calendar
from matches.models import Bye, Fixture, FixtureStatus, ImportedRow, Result, Score, Side
from matches.results.events import announce_import
from matches.results.storing import save_results
from rules.engine.options import Options


class RowStatus(StrEnum):
    RESULT = "New result"
    FILLS = "Result of a scheduled fixture"
    FIXTURE = "New unplayed fixture"
    BYE = "New bye"
    THERE = "Already there"
    HELD = "Not imported"


@dataclass
class ImportedLine:
    """What became of a row. `why` is for one that is held back."""

    line: Line
    status: RowStatus
    round: int
    fixture: Fixture | None = None
    why: str = ""


def _against(game: Game, known: Known) -> tuple[RowStatus, str]:
    fixture = known.fixture
    if not game.line.parts or game.agrees(known.standing):
        return RowStatus.THERE, ""
    if known.standing:
        names = [team.name for team in game.teams]
        standing = tell(names, [known.standing[team] for team in game.order])
        if known.has_had(game):
            return RowStatus.HELD, f"{game.line} has been corrected since, to {standing}."
        why = (
            f"{game.line} disagrees with the result that stands, {standing}. Correct it on the fixture's page"
        )
        return RowStatus.HELD, why + (
            "." if game.line.round else ", or give the row a round if it is another game."
        )
    if known.has_had(game):
        return RowStatus.HELD, f"{game.line} has been voided since."
    if fixture.status == FixtureStatus.VOID:
        return RowStatus.HELD, f"{game.line} is of a fixture that was called off."
    if fixture.reported:
        return RowStatus.HELD, f"{game.line} is of a fixture whose report is waiting for an answer."
    if fixture.live:
        return RowStatus.HELD, f"{game.line} is of a fixture that is being played live."
    return RowStatus.FILLS, ""


def _not_for_standings(game: Game, playoffs: Sequence[Fixture], leavers: set[int]) -> str:
    """Why a row that matches no league fixture must not become one, or ""."""
    line = game.line
    if not line.parts and not line.bye and leavers.intersection(game.order):
        return f"{line} is unplayed, and one of its sides has left the season."
    for fixture in playoffs:
        if {team for team, _ in fixture.lines} == set(game.teams):
            begun = game.day is None or (fixture.local_time.date() - game.day).days <= NEAR_DAYS
            if line.round >= fixture.round.number if line.round else begun:
                return f"{line} is of the play-offs ({fixture.round}). Enter it on the fixture's page."
    return ""


def write_history(
    *,
    season: Season,
    games: Sequence[Game],
    matched: Mapping[int, Known],
    rules: Mapping[int, tuple[str, Options]],
    by: User | None,
) -> list[ImportedLine]:
    """`rules` has the game and options of each unmatched row. The caller holds the teams locked."""
    calendar = Calendar(season, games, matched)
    playoffs = list(
        Fixture.objects.filter(round__in=season.rounds.league(), round__playoff=True).with_sides()
    )
    leavers = set(season.entries.filter(left=True).values_list("team", flat=True))
    entered: list[ImportedLine] = []
    new: list[tuple[Game, Fixture]] = []
    filled: list[tuple[Game, Fixture]] = []
    for game in games:
        line = game.line
        if known := matched.get(line.row):
            status, why = _against(game, known)
            entered.append(ImportedLine(line, status, known.fixture.round.number, known.fixture, why))
            if status == RowStatus.FILLS:
                filled.append((game, known.fixture))
        elif why := _not_for_standings(game, playoffs, leavers):
            entered.append(ImportedLine(line, RowStatus.HELD, calendar.numbers[line.row], why=why))
        elif not line.bye:
            fixture = calendar.new_fixture(game, calendar.round_for(game, *rules[line.row]))
            fixture.status, fixture.changes = _fixture_status(line), int(bool(line.parts))
            new.append((game, fixture))
            status = RowStatus.RESULT if line.parts else RowStatus.FIXTURE
            entered.append(ImportedLine(line, status, fixture.round.number))
    Fixture.objects.bulk_create([fixture for _, fixture in new], BATCH)
    sides = [
        Side(fixture=fixture, position=position, team=team)
        for game, fixture in new
        for position, team in enumerate(game.teams)
    ]
    Side.objects.bulk_create(sides, BATCH)
    for game, fixture in filled:
        _fill(game, fixture, calendar)
    written = sorted(new + filled, key=lambda each: each[0].line.row)
    _remember(written)
    results = [_result(game, fixture) for game, fixture in written if game.line.parts]
    save_results(results, by)
    announce_import(season, [result for result, _ in results])
    entered += [_bye(game, calendar, *rules[game.line.row]) for game in games if game.line.bye]
    return sorted(entered, key=lambda each: each.line.row)


def _fixture_status(line: Line) -> str:
    present = sum(part.outcome != FORFEIT for part in line.parts)
    return FixtureStatus.of_result(present) if line.parts else FixtureStatus.UNPLAYED


def _fill(game: Game, fixture: Fixture, calendar: Calendar) -> None:
    fixture.mark(_fixture_status(game.line))
    if fixture.imported and game.line.when:
        fixture.due_at = calendar.time_of(game.line.when)
        fixture.save(update_fields=["due_at"])


def _remember(written: Sequence[tuple[Game, Fixture]]) -> None:
    ImportedRow.objects.bulk_create(
        [
            ImportedRow(
                fixture_id=fixture.pk,
                round=game.line.round,
                day=game.day,
                scenario=game.line.scenario,
                # A scheduled fixture has its own reasons, and its own order of sides.
                uncounted=(fixture.imported and list(game.line.uncounted)) or None,
            )
            for game, fixture in written
        ],
        BATCH,
        update_conflicts=True,
        unique_fields=["fixture"],
        update_fields=["round", "day", "scenario"],
    )


def _result(game: Game, fixture: Fixture) -> tuple[Result, list[Score]]:
    sides = zip(game.teams, game.line.parts, game.line.casualties, strict=True)
    return Result(fixture=fixture, simulated=False, options=game.line.options or fixture.round.options), [
        Score(team=team, outcome=part.outcome, score=part.score, casualties=casualties)
        for team, part, casualties in sides
    ]


def _bye(game: Game, calendar: Calendar, key: str, options: Options) -> ImportedLine:
    line, (team,), rounds = game.line, game.teams, calendar.league_rounds(game)
    number = calendar.numbers[line.row]
    if team.byes.filter(round__in=rounds).exists():
        return ImportedLine(line, RowStatus.THERE, number)
    round = rounds[0] if rounds else calendar.round_for(game, key, options)
    if team.sides.filter(fixture__round=round).exists():
        why = f"{team} has a fixture in round {number}, and so no bye."
        return ImportedLine(line, RowStatus.HELD, number, why=why)
    Bye.objects.create(round=round, team=team)
    return ImportedLine(line, RowStatus.BYE, number)
