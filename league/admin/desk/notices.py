from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from league.admin.base import DeskItem, LeagueAdmin, acting_user
from league.models import Notice
from league.models.users import is_organiser
from league.notify import notices
from league.notify.mail_setup import mail_is_on

ON_THE_DESK = 6
LONGEST_ID = 18


@admin.register(Notice)
class NoticeAdmin(LeagueAdmin):
    """Everybody sees their own, organisers too."""

    place_in_menu, icon = 5, "notifications"
    team_paths = ("team",)
    fields = readonly_fields = ("text", "detail")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return notices.current().filter(user=acting_user(request))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Or an account that has had a notice could not be deleted."""
        return is_organiser(request.user)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            # "Dismiss all" names those that were on the page, and so spares one that has come since.
            named = request.POST.get("dismiss", "").split()
            ids = [int(each) for each in named if each.isdecimal() and len(each) <= LONGEST_ID]
            notices.dismiss(user=acting_user(request), ids=ids)
            return redirect(request.path if self.get_queryset(request).exists() else "admin:index")
        context = {"title": "Notices", "opts": self.opts, "notices": list(self.get_queryset(request))}
        return TemplateResponse(
            request, "accounts/notices.html", self.admin_site.each_context(request) | context
        )

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        user, rows = acting_user(request), list(self.get_queryset(request))
        items = [DeskItem("Notices", each.text, each.detail, each.url) for each in rows[:ON_THE_DESK]]
        if rows:
            more = f"There are {len(rows)} in all." if len(rows) > ON_THE_DESK else ""
            items.append(
                DeskItem("Notices", "Dismiss notices", more, reverse("admin:league_notice_changelist"))
            )
        if mail_is_on() and user.wants_mail and not user.email:
            detail = "To get notices by mail, and a link if you forget your password."
            items.append(
                DeskItem("Notices", "Add your mail address", detail, reverse("admin:league_user_own"))
            )
        return items
