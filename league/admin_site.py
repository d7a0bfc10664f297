"""The admin site, which organisers and coaches share."""

from typing import Any

from django.http import HttpRequest
from django.urls import include, path
from unfold.sites import UnfoldAdminSite

from league.double_submits import ignore_double_submit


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

    def preview_view(self, view: Any) -> Any:
        """For a page with posts that save nothing, such as a file's preview, which must take no transaction.

        The post that saves is guarded by `ignore_double_submit`, for which a view gives `saves_with`.
        """
        return super().admin_view(view)

    def get_urls(self) -> list[Any]:
        """Post-battle sequences keep the addresses that were released, which their model's name is not."""
        urls: list[Any] = super().get_urls()
        at = [str(each.pattern) for each in urls].index("matches/postbattle/")
        urls[at] = path("matches/aftermath/", include(urls[at].url_patterns))
        return urls
