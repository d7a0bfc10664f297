"""The team admin's pages on which an organiser hands a team over, or lets it start again."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.admin.base import LeagueAdmin, Link, acting_user, admin_url, posted
from league.admin.desk.page import invitation_url
from league.models import Restart, Team, User
from league.models.users import is_organiser
from league.rosters.handover import hand_over_team, start_again


class CoachField(forms.ModelChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        """Two coaches may have one name."""
        return obj.username if str(obj) == obj.username else f"{obj} ({obj.username})"


class HandOverForm(forms.Form):
    coach = CoachField(
        User.objects.filter(is_active=True),
        label="New coach",
        required=False,
        empty_label="Nobody: the organisers act for it",
    )
    reason = forms.CharField(max_length=200, required=False, help_text="For the log.")


class StartAgainForm(forms.Form):
    keeps_points = forms.TypedChoiceField(
        label="In the table",
        choices=[
            ("", "Choose"),
            ("keep", "It keeps the points and results"),
            ("drop", "It starts from nothing"),
        ],
        coerce=lambda word: word == "keep",
    )
    reason = forms.CharField(max_length=200, required=False, help_text="For the log.")


def _links(team: Team) -> list[Link]:
    links = [Link("Hand over", admin_url(team, "hand_over"))]
    if team.season.finished or team.entries.filter(season=team.season_id, left=True).exists():
        return links
    if team.coach_id is None:
        links.append(Link("Invite its coach", invitation_url(team.season, team)))
    if not team.npc and team.entries.filter(season=team.season_id, left=False).exists():
        report = Link("Report a game", f"{reverse('admin:matches_fixture_played')}?team={team.slug}")
        links += [report] * bool(team.season.table_games)
        links.append(Link("Start again", admin_url(team, "start_again")))
    return links


def _restart_notice(team: Team) -> str:
    restarts = Restart.objects.live().filter(season=team.season_id).select_related("old", "new")
    if restart := restarts.filter(old=team).first():
        if restart.done:
            return f"{restart.new} has taken this team's place."
        return f"This team is starting again as {restart.new}, which takes its place once approved."
    if restart := restarts.filter(new=team, done=False).first():
        points = " and its points" * restart.keeps_points
        return f"Once approved, this team takes the unplayed fixtures of {restart.old}{points}."
    return ""


class HandoverPages(LeagueAdmin):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.organiser_pages = (*self.organiser_pages, "hand_over", "start_again")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], **kwargs: Any
    ) -> HttpResponse:
        response: Any = super().render_change_form(request, context, **kwargs)
        # Read afresh, since a refused form has written its values into the one that it was given.
        if (seen := kwargs.get("obj")) and (team := Team.objects.filter(pk=seen.pk).first()):
            page = response.context_data
            page["links"] = [*page.get("links", ()), *(_links(team) if is_organiser(request.user) else ())]
            page["notice"] = f"{page.get('notice', '')} {_restart_notice(team)}".strip()
        shown: HttpResponse = response
        return shown

    def hand_over(self, request: HttpRequest, team: Team) -> HttpResponse:
        intro = (
            "The new coach gets the team as it stands, with its fixtures and all that waits for its answer."
        )
        intro += f" {team.coach} can no longer act for it." * bool(team.coach)
        intro += " It is then no longer an NPC team." * team.npc
        intro += " For someone with no account, choose nobody, and then “Invite its coach”."
        return self.form_page(
            request,
            team,
            title=f"Hand over {team}",
            intro=intro,
            form=HandOverForm(posted(request), initial={"coach": team.coach_id}),
            button="Hand over",
            act=lambda data: hand_over_team(team=team, by=acting_user(request), **data),
            done="The team is handed over.",
        )

    def start_again(self, request: HttpRequest, team: Team) -> HttpResponse:
        form, by = StartAgainForm(posted(request)), acting_user(request)
        if draft := self.attempt(form, lambda: start_again(team=team, by=by, **form.cleaned_data)):
            messages.success(request, f"{draft} is an empty draft, for {draft.coach or 'you'} to fill in.")
            return redirect(admin_url(draft))
        context = {
            "intro": "Its coach gets a new draft roster, with the starting gold. When you approve that, "
            f"the new team takes the unplayed fixtures. Until then {team} plays on. It keeps its history, "
            "its dead and its feuds. Deleting the draft calls this off.",
            "button": "Start again",
            "back": admin_url(team),
            "original": team,
        }
        return self.show_form(request, f"Let {team} start again", form, context)
