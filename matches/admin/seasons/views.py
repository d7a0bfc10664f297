"""Teams joining and leaving a season, its end, and going on to the next."""

from typing import Any

from django.db.models import QuerySet

from league.admin.base import admin_url
from league.admin.forms import ReasonForm
from league.admin.views import AdminFormView
from league.models import Season, Team
from league.models.seasons import OnLeaving
from league.rosters.approval import generate_npc_teams
from league.words import worded
from matches.admin.seasons.forms import CARRY, FRESH, EndSeasonForm, LeavingForm, NpcForm, RolloverForm
from matches.schedule.leavers import leave_season, return_to_season, strikes_out
from matches.schedule.rollover import end_season, reopen_season, roll_over
from matches.schedule.rounds import playing, unplayed
from rules.engine.commentary import counted, listed


def leavers(season: Season) -> QuerySet[Team]:
    """Those that could come back."""
    left = Team.objects.filter(entries__season=season, entries__left=True)
    return left.exclude(pk__in=season.restarts.filter(done=True).values("old"))


class NpcsView(AdminFormView[Season]):
    form_class, object_kwarg = NpcForm, "season"
    title, button = "Generate NPC teams", "Generate"
    intro = "They keep the season's rules, are approved at once, and look after themselves."
    success_message = "The NPC teams have joined the season."

    def save(self, form: NpcForm) -> None:
        generate_npc_teams(season=self.object, by=self.user, **form.cleaned_data)


class LeaveView(AdminFormView[Season]):
    title, button, success_message = "A team leaves", "It leaves", "The team has left."

    def get_intro(self) -> str:
        setting = worded("That is this season's setting “When a team leaves”.")
        policy = "Its results stand, and it forfeits its unplayed fixtures."
        if strikes_out(self.object):
            policy = "Its unplayed fixtures are called off, and none of its games counts for either side."
        elif self.object.on_leaving == OnLeaving.STRIKE:
            setting = "Nothing is struck out, because the table is finished."
        return f"{policy} {setting} It is in no later draw. Its history stays, and it can come back."

    def get_form(self, form_class: Any = None) -> LeavingForm:
        return LeavingForm(self.data, teams=playing(self.object))

    def save(self, form: LeavingForm) -> None:
        leave_season(season=self.object, by=self.user, **form.cleaned_data)


class ComeBackView(AdminFormView[Season]):
    title, button, success_message = "A team comes back", "It comes back", "The team is back."
    intro = (
        "Its games count again, and it gets back the fixtures that it gave up, unless their round was ended "
        "or a later draw relied on them. If a late joiner has taken them, it gets new ones."
    )

    def get_form(self, form_class: Any = None) -> LeavingForm:
        return LeavingForm(self.data, teams=leavers(self.object))

    def save(self, form: LeavingForm) -> None:
        return_to_season(season=self.object, by=self.user, **form.cleaned_data)


class EndView(AdminFormView[Season]):
    form_class = EndSeasonForm
    title = button = "End the season"
    success_message = "The season has ended."

    def get_intro(self) -> str:
        return (
            f"This calls off {counted(unplayed(self.object).count(), 'unplayed fixture')}, and nothing more "
            f"is drawn. Afterwards you can take {worded('teams')} into the next season, or reopen this one."
        )

    def save(self, form: EndSeasonForm) -> None:
        end_season(season=self.object, by=self.user)


class ReopenView(AdminFormView[Season]):
    form_class = ReasonForm
    title, button, success_message = "Reopen the season", "Reopen", "The season is open again."

    def get_intro(self) -> str:
        intro = "The fixtures that its ending called off are on again, and its draws go on."
        if carried := Team.objects.filter(entries__season=self.object).exclude(season=self.object):
            intro += f" These come back from the next season: {listed([team.name for team in carried])}."
        return intro

    def save(self, form: ReasonForm) -> None:
        reopen_season(season=self.object, by=self.user, **form.cleaned_data)


class RollOverView(AdminFormView[Season]):
    form_class, object_kwarg = RolloverForm, "season"
    title, button = "Take teams to the next season", "Take them on"
    intro = (
        "A team that is carried over keeps its knights, lasting injuries, gold, deeds and feuds. "
        "One that starts fresh keeps its name and arms, and its coach enters a new roster. "
        "A new season has this one's settings, programme and stages."
    )
    success_message = "The teams have gone on to the next season."

    def save(self, form: RolloverForm) -> None:
        teams, fresh = form.chosen(CARRY), form.chosen(FRESH)
        into, name = form.cleaned_data.get("into"), form.cleaned_data["name"]
        later = roll_over(season=self.object, teams=teams, fresh=fresh, into=into, name=name, by=self.user)
        self.success_url = admin_url(later)
