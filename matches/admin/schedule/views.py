"""The pages of a season that add to its schedule."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from league.admin.base import LeagueAdmin, acting_user, admin_url, posted
from league.models import ProgrammeStep, Season
from matches.admin.schedule.calendar_forms import ScheduleForm, StageForm
from matches.admin.schedule.pairing_forms import NewRoundForm, TablesForm, WhoCameForm
from matches.models import Format, Round
from matches.schedule.club_nights import propose_pairings
from matches.schedule.rounds import playing
from matches.schedule.scheduling import draw_round_robin, insert_round
from matches.schedule.stages import add_stage
from rules.engine.commentary import counted

ADDING = {
    Format.ROUND_ROBIN: "Add a round robin",
    Format.SWISS: "Add Swiss rounds",
    Format.KNOCK_OUT: "Add play-offs",
    Format.OPEN_PLAY: "Add open play",
}
ABOUT = {
    Format.ROUND_ROBIN: "Every team meets every other.",
    Format.SWISS: "Each round pairs teams that stand close in the table and have not met.",
    Format.KNOCK_OUT: "The top of the table plays a knock-out. Any byes go to the best teams.",
    Format.OPEN_PLAY: "There are no fixtures. Coaches arrange their own games, and report them.",
}


class SchedulePages(LeagueAdmin):
    organiser_pages: Sequence[str] = ("schedule", "add_stage", "add_round", "club_night", "pairings")

    def schedule(self, request: HttpRequest, season: Season) -> HttpResponse:
        form = ScheduleForm(posted(request), season=season)
        intro = (
            f"A round robin of the {counted(playing(season).count(), 'approved team')}, "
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
            act=lambda data: draw_round_robin(
                season=season, times=form.times(), by=acting_user(request), **data
            ),
            done="The schedule is drawn.",
        )

    def add_stage(self, request: HttpRequest, season: Season) -> HttpResponse:
        if (key := request.GET.get("format", Format.ROUND_ROBIN)) not in Format.values:
            raise Http404
        format, last = Format(key), season.stages.last()
        if last is None:
            when = "You start it from the season's page, when the teams are in."
        elif last.ended:
            when = "The stage before it has ended, so it is drawn within seconds."
        else:
            when = f"It is drawn by itself when “{last}” ends."
        return self.form_page(
            request,
            season,
            title=ADDING[format],
            intro=f"{ABOUT[format]} {when}",
            form=StageForm(posted(request), season=season, format=format),
            button="Add",
            act=lambda data: add_stage(season=season, format=format, by=acting_user(request), **data),
            done="The stage is added.",
        )

    def _insert(self, request: HttpRequest, season: Season, step: ProgrammeStep, **fields: Any) -> Round:
        return insert_round(
            season=season, game=step.game, options=step.options, by=acting_user(request), **fields
        )

    def add_round(self, request: HttpRequest, season: Season) -> HttpResponse:
        form, added = NewRoundForm(posted(request), season=season), list[Round]()

        def act(data: dict[str, Any]) -> None:
            fields = form.chosen("name", "step")
            added.append(self._insert(request, season, meetings=[list(data["sides"])], **fields))

        response = self.form_page(
            request,
            season,
            title="Add a round",
            intro="A round of your own, which counts in the table. You can add more fixtures on its page. "
            "The teams that are not in it get no bye.",
            form=form,
            button="Add",
            act=act,
            done="The round is added.",
        )
        return redirect(admin_url(added[0])) if added else response

    def club_night(self, request: HttpRequest, season: Season) -> HttpResponse:
        form = WhoCameForm(posted(request), season=season)
        if form.is_valid():
            # In the address, so that the proposal survives a reload on a phone.
            chosen = {"step": form.cleaned_data["step"].pk, "came": [t.pk for t in form.cleaned_data["came"]]}
            return redirect(f"{admin_url(season, 'pairings')}?{urlencode(chosen, doseq=True)}")
        return self.form_page(
            request,
            season,
            title="Club night",
            intro="Tick who came, and you get pairings to change and publish. "
            "The others get no bye and no forfeit.",
            form=form,
            button="Propose pairings",
            # A valid form has gone on to the next page, and this one saves nothing.
            act=lambda data: None,
            done="",
        )

    def pairings(self, request: HttpRequest, season: Season) -> HttpResponse:
        who = WhoCameForm(request.GET, season=season)
        if not who.is_valid():
            return self.club_night(request, season)
        step = who.cleaned_data["step"]
        proposal = propose_pairings(
            season=season, came=who.cleaned_data["came"], game=step.game, options=step.options
        )
        form = TablesForm(posted(request), season=season, proposal=proposal)
        return self.form_page(
            request,
            season,
            title="Tonight's pairings",
            intro="Teams at the same table meet. They are paired by fewest meetings, then by nearest rating. "
            "Change any that you like. Nothing is saved until you publish."
            + " This game is simulated, at the time below."
            * (step.game not in season.table_games),
            form=form,
            button="Publish",
            act=lambda data: self._insert(request, season, step, **form.chosen("name", "meetings", "byes")),
            done="The pairings are published.",
        )
