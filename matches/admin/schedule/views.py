"""The pages of a season that add to its schedule."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from league.admin.base import admin_url
from league.admin.views import AdminFormView
from league.models import Season
from league.words import worded, worded_lazy
from matches.admin.schedule.calendar_forms import ScheduleForm, StageForm
from matches.admin.schedule.pairing_forms import NewRoundForm, TablesForm, WhoCameForm
from matches.models import Format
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
    Format.ROUND_ROBIN: worded_lazy("Every team meets every other."),
    Format.SWISS: worded_lazy("Each round pairs teams that stand close in the table and have not met."),
    Format.KNOCK_OUT: worded_lazy("The top of the table plays a knock-out. Any byes go to the best teams."),
    Format.OPEN_PLAY: "There are no fixtures. Coaches arrange their own games, and report them.",
}


class ScheduleView(AdminFormView[Season]):
    form_class, object_kwarg = ScheduleForm, "season"
    title, button, success_message = "Draw the schedule", "Draw", "The schedule is drawn."

    def get_intro(self) -> str:
        season = self.object
        intro = (
            f"A round robin of the {counted(playing(season).count(), worded('approved team'))}, "
            f"in {season.time_zone} time. It closes the season to new rosters. "
            "After the first result it cannot be drawn again."
        )
        return f"{intro} It replaces the present schedule." if season.rounds.league().exists() else intro

    def save(self, form: ScheduleForm) -> None:
        draw_round_robin(season=self.object, times=form.times(), by=self.user, **form.cleaned_data)


class AddStageView(AdminFormView[Season]):
    button, success_message = "Add", "The stage is added."

    def check(self) -> None:
        if (key := self.request.GET.get("format", Format.ROUND_ROBIN)) not in ADDING:
            raise Http404
        self.format, self.title = Format(key), ADDING[Format(key)]

    def get_intro(self) -> str:
        if (last := self.object.stages.last()) is None:
            when = worded("You start it from the season's page, when the teams are in.")
        elif last.ended:
            when = "The stage before it has ended, so it is drawn within seconds."
        else:
            when = f"It is drawn by itself when “{last}” ends."
        return f"{ABOUT[self.format]} {when}"

    def get_form(self, form_class: Any = None) -> StageForm:
        return StageForm(self.data, season=self.object, format=self.format)

    def save(self, form: StageForm) -> None:
        add_stage(season=self.object, format=self.format, by=self.user, **form.cleaned_data)


class AddRoundView(AdminFormView[Season]):
    form_class, object_kwarg = NewRoundForm, "season"
    title, button, success_message = "Add a round", "Add", "The round is added."
    intro = (
        "A round of your own, which counts in the table. You can add more fixtures on its page. "
        "The teams that are not in it get no bye."
    )

    def save(self, form: NewRoundForm) -> None:
        step, fields = form.cleaned_data["step"], form.chosen("name", "meetings")
        added = insert_round(season=self.object, game=step.game, options=step.options, by=self.user, **fields)
        self.success_url = admin_url(added)


class ClubNightView(AdminFormView[Season]):
    form_class, object_kwarg = WhoCameForm, "season"
    title, button = "Club night", "Propose pairings"
    intro = "Tick who came, and you get pairings to change and publish. The others get no bye and no forfeit."
    refuses_stale = False

    def form_valid(self, form: WhoCameForm) -> HttpResponse:
        # In the address, so that the proposal survives a reload on a phone.
        chosen = {"step": form.cleaned_data["step"].pk, "came": [t.pk for t in form.cleaned_data["came"]]}
        return redirect(f"{admin_url(self.object, 'pairings')}?{urlencode(chosen, doseq=True)}")


class PairingsView(AdminFormView[Season]):
    title, button, success_message = "Tonight's pairings", "Publish", "The pairings are published."
    intro = (
        "Teams at the same table meet. They are paired by fewest meetings, then by nearest rating. "
        "Change any that you like. Nothing is saved until you publish."
    )

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        who = WhoCameForm(request.GET, season=self.object)
        if not who.is_valid():
            return redirect(admin_url(self.object, "club_night"))
        self.step, self.came = who.cleaned_data["step"], who.cleaned_data["came"]
        if self.step.game not in self.object.table_games:
            self.intro += " This game is simulated, at the time below."
        return super().post(request)

    get = post

    def get_form(self, form_class: Any = None) -> TablesForm:
        season, step = self.object, self.step
        proposal = propose_pairings(season=season, came=self.came, game=step.game, options=step.options)
        return TablesForm(self.data, season=season, proposal=proposal)

    def save(self, form: TablesForm) -> None:
        step, fields = self.step, form.chosen("name", "meetings", "byes")
        insert_round(season=self.object, game=step.game, options=step.options, by=self.user, **fields)
