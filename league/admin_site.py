"""The admin site, which organisers and coaches share."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.text import capfirst
from unfold.sites import UnfoldAdminSite

from league.double_submits import ignore_double_submit
from league.models import Season, User
from league.models.users import is_organiser

ALWAYS_IN_MENU = ("season", "team", "knight", "fixture")
# An organiser's other lists, by the `place_in_menu` at which each group begins.
MENU_GROUPS = {0: "", 35: "Calendar", 41: "Campaign", 65: "Points and imports", 75: "People and log"}


class AdminSite(UnfoldAdminSite):
    index_template = "admin/desk.html"
    index_title = "Your desk"

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(ignore_double_submit(view), cacheable)

    def upload_view(self, view: Any) -> Any:
        """For a page that reads a file, which it must do outside the transaction of `ignore_double_submit`.

        The page puts `ignore_double_submit` around the part that saves.
        """
        return super().admin_view(view)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        # The admins cannot be imported before this site exists.
        from league.admin.desk import page as desk

        user, organiser = cast(User, request.user), is_organiser(request.user)
        items = [*desk.coach_items(user), *(desk.organiser_items() if organiser else ())]
        sections = desk.arrange(
            [*items, *(item for each in _admins(request) for item in each.desk_items(request))]
        )
        context = {
            "organiser": organiser,
            "sections": sections,
            "calm": not any(section.is_task for section in sections),
            "teamless": not organiser and not user.teams.exists(),
            "may_enter": Season.objects.visible_to(user)
            .filter(Q(finished=False) if organiser else Q(open_for_rosters=True))
            .exists(),
        }
        response: TemplateResponse = super().index(request, context)
        return response


def _admins(request: HttpRequest) -> list[Any]:
    admins: list[Any] = [each for each in admin.site._registry.values() if each.has_view_permission(request)]
    return sorted(admins, key=lambda each: each.place_in_menu)


def _group_of(model_admin: Any, organiser: bool) -> str:
    """The title of its group in the sidebar. The first group has none, and is always open."""
    if model_admin.opts.model_name in ALWAYS_IN_MENU:
        return ""
    if not organiser:
        return "More"
    return [title for place, title in MENU_GROUPS.items() if place <= model_admin.place_in_menu][-1]


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    """The sidebar: every list that the user may see, by its admin's `place_in_menu`."""
    desk = reverse("admin:index")
    groups: dict[str, list[dict[str, Any]]] = {
        "": [{"title": "Desk", "icon": "home", "link": desk, "active": request.path == desk}]
    }
    for each in _admins(request):
        link = reverse(f"admin:{each.opts.app_label}_{each.opts.model_name}_changelist")
        item = {"title": capfirst(each.opts.verbose_name_plural), "icon": each.icon, "link": link}
        groups.setdefault(_group_of(each, is_organiser(request.user)), []).append(item)
    groups[""].append({"title": "League site", "icon": "trophy", "link": "/", "active": False})
    return [{"title": title, "collapsible": bool(title), "items": items} for title, items in groups.items()]
