"""What has befallen teams, and the audit log. A row is never edited or deleted; its cause is voided."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from league.admin.base import LeagueAdmin, Link, RelatedFilter, admin_url
from league.admin.forms import ReasonForm
from league.admin.views import AdminFormView
from league.errors import LeagueError
from league.models import Cause, Drink, Injury, LedgerEntry, LogLine, Team
from league.models.history import Row
from league.models.users import is_organiser
from matches.corrections.entries import undo_entry


class UndoEntryView(AdminFormView[Any]):
    form_class = ReasonForm
    title, button = "Undo an entry", "Undo"
    intro = "“{object}” will no longer count, and will stay in the list."
    success_message = "The entry is undone."

    def get_cause(self) -> Cause:
        if not isinstance(self.object.cause, Cause):
            raise LeagueError("This is no entry, and cannot be undone from the log.")
        return self.object.cause

    def save(self, form: ReasonForm) -> None:
        undo_entry(cause=self.get_cause(), by=self.user, **form.cleaned_data)


class RowAdmin(LeagueAdmin):
    ordering = ("-id",)
    object_views = {"undo": UndoEntryView}

    @admin.display(boolean=True)
    def stands(self, row: Row) -> bool:
        return not row.cause.void

    def page_context(self, request: HttpRequest, obj: Row) -> dict[str, Any]:
        if obj.cause.void:
            return {"notice": f"This was undone: {obj.cause.voided_because}"}
        if obj.cause.kind == Cause.Kind.ENTRY and is_organiser(request.user):
            return {"links": [Link("Undo", admin_url(obj, "undo"))]}
        step = getattr(obj.cause, "step", None)
        if step and Team.objects.managed_by(request.user).filter(pk=step.post_battle.team_id).exists():
            return {"links": [Link("Its post-battle sequence", admin_url(step.post_battle))]}
        if fixture_id := obj.cause.fixture_id:
            return {
                "links": [Link("Its fixture", reverse("admin:matches_fixture_change", args=[fixture_id]))]
            }
        return {}


@admin.register(Injury)
class InjuryAdmin(RowAdmin):
    team_paths = ("knight__team",)
    list_display = ("knight", "result", "effect", "cause", "stands")
    list_select_related = ("knight", "cause")
    search_fields = ("knight__name", "knight__team__name")
    fields = readonly_fields = ("knight", "result", "effect", "by", "cause", "stands")


@admin.register(Drink)
class DrinkAdmin(RowAdmin):
    team_paths = ("knight__team",)
    fields = readonly_fields = list_display = ("knight", "left_with", "full", "sobering", "cause", "stands")
    list_select_related = ("knight", "cause")
    search_fields = ("knight__name", "knight__team__name")


@admin.register(LedgerEntry)
class LedgerAdmin(RowAdmin):
    team_paths = ("team",)
    fields = readonly_fields = list_display = ("team", "gold", "shards", "reason", "cause", "stands")
    list_filter = (("team", RelatedFilter),)
    list_select_related = ("team", "cause")


@admin.register(LogLine)
class LogAdmin(LeagueAdmin):
    team_paths = ("teams", "cause__teams")
    list_display = ("what", "why", "who", "when")
    fields = readonly_fields = ("when", "who", "season", "what", "why")
    list_filter = ("via", ("season", RelatedFilter))
    list_select_related = ("by", "season")
    search_fields = ("what", "why")
    show_full_result_count = False
    object_views = {"undo": UndoEntryView}

    def who(self, line: LogLine) -> str:
        return f"{line.by} ({line.get_via_display()})" if line.by else line.get_via_display()

    def when(self, line: LogLine) -> str:
        return f"{line.at.astimezone(line.season.zone) if line.season else line.at:%d %b %Y, %H:%M:%S %Z}"

    def page_context(self, request: HttpRequest, obj: LogLine) -> dict[str, Any]:
        entry = obj.cause is not None and obj.cause.kind == Cause.Kind.ENTRY and not obj.cause.void
        return (
            {"links": [Link("Undo", admin_url(obj, "undo"))]} if entry and is_organiser(request.user) else {}
        )
