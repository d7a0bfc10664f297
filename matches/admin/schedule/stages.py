from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.admin.forms import ReasonForm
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


@admin.register(Stage)
class StageAdmin(LeagueAdmin):
    """Its pages go back to the season's, which lists the stages."""

    place_in_menu, icon = 37, "account_tree"
    organiser_pages = ("start", "edit", "end", "remove")
    list_display = ("stage", "season", "state")
    list_filter = (("season", RelatedFilter),)
    ordering = ("-season_id", "position")
    fields = readonly_fields = ("stage", "season")

    def stage(self, stage: Stage) -> str:
        return str(stage)

    def page_context(self, request: HttpRequest, obj: Stage) -> dict[str, Any]:
        return {"notice": state_of(obj), "links": stage_links(obj)}

    def start(self, request: HttpRequest, stage: Stage) -> HttpResponse:
        season = stage.season
        return self.form_page(
            request,
            season,
            title=f"Start: {stage}",
            intro=f"It starts at {stage.at:%H:%M}, {season.time_zone} time, with the "
            f"{counted(playing(season).count(), 'approved team')}. It closes the season to new rosters.",
            form=StartForm(posted(request), stage=stage),
            button="Start",
            act=lambda data: start_stage(stage=stage, by=acting_user(request), **data),
            done="The stage has started.",
        )

    def edit(self, request: HttpRequest, stage: Stage) -> HttpResponse:
        return self.form_page(
            request,
            stage.season,
            title=f"Change: {stage}",
            intro="Rounds that are drawn already stay as they are.",
            form=StageForm(posted(request), season=stage.season, format=Format(stage.format), stage=stage),
            button="Save",
            act=lambda data: change_stage(stage=stage, by=acting_user(request), **data),
            done="The stage is changed.",
        )

    def end(self, request: HttpRequest, stage: Stage) -> HttpResponse:
        count = unplayed(stage.season).filter(round__stage=stage).not_begun().count()
        return self.form_page(
            request,
            stage.season,
            title=f"End early: {stage}",
            intro=f"This calls off {counted(count, 'unplayed fixture')}, and no more of the stage is drawn. "
            "Any next stage is then drawn from the table as it stands.",
            form=ReasonForm(posted(request)),
            button="End the stage",
            act=lambda data: end_stage(stage=stage, by=acting_user(request), **data),
            done="The stage has ended.",
        )

    def remove(self, request: HttpRequest, stage: Stage) -> HttpResponse:
        return self.form_page(
            request,
            stage.season,
            title=f"Remove: {stage}",
            intro="The stage is taken out of the season, with any rounds that it has drawn.",
            form=forms.Form(posted(request)),
            button="Remove",
            act=lambda data: remove_stage(stage=stage, by=acting_user(request)),
            done="The stage is removed.",
        )
