from collections.abc import Iterator, Sequence
from typing import Any, cast

from django.apps import apps
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.admin.base import LeagueAdmin, acting_user
from league.admin.desk.items import DeskItem, News
from league.links import notice_path
from league.models import Notice, Revision, Team, User
from league.notify import notices
from league.notify.mail_setup import mail_is_on

ON_THE_DESK = 6
LONGEST_ID = 18


@admin.register(Notice)
class NoticeAdmin(LeagueAdmin):
    """Everybody sees their own, organisers too."""

    team_paths = ("team",)
    # Or an account that has had a notice could not be deleted.
    organisers_delete = True
    fields = readonly_fields = ("text", "detail")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return notices.current().filter(user=acting_user(request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            # "Dismiss all" names those that were on the page, and so spares one that has come since.
            named = request.POST.get("dismiss", "").split()
            ids = [int(each) for each in named if each.isdecimal() and len(each) <= LONGEST_ID]
            notices.dismiss(user=acting_user(request), ids=ids)
            return redirect(request.path if self.get_queryset(request).exists() else "admin:index")
        linked = {each: notice_path(each) for each in self.get_queryset(request)}
        return self.render(request, "accounts/notices.html", {"title": "Notices", "notices": linked})


def _subject(notice: Notice) -> Model | None:
    """A stand-in for the row that it is about, if another part of the desk can be about that row too."""
    if notice.kind == Notice.Kind.ROSTER:
        return Revision(pk=notice.about) if notice.about else Team(pk=notice.team_id)
    if notice.kind in (Notice.Kind.FIXTURE, Notice.Kind.CONFIRM):
        return cast(Model, apps.get_model("matches.Fixture")(pk=notice.about))
    if notice.kind == Notice.Kind.TURN:
        return cast(Model, apps.get_model("matches.LiveMatch")(pk=notice.about))
    return None


def notice_items(user: User, others: Sequence[DeskItem]) -> Iterator[DeskItem]:
    """Those that the other items do not show already."""
    # The notice of a turn gives its deadline, so there it is the match's own line that gives way.
    shown = {item.about for item in others if item.about and item.kind != News.LIVE_MATCH}
    current = list(notices.current().filter(user=user))
    listed = [each for each in current if _subject(each) not in shown][:ON_THE_DESK]
    for each in listed:
        yield DeskItem(News.NOTICE, each.text, each.detail, notice_path(each), about=_subject(each))
    if listed:
        more = f"There are {len(current)} in all." if len(current) > len(listed) else ""
        yield DeskItem(News.NOTICE, "Dismiss notices", more, reverse("admin:league_notice_changelist"))
    if mail_is_on() and user.wants_mail and not user.email:
        detail = "To get notices by mail, and a link if you forget your password."
        yield DeskItem(News.NOTICE, "Add your mail address", detail, reverse("admin:league_user_own"))
