"""Telling coaches of a coming fixture, and of a report that waits for their answer."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from league.ledger.locks import lock_teams
from league.models import Notice, Team
from league.notify.notices import notify
from league.project.celery import app
from matches.models import Fixture, FixtureStatus, Reply, Report, Side
from matches.schedule.rounds import in_words

AHEAD = timedelta(days=2)
MOST_NAMED = 3


def opponents(team: Team, teams: Sequence[Team]) -> str:
    names = [each.name for each in teams if each != team]
    return " and ".join(names) if len(names) <= MOST_NAMED else f"{len(names)} others"


def ask_to_confirm(report: Report, teams: Sequence[Team], asked: Sequence[Team]) -> None:
    """Once, however often the report is changed, unless the coach has had their say in between."""
    fixture = report.fixture
    for team in asked:
        if team.coach_id:
            answers = Reply.objects.filter(report__fixture=fixture, team=team, agrees__isnull=False).count()
            own_reports = fixture.reports.filter(by=team.coach_id).count()
            notify(
                team=team,
                kind=Notice.Kind.CONFIRM,
                about=fixture.pk,
                key=f"{fixture.attempt} {answers + own_reports}",
                text=f"Confirm the result of {team} against {opponents(team, teams)}",
                detail=f"{report.by} has reported it. Unless it is disputed, it stands from "
                f"{in_words(report.confirm_by, fixture.season)}.",
            )


def still_unanswered() -> Exists:
    replies = Reply.objects.filter(report__status__in=Report.PENDING, agrees=None)
    return Exists(replies.filter(report__fixture=OuterRef("about"), team=OuterRef("team")))


def _to_play() -> QuerySet[Fixture]:
    return Fixture.objects.current().filter(
        status=FixtureStatus.UNPLAYED, reported=False, imported=False, live=False
    )


def still_to_come() -> Exists:
    fixtures = _to_play().filter(
        pk=OuterRef("about"), due_at=OuterRef("due_at"), sides__team=OuterRef("team")
    )
    return Exists(fixtures)


def _coming() -> Iterator[tuple[Fixture, Team]]:
    """Each coach's team's next fixture, and table games that were drawn too late to be told of ahead."""
    now = timezone.now()
    coached = Side.objects.filter(fixture=OuterRef("pk"), team__coach__isnull=False)
    near = _to_play().filter(Exists(coached), due_at__range=(now - AHEAD, now + AHEAD))
    seen: set[int] = set()
    for fixture in (
        near.select_related("round__season").prefetch_related("sides__team").order_by("due_at", "slot")
    ):
        for team in [side.team for side in fixture.sides.all() if side.team.coach_id]:
            if fixture.due_at > now and team.pk not in seen:
                seen.add(team.pk)
                yield fixture, team
            elif fixture.due_at <= now and fixture.on_table:
                yield fixture, team


@app.task
def remind() -> None:
    coming = list(_coming())
    notices = Notice.objects.filter(kind=Notice.Kind.FIXTURE, about__in={each.pk for each, _ in coming})
    told = set(notices.values_list("about", "due_at", "team", "user"))
    for fixture, team in coming:
        if (fixture.pk, fixture.due_at, team.pk, team.coach_id) not in told:
            _tell_of_fixture(fixture, team.pk)
    # A team may have changed hands since a report was made.
    asked = Notice.objects.filter(
        kind=Notice.Kind.CONFIRM,
        about=OuterRef("report__fixture"),
        team=OuterRef("team"),
        user=OuterRef("team__coach"),
    )
    waiting = Reply.objects.filter(report__status__in=Report.PENDING, agrees=None, team__coach__isnull=False)
    for reply in waiting.filter(~Exists(asked)).select_related("report__fixture"):
        with transaction.atomic():
            teams = [side.team for side in reply.report.fixture.sides.all()]
            ask_to_confirm(reply.report, teams, lock_teams([reply.team_id]))


@transaction.atomic
def _tell_of_fixture(fixture: Fixture, team_id: int) -> None:
    teams = [side.team for side in fixture.sides.all()]
    when = in_words(fixture.due_at, fixture.season)
    how = (
        "Play it on the table" if fixture.on_table else "It is simulated, so see to your line-up before then"
    )
    by = f" by {in_words(fixture.deadline, fixture.season)}" if fixture.deadline and fixture.on_table else ""
    for team in lock_teams([team_id]):
        notify(
            team=team,
            kind=Notice.Kind.FIXTURE,
            about=fixture.pk,
            key=fixture.due_at.isoformat(),
            due_at=fixture.due_at,
            text=f"{team} meets {opponents(team, teams)} on {when}",
            detail=f"{fixture.round}: {fixture.round.title}. {how}{by}.",
        )
