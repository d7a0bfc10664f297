"""What becomes of a report that waits: it is agreed, disputed, upheld, withdrawn or passed in silence."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from league.errors import LeagueError
from league.ledger.locks import publish_changes
from league.models import Team, User
from matches.locks import lock_game
from matches.models import Fixture, Report, Step
from matches.reports.filing import spoken_for
from matches.reports.versions import make_result, note_on
from matches.results.voiding import void_fixture


def _lock_pending(seen: Report) -> tuple[Fixture, list[Team], Report]:
    teams = lock_game(seen.fixture_id)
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
    note_on(fixture, teams, f"{answer}, for {for_team}" if for_team else answer, by, reason)
    answers = set(report.replies.values_list("agrees", flat=True))
    if answers == {True}:
        make_result(fixture, teams, report, by, "Every side agreed")
        publish_changes(teams)
    else:
        report.status = Report.Status.DISPUTED if False in answers else Report.Status.WAITING
        report.save(update_fields=["status"])


@transaction.atomic
def uphold(*, report: Report, by: User, reason: str = "") -> None:
    """The organiser confirms a report as it is."""
    fixture, teams, report = _lock_pending(report)
    make_result(fixture, teams, report, by, reason or "The organiser upheld the report")
    publish_changes(teams)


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
    steps = Step.objects.filter(post_battle__in=fixture.post_battles.filter(void=False, team__npc=False))
    if any(step.answers or step.outcome or step.kind == Step.Kind.DEAL for step in steps):
        raise LeagueError(
            "A post-battle sequence has begun. Change the report, or ask the organiser to void it."
        )
    void_fixture(fixture, teams, by, "The report was withdrawn", withdrawn=True)
    publish_changes(teams)


def silent_reports() -> QuerySet[Report]:
    return Report.objects.filter(status=Report.Status.WAITING, confirm_by__lte=timezone.now())


@transaction.atomic
def confirm_if_silent(*, report: Report) -> bool:
    """Confirm it if nobody has disputed it in time, and say whether this call did."""
    teams = lock_game(report.fixture_id)
    silent = silent_reports().select_related("fixture__round__season").filter(pk=report.pk).first()
    if silent:
        make_result(silent.fixture, teams, silent, None, "Nobody disputed it in time")
        publish_changes(teams)
    return silent is not None
