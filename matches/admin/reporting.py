"""The fixture admin's pages for coaches: reporting a game, and answering a report."""

from collections.abc import Callable, Sequence

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse

from league.admin.base import LeagueAdmin, acting_user, admin_url, posted
from league.admin.widgets import ShownInput
from league.errors import LeagueError
from league.models import Team
from league.models.users import is_organiser
from matches.admin.report_forms import AnswerForm, ReportForm, SidesForm
from matches.models import Fixture, PostBattle, Report
from matches.reports.answering import reply_to, withdraw_report
from matches.reports.filing import file_report
from matches.reports.finding import find_fixture, report_open_game, same_game
from matches.reports.wording import tell_report
from matches.schedule.rounds import in_words
from rules.errors import RulesError


def reporting_teams(request: HttpRequest) -> QuerySet[Team]:
    """The teams for which the user could have a game on the table to report."""
    teams = Team.objects.approved().managed_by(request.user).filter(npc=False, season__finished=False)
    return teams.exclude(season__table_games=[]).select_related("season")


def acting_for(request: HttpRequest) -> Team | None:
    """The team named in the address, if an organiser is taking its coach's place."""
    if "team" not in request.GET:
        return None
    team = get_object_or_404(Team.objects.managed_by(request.user), slug=request.GET["team"])
    return None if team.coach_id == request.user.pk else team


def report_url(team: Team) -> str:
    return f"{reverse('admin:matches_fixture_played')}?team={team.slug}"


def pending_report(fixture: Fixture, form: AnswerForm) -> Report:
    report = fixture.reports.filter(pk=form.cleaned_data["report"]).first()
    if report is None:
        raise LeagueError("There is no such report.")
    return report


def own_sequence(request: HttpRequest, fixture: Fixture) -> PostBattle | None:
    ours = Q(team=team) if (team := acting_for(request)) else Q(team__coach=request.user.pk)
    return fixture.post_battles.filter(ours, void=False, finished=False).first()


def _ask_if_another(form: ReportForm, fixture: Fixture, teams: Sequence[Team], own: Team) -> Report | None:
    """The tick is named for the earlier report, so a form that is sent again after Back no longer has it."""
    earlier = same_game(teams, fixture.round.game, own)
    if earlier is None or earlier.fixture_id == fixture.pk:
        return None
    form.fields[f"another_{earlier.pk}"] = forms.BooleanField(
        label=f"This is not the game that {earlier.by} reported on {in_words(earlier.at, fixture.season)}",
        error_messages={"required": "If it is the same game, it is reported already. See your desk."},
    )
    return earlier


class ReportingAdmin(LeagueAdmin):
    def get_urls(self) -> list[URLPattern]:
        played = path("played/", self.admin_site.admin_view(self.played), name="matches_fixture_played")
        return [played, *super().get_urls()]

    def played(self, request: HttpRequest) -> HttpResponse:
        """Ask who played, and go on to their fixture's report, or in open play to a new one's."""
        own = reporting_teams(request).filter(slug=request.GET.get("team", "")).first()
        if own is None:
            raise Http404
        form = SidesForm(
            request.GET if "game" in request.GET else None, own=own, any_period=is_organiser(request.user)
        )
        if form.is_valid():
            try:
                fixture = find_fixture(teams=form.teams, game=form.cleaned_data["game"], period=form.period)
            except (LeagueError, RulesError) as error:
                form.add_error(None, str(error))
            else:
                earlier = same_game(form.teams, fixture.round.game, own)
                if fixture.pk and earlier and earlier.replies.filter(team=own, agrees=None).exists():
                    messages.info(
                        request, f"{earlier.by} has reported this game. Report any other from its own page."
                    )
                    fixture = earlier.fixture
                if fixture.pk:
                    theirs = fixture.reports.pending().exclude(by=request.user.pk).exists()
                    return redirect(
                        admin_url(fixture, "change" if theirs else "report")
                        + f"?team={own.slug}" * bool(acting_for(request))
                    )
                return self._open_game(request, fixture, form.teams, form.period)
        context = {
            "intro": f"For {own}, in {own.season}.",
            "button": "Next",
            "back": reverse("admin:index"),
            "query": {"team": own.slug},
        }
        return self.show_form(request, "Report a game", form, context)

    def _open_game(
        self, request: HttpRequest, fixture: Fixture, teams: Sequence[Team], period: int | None
    ) -> HttpResponse:
        form = ReportForm(posted(request), fixture=fixture, teams=teams)
        earlier = _ask_if_another(form, fixture, teams, teams[0])

        def file() -> Report:
            return report_open_game(
                teams=teams,
                game=fixture.round.game,
                filing=form.filing,
                by=acting_user(request),
                another_than=earlier.pk if earlier else None,
                period=period,
                for_team=acting_for(request),
            )

        return self._report_page(request, fixture, form, file, reverse("admin:index"))

    def report(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        teams = [team for team, _ in fixture.lines]
        form = ReportForm(posted(request), fixture=fixture, teams=teams)
        ours = [team for team in teams if team.coach_id == request.user.pk or team == acting_for(request)]
        if ours and not fixture.reported:
            _ask_if_another(form, fixture, teams, ours[0])

        def file() -> Report:
            stamp = form.cleaned_data["stamp"]
            return file_report(
                fixture=fixture,
                filing=form.filing,
                by=acting_user(request),
                stamp=stamp,
                for_team=acting_for(request),
            )

        return self._report_page(request, fixture, form, file, admin_url(fixture))

    def _report_page(
        self, request: HttpRequest, fixture: Fixture, form: ReportForm, file: Callable[[], Report], back: str
    ) -> HttpResponse:
        if report := self.attempt(form, file):
            waits = report.status != Report.Status.CONFIRMED
            messages.success(
                request, "Reported. It is the result once it is confirmed." if waits else "Reported."
            )
            return redirect(admin_url(own_sequence(request, report.fixture) or report.fixture))
        intro = f"{fixture.round}: {fixture.round.title}."
        intro += f" You are reporting for {team}." if (team := acting_for(request)) else ""
        intro += " This replaces the present report. Dice that were thrown are kept." * fixture.reported
        context = {"intro": intro, "button": "Send the report", "back": back}
        return self.show_form(request, "Report the game", form, context, "admin/report_form.html")

    def answer_page(
        self,
        request: HttpRequest,
        fixture: Fixture,
        *,
        title: str,
        act: Callable[[Report, str], None],
        done: str,
        reason: str = "",
    ) -> HttpResponse:
        """Show the report, and act on the version that was shown. `reason` labels a field for one."""
        told = tell_report(fixture, [team for team, _ in fixture.lines])
        form = AnswerForm(posted(request))
        form.fields["report"].widget = ShownInput(told["report"] and told["report"].pk)
        form.fields["reason"].label = reason
        if not reason:
            form.fields["reason"].widget = forms.HiddenInput()

        def acted() -> bool:
            act(pending_report(fixture, form), form.cleaned_data["reason"])
            return True

        if self.attempt(form, acted):
            messages.success(request, done)
            sequence = own_sequence(request, fixture)
            return redirect(admin_url(sequence) if sequence else reverse("admin:index"))
        context = {"button": title, "back": admin_url(fixture), "above": "matches/report.html", **told}
        context["intro"] = f"You are answering for {team}." if (team := acting_for(request)) else ""
        return self.show_form(request, title, form, context)

    def confirm(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        return self.answer_page(
            request,
            fixture,
            title="Confirm the report",
            act=lambda report, _: reply_to(
                report=report, agrees=True, by=acting_user(request), for_team=acting_for(request)
            ),
            done="You have confirmed the report.",
        )

    def dispute(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        return self.answer_page(
            request,
            fixture,
            title="Dispute the report",
            reason="What is wrong",
            act=lambda report, reason: reply_to(
                report=report,
                agrees=False,
                reason=reason,
                by=acting_user(request),
                for_team=acting_for(request),
            ),
            done="The report is disputed. Any side can send a new one, or the organiser will rule.",
        )

    def withdraw(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        return self.answer_page(
            request,
            fixture,
            title="Withdraw the report",
            act=lambda report, _: withdraw_report(report=report, by=acting_user(request)),
            done="The report is withdrawn.",
        )
