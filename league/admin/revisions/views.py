"""The pages on which an approved roster is changed, and the change is judged."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.base import admin_url
from league.admin.desk.items import DeskItem, Task, in_play
from league.admin.revisions.forms import RevisionForm, VerdictForm
from league.admin.teams.editor import revision_editor
from league.admin.teams.forms import APPROVE, RETURN
from league.admin.views import AdminFormView, turn_back
from league.errors import LeagueError
from league.models import KnightStatus, Revision, Team, User
from league.models.users import is_organiser
from league.rosters.revisions import sending

WITHDRAW = "_withdraw"


def sent(request: HttpRequest, team: Team) -> HttpResponse:
    messages.success(request, "The changes are submitted. The approved roster stays in play meanwhile.")
    return redirect(admin_url(team, "revision"))


def revisions_on_desk(user: User) -> Iterator[DeskItem]:
    teams = in_play(Team.objects.all())
    pending = Revision.objects.pending().filter(team__in=teams).select_related("team__season")
    if is_organiser(user):
        for each in pending.filter(status=Revision.Status.WAITING):
            detail = each.note or each.team.season.name
            yield DeskItem(Task.APPROVE_REVISION, each.team.name, detail, admin_url(each.team, "revision"))
    for each in pending.filter(status=Revision.Status.RETURNED, team__coach=user):
        url = admin_url(each.team, "revision")
        yield DeskItem(Task.REVISION_RETURNED, each.team.name, each.returned_because, url, about=each)


class ReviseView(AdminFormView[Team]):
    organisers_only = False
    template_name = "admin/revise.html"
    title, button = "Change the roster of {object}", "Submit the changes"

    def check(self) -> None:
        if reason := sending.why_not_revise(self.object):
            raise LeagueError(reason)

    def get_form(self, form_class: Any = None) -> RevisionForm:
        return RevisionForm(self.data, team=self.object, pending=sending.pending_revision(self.object))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        editor = revision_editor(self.object, list(self.object.knights.filter(status=KnightStatus.CAPTIVE)))
        return super().get_context_data(**kwargs, pending=kwargs["form"].pending, editor=editor)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(request)
        except LeagueError as error:
            return turn_back(request, error, request.path)

    def form_valid(self, form: RevisionForm) -> HttpResponse:
        note, file = form.cleaned_data["note"], form.snapshot["file"]
        sending.send_revision(team=self.object, changes=form.changes, note=note, file=file, by=self.user)
        return sent(self.request, self.object)


class VerdictView(AdminFormView[Team]):
    """After a refusal the page is opened afresh, since the changes may no longer be those that it showed."""

    organisers_only = refuses_stale = False
    template_name = "admin/revision.html"
    title = "{view.pending}"

    def check(self) -> None:
        if (pending := sending.pending_revision(self.object)) is None:
            raise LeagueError(f"No changes to {self.object} are waiting.")
        self.pending = pending

    def get_form(self, form_class: Any = None) -> VerdictForm:
        self.plan = sending.plan_of(self.pending, self.object)
        return VerdictForm(initial={"revision": self.pending.pk, "seen": self.plan.stamp})

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        organiser = is_organiser(self.user)
        return super().get_context_data(**kwargs, revision=self.pending, plan=self.plan, organiser=organiser)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            messages.success(request, self._settle(request, self.pending))
        except LeagueError as error:
            return turn_back(request, error, request.path)
        return redirect(self.get_back_url())

    def _settle(self, request: HttpRequest, pending: Revision) -> str:
        form, by = VerdictForm(request.POST), self.user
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
