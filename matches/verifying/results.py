"""Checking what a table is made from: each fixture's results, against the record or report behind them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from django.db import transaction

from league.models import Injury, Knight
from league.models.seasons import outdate_standings
from matches.consequences.tallies import feats_of
from matches.lineups.battle_report import BattleReport
from matches.locks import lock_sides
from matches.models import Fixture, FixtureStatus, MatchRecord, Report, Result, Score, Tally
from matches.verifying.findings import Difference
from matches.verifying.records import check_record
from rules.engine.record import Record
from rules.engine.result import Result as Ending
from rules.engine.result import side_of
from rules.engine.setup import entrant_id

WITHOUT_RESULT = (FixtureStatus.UNPLAYED, FixtureStatus.VOID)


def check_fixture(fixture: Fixture) -> Iterator[Difference]:
    """Every version of its result, the voided ones too."""
    results = list(fixture.results.select_related("cause"))
    standing = next((result for result in results if result.standing), None)
    if fixture.status not in ((standing.kind,) if standing else WITHOUT_RESULT):
        has = f"its result is “{standing.kind}”" if standing else "it has no result"
        yield Difference(f"It is marked “{fixture.status}”, but {has}.")
    for result in results:
        version = "" if result.standing else f"In voided result {result.version}: "
        for found in _check_result(fixture, result):
            yield Difference(version + found.words, found.mend)


def _check_result(fixture: Fixture, result: Result) -> Iterator[Difference]:
    if result.standing == result.cause.void:
        yield Difference(f"What came of the result {'is void' if result.standing else 'still counts'}.")
    scores = list(result.scores.select_related("team"))
    sides = list(fixture.sides.values_list("team", flat=True))
    if result.standing and sorted(score.team_id for score in scores) != sorted(sides):
        yield Difference("The result does not have one score for each side.")
        return
    if stored := MatchRecord.objects.filter(result=result).first():
        yield from _against_record(fixture, result, scores, Record.from_json(stored.data))
    elif result.kind == FixtureStatus.PLAYED and (result.simulated or result.live):
        yield Difference("The match's record is missing.")
    elif result.standing and (report := Report.objects.filter(result=result).first()):
        battle_report, game = BattleReport.from_json(report.battle_report), fixture.round.rules
        for score in scores:
            side = sides.index(score.team_id)
            told = (
                battle_report.outcomes(game)[side],
                battle_report.scores(game)[side],
                len(battle_report.casualties_by(side)),
            )
            yield from _against(score, told, "report")


def _against(score: Score, told: tuple[str, int | None, int], source: str) -> Iterator[Difference]:
    for name, given in zip(("outcome", "score", "casualties"), told, strict=True):
        if (stored := getattr(score, name)) != given:
            yield Difference(
                f"For {score.team}, the result has {name} {stored}, but the {source} has {given}."
            )


def _against_record(
    fixture: Fixture, result: Result, scores: Sequence[Score], record: Record
) -> Iterator[Difference]:
    # Voiding begins a new attempt, with another seed.
    check_record(record, fixture.seed("match") if result.standing else None)
    playing = {score.lineup: score for score in scores if score.lineup is not None}
    if (ending := record.result) is None or sorted(playing) != list(range(len(ending.scores))):
        yield Difference("The record is unfinished, or its sides are not those of the result.")
        return
    for side, score in playing.items():
        caused = sum(side_of(each.by) == side for each in ending.casualties if each.by)
        yield from _against(score, (ending.outcomes[side].value, ending.scores[side], caused), "record")
    sides = {score.team_id: side for side, score in playing.items()}
    knights = {
        entrant_id(sides[team], number or 0): pk
        for pk, team, number in Knight.objects.filter(team__in=sides).values_list("pk", "team", "number")
    }
    yield from _check_injuries(
        result, ending, knights, [side for side, score in playing.items() if score.spared]
    )
    counted = Counter((knights[entrant], kind) for entrant, kind in feats_of(record))
    stored = {
        (knight, kind): count for knight, kind, count in result.tallies.values_list("knight", "kind", "count")
    }
    if stored != dict(counted) or (
        result.standing and result.tallies.exclude(attempt=fixture.attempt).exists()
    ):
        words = "Its tallies for the leaderboards are not those of its record."
        yield Difference(words, partial(_count_again, result.pk, counted))


def _check_injuries(
    result: Result, ending: Ending, knights: dict[str, int], spared: Sequence[int]
) -> Iterator[Difference]:
    rolled = Counter(
        (knights[each.knight], harm.result, harm.fate)
        for each in ending.casualties
        if side_of(each.knight) not in spared
        for harm in each.harms
    )
    kept = Counter(Injury.objects.filter(cause=result.cause_id).values_list("knight", "result", "fate"))
    for knight in Knight.objects.filter(pk__in={pk for pk, *_ in (rolled - kept) + (kept - rolled)}):
        yield Difference(f"The injuries of {knight.label} are not those of the record.")


@transaction.atomic
def _count_again(result_id: int, counted: Counter[tuple[int, str]]) -> None:
    lock_sides(Result.objects.get(pk=result_id).fixture_id)
    result = Result.objects.select_related("fixture__round").get(pk=result_id)
    # An amendment keeps the attempt, and so the tallies count. A voiding ends it.
    voided = result.fixture.results.filter(
        version__gte=result.version, standing=False, cause__superseded=False
    )
    attempt = 0 if voided.exists() else result.fixture.attempt
    result.tallies.all().delete()
    Tally.objects.bulk_create(
        Tally(result=result, attempt=attempt, knight_id=knight, kind=kind, count=count)
        for (knight, kind), count in counted.items()
    )
    outdate_standings([result.fixture.round.season_id])
