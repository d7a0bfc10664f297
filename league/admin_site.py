"""The admin site, which organisers and coaches share."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from unfold.sites import UnfoldAdminSite

from league.models import RosterStatus, Season, Team
from league.models.users import is_organiser
from league.once import only_once


class AdminSite(UnfoldAdminSite):
    index_template = "admin/desk.html"
    index_title = "Your desk"

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(only_once(view), cacheable)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        teams = Team.objects.managed_by(request.user).select_related("season")
        seasons = Season.objects.visible_to(request.user)
        desk = {
            "organiser": is_organiser(request.user),
            "own_teams": teams.filter(coach=request.user.pk),
            "waiting": teams.filter(status=RosterStatus.SUBMITTED),
            "sections": _desk_sections(request),
            "seasons": seasons,
            "may_enter": seasons.filter(open_for_rosters=True).exists(),
        }
        response: TemplateResponse = super().index(request, desk)
        return response


def _admins(request: HttpRequest) -> list[Any]:
    admins: list[Any] = [each for each in admin.site._registry.values() if each.has_view_permission(request)]
    return sorted(admins, key=lambda each: each.place_in_menu)


def _desk_sections(request: HttpRequest) -> dict[str, list[Any]]:
    sections: dict[str, list[Any]] = {}
    for each in _admins(request):
        for item in each.desk_items(request):
            sections.setdefault(item.heading, []).append(item)
    return sections


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    """The sidebar: every list that the user may see, by its admin's `place_in_menu`."""
    desk = reverse("admin:index")
    items = [{"title": "Desk", "icon": "home", "link": desk, "active": request.path == desk}]
    for each in _admins(request):
        link = reverse(f"admin:{each.opts.app_label}_{each.opts.model_name}_changelist")
        items.append({"title": each.opts.verbose_name_plural.capitalize(), "icon": each.icon, "link": link})
    return [{"items": [*items, {"title": "League site", "icon": "trophy", "link": "/", "active": False}]}]
