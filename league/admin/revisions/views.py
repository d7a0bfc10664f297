"""The pages on which an approved roster is changed, and the change is judged."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.base import DeskItem, LeagueAdmin, acting_user, admin_url, posted
from league.admin.desk.page import in_play
from league.admin.revisions.forms import RevisionForm, VerdictForm
from league.admin.stale import refuse_if_stale
from league.admin.teams.editor import revision_editor
from league.admin.teams.forms import APPROVE, RETURN
from league.errors import LeagueError
from league.models import KnightStatus, Revision, Team
from league.models.users import is_organiser
from league.rosters.revisions import sending

WITHDRAW = "_withdraw"


def turn_back(request: HttpRequest, team: Team, reason: object, page: str = "change") -> HttpResponse:
    messages.error(request, str(reason))
    return redirect(admin_url(team, page))


def replacing(pending: Revision | None) -> dict[str, object]:
    """What a page that sends changes watches. A change to the team itself is merged at approval."""
    words = "Changes to this roster were sent, withdrawn or approved. Yours would replace any that wait."
    return {words: pending and pending.pk}


def sent(request: HttpRequest, team: Team) -> HttpResponse:
    messages.success(request, "The changes are submitted. The approved roster stays in play meanwhile.")
    return redirect(admin_url(team, "revision"))


def revisions_on_desk(request: HttpRequest) -> list[DeskItem]:
    pending = (
        Revision.objects.pending().filter(team__in=in_play(Team.objects.all())).select_related("team__season")
    )
    waiting = pending.filter(status=Revision.Status.WAITING) if is_organiser(request.user) else []
    returned = pending.filter(status=Revision.Status.RETURNED, team__coach=request.user.pk)
    return [
        DeskItem(heading, each.team.name, detail, admin_url(each.team, "revision"))
        for heading, each, detail in (
            *(("Roster changes to approve", each, each.note or each.team.season.name) for each in waiting),
            *(("Roster changes returned", each, each.returned_because) for each in returned),
        )
    ]


class RevisionPages(LeagueAdmin):
    def revise(self, request: HttpRequest, team: Team) -> HttpResponse:
        if reason := sending.why_not_revise(team):
            return turn_back(request, team, reason)
        pending = sending.pending_revision(team)
        try:
            form = RevisionForm(posted(request), team=team, pending=pending)
        except LeagueError as error:
            return turn_back(request, team, error, "revise")
        refuse_if_stale(form, replacing(pending), suggested=list(form.fields))
        if self.attempt(
            form,
            lambda: sending.send_revision(
                team=team,
                changes=form.changes,
                note=form.cleaned_data["note"],
                file=form.snapshot["file"],
                by=acting_user(request),
            ),
        ):
            return sent(request, team)
        context = {
            "original": team,
            "back": admin_url(team),
            "button": "Submit the changes",
            "pending": pending,
            "editor": revision_editor(team, list(team.knights.filter(status=KnightStatus.CAPTIVE))),
        }
        return self.show_form(request, f"Change the roster of {team}", form, context, "admin/revise.html")

    def revision(self, request: HttpRequest, team: Team) -> HttpResponse:
        pending = sending.pending_revision(team)
        if pending is None:
            return turn_back(request, team, f"No changes to {team} are waiting.")
        if request.method == "POST":
            try:
                messages.success(request, self._settle(request, pending))
            except LeagueError as error:
                return turn_back(request, team, error, "revision")
            return redirect(admin_url(team))
        plan = sending.plan_of(pending, team)
        form = VerdictForm(initial={"revision": pending.pk, "seen": plan.stamp})
        context: dict[str, Any] = {
            "original": team,
            "back": admin_url(team),
            "revision": pending,
            "plan": plan,
            "organiser": is_organiser(request.user),
        }
        return self.show_form(request, str(pending), form, context, "admin/revision.html")

    def _settle(self, request: HttpRequest, pending: Revision) -> str:
        form, by = VerdictForm(request.POST), acting_user(request)
        if WITHDRAW not in request.POST and not is_organiser(by):
            raise PermissionDenied
        if not form.is_valid() and "reason" in form.errors:
            raise LeagueError(f"The reason: {form.errors['reason'][0]}")
        if form.errors or form.cleaned_data["revision"] != pending.pk:
            raise LeagueError("These changes were replaced after you opened the page. Read them again.")
        if WITHDRAW in request.POST:
            sending.withdraw_revision(revision=pending, by=by)
            return "The changes are withdrawn."
        if RETURN in request.POST:
            sending.return_revision(revision=pending, reason=form.cleaned_data["reason"], by=by)
            return "The changes are returned to the coach."
        if APPROVE not in request.POST:
            raise LeagueError("Choose whether to approve the changes or return them.")
        sending.approve_revision(
            revision=pending,
            seen=form.cleaned_data["seen"],
            regardless=form.cleaned_data["regardless"],
            by=by,
        )
        return "The changes are approved. They can be undone from the audit log."
