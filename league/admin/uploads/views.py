"""Uploading or pasting a roster file, for a new team, a draft or an approved team. A preview comes first."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.base import admin_url
from league.admin.revisions.views import sent
from league.admin.teams.editor import totals_of
from league.admin.uploads.choices import ChoicesForm
from league.admin.uploads.forms import (
    DraftForm,
    FileForm,
    MatchForm,
    read_signed_draft,
    sign_draft,
)
from league.admin.views import AdminFormView, turn_back
from league.errors import LeagueError
from league.models import Season, Team
from league.models.users import is_organiser
from league.rosters.drafts import describe_from, draft_from_file, fill_draft, rows_of
from league.rosters.files import Draft, Reading
from league.rosters.files.drafts import QuestionError
from league.rosters.legality import models_of, problems_among
from league.rosters.notes import notes_on
from league.rosters.revisions.merging import Comparison, Merged, note_agreement
from league.rosters.revisions.planning import Plan, make_plan
from league.rosters.revisions.sending import pending_revision, send_revision, why_not_revise
from league.words import speak_of, worded
from rules.campaign.limits import Hire, breaches
from rules.catalogue.lists import Catalogue
from rules.errors import RosterError

ACCEPT, AGAIN = "_accept", "_again"
# The hidden input of a full preview, with the stamp of the choices that it was made by.
PREVIEWED = "previewed"


def open_seasons(request: HttpRequest) -> QuerySet[Season]:
    return Season.objects.visible_to(request.user).filter(open_for_rosters=True)


def seasons_to_enter(request: HttpRequest) -> QuerySet[Season]:
    return Season.objects.all() if is_organiser(request.user) else open_seasons(request)


class QuestionView(AdminFormView[Team]):
    """For a file that cannot be read until its coach has made some choices."""

    template_name, title, button = "admin/upload_question.html", "What is in the file?", "Preview"

    def get_form(self, form_class: Any = None) -> forms.Form:
        return forms.Form()


class PreviewView(AdminFormView[Team]):
    """`UploadView` hands on to it, at first with the file and then with the preview that is sent back."""

    reading: Reading
    choices: ChoicesForm
    season: Season | None
    extra_context: dict[str, Any]

    @property
    def data(self) -> Any:
        return self.request.POST if PREVIEWED in self.request.POST else None

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        rows = rows_of(self.object or Team(), self.reading.roster.knights)
        return super().get_context_data(**kwargs, reading=self.reading, rows=rows, totals=totals_of(rows))


class DraftPreviewView(PreviewView):
    template_name, title, button = "admin/upload_draft.html", "What the file holds", "Save as a draft"

    def get_form(self, form_class: Any = None) -> DraftForm:
        team = self.object
        name = team.name if team and not self.reading.named else self.reading.roster.name
        seasons = None if team else seasons_to_enter(self.request)
        initial = {"name": name, "season": self.season}
        form = DraftForm(self.data, initial=initial, seasons=seasons, organiser=is_organiser(self.user))
        if team:
            form.watched = {
                worded("The draft was edited, and the file would replace its knights."): team.stamp
            }
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        team, context = self.object, super().get_context_data(**kwargs)
        if self.season:
            trial, rows = copy(team) if team else Team(season=self.season), context["rows"]
            describe_from(trial, self.reading)
            context |= {"trial": trial, "notes": notes_on(trial, rows)}
            if trial.warband:
                context["problems"] = problems_among(trial, models_of(rows))
            else:
                context["breaches"] = breaches(
                    [Hire(row.role, row.cost, row.count) for row in rows], trial.limits
                )
        return context | {"replaced": team.knights.count() if team else 0}

    def form_valid(self, form: DraftForm) -> HttpResponse:
        if AGAIN in self.data:
            return self.form_invalid(form)
        if self.object:
            team = fill_draft(team=self.object, reading=self.reading, by=self.user, **form.cleaned_data)
        else:
            form.cleaned_data.setdefault("coach", self.user)
            team = draft_from_file(reading=self.reading, by=self.user, **form.cleaned_data)
        step = "Save and approve" if is_organiser(self.user) else "Save and submit"
        messages.success(self.request, f"The file is saved as a draft. Look it over, then choose “{step}”.")
        return redirect(admin_url(team))


class RevisionPreviewView(PreviewView):
    template_name, title = "admin/upload_revision.html", "What the file would change"

    @property
    def data(self) -> Any:
        """Other choices may give other models, so who is who is then guessed afresh."""
        return self.request.POST if self.request.POST.get(PREVIEWED) == self.choices.stamp else None

    def get_form(self, form_class: Any = None) -> MatchForm:
        self.comparison, pending = Comparison(self.object, self.reading), pending_revision(self.object)
        form = MatchForm(self.data, self.comparison, pending)
        self.extra_context |= {"pending": pending, "merged": None, "plan": None}
        if not form.is_bound:
            form.initial["note"] = self.request.POST.get("note", "")
            self._compare(form)
        return form

    def _compare(self, form: MatchForm) -> tuple[Merged, Plan]:
        merged = self.comparison.merge(form.matches, form.leaving)
        plan = make_plan(self.object, merged.changes)
        self.extra_context |= {"merged": merged, "plan": plan}
        return merged, plan

    def form_valid(self, form: MatchForm) -> HttpResponse:
        team, (merged, plan) = self.object, self._compare(form)
        if ACCEPT not in self.data:
            return self.form_invalid(form)
        if self.data.get("seen") != plan.stamp:
            raise LeagueError("The changes are no longer those that you saw. Read them again.")
        if not plan.lines:
            note_agreement(team=team, file=merged.file if self.comparison.edits else None, by=self.user)
            messages.info(self.request, f"The file changes nothing in {team}.")
            return redirect(admin_url(team))
        note = form.cleaned_data["note"]
        send_revision(team=team, changes=merged.changes, file=merged.file, note=note, by=self.user)
        return sent(self.request, team)


class UploadView(AdminFormView[Team]):
    organisers_only = False
    template_name, form_class, button = "admin/upload.html", FileForm, "Preview"
    saves_with = "reading"

    def check(self) -> None:
        team = self.object
        if not team and not self.model_admin.has_add_permission(self.request):
            raise PermissionDenied
        if team and not team.with_coach and (reason := why_not_revise(team)):
            waiting = f"{team} is waiting for approval, and cannot be changed until the organiser answers."
            raise LeagueError(reason if team.approved else waiting)
        if season := self._season():
            speak_of(season.pk)

    def get_title(self) -> str:
        return f"Upload a roster for {self.object}" if self.object else "Upload a roster"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "reading" not in request.POST:
            return super().post(request)
        try:
            return self._preview(read_signed_draft(request.POST["reading"]))
        except (LeagueError, RosterError) as error:
            return turn_back(request, error, request.path)

    def form_valid(self, form: FileForm) -> HttpResponse:
        return self._preview(form.read())

    def _season(self) -> Season | None:
        if self.object:
            return self.object.season
        seasons = seasons_to_enter(self.request).order_by("-open_for_rosters", "-id")
        wanted = self.request.POST.get("season") or self.request.GET.get("season")
        return next((season for season in seasons if str(season.pk) == wanted), None) or seasons.first()

    def _preview(self, draft: Draft) -> HttpResponse:
        request, team, season = self.request, self.object, self._season()
        choices = ChoicesForm(request.POST, draft, season.catalogue if season else Catalogue(), team)
        carried = {"choices": choices, "signed_draft": sign_draft(draft)}
        page = {"request": request, "model_admin": self.model_admin, "object": team}
        try:
            reading = choices.read()
        except RosterError as error:
            # A fault that no choice has caused, and none can mend, belongs on the page that takes the file.
            if not choices.fields or not (isinstance(error, QuestionError) or "reading" in request.POST):
                raise
            return QuestionView(**page, extra_context=carried | {"question": str(error)}).post(request)
        view = RevisionPreviewView if team and team.approved else DraftPreviewView
        return view(**page, reading=reading, choices=choices, season=season, extra_context=carried).post(
            request
        )
