"""What play adds to a team's page: the fixtures that approval gives, undoing it, and the trading post."""

from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from league.admin.base import Link, admin_url
from league.admin.forms import ReasonForm
from league.admin.teams.admin import TeamAdmin
from league.admin.teams.tales import TaleView
from league.admin.views import AdminFormView
from league.models import Restart, Team
from league.models.users import is_organiser
from league.rosters.approval import place_kept_for
from league.words import worded
from matches.admin.market.trades import OfferTradeView
from matches.admin.market.views import HireView, MarketView
from matches.models import Format, Stage
from matches.schedule.joiners import Joining, joiners, plan_joining
from matches.schedule.rounds import in_words, unplayed
from matches.schedule.unapproving import undo_approval, why_not_unapprove
from rules.engine.commentary import counted, listed


def calendar_on_joining(team: Team) -> list[str]:
    """In sentences. It is empty for a team that is in time for the draw, or that takes over another's."""
    season = team.season
    if season.finished or not season.rounds.league().exists() or Restart.objects.filter(new=team).exists():
        return []
    if not team.approved and place_kept_for(team.name, season):
        return []
    stage = season.stages.filter(state=Stage.State.RUNNING).first()
    drawn = stage.rounds.filter(event=False).count() if stage else 0
    lines = []
    if stage and stage.format == Format.ROUND_ROBIN and stage.seeds.exists():
        lines = _round_robin(team, stage, plan_joining(stage, team))
    elif stage and stage.format == Format.OPEN_PLAY:
        lines = ["It can arrange games in open play at once."]
    elif stage and stage.format == Format.SWISS and drawn < stage.length:
        lines = [f"It plays in the last {counted(stage.length - drawn, 'round')} of “{stage}”."]
    to_draw = season.stages.filter(state__in=(Stage.State.PLANNED, Stage.State.RUNNING), rounds=None)
    later = [each for each in to_draw.exclude(format=Format.KNOCK_OUT) if each != stage or not lines]
    lines += [f"It will be in the draw of “{each}”." for each in later]
    return lines or ["It gets no fixtures, because no round is left to draw. You can add some by hand."]


def _round_robin(team: Team, stage: Stage, plan: Joining) -> list[str]:
    season, lines = stage.season, []
    if plan.leaver:
        slots = sum(bool(booking.game.slot) for booking in plan.bookings)
        lines.append(f"It takes {counted(slots, 'fixture')} that {plan.leaver} gave up.")
        extra = dict.fromkeys(each.game.opponent.name for each in plan.bookings if not each.game.slot)
        if season.entries.filter(team=plan.leaver, struck=False).exists():
            lines[0] += " Those walkovers are taken back."
            if extra:
                lines.append(
                    f"Results against {plan.leaver} stand. So that all have as many games, any extra "
                    f"game against {listed(list(extra))} counts for {team} alone."
                )
    dated: list[tuple[datetime, str]] = [(event.due_at, worded("all teams")) for event in plan.events]
    dated += [(booking.due_at, booking.game.opponent.name) for booking in plan.bookings]
    lines += [f"{in_words(due_at, season)}: against {who}" for due_at, who in sorted(dated)]
    return lines + [f"A walkover against {leaver}, which has left." for leaver in plan.walkovers]


def _calendar(team: Team) -> list[str]:
    """What it will get, or what it has got."""
    if not team.approved or joiners().filter(team=team).exists():
        return calendar_on_joining(team)
    fixtures = unplayed(team.season).filter(sides__team=team).order_by("due_at")
    lines = [f"{in_words(each.due_at, team.season)}: {each}" for each in fixtures.with_sides()]
    return lines or calendar_on_joining(team)


class UnapproveView(AdminFormView[Team]):
    form_class = ReasonForm
    title, button = "Undo the approval of {object}", "Undo the approval"
    intro = (
        "It is taken out of the table and the calendar, and can be approved again later. "
        "Its opponents get back the byes and walkovers that they had."
    )
    success_message = "The approval is undone."

    def save(self, form: ReasonForm) -> None:
        undo_approval(team=self.object, by=self.user, **form.cleaned_data)


@admin.register(Team)
class JoiningTeamAdmin(TeamAdmin):
    change_form_template = "admin/joining_team_form.html"
    object_views = {
        **TeamAdmin.object_views,
        "unapprove": UnapproveView,
        "market": MarketView,
        "hire": HireView,
        "trade": OfferTradeView,
        "tale": TaleView,
    }

    def watched(self, request: HttpRequest, obj: Team) -> dict[str, object]:
        if obj.approved or not is_organiser(request.user):
            return {}
        return {"The fixtures that approval would give it have changed.": calendar_on_joining(obj)}

    def page_context(self, request: HttpRequest, obj: Team | None) -> dict[str, Any]:
        context = super().page_context(request, obj)
        team = context.get("team")
        if team and team.warband and team.price_list.has_fought and not team.season.finished:
            context["links"].insert(0, Link("Trading post", admin_url(team, "market")))
        if team and team.approved:
            context["links"].append(Link("Photographs and tales", admin_url(team, "tale")))
        if team and is_organiser(request.user):
            undoable = not why_not_unapprove(team)
            if undoable:
                context["links"].append(Link("Undo the approval", admin_url(team, "unapprove")))
            context["calendar"] = _calendar(team) if undoable or not team.approved else []
        return context

    @admin.action(description="Approve the chosen rosters", permissions=["approve"])
    def approve(self, request: HttpRequest, teams: QuerySet[Team]) -> None:
        late = [team for team in teams if not team.approved and calendar_on_joining(team)]
        for team in late:
            messages.error(request, f"Approve {team} from its own page, which shows the fixtures it gets.")
        super().approve(request, teams.exclude(pk__in=[team.pk for team in late]))
