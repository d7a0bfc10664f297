from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from league.admin.base import LeagueAdmin, Link, RelatedFilter, admin_url
from league.admin.forms import ReasonForm
from league.admin.views import AdminFormView
from league.models import Season
from league.words import worded
from matches.admin.schedule.calendar_forms import StageForm, StartForm
from matches.models import Format, Stage
from matches.schedule.advancing import waiting_for
from matches.schedule.rounds import first_in_play, playing, unplayed
from matches.schedule.stages import change_stage, changeable, end_stage, may_start, remove_stage, start_stage
from rules.engine.commentary import counted


def state_of(stage: Stage) -> str:
    if stage.running:
        if stage.problem:
            return f"It cannot be drawn. {stage.problem}"
        reason = waiting_for(stage)
        return f"Under way. It waits for {reason}." if reason else "Under way. It moves on within seconds."
    if stage.ended:
        return f"{stage.get_state_display()}."
    if stage.season.finished:
        return "Never played."
    return (
        "Waits for you to start it." if may_start(stage) else "Drawn by itself when the stage before it ends."
    )


def stage_links(stage: Stage) -> list[Link]:
    pages = {
        "start": ("Start", may_start(stage)),
        "edit": ("Change", changeable(stage)),
        "end": ("End early", stage.running),
        "remove": ("Remove", not stage.ended and not first_in_play(stage.rounds.all())),
    }
    offered = {} if stage.season.finished else pages
    return [Link(text, admin_url(stage, page)) for page, (text, possible) in offered.items() if possible]


class StageView(AdminFormView[Stage]):
    def get_parent(self) -> Season:
        """It is the season's page that lists the stages."""
        return self.object.season


class StartView(StageView):
    form_class, object_kwarg = StartForm, "stage"
    title, button, success_message = "Start: {object}", "Start", "The stage has started."

    def get_intro(self) -> str:
        season = self.object.season
        return (
            f"It starts at {self.object.at:%H:%M}, {season.time_zone} time, with the "
            f"{counted(playing(season).count(), worded('approved team'))}. "
            "It closes the season to new rosters."
        )

    def save(self, form: StartForm) -> None:
        start_stage(stage=self.object, by=self.user, **form.cleaned_data)


class EditView(StageView):
    title, intro = "Change: {object}", "Rounds that are drawn already stay as they are."
    success_message = "The stage is changed."

    def get_form(self, form_class: Any = None) -> StageForm:
        stage = self.object
        return StageForm(self.data, season=stage.season, format=Format(stage.format), stage=stage)

    def save(self, form: StageForm) -> None:
        change_stage(stage=self.object, by=self.user, **form.cleaned_data)


class EndView(StageView):
    form_class = ReasonForm
    title, button, success_message = "End early: {object}", "End the stage", "The stage has ended."

    def get_intro(self) -> str:
        count = unplayed(self.object.season).filter(round__stage=self.object).not_begun().count()
        return (
            f"This calls off {counted(count, 'unplayed fixture')}, and no more of the stage is drawn. "
            "Any next stage is then drawn from the table as it stands."
        )

    def save(self, form: ReasonForm) -> None:
        end_stage(stage=self.object, by=self.user, **form.cleaned_data)


class RemoveView(StageView):
    title, button, success_message = "Remove: {object}", "Remove", "The stage is removed."
    intro = "The stage is taken out of the season, with any rounds that it has drawn."

    def save(self, form: Any) -> None:
        remove_stage(stage=self.object, by=self.user)


@admin.register(Stage)
class StageAdmin(LeagueAdmin):
    list_display = ("stage", "season", "state")
    list_filter = (("season", RelatedFilter),)
    ordering = ("-season_id", "position")
    fields = readonly_fields = ("stage", "season")
    object_views = {"start": StartView, "edit": EditView, "end": EndView, "remove": RemoveView}

    def stage(self, stage: Stage) -> str:
        return str(stage)

    def page_context(self, request: HttpRequest, obj: Stage) -> dict[str, Any]:
        return {"notice": state_of(obj), "links": stage_links(obj)}
