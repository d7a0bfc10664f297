"""Reporting a game that was played on the table, and answering a report."""

from collections.abc import Sequence
from functools import partial

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound, PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.writing.base import AccountView
from api.writing.bodies import Body
from api.writing.report_bodies import (
    AnswerBody,
    DisputeBody,
    GameBody,
    Json,
    ReportBody,
    ReportSerializer,
    filing_of,
)
from league.models import Team
from league.models.users import is_organiser
from matches.models import Fixture, Report
from matches.reports.answering import withdraw_report
from matches.reports.repeats import lock_waiting, reply_once, report_once


def with_fixtures(reports: QuerySet[Report]) -> QuerySet[Report]:
    return reports.select_related("by", "fixture__round").prefetch_related(
        "fixture__sides__team", "replies__team"
    )


@extend_schema(tags=["reports"])
class Reporting(AccountView):
    """As in the admin, a report is for the coaches of its sides and for organisers."""

    def own_fixture(self, id: int | None, missing: str = "fixture") -> Fixture:
        fixture = Fixture.objects.visible_to(self.user).filter(pk=id or 0).first()
        if fixture is None:
            raise NotFound(f"There is no {missing} with that id.")
        if not fixture.sides.filter(team__in=Team.objects.managed_by(self.user)).exists():
            raise PermissionDenied("You coach no side of this fixture.")
        return fixture

    def own_report(self, id: int) -> Report:
        self.own_fixture(Report.objects.filter(pk=id).values_list("fixture", flat=True).first(), "report")
        return Report.objects.get(pk=id)

    def acting_for(self, body: Json, teams: Sequence[Team]) -> Team | None:
        if "for_team" not in body:
            return None
        team = next((team for team in teams if team.slug == body["for_team"]), None)
        if team is None:
            raise ValidationError({"for_team": ["Give a side of this game."]})
        if team.coach_id != self.user.pk and not is_organiser(self.user):
            raise PermissionDenied("Only an organiser can act for another coach.")
        return None if team.coach_id == self.user.pk else team

    def file(self, body: Json, teams: Sequence[Team], game: str, fixture: Fixture | None = None) -> Response:
        for_team = self.acting_for(body, teams)
        own = for_team or next((team for team in teams if team.coach_id == self.user.pk), None)
        if own is None:
            hint = " Name the side that you act for in `for_team`." if is_organiser(self.user) else ""
            raise PermissionDenied(f"You can report only your own team's games.{hint}")
        report = report_once(
            teams=[own, *(team for team in teams if team != own)],
            game=game,
            fixture=fixture,
            filing_for=partial(filing_of, body),
            replaces=body.get("replaces"),
            another_than=body.get("another_than"),
            by=self.user,
            for_team=for_team,
        )
        return self.respond(report, 201)

    def reply(self, id: int, body: type[Body], *, agrees: bool) -> Response:
        report, given = self.own_report(id), body.read(self.request)
        for_team = self.acting_for(given, _teams_of(report.fixture))
        reply_once(
            report=report, agrees=agrees, reason=given.get("reason", ""), by=self.user, for_team=for_team
        )
        return self.respond(report)

    def respond(self, report: Report, status: int = 200) -> Response:
        return Response(ReportSerializer(with_fixtures(Report.objects.all()).get(pk=report.pk)).data, status)


def _teams_of(fixture: Fixture) -> list[Team]:
    return [side.team for side in fixture.sides.select_related("team")]


class FixtureReportView(Reporting):
    @extend_schema(responses=ReportSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The present report of one of your fixtures."""
        if report := self.own_fixture(id).reports.live().first():
            return self.respond(report)
        raise NotFound("This fixture has no report.")

    @extend_schema(request=ReportBody, responses={201: ReportSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Report one of your fixtures. It counts once the other coaches have confirmed it."""
        fixture = self.own_fixture(id)
        return self.file(ReportBody.read(request), _teams_of(fixture), fixture.round.game, fixture)


class NewReportView(Reporting):
    @extend_schema(request=GameBody, responses={201: ReportSerializer})
    def post(self, request: Request) -> Response:
        """Report a game by its teams: their next fixture on the table, or in open play a new one."""
        body = GameBody.read(request)
        slugs = [side["team"] for side in body["sides"]]
        found = Team.objects.visible_to(self.user).select_related("season").in_bulk(slugs, field_name="slug")
        if unknown := [at for at, slug in enumerate(slugs) if slug not in found]:
            raise ValidationError({f"sides.{unknown[0]}.team": ["There is no team with that slug."]})
        return self.file(body, [found[slug] for slug in slugs], body["game"])


class ReportView(Reporting):
    @extend_schema(responses=ReportSerializer)
    def get(self, request: Request, id: int) -> Response:
        """One version of a report, with each side's answer."""
        return self.respond(self.own_report(id))


class ConfirmView(Reporting):
    @extend_schema(request=AnswerBody, responses=ReportSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Agree with a report. When every side has, it is the result."""
        return self.reply(id, AnswerBody, agrees=True)


class DisputeView(Reporting):
    @extend_schema(request=DisputeBody, responses=ReportSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Say what is wrong with a report. Any side may then send another, or the organiser rules."""
        return self.reply(id, DisputeBody, agrees=False)


class WithdrawView(Reporting):
    @extend_schema(request=None, responses=ReportSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Take back your own report, while nobody has acted on it."""
        lock_waiting(report := self.own_report(id))
        withdraw_report(report=report, by=self.user)
        return self.respond(report)
