from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from unfold.admin import StackedInline

from league.admin.base import LeagueAdmin, Link, admin_url
from league.admin.catalogue.house_rules import HouseRulesView
from league.admin.desk.items import DeskItem, invitation_url
from league.models import ProgrammeStep, Season, Team
from league.models.seasons import outdate_standings
from league.slugs import unique_slug
from league.words import played, worded
from matches.admin.desk.items import first_step, next_steps, worker_item
from matches.admin.desk.questions import questions_for_organiser
from matches.admin.schedule.stages import stage_links, state_of
from matches.admin.schedule.tourneys import NewTourneyView
from matches.admin.schedule.views import (
    ADDING,
    AddRoundView,
    AddStageView,
    ClubNightView,
    PairingsView,
    ScheduleView,
)
from matches.admin.season_start.views import NewSeasonView, StartSeasonView
from matches.admin.seasons import views
from matches.admin.seasons.forms import OPTION_FIELDS, ProgrammeFormSet, SeasonForm, StepForm
from matches.admin.seasons.maps import MAP_VIEWS, map_links
from matches.models import Stage
from matches.schedule.playoffs import champions
from matches.schedule.rounds import first_in_play, playing
from matches.schedule.starting import opening_stages
from rules.engine.commentary import counted, listed

SETTINGS = {
    "Rules in your own words": ("house_rules",),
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
    "Live play": ("live_fixtures", "turn_minutes"),
    "Roster limits": ("starting_gold", "min_models", "max_models", "max_heroes"),
    "Rewards and harm": ("purse_win", "purse_draw", "xp_for_game", "lasting_harm"),
    "Drink": ("sobering",),
    "Feuds": ("feuds", "feuds_to_war"),
}


def _unused_settings() -> set[str]:
    """Those that no game of the season reads. Off the form, they keep their values."""
    games = played().games
    used = {
        ("purse_win", "purse_draw", "xp_for_game"): not played().mordheim,
        ("sobering",): played().drinking,
        ("feuds_to_war",): any(game.goes_to_war for game in games),
        ("live_fixtures",): any(game.guide for game in games),
    }
    return {name for names, is_used in used.items() if not is_used for name in names}


def why_not_delete(season: Season) -> str:
    teams = Team.objects.filter(Q(season=season) | Q(entries__season=season)).distinct().count()
    if rounds := season.rounds.count():
        return (
            f"It has {counted(teams, worded('team'))} and {counted(rounds, 'round')}, "
            f"which are part of the {worded('teams')}' "
            "history. To put it away, end the season and untick Public on its page."
        )
    return f"It has {counted(teams, worded('team'))}. Delete each from its own page first." if teams else ""


def _stage_links(stage: Stage) -> list[Link]:
    """A season with places to fill is started from its next steps."""
    passed_over = admin_url(stage, "start") if hasattr(stage.season, "plan") else ""
    return [link for link in stage_links(stage) if link.url != passed_over]


class ProgrammeInline(StackedInline):
    model = ProgrammeStep
    form, formset = StepForm, ProgrammeFormSet
    fields = ("game", *OPTION_FIELDS, "all_teams")
    min_num, extra = 1, 0


@admin.register(Season)
class SeasonAdmin(LeagueAdmin):
    organisers_add = organisers_change = organisers_delete = True
    change_form_template = "admin/season_form.html"
    form = SeasonForm
    inlines = (ProgrammeInline,)
    list_display = ("name", "time_zone", "open_for_rosters", "public", "finished")
    object_views = {
        **MAP_VIEWS,
        "house_rules": HouseRulesView,
        "start": StartSeasonView,
        "schedule": ScheduleView,
        "add_stage": AddStageView,
        "add_round": AddRoundView,
        "club_night": ClubNightView,
        "tourney": NewTourneyView,
        "pairings": PairingsView,
        "npcs": views.NpcsView,
        "leave": views.LeaveView,
        "come_back": views.ComeBackView,
        "end": views.EndView,
        "reopen": views.ReopenView,
        "roll_over": views.RollOverView,
    }

    class Media:
        css = {"all": ("league/desk.css",)}
        js = ("league/programme.js",)

    def get_fieldsets(self, request: HttpRequest, obj: Season | None = None) -> list[Any]:
        first = ("name", "slug", "time_zone", "open_for_rosters", "public", "table_games")
        fieldsets: list[Any] = [(None, {"fields": first})]
        unused = _unused_settings() if obj else set()
        for title, names in SETTINGS.items():
            if fields := [name for name in names if name not in unused]:
                fieldsets.append((title, {"fields": fields, "classes": ("collapse",)}))
        return fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Season | None = None) -> tuple[str, ...]:
        return ("slug",) if obj else ()

    def view_on_site(self, season: Season) -> str:
        return reverse("season", args=[season.slug])

    def page_context(self, request: HttpRequest, obj: Season | None) -> dict[str, Any]:
        if obj is None:
            return {}
        teams, rounds = playing(obj).count(), obj.rounds.league().count()
        notice = f"{counted(teams, worded('approved team'))}, and {counted(rounds, 'round')} scheduled."
        if obj.finished:
            notice = "This season has ended."
        elif rounds:
            notice += " A new programme or time zone does not change the rounds that are drawn."
        if winners := [team.name for team in champions(obj)]:
            notice += f" The {'champions are' if winners[1:] else 'champion is'} {listed(winners)}."
        planned = opening_stages().filter(season=obj).exists()
        add = f"{admin_url(obj, 'add_stage')}?format="
        return {
            "notice": notice,
            "links": self._links(obj, planned),
            "steps": list(next_steps(Season.objects.filter(pk=obj.pk))) if planned else [],
            "questions": questions_for_organiser(obj),
            "stages": [(stage, state_of(stage), _stage_links(stage)) for stage in obj.stages.all()],
            "new_stages": [] if obj.finished else [Link(text, add + key) for key, text in ADDING.items()],
        }

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        steps = next_steps(Season.objects.filter(finished=False))
        return [worker_item(), *questions_for_organiser(), *first_step(), *steps]

    def _links(self, season: Season, planned: bool) -> list[Link]:
        pages = {
            "npcs": worded("Generate NPC teams"),
            "schedule": "Draw the schedule",
            "club_night": "Club night",
            "add_round": "Add a round",
            "tourney": "Hold a tourney",
            "leave": worded("A team leaves"),
            **({"come_back": worded("A team comes back")} if views.leavers(season).exists() else {}),
            "end": "End the season",
        }
        if season.finished:
            pages = {"roll_over": worded("Take teams to the next season"), "reopen": "Reopen the season"}
        elif first_in_play(season.rounds.league()) or (hasattr(season, "plan") and season.stages.exists()):
            del pages["schedule"]
        links = []
        if season.rounds.exists():
            links.append(Link("See the table and results", self.view_on_site(season)))
        if latest := season.tourneys.held().first():
            links.append(Link(f"Tourney: {latest}", admin_url(latest)))
        if season.open_for_rosters and not planned:
            links.append(Link("Invite coaches", invitation_url(season)))
        return [
            *links,
            *(Link(text, admin_url(season, page)) for page, text in pages.items()),
            *map_links(season),
            Link("House rules", admin_url(season, "house_rules")),
            Link("Announce something", f"{reverse('admin:league_announcement_add')}?season={season.pk}"),
            Link("Import results", f"{reverse('admin:matches_import_add')}?season={season.pk}"),
            Link("Export results", reverse("admin:matches_import_export", args=[season.slug])),
            Link("Rounds", f"{reverse('admin:matches_round_changelist')}?season__id__exact={season.pk}"),
            Link(
                "Fixtures",
                f"{reverse('admin:matches_fixture_changelist')}?round__season__id__exact={season.pk}",
            ),
        ]

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        season = self.get_object(request, object_id)
        if season and self.has_delete_permission(request) and (reason := why_not_delete(season)):
            context = {"title": f"{season} cannot be deleted", "intro": reason, "original": season}
            context |= {"back": admin_url(season), "way_back": "Back"}
            return self.render(request, "admin/form_page.html", context)
        response: HttpResponse = super().delete_view(request, object_id, extra_context)
        return response

    def save_model(self, request: HttpRequest, obj: Season, form: SeasonForm, change: bool) -> None:
        obj.slug = obj.slug or unique_slug(obj.name, Season.objects.all(), "season")
        super().save_model(request, obj, form, change)
        outdate_standings([obj.pk])

    def response_post_save_add(self, request: HttpRequest, obj: Season) -> HttpResponse:
        return redirect(admin_url(obj))

    response_post_save_change = response_post_save_add

    def get_urls(self) -> list[URLPattern]:
        return [path("new/", self.view(NewSeasonView), name="league_season_new"), *super().get_urls()]
