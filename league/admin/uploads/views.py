"""Uploading or pasting a roster file, for a new team, a draft or an approved team. A preview comes first."""

from copy import copy
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse

from league.admin.base import LeagueAdmin, acting_user, admin_url, posted
from league.admin.revisions.views import replacing, sent, turn_back
from league.admin.stale import refuse_if_stale
from league.admin.teams.editor import totals_of
from league.admin.uploads.forms import DraftForm, FileForm, MatchForm, read_signed_reading, sign_reading
from league.double_submits import ignore_double_submit
from league.errors import LeagueError
from league.models import Season, Team
from league.models.users import is_organiser
from league.rosters.drafts import describe_from, draft_from_file, fill_draft, rows_of
from league.rosters.files import Reading
from league.rosters.notes import notes_on
from league.rosters.revisions.fitting import fit
from league.rosters.revisions.merging import Comparison, note_agreement
from league.rosters.revisions.sending import pending_revision, send_revision, why_not_revise
from rules.campaign.limits import Hire, breaches

ACCEPT = "_accept"


def open_seasons(request: HttpRequest) -> QuerySet[Season]:
    return Season.objects.visible_to(request.user).filter(open_for_rosters=True)


def seasons_to_enter(request: HttpRequest) -> QuerySet[Season]:
    return Season.objects.all() if is_organiser(request.user) else open_seasons(request)


class UploadPages(LeagueAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.upload_view(self.upload)
        return [
            path("upload/", view, name="league_team_upload_new"),
            path("<int:object_id>/upload/", view, name="league_team_upload"),
            *super().get_urls(),
        ]

    def upload(self, request: HttpRequest, object_id: int | None = None) -> HttpResponse:
        """A file is only ever previewed. It is the preview, sent back, that saves."""
        page = ignore_double_submit(self._upload) if "reading" in request.POST else self._upload
        return page(request, object_id)

    def _upload(self, request: HttpRequest, object_id: int | None) -> HttpResponse:
        team = None if object_id is None else get_object_or_404(self.get_queryset(request), pk=object_id)
        if team is None and not self.has_add_permission(request):
            raise PermissionDenied
        if team and not team.with_coach and (reason := why_not_revise(team)):
            waiting = f"{team} is waiting for approval, and cannot be changed until the organiser answers."
            return turn_back(request, team, reason if team.approved else waiting)
        context = {"original": team, "back": admin_url(team) if team else reverse("admin:index")}
        if "reading" in request.POST:
            try:
                return self._preview(
                    request, team, read_signed_reading(request.POST["reading"]), request.POST, context
                )
            except LeagueError as error:
                messages.error(request, str(error))
                return redirect(request.path)
        form = FileForm(posted(request), request.FILES or None)
        preview = self.attempt(form, lambda: self._preview(request, team, form.read(), None, context))
        title = f"Upload a roster for {team}" if team else "Upload a roster"
        return preview or self.show_form(request, title, form, context, "admin/upload.html")

    def _preview(
        self, request: HttpRequest, team: Team | None, reading: Reading, data: Any, context: dict[str, Any]
    ) -> HttpResponse:
        rows = rows_of(team or Team(), reading.roster.knights)
        context = context | {"reading": reading, "signed_reading": sign_reading(reading), "rows": rows}
        context["totals"] = totals_of(rows)
        if team and team.approved:
            return self._preview_revision(request, team, reading, data, context)
        return self._preview_draft(request, team, reading, data, context)

    def _preview_draft(
        self, request: HttpRequest, team: Team | None, reading: Reading, data: Any, context: dict[str, Any]
    ) -> HttpResponse:
        by, organiser = acting_user(request), is_organiser(request.user)
        name = team.name if team and not reading.named else reading.roster.name
        form = DraftForm(
            data, name=name, seasons=None if team else seasons_to_enter(request), organiser=organiser
        )
        if team:
            refuse_if_stale(
                form, {"The draft was edited, and the file would replace its knights.": team.stamp}
            )

        def save() -> Team:
            if team:
                return fill_draft(team=team, reading=reading, by=by, **form.cleaned_data)
            form.cleaned_data.setdefault("coach", by)
            return draft_from_file(reading=reading, by=by, **form.cleaned_data)

        if saved := self.attempt(form, save):
            step = "Save and approve" if organiser else "Save and submit"
            messages.success(request, f"The file is saved as a draft. Look it over, then choose “{step}”.")
            return redirect(admin_url(saved))
        season = team.season if team else getattr(form, "cleaned_data", form.initial).get("season")
        if season:
            trial, rows = copy(team) if team else Team(season=season), context["rows"]
            describe_from(trial, reading)
            context["breaches"] = breaches(
                [Hire(row.role, row.cost, row.count) for row in rows], trial.limits
            )
            context["notes"] = notes_on(trial, rows)
        context["replaced"] = team.knights.count() if team else 0
        return self.show_form(request, "What the file holds", form, context, "admin/upload_draft.html")

    def _preview_revision(
        self, request: HttpRequest, team: Team, reading: Reading, data: Any, context: dict[str, Any]
    ) -> HttpResponse:
        comparison, by = Comparison(team, reading), acting_user(request)
        form, pending = MatchForm(data, comparison), pending_revision(team)
        refuse_if_stale(form, replacing(pending), suggested=list(form.fields))

        def merge() -> Any:
            return comparison.merge(form.matches, form.leaving)

        merged = merge() if data is None else self.attempt(form, merge)
        plan = fit(team, merged.changes) if merged else None
        if merged and plan and data is not None and ACCEPT in data:
            if data.get("seen") != plan.stamp:
                form.add_error(None, "The changes are no longer those that you saw. Read them again.")
            elif not plan.lines:
                note_agreement(team=team, file=merged.file if comparison.edits else None, by=by)
                messages.info(request, f"The file changes nothing in {team}.")
                return redirect(admin_url(team))
            elif self.attempt(
                form,
                lambda: send_revision(
                    team=team, changes=merged.changes, file=merged.file, note=form.cleaned_data["note"], by=by
                ),
            ):
                return sent(request, team)
        context |= {"merged": merged, "plan": plan, "pending": pending}
        return self.show_form(
            request, "What the file would change", form, context, "admin/upload_revision.html"
        )
