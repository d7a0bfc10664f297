from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from unfold.admin import StackedInline

from league.admin.base import Link, OrganiserAdmin, acting_user, admin_url, posted
from league.models import ProgrammeStep, Season
from league.rosters import generate_npc_teams
from league.slugs import unique_slug
from matches.admin.season_forms import (
    OPTION_FIELDS,
    NpcForm,
    ProgrammeFormSet,
    ScheduleForm,
    SeasonForm,
    StepForm,
)
from matches.models import Result
from matches.scheduling import draw_round_robin
from rules.engine.commentary import counted

SETTINGS = {
    "Points": (
        "points_win",
        "points_shared_win",
        "points_draw",
        "points_loss",
        "points_forfeit",
        "points_bye",
        "points_turning_up",
    ),
    "Places": ("ranked_by", "min_games", "best_games", "games_a_round", "npcs_placed", "tiebreakers"),
    "Reports, deadlines and leavers": ("confirm_hours", "at_deadline", "on_leaving"),
    "Roster limits": ("starting_gold", "min_models", "max_models", "max_heroes"),
    "Rewards and harm": ("purse_win", "purse_draw", "xp_for_game", "lasting_harm"),
    "Drink and feuds": ("sobering", "feuds_to_war"),
}


class ProgrammeInline(StackedInline):
    model = ProgrammeStep
    form, formset = StepForm, ProgrammeFormSet
    fields = ("game", *OPTION_FIELDS, "all_teams")
    min_num, extra = 1, 0


@admin.register(Season)
class SeasonAdmin(OrganiserAdmin):
    place_in_menu, icon = 10, "calendar_month"
    organiser_pages = ("schedule", "npcs")
    form = SeasonForm
    inlines = (ProgrammeInline,)
    list_display = ("name", "time_zone", "open_for_rosters", "public")
    fieldsets = (
        (None, {"fields": ("name", "slug", "time_zone", "open_for_rosters", "public", "table_games")}),
        *((title, {"fields": fields, "classes": ("collapse",)}) for title, fields in SETTINGS.items()),
    )

    class Media:
        js = ("league/programme.js",)

    def get_readonly_fields(self, request: HttpRequest, obj: Season | None = None) -> tuple[str, ...]:
        return ("slug",) if obj else ()

    def view_on_site(self, season: Season) -> str:
        return reverse("season", args=[season.slug])

    def page_context(self, request: HttpRequest, obj: Season | None) -> dict[str, Any]:
        if obj is None:
            return {}
        teams, rounds = obj.entries.count(), obj.rounds.league().count()
        notice = f"{counted(teams, 'approved team')}, and {counted(rounds, 'round')} scheduled."
        if Result.objects.filter(fixture__round__in=obj.rounds.league(), standing=True).exists():
            notice += " Play has begun, so a new team, programme or time zone will not change the schedule."
        elif rounds:
            notice += " A new team, programme or time zone takes effect only if the schedule is drawn again."
        links = [
            Link("Generate NPC teams", admin_url(obj, "npcs")),
            Link("Draw the schedule", admin_url(obj, "schedule")),
            Link(
                "Fixtures", f"{reverse('admin:matches_fixture_changelist')}?round__season__id__exact={obj.pk}"
            ),
        ]
        return {"notice": notice, "links": links}

    def save_model(self, request: HttpRequest, obj: Season, form: SeasonForm, change: bool) -> None:
        obj.slug = obj.slug or unique_slug(obj.name, Season.objects.all(), "season")
        obj.save()

    def response_post_save_add(self, request: HttpRequest, obj: Season) -> HttpResponse:
        return redirect(admin_url(obj))

    response_post_save_change = response_post_save_add

    def schedule(self, request: HttpRequest, season: Season) -> HttpResponse:
        form = ScheduleForm(posted(request), season=season)
        intro = (
            f"A round robin of the {counted(season.entries.count(), 'approved team')}, "
            f"in {season.time_zone} time. "
            "It closes the season to new rosters. After the first result it cannot be drawn again."
        )
        return self.form_page(
            request,
            season,
            title="Draw the schedule",
            intro=intro + " It replaces the present schedule." * season.rounds.league().exists(),
            form=form,
            button="Draw",
            act=lambda data: draw_round_robin(season=season, times=form.times(), double=data["double"]),
            done="The schedule is drawn.",
        )

    def npcs(self, request: HttpRequest, season: Season) -> HttpResponse:
        return self.form_page(
            request,
            season,
            title="Generate NPC teams",
            intro="They keep the season's limits, are approved at once, and look after themselves.",
            form=NpcForm(posted(request)),
            button="Generate",
            act=lambda data: generate_npc_teams(season=season, by=acting_user(request), **data),
            done="The NPC teams have joined the season.",
        )
