from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.admin.forms import ReasonForm
from league.errors import LeagueError
from league.ledger.causes import undo_entry
from league.models import Cause, LogLine
from league.models.users import is_organiser


@admin.register(LogLine)
class LogAdmin(LeagueAdmin):
    place_in_menu, icon = 80, "history"
    team_paths = ("teams", "cause__teams")
    organiser_pages = ("undo",)
    list_display = ("what", "why", "who", "when")
    fields = readonly_fields = ("when", "who", "season", "what", "why")
    list_filter = ("via", ("season", RelatedFilter))
    list_select_related = ("by", "season")
    search_fields = ("what", "why")
    show_full_result_count = False

    def who(self, line: LogLine) -> str:
        return f"{line.by} ({line.get_via_display()})" if line.by else line.get_via_display()

    def when(self, line: LogLine) -> str:
        return f"{line.at.astimezone(line.season.zone) if line.season else line.at:%d %b %Y, %H:%M:%S %Z}"

    def page_context(self, request: HttpRequest, obj: LogLine) -> dict[str, Any]:
        entry = obj.cause is not None and obj.cause.kind == Cause.Kind.ENTRY and not obj.cause.void
        return {"links": [Link("Undo", admin_url(obj, "undo"))] * (entry and is_organiser(request.user))}

    def undo(self, request: HttpRequest, line: LogLine) -> HttpResponse:
        def act(data: dict[str, Any]) -> None:
            if line.cause is None:
                raise LeagueError("This is no entry, and cannot be undone from the log.")
            undo_entry(cause=line.cause, by=acting_user(request), **data)

        return self.form_page(
            request,
            line,
            title="Undo an entry",
            intro=f"“{line}” will no longer count.",
            form=ReasonForm(posted(request)),
            button="Undo",
            act=act,
            done="The entry is undone.",
        )
