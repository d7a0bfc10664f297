"""The pages on which an organiser hands a team over, or lets it start again."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.admin.base import Link, admin_url
from league.admin.desk.items import invitation_url
from league.admin.views import AdminFormView
from league.models import Restart, Team, User
from league.rosters.handover import hand_over_team, start_again
from league.words import worded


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


def handover_links(team: Team) -> list[Link]:
    links = [Link("Hand over", admin_url(team, "hand_over"))]
    if team.season.finished or team.entries.filter(season=team.season_id, left=True).exists():
        return links
    if team.coach_id is None:
        links.append(Link("Invite its coach", invitation_url(team.season, team)))
    if not team.npc and team.entries.filter(season=team.season_id, left=False).exists():
        if team.season.table_games:
            links.append(Link("Report a game", f"{reverse('admin:matches_fixture_played')}?team={team.slug}"))
        links.append(Link("Start again", admin_url(team, "start_again")))
    return links


def restart_notice(team: Team) -> str:
    restarts = Restart.objects.live().filter(season=team.season_id).select_related("old", "new")
    if restart := restarts.filter(old=team).first():
        if restart.done:
            return f"{restart.new} has taken this {worded('team')}'s place."
        return (
            f"This {worded('team')} is starting again as {restart.new}, which takes its place once approved."
        )
    if restart := restarts.filter(new=team, done=False).first():
        points = " and its points" if restart.keeps_points else ""
        return f"Once approved, this {worded('team')} takes the unplayed fixtures of {restart.old}{points}."
    return ""


class HandOverView(AdminFormView[Team]):
    title, button = "Hand over {object}", "Hand over"
    success_message = "The team is handed over."

    def get_intro(self) -> str:
        intro = worded(
            "The new coach gets the team as it stands, with its fixtures and all that waits for its answer."
        )
        if self.object.coach:
            intro += f" {self.object.coach} can no longer act for it."
        if self.object.npc:
            intro += worded(" It is then no longer an NPC team.")
        return f"{intro} For someone with no account, choose nobody, and then “Invite its coach”."

    def get_form(self, form_class: Any = None) -> HandOverForm:
        return HandOverForm(self.data, initial={"coach": self.object.coach_id})

    def save(self, form: HandOverForm) -> None:
        hand_over_team(team=self.object, by=self.user, **form.cleaned_data)


class StartAgainView(AdminFormView[Team]):
    form_class = StartAgainForm
    title, button = "Let {object} start again", "Start again"
    intro = (
        "Its coach gets a new draft roster, with the starting gold. When you approve that, "
        "the new team takes the unplayed fixtures. Until then {object} plays on. It keeps its history, "
        "its dead and its feuds. Deleting the draft calls this off."
    )

    def form_valid(self, form: StartAgainForm) -> HttpResponse:
        draft = start_again(team=self.object, by=self.user, **form.cleaned_data)
        messages.success(self.request, f"{draft} is an empty draft, for {draft.coach or 'you'} to fill in.")
        return redirect(admin_url(draft))
