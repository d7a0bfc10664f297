from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html_join

from league.admin.base import DeskItem, Link, RelatedFilter, acting_user, admin_url, posted
from league.models import Team
from league.models.users import is_organiser
from matches.admin.correcting import CorrectingAdmin
from matches.admin.desk import fixture_items, report_items
from matches.admin.live import live_links
from matches.admin.rounds import calendar_links
from matches.models import Fixture, FixtureStatus, Report, Result
from matches.reports.wording import tell_report, tell_versions
from matches.worker.resolving import unpark


def _how(result: Result) -> str:
    if result.simulated or result.live:
        return "Played live" if result.live else "Simulated"
    return f"Settled by {result.cause.by or 'the clock'}"


@admin.register(Fixture)
class FixtureAdmin(CorrectingAdmin):
    place_in_menu, icon = 40, "sports_score"
    team_paths = ("sides__team",)
    pages = ("report", "confirm", "dispute", "withdraw")
    organiser_pages = ("score", "uphold", "void", "retry")
    change_form_template = "admin/fixture_form.html"
    list_display = ("teams", "season", "round_and_game", "when", "state")
    list_filter = (("round__season", RelatedFilter), "status", "reported", "parked")
    search_fields = ("sides__team__name",)
    ordering = ("-round__season_id", "round__number", "round__key", "slot")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fixture]:
        fixtures: Any = super().get_queryset(request)
        with_sides: QuerySet[Fixture] = fixtures.current().with_sides()
        return with_sides

    def get_fields(self, request: HttpRequest, obj: Fixture | None = None) -> tuple[str, ...]:
        return (
            *self.list_display,
            "versions",
            *["error"] * bool(obj and obj.error and is_organiser(request.user)),
        )

    get_readonly_fields = get_fields

    def teams(self, fixture: Fixture) -> str:
        return str(fixture)

    @admin.display(description="Round")
    def round_and_game(self, fixture: Fixture) -> str:
        return f"{fixture.round}: {fixture.title}" + ", a grudge match" * fixture.grudge

    def when(self, fixture: Fixture) -> str:
        return date_format(fixture.local_time, "D j M Y, H:i T")

    def state(self, fixture: Fixture) -> str:
        if fixture.status == FixtureStatus.PLAYED:
            parts = (score for _, score in fixture.lines if score)
            return " – ".join(
                f"{'' if part.score is None else part.score} {part.outcome}".strip() for part in parts
            )
        if fixture.status != FixtureStatus.UNPLAYED:
            return fixture.get_status_display()
        if fixture.reported:
            return "Reported, and not yet confirmed"
        if fixture.live:
            return "Being played live"
        if fixture.parked:
            return "Parked after an error"
        return "To be played on the table" if fixture.on_table else "To be simulated"

    @admin.display(description="Results")
    def versions(self, fixture: Fixture) -> str:
        rows = (
            (
                result,
                ", ".join(map(str, result.scores.all())),
                _how(result),
                "stands" if result.standing else f"voided: {result.cause.voided_because}",
            )
            for result in fixture.results.select_related("cause__by").prefetch_related("scores__team")
        )
        return format_html_join("", "<p>{}: {}. {}; {}.</p>", rows) or "None yet"

    def view_on_site(self, fixture: Fixture) -> str:
        return reverse("fixture", args=[fixture.pk])

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        return [*report_items(acting_user(request)), *fixture_items(acting_user(request))]

    def _links_for_coaches(self, request: HttpRequest, fixture: Fixture, report: Report | None) -> list[Link]:
        """What an organiser can do in the place of each side's coach."""
        answers = dict(report.replies.values_list("team", "agrees")) if report else {}
        links = []
        for team, _ in fixture.lines:
            if team.npc or team.coach_id == request.user.pk:
                continue
            pages = {
                "report": fixture.status == FixtureStatus.UNPLAYED and fixture.on_table and not fixture.live,
                "confirm": team.pk in answers and not answers[team.pk],
                "dispute": team.pk in answers and answers[team.pk] is not False,
            }
            links += [
                Link(f"{page.capitalize()} for {team}", f"{admin_url(fixture, page)}?team={team.slug}")
                for page, possible in pages.items()
                if possible
            ]
        return links

    def page_context(self, request: HttpRequest, obj: Fixture) -> dict[str, Any]:
        teams = [team for team, _ in obj.lines]
        told = tell_report(obj, teams)
        told["versions"] = tell_versions(obj, teams)
        told["conflicted"] = Team.objects.managed_by(request.user).filter(sides__fixture=obj)
        report, user = told["report"] if obj.reported else None, request.user
        pages = []
        if report and (reply := report.replies.filter(team__coach=user.pk).first()):
            pages += [("Confirm", "confirm")] * (not reply.agrees) + [("Dispute", "dispute")] * (
                reply.agrees is not False
            )
        if (
            obj.status == FixtureStatus.UNPLAYED
            and obj.on_table
            and not obj.live
            and any(t.coach_id == user.pk for t, _ in obj.lines)
        ):
            pages.append(("Send a corrected report" if report else "Report the game", "report"))
        pages += [("Withdraw the report", "withdraw")] * bool(report and report.by_id == user.pk)
        if is_organiser(user):
            pages += [("Uphold the report", "uphold")] * obj.reported
            settled = [("Amend the result", "score"), ("Void the result", "void")]
            pages += settled if obj.result or obj.reported else [("Enter the result", "score")]
            pages += [("Try again", "retry")] * obj.parked
        links = [Link(text, admin_url(obj, page)) for text, page in pages] + live_links(obj, user)
        if is_organiser(user):
            links += self._links_for_coaches(request, obj, report) + calendar_links(obj)
        ours = obj.post_battles.filter(void=False, team__in=Team.objects.managed_by(user)).select_related(
            "team"
        )
        links += [Link(f"After the game: {each.team}", admin_url(each)) for each in ours.order_by("id")]
        confirm_by = report and date_format(report.confirm_by.astimezone(obj.season.zone), "D j M, H:i T")
        return {
            **told,
            "confirm_by": confirm_by,
            "links": [*links, Link("Match report", self.view_on_site(obj))],
        }

    def retry(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        return self.form_page(
            request,
            fixture,
            title="Try again",
            intro="The fixture goes back to the workers. If it keeps failing, enter a result instead.",
            form=forms.Form(posted(request)),
            button="Try again",
            act=lambda data: unpark(fixture=fixture),
            done="The fixture will be tried again.",
        )
