from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from league.admin.base import LeagueAdmin, Link, RelatedFilter, admin_url
from league.models import Cause, LogLine
from league.models.users import is_organiser
from matches.admin.history.ledger import UndoEntryView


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
