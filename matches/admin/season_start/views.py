"""The season admin's pages that lead from nothing to a first round."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse

from league.admin.base import LeagueAdmin, acting_user, admin_url, posted
from league.errors import LeagueError
from league.models import Season
from league.models.users import is_organiser
from matches.admin.season_start.forms import NewSeasonForm, StartSeasonForm
from matches.schedule.presets import PRESETS
from matches.schedule.starting import create_season, opening_stages, start_season


def _started(request: HttpRequest, season: Season, *, now: bool) -> HttpResponse:
    due = " Round 1 is on, and the server plays its simulated games within seconds." * now
    if now and season.rounds.open_now().exists():
        due = " Coaches can now arrange their games and report them."
    messages.success(request, f"{season} has started.{due}")
    return redirect(admin_url(season))


class StartingPages(LeagueAdmin):
    def get_urls(self) -> list[URLPattern]:
        new = path("new/", self.admin_site.admin_view(self.new), name="league_season_new")
        return [new, *super().get_urls()]

    def new(self, request: HttpRequest) -> HttpResponse:
        """The form, then its calendar, which carries the answers on in hidden fields."""
        if not is_organiser(request.user):
            raise PermissionDenied
        form, by = NewSeasonForm(posted(request)), acting_user(request)
        step = request.POST.get("step", "")

        @transaction.atomic
        def make() -> Season:
            data = form.chosen
            season = create_season(by=by, **data)
            if step == "start":
                start_season(season=season, places=data["places"], first=data["first"], by=by)
            return season

        if step in ("save", "start") and (season := self.attempt(form, make)):
            if step == "start":
                return _started(request, season, now=form.chosen["first"] is None)
            messages.success(request, f"{season} is made, and open for rosters.")
            return redirect(admin_url(season))
        context: dict[str, Any] = {"button": "See the calendar", "back": reverse("admin:index")}
        if step == "edit" or not form.is_valid():
            context["presets"] = zip(form["preset"], PRESETS.values(), strict=True)
            return self.show_form(request, "Start a season", form, context, "admin/new_season.html")
        preset = PRESETS[form.chosen["preset"]]
        context |= {"dates": form.dates(), "preset": preset, "limits": Season(**preset.settings).limits}
        return self.show_form(request, form.chosen["name"], form, context, "admin/new_season_calendar.html")

    def start(self, request: HttpRequest, season: Season) -> HttpResponse:
        """It starts only what the page showed. Any change shows the teams and the calendar again."""
        stage = opening_stages().filter(season=season).first()
        try:
            if stage is None:
                raise LeagueError(f"{season} has started already, or has no stage to start.")
            form = StartSeasonForm(posted(request), stage=stage)
            (places, first), digest, dates = form.chosen, form.digest, form.dates()
        except LeagueError as error:
            messages.error(request, str(error))
            return redirect(admin_url(season))

        def start() -> bool:
            if request.POST.get("seen") != digest:
                raise LeagueError("The teams or the calendar have changed. Look them over, and start again.")
            if form.unready and not form.cleaned_data["without"]:
                raise LeagueError(
                    "Some rosters are not approved. Approve them, or tick to start without them."
                )
            start_season(season=season, places=places, first=first, by=acting_user(request))
            return True

        if request.POST.get("step") == "start" and self.attempt(form, start):
            return _started(request, season, now=first is None)
        context = {
            "original": season,
            "back": admin_url(season),
            "dates": dates,
            "seen": digest,
            "npcs": places - len(form.teams),
        }
        return self.show_form(request, f"Start {season}", form, context, "admin/start_season.html")
