from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from unfold.admin import StackedInline

from league.admin.base import DeskItem, Link, OrganiserAdmin, acting_user, admin_url, posted
from league.admin.desk.page import invitation_url
from league.admin.forms import ReasonForm
from league.models import ProgrammeStep, Season, Team
from league.models.seasons import OnLeaving, outdate_standings
from league.rosters.approval import generate_npc_teams
from league.slugs import unique_slug
from matches.admin.desk.items import first_step, next_steps, worker_item
from matches.admin.schedule.stages import stage_links, state_of
from matches.admin.schedule.views import ADDING, SchedulePages
from matches.admin.season_start.views import StartingPages
from matches.admin.seasons.forms import (
    CARRY,
    FRESH,
    OPTION_FIELDS,
    EndSeasonForm,
    LeavingForm,
    NpcForm,
    ProgrammeFormSet,
    RolloverForm,
    SeasonForm,
    StepForm,
)
from matches.models import Stage
from matches.schedule.leavers import leave_season, return_to_season, strikes_out
from matches.schedule.playoffs import champions
from matches.schedule.questions import KINDS, questions_for_organiser
from matches.schedule.rollover import end_season, reopen_season, roll_over
from matches.schedule.rounds import first_in_play, playing, unplayed
from matches.schedule.starting import opening_stages
from rules.engine.commentary import counted, listed

SETTINGS = {
    "House rules": ("house_rules",),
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
    "Drink and feuds": ("sobering", "feuds_to_war"),
}


def _leavers(season: Season) -> QuerySet[Team]:
    """Those that could come back."""
    left = Team.objects.filter(entries__season=season, entries__left=True)
    return left.exclude(pk__in=season.restarts.filter(done=True).values("old"))


def why_not_delete(season: Season) -> str:
    teams = Team.objects.filter(Q(season=season) | Q(entries__season=season)).distinct().count()
    if rounds := season.rounds.count():
        return (
            f"It has {counted(teams, 'team')} and {counted(rounds, 'round')}, which are part of the teams' "
            "history. To put it away, end the season and untick Public on its page."
        )
    return f"It has {counted(teams, 'team')}. Delete each from its own page first." if teams else ""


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
class SeasonAdmin(StartingPages, SchedulePages, OrganiserAdmin):
    place_in_menu, icon = 10, "calendar_month"
    organiser_pages = (
        *SchedulePages.organiser_pages,
        "start",
        "npcs",
        "leave",
        "come_back",
        "end",
        "reopen",
        "roll_over",
    )
    change_form_template = "admin/season_form.html"
    form = SeasonForm
    inlines = (ProgrammeInline,)
    list_display = ("name", "time_zone", "open_for_rosters", "public", "finished")
    fieldsets = (
        (None, {"fields": ("name", "slug", "time_zone", "open_for_rosters", "public", "table_games")}),
        *((title, {"fields": fields, "classes": ("collapse",)}) for title, fields in SETTINGS.items()),
    )

    class Media:
        css = {"all": ("league/desk.css",)}
        js = ("league/programme.js",)

    def get_readonly_fields(self, request: HttpRequest, obj: Season | None = None) -> tuple[str, ...]:
        return ("slug",) if obj else ()

    def view_on_site(self, season: Season) -> str:
        return reverse("season", args=[season.slug])

    def page_context(self, request: HttpRequest, obj: Season | None) -> dict[str, Any]:
        if obj is None:
            return {}
        teams, rounds = playing(obj).count(), obj.rounds.league().count()
        notice = f"{counted(teams, 'approved team')}, and {counted(rounds, 'round')} scheduled."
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
        seasons = Season.objects.filter(finished=False)
        questions = [
            DeskItem(heading, text, season.name, url)
            for heading, kind in KINDS.items()
            for season, text, url in kind(seasons)
        ]
        return [worker_item(), *questions, *first_step(), *next_steps(seasons)]

    def _links(self, season: Season, planned: bool) -> list[Link]:
        pages = {
            "npcs": "Generate NPC teams",
            "schedule": "Draw the schedule",
            "club_night": "Club night",
            "add_round": "Add a round",
            "leave": "A team leaves",
            **({"come_back": "A team comes back"} if _leavers(season).exists() else {}),
            "end": "End the season",
        }
        if season.finished:
            pages = {"roll_over": "Take teams to the next season", "reopen": "Reopen the season"}
        elif first_in_play(season.rounds.league()) or (planned and hasattr(season, "plan")):
            del pages["schedule"]
        inviting = season.open_for_rosters and not planned
        return [
            *[Link("See the table and results", self.view_on_site(season))] * season.rounds.exists(),
            *[Link("Invite coaches", invitation_url(season))] * inviting,
            *(Link(text, admin_url(season, page)) for page, text in pages.items()),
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
            context = {"intro": reason, "back": admin_url(season), "original": season}
            return self.show_form(
                request, f"{season} cannot be deleted", Form(), context, "admin/refusal.html"
            )
        response: HttpResponse = super().delete_view(request, object_id, extra_context)
        return response

    def save_model(self, request: HttpRequest, obj: Season, form: SeasonForm, change: bool) -> None:
        obj.slug = obj.slug or unique_slug(obj.name, Season.objects.all(), "season")
        super().save_model(request, obj, form, change)
        outdate_standings([obj.pk])

    def response_post_save_add(self, request: HttpRequest, obj: Season) -> HttpResponse:
        return redirect(admin_url(obj))

    response_post_save_change = response_post_save_add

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

    def leave(self, request: HttpRequest, season: Season) -> HttpResponse:
        setting = "That is this season's setting “When a team leaves”."
        policy = "Its results stand, and it forfeits its unplayed fixtures."
        if strikes_out(season):
            policy = "Its unplayed fixtures are called off, and none of its games counts for either side."
        elif season.on_leaving == OnLeaving.STRIKE:
            setting = "Nothing is struck out, because the table is finished."
        return self.form_page(
            request,
            season,
            title="A team leaves",
            intro=f"{policy} {setting} It is in no later draw. Its history stays, and it can come back.",
            form=LeavingForm(posted(request), teams=playing(season)),
            button="It leaves",
            act=lambda data: leave_season(season=season, by=acting_user(request), **data),
            done="The team has left.",
        )

    def come_back(self, request: HttpRequest, season: Season) -> HttpResponse:
        return self.form_page(
            request,
            season,
            title="A team comes back",
            intro="Its games count again, and it gets back the fixtures that it gave up, "
            "unless their round was ended or a later draw relied on them. If a late joiner has taken them, "
            "it gets new ones.",
            form=LeavingForm(posted(request), teams=_leavers(season)),
            button="It comes back",
            act=lambda data: return_to_season(season=season, by=acting_user(request), **data),
            done="The team is back.",
        )

    def end(self, request: HttpRequest, season: Season) -> HttpResponse:
        return self.form_page(
            request,
            season,
            title="End the season",
            intro=f"This calls off {counted(unplayed(season).count(), 'unplayed fixture')}, and nothing more "
            "is drawn. Afterwards you can take teams into the next season, or reopen this one.",
            form=EndSeasonForm(posted(request)),
            button="End the season",
            act=lambda data: end_season(season=season, by=acting_user(request)),
            done="The season has ended.",
        )

    def reopen(self, request: HttpRequest, season: Season) -> HttpResponse:
        intro = "The fixtures that its ending called off are on again, and its draws go on."
        if carried := Team.objects.filter(entries__season=season).exclude(season=season):
            intro += f" These come back from the next season: {listed([team.name for team in carried])}."
        return self.form_page(
            request,
            season,
            title="Reopen the season",
            intro=intro,
            form=ReasonForm(posted(request)),
            button="Reopen",
            act=lambda data: reopen_season(season=season, by=acting_user(request), **data),
            done="The season is open again.",
        )

    def roll_over(self, request: HttpRequest, season: Season) -> HttpResponse:
        form, next_seasons = RolloverForm(posted(request), season=season), list[Season]()

        def act(data: dict[str, Any]) -> None:
            next_seasons.append(
                roll_over(
                    season=season,
                    teams=form.chosen(CARRY),
                    fresh=form.chosen(FRESH),
                    into=data.get("into"),
                    name=data["name"],
                    by=acting_user(request),
                )
            )

        response = self.form_page(
            request,
            season,
            title="Take teams to the next season",
            intro="A team that is carried over keeps its knights, lasting injuries, gold, deeds and feuds. "
            "One that starts fresh keeps its name and arms, and its coach enters a new roster. "
            "A new season has this one's settings, programme and stages.",
            form=form,
            button="Take them on",
            act=act,
            done="The teams have gone on to the next season.",
        )
        return redirect(admin_url(next_seasons[0])) if next_seasons else response
