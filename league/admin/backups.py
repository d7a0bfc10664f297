"""The organiser's list of backups, to download one or to ask for another."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse

from league import audit
from league.admin.base import LeagueAdmin
from league.admin.desk.items import DeskItem, News, Task
from league.admin.views import AdminView
from league.backups.folder import BY_HAND_KEPT, Kept, kept_backups
from league.backups.nightly import HOUR, ask_for_backup, club_zone
from league.errors import LeagueError
from league.models import Backups

LIST = "admin:league_backups_changelist"


def _look() -> tuple[list[Kept], Backups, str]:
    """The files, the worker's progress, and what is wrong, if anything."""
    state = Backups.objects.first() or Backups()
    try:
        return kept_backups(), state, state.error
    except LeagueError as error:
        return [], state, state.error or str(error)


class DownloadView(AdminView[Backups]):
    def get(self, request: HttpRequest) -> FileResponse:
        name = self.kwargs["name"]
        try:
            file = next(each.path for each in _look()[0] if each.path.name == name).open("rb")
        except (StopIteration, OSError) as error:
            raise Http404 from error
        # It holds every season's secret, and so the dice of matches to come.
        audit.note(f"Downloaded the backup {name}", by=self.user)
        return FileResponse(file, as_attachment=True, content_type="application/octet-stream")


@admin.register(Backups)
class BackupsAdmin(LeagueAdmin):
    def get_urls(self) -> list[URLPattern]:
        download = path("files/<str:name>", self.view(DownloadView), name="league_backups_file")
        return [download, *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            ask_for_backup()
            return redirect(LIST)
        backups, state, problem = _look()
        context = {
            "title": "Backups",
            "backups": backups,
            "problem": problem,
            "retry_at": state.retry_at,
            "coming": state.asked and not state.retry_at,
            "zone": club_zone(),
            "hour": HOUR,
            "nightly_kept": settings.BACKUPS_KEPT,
            "by_hand_kept": BY_HAND_KEPT,
            "folder": settings.BACKUP_FOLDER,
        }
        return self.render(request, "admin/backups.html", context)

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        backups, _, problem = _look()
        if problem:
            yield DeskItem(Task.BACKUPS_FAILING, "The last backup failed", problem, reverse(LIST))
        elif backups:
            made = f"Last made on {backups[0].made_at.astimezone(club_zone()):%d %b %Y at %H:%M}"
            yield DeskItem(News.BACKUPS, made, "Keep a copy on another computer too.", reverse(LIST))
