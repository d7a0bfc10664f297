"""Filing a report, answering it, and making it the result."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from league import audit
from league.errors import LeagueError
from league.models import Knight, Team, User
from league.present import refresh, touch_tables
from matches.accounts import Account, Part
from matches.aftermath.casualties import follow_casualties, overrule_injuries
from matches.aftermath.reported import bring_into_line
from matches.aftermath.scene import Scene, open_aftermaths
from matches.aftermath.sequence import set_open
from matches.aftermath.simulated import account_of, keep_dice
from matches.consequences import TAKEDOWN, Showing
from matches.lineups import at_feud, knights_of, options_for
from matches.models import Fixture, FixtureStatus, Reply, Report, Result, SideOutcome, Step
from matches.notices import ask_to_confirm
from matches.reports.checking import check_account
from matches.reports.speaking import on_behalf, spoken_for
from matches.reports.telling import tell_falls
from matches.results import lock_sides, lock_unchanged, set_aside, tell_result, void_fixture, write_result
from rules.engine.plain import to_json
from rules.engine.result import by_score
from rules.knights import Role


@dataclass(frozen=True)
class Telling:
    """All that a report says. An organiser may add `injuries`: (result, further die) by (side, knight)."""

    account: Account
    scenario: str = ""
    story: str = ""
    injuries: Mapping[tuple[int, int], tuple[str, int]] = field(default_factory=dict)


@transaction.atomic
def file_report(
    *, fixture: Fixture, telling: Telling, by: User, stamp: str | None = None, for_team: Team | None = None
) -> Report:
    """A coach's report, in place of any unconfirmed one. With nobody to object, it is confirmed at once."""
    fixture, teams = lock_unchanged(fixture, stamp)
    return file_as_coach(fixture, teams, telling, by, for_team)


def file_as_coach(
    fixture: Fixture, teams: list[Team], telling: Telling, by: User, for_team: Team | None = None
) -> Report:
    if not (ours := spoken_for(teams, by, for_team)):
        raise LeagueError("You can report only your own team's games.")
    if telling.injuries:
        raise LeagueError("Injuries are rolled in each side's own post-battle sequence.")
    if fixture.status != FixtureStatus.UNPLAYED:
        raise LeagueError("This fixture is settled. Ask the organiser to amend it.")
    if not fixture.on_table or telling.account.history:
        raise LeagueError("This fixture is simulated, and cannot be reported.")
    for team, part in zip(teams, telling.account.parts, strict=False):
        if team.npc and part.claim == SideOutcome.FORFEIT:
            raise LeagueError(f"{team} is an NPC team, and only the organiser can say that it conceded.")
    told = to_json(telling.account), telling.scenario, telling.story
    if any((each.account, each.scenario, each.story) == told for each in fixture.reports.pending()):
        raise LeagueError("That is what the present report says.")
    report = _file(fixture, teams, telling, by, reason=on_behalf(for_team))
    others = [team for team in teams if not team.npc and team not in ours]
    Reply.objects.bulk_create(Reply(report=report, team=team) for team in others)
    ask_to_confirm(report, teams, others)
    if not others:
        _confirm(fixture, teams, report, by, "No other coach took part")
    touch_tables(teams)
    return report


@transaction.atomic
def rule_on(
    *, fixture: Fixture, telling: Telling, by: User, reason: str = "", stamp: str | None = None
) -> Result:
    """The organiser's word, in place of any report or result. The dice that were thrown are kept."""
    fixture, teams = lock_unchanged(fixture, stamp)
    result = _confirm(fixture, teams, _file(fixture, teams, telling, by, reason, ruling=True), by, reason)
    touch_tables(teams)
    return result


def enter_score(
    *,
    fixture: Fixture,
    scores: Mapping[int, int | None],
    fielded: Collection[Knight] = (),
    by: User,
    stamp: str | None = None,
) -> Result:
    """`rule_on` for a bare score. `scores` is by team id, with None for a side that concedes."""
    sides = [side.team_id for side in fixture.sides.all()]
    if set(scores) != set(sides) or any(knight.team_id not in scores for knight in fielded):
        raise LeagueError("Give a score for each side of this fixture, and name no other team.")
    present = {team: score for team, score in scores.items() if score is not None}
    outcomes = dict(zip(present, by_score(list(present.values())), strict=True)) if present else {}
    parts = tuple(
        Part(
            claim=outcomes.get(team, SideOutcome.FORFEIT).value,
            score=scores[team],
            fielded=tuple(knight.number or 0 for knight in fielded if knight.team_id == team),
        )
        for team in sides
    )
    return rule_on(fixture=fixture, telling=Telling(Account(parts)), by=by, stamp=stamp)


def _file(
    fixture: Fixture, teams: list[Team], telling: Telling, by: User, reason: str, *, ruling: bool = False
) -> Report:
    account, game = telling.account, fixture.round.rules
    result = fixture.results.filter(standing=True).first()
    earlier = fixture.reports.live().first() or (result and _report_of(result, fixture, teams))
    # The first version fixes the options and the grudge, since the game's own deaths may start a feud.
    if earlier:
        options, feuding = earlier.options, earlier.feuding
    else:
        enemies = at_feud(teams)
        options = options_for(fixture, teams, knights_of(teams), grudge=bool(enemies), simulated=False)
        feuding = [team.pk in enemies for team in teams]
    check_account(fixture, teams, account, options)
    fixture.reports.live().update(status=Report.Status.REPLACED)
    set_aside(fixture, by, reason or "Replaced by a new result", superseded=True)
    report = Report.objects.create(
        fixture=fixture,
        account=to_json(account),
        scenario=telling.scenario,
        story=telling.story,
        options=options,
        feuding=feuding,
        by=by,
        attempt=fixture.attempt,
        confirm_by=timezone.now() + timedelta(hours=fixture.season.confirm_hours),
    )
    fixture.mark(FixtureStatus.UNPLAYED, reported=True)
    refresh(teams)
    open_aftermaths(fixture, teams, account)
    scene = Scene(fixture, teams)
    told = [tell_result(teams, account.outcomes(game), account.scores(game))]
    told += [f"Out: {fall}" for fall in tell_falls(scene, account)]
    told += [f"Scenario: {telling.scenario}"] * bool(telling.scenario)
    told += ["The story is changed"] * bool(earlier and earlier.story != telling.story)
    _note(fixture, teams, f"Reported {'. '.join(told)}", by, reason)
    follow_casualties(scene, account)
    if ruling:
        overrule_injuries(scene, account, telling.injuries)
    _bring_up_to_date(scene, by, reason or "The report changed")
    return report


def _report_of(result: Result, fixture: Fixture, teams: list[Team]) -> Report:
    """A simulated or imported result as a report, with its dice, so that it is amended like any other."""
    account = account_of(fixture, teams)
    enemies = at_feud(teams) if len(teams) > 2 else {team.pk for team in teams}
    report = Report.objects.create(
        fixture=fixture,
        account=to_json(account),
        options=result.options,
        feuding=[result.grudge and team.pk in enemies for team in teams],
        status=Report.Status.CONFIRMED,
        attempt=fixture.attempt,
        confirm_by=timezone.now(),
        result=result,
    )
    open_aftermaths(fixture, teams, account)
    keep_dice(scene=Scene(fixture, teams), result=result)
    return report


def _bring_up_to_date(scene: Scene, by: User | None, reason: str) -> None:
    bring_into_line(scene, by=by, reason=reason)
    for side in scene.aftermaths:
        set_open(scene, side)


def _note(fixture: Fixture, teams: Sequence[Team], what: str, by: User | None, why: str = "") -> None:
    audit.note(f"{fixture.round}, {fixture.round.rules.name}: {what}", by=by, why=why, teams=teams)


def _confirm(fixture: Fixture, teams: list[Team], report: Report, by: User | None, why: str) -> Result:
    scene = Scene(fixture, teams)
    account = Account.from_json(report.account)
    report.result = write_result(
        fixture=fixture,
        showings=[_showing(scene, account, side) for side in range(len(teams))],
        options=report.options,
        simulated=False,
        by=by,
        why=why,
        feuding={team.pk for team, feuding in zip(teams, report.feuding, strict=True) if feuding},
        history=account.history,
        again=fixture.reports.filter(attempt=fixture.attempt, result__kind=FixtureStatus.PLAYED).exists(),
    )
    report.status = Report.Status.CONFIRMED
    report.save(update_fields=["result", "status"])
    if fixture.round.settles_id:
        _bring_up_to_date(Scene(fixture, teams), by, why)
    return report.result


def _showing(scene: Scene, account: Account, side: int) -> Showing:
    """Only what comes with the result. The rest is the post-battle sequence's."""
    game, part, knights = scene.game, account.parts[side], scene.knights(side)
    feats = [feat for feat in part.feats if feat[0] in part.fielded]
    if game.post_battle and side in account.fighting:
        heroes = {knight.number for knight in scene.went_in(side) if knight.role == Role.HERO}
        falls = account.casualties_by(side)
        feats += [(fall.culprit, TAKEDOWN, at, fall.knight) for at, fall in falls if fall.culprit in heroes]
    return Showing(
        team=scene.teams[side],
        outcome=account.outcomes(game)[side],
        score=account.scores(game)[side],
        feats=[
            (knights[number], kind, None if at is None else scene.knights(at)[victim])
            for number, kind, at, victim in feats
        ],
        drinks=[(knights[number], left_with) for number, left_with in part.drinks],
        casualties_caused=len(account.casualties_by(side)),
        rating=scene.aftermaths[side].rating if side in scene.aftermaths else None,
    )


def _lock_pending(seen: Report) -> tuple[Fixture, list[Team], Report]:
    teams = lock_sides(seen.fixture_id)
    report = Report.objects.pending().select_related("fixture__round__season").filter(pk=seen.pk).first()
    if report is None:
        raise LeagueError("This report has been confirmed, replaced or withdrawn since the page was opened.")
    return report.fixture, teams, report


@transaction.atomic
def reply_to(
    *, report: Report, agrees: bool, reason: str = "", by: User, for_team: Team | None = None
) -> None:
    """For every side that the user speaks for. One who has disputed it may agree later."""
    fixture, teams, report = _lock_pending(report)
    if not agrees and not reason.strip():
        raise LeagueError("Say what is wrong with the report.")
    ours = spoken_for(teams, by, for_team)
    if not report.replies.filter(team__in=ours).update(agrees=agrees, reason="" if agrees else reason):
        raise LeagueError("This report does not wait for your answer.")
    answer = "Agreed with the report" if agrees else "Disputed the report"
    _note(fixture, teams, answer + f", for {for_team}" * bool(for_team), by, reason)
    answers = set(report.replies.values_list("agrees", flat=True))
    if answers == {True}:
        _confirm(fixture, teams, report, by, "Every side agreed")
        touch_tables(teams)
    else:
        report.status = Report.Status.DISPUTED if False in answers else Report.Status.WAITING
        report.save(update_fields=["status"])


@transaction.atomic
def uphold(*, report: Report, by: User, reason: str = "") -> None:
    """The organiser confirms a report as it is."""
    fixture, teams, report = _lock_pending(report)
    _confirm(fixture, teams, report, by, reason or "The organiser upheld the report")
    touch_tables(teams)


@transaction.atomic
def withdraw_report(*, report: Report, by: User) -> None:
    """Only while no coach has acted on it, or withdrawing would be a way to throw the dice again."""
    fixture, teams, report = _lock_pending(report)
    if report.by_id != by.pk:
        raise LeagueError("Only the coach who made a report can withdraw it.")
    if fixture.reports.filter(attempt=fixture.attempt, status=Report.Status.REPLACED).exclude(by=by).exists():
        raise LeagueError(
            "This report replaced another coach's. Correct it, or ask the organiser to void it."
        )
    steps = Step.objects.filter(aftermath__in=fixture.aftermaths.filter(void=False, team__npc=False))
    if any(step.answers or step.outcome or step.key.startswith("deal") for step in steps):
        raise LeagueError(
            "A post-battle sequence has begun. Change the report, or ask the organiser to void it."
        )
    void_fixture(fixture, teams, by, "The report was withdrawn", withdrawn=True)
    touch_tables(teams)


def silent_reports() -> QuerySet[Report]:
    return Report.objects.filter(status=Report.Status.WAITING, confirm_by__lte=timezone.now())


@transaction.atomic
def confirm_if_silent(*, report: Report) -> bool:
    """Confirm it if nobody has disputed it in time, and say whether this call did."""
    teams = lock_sides(report.fixture_id)
    silent = silent_reports().select_related("fixture__round__season").filter(pk=report.pk).first()
    if silent:
        _confirm(silent.fixture, teams, silent, None, "Nobody disputed it in time")
        touch_tables(teams)
    return silent is not None
