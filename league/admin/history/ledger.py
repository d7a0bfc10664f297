"""The lists of what has befallen teams. A row is never edited or deleted; its cause is voided."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.admin.base import LeagueAdmin, Link, RelatedFilter, admin_url
from league.models import Cause, Drink, Injury, LedgerEntry, Team
from league.models.history import Row
from league.models.users import is_organiser


class RowAdmin(LeagueAdmin):
    organiser_pages = ("undo",)
    ordering = ("-id",)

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

    def undo(self, request: HttpRequest, row: Row) -> HttpResponse:
        return self.undo_page(
            request,
            row,
            row.cause,
            title="Undo an entry",
            intro=f"“{row}” will no longer count, and will stay in the list.",
            done="The entry is undone.",
        )


@admin.register(Injury)
class InjuryAdmin(RowAdmin):
    place_in_menu, icon = 50, "healing"
    team_paths = ("knight__team",)
    list_display = ("knight", "result", "effect", "cause", "stands")
    list_select_related = ("knight", "cause")
    search_fields = ("knight__name", "knight__team__name")
    fields = readonly_fields = ("knight", "result", "effect", "by", "cause", "stands")


@admin.register(Drink)
class DrinkAdmin(RowAdmin):
    place_in_menu, icon = 55, "sports_bar"
    team_paths = ("knight__team",)
    fields = readonly_fields = list_display = ("knight", "left_with", "full", "sobering", "cause", "stands")
    list_select_related = ("knight", "cause")
    search_fields = ("knight__name", "knight__team__name")


@admin.register(LedgerEntry)
class LedgerAdmin(RowAdmin):
    place_in_menu, icon = 60, "paid"
    team_paths = ("team",)
    fields = readonly_fields = list_display = ("team", "gold", "shards", "reason", "cause", "stands")
    list_filter = (("team", RelatedFilter),)
    list_select_related = ("team", "cause")
