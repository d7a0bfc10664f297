"""Where the organiser writes the club's own scenarios."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from unfold.admin import StackedInline

from league.admin.base import LeagueAdmin
from league.admin.stale import digest
from league.models import ClubAward, ClubScenario

MOST_AWARDS = 12


class AwardInline(StackedInline):
    model = ClubAward
    extra, max_num = 0, MOST_AWARDS


@admin.register(ClubScenario)
class ClubScenarioAdmin(LeagueAdmin):
    organisers_add = organisers_change = organisers_delete = True
    inlines = (AwardInline,)
    list_display = ("name", "min_players", "max_players")

    def page_context(self, request: HttpRequest, obj: ClubScenario | None) -> dict[str, Any]:
        return {
            "notice": "Every season can play it. Its awards come on top of a battle's usual XP. "
            "A change leaves the games that have been reported as they are."
        }

    def stamp_of(self, obj: ClubScenario) -> str:
        return digest(list(obj.awards.values()))

    def save_model(self, request: HttpRequest, obj: ClubScenario, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "name" in form.changed_data:
            obj.former_names.append(form.initial["name"])
            obj.save(update_fields=["former_names"])
