"""The guided pages that make a season, and start it."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from league.admin.base import admin_url
from league.admin.views import AdminFormView
from league.errors import LeagueError
from league.models import Season
from league.words import speak_of_games, worded
from matches.admin.season_start.forms import NewSeasonForm, StartSeasonForm
from matches.schedule.presets import PRESETS
from matches.schedule.starting import create_season, opening_stages, start_season
from rules.registry import game_named


def _started(request: HttpRequest, season: Season, *, now: bool) -> HttpResponse:
    due = " Round 1 is on, and the server plays its simulated games within seconds." if now else ""
    if now and season.rounds.open_now().exists():
        due = " Coaches can now arrange their games and report them."
    elif now and season.table_games:
        due = " Round 1 is on, and each coach's desk shows what comes next."
    messages.success(request, f"{season} has started.{due}")
    return redirect(admin_url(season))


class NewSeasonView(AdminFormView[Season]):
    """The form, then its calendar, which carries the answers on in hidden fields."""

    refuses_stale = False
    template_name, title, button = "admin/new_season.html", "Make a season", "See the calendar"

    def get_form(self, form_class: Any = None) -> NewSeasonForm:
        form = NewSeasonForm(self.data)
        self.extra_context = {"presets": zip(form["preset"], PRESETS.values(), strict=True)}
        return form

    def form_valid(self, form: NewSeasonForm) -> HttpResponse:
        step, chosen = self.data.get("step"), form.chosen
        if step == "edit":
            return self.form_invalid(form)
        preset = PRESETS[chosen["preset"]]
        speak_of_games(game_named(each.game) for each in preset.steps())
        if step not in ("save", "start"):
            context = self.get_context_data(
                form=form, title=chosen["name"], dates=form.dates(), preset=preset
            )
            context["limits"] = Season(**preset.settings).limits
            return TemplateResponse(self.request, "admin/new_season_calendar.html", context)
        with transaction.atomic():
            season = create_season(by=self.user, **chosen)
            if step == "start":
                start_season(season=season, places=chosen["places"], first=chosen["first"], by=self.user)
                return _started(self.request, season, now=chosen["first"] is None)
        messages.success(self.request, f"{season} is made, and open for rosters.")
        return redirect(admin_url(season))


class StartSeasonView(AdminFormView[Season]):
    """It starts only what the page showed. Any change shows the teams and the calendar again."""

    refuses_stale = False
    template_name, title = "admin/start_season.html", "Start {object}"

    def get_form(self, form_class: Any = None) -> StartSeasonForm:
        if (stage := opening_stages().filter(season=self.object).first()) is None:
            raise LeagueError(f"{self.object} has started already, or has no stage to start.")
        form = StartSeasonForm(self.data, stage=stage)
        # Before a refusal makes the form invalid, which would put the plan in place of what was typed.
        places, _ = form.chosen
        self.extra_context = {"dates": form.dates(), "seen": form.digest, "npcs": places - len(form.teams)}
        return form

    def form_valid(self, form: StartSeasonForm) -> HttpResponse:
        if self.data.get("step") != "start":
            return self.form_invalid(form)
        if self.data.get("seen") != form.digest:
            raise LeagueError(
                worded("The teams or the calendar have changed. Look them over, and start again.")
            )
        if form.unready and not form.cleaned_data["without"]:
            raise LeagueError("Some rosters are not approved. Approve them, or tick to start without them.")
        places, first = form.chosen
        start_season(season=self.object, places=places, first=first, by=self.user)
        return _started(self.request, self.object, now=first is None)
