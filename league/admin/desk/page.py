"""The admin's front page: the user's teams and notices, and what each model's admin says is waiting."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.urls import reverse

from league.admin.base import LeagueAdmin, Link, acting_user, admin_url
from league.admin.desk.items import MOST_READ, DeskItem, News, Task, arrange, in_play
from league.admin.desk.notices import notice_items
from league.models import Knight, Restart, RosterStatus, Season, Team, User
from league.models.knights import ON_ROSTER
from league.models.users import is_organiser
from league.words import played, played_in


def desk_context(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    user, organiser = acting_user(request), is_organiser(request.user)
    items = list(_coach_items(user))
    if organiser:
        items += _organiser_items()
    for each in admin.site._registry.values():
        if isinstance(each, LeagueAdmin) and each.has_view_permission(request):
            items += each.desk_items(request)
    sections = arrange([*items, *notice_items(user, items)])
    return context | {
        "organiser": organiser,
        "sections": sections,
        "calm": not any(section.is_task or section.kind == News.START_BATTLE for section in sections),
        "first_season": any(section.kind == Task.FIRST_SEASON for section in sections),
        "teamless": not organiser and not user.teams.exists(),
        "submitted": user.teams.filter(status=RosterStatus.SUBMITTED, season__finished=False).exists(),
        "enter": _entry_link(user),
    }


def _entry_link(user: User) -> Link | None:
    wanted = Q(finished=False) if is_organiser(user) else Q(open_for_rosters=True)
    seasons = Season.objects.visible_to(user).filter(wanted)
    if not (first := seasons.order_by("-open_for_rosters", "-id").first()):
        return None
    if played_in(seasons).mordheim:
        return Link("Enter a warband", f"{reverse('admin:league_team_build_new')}?season={first.pk}")
    return Link("Enter a team", reverse("admin:league_team_add"))


def _coach_items(user: User) -> Iterator[DeskItem]:
    own = Team.objects.filter(coach=user)
    playing = set(in_play(own).values_list("pk", flat=True))
    for team in own.select_related("season").order_by("-season_id", "name")[:MOST_READ]:
        if team.with_coach and not team.season.finished:
            task = f"Returned: {team.returned_because}" if team.returned_because else "Not yet submitted."
            if not team.may_be_submitted:
                task += " The season is closed to rosters, so ask the organiser."
            yield DeskItem(
                Task.FINISH_ROSTER, team.name, f"{team.season}. {task}", admin_url(team), about=team
            )
        else:
            over = team.season.finished or (team.approved and team.pk not in playing)
            state = "No longer playing" if over else team.get_status_display()
            yield DeskItem(News.TEAM, team.name, f"{team.season} · {state}", admin_url(team))
    knights = Knight.objects.filter(Q(misses__gt=0) | ~Q(drinking=[]), status__in=ON_ROSTER, team__in=playing)
    for knight in knights.with_round().select_related("team"):
        if knight.misses or knight.drink_note:
            name = f"{knight.label} of {knight.team}" if len(playing) > 1 else knight.label
            detail = f"{knight.state}. {knight.drink_note}".strip()
            kind = News.HURT if played().mordheim and not knight.drink_note else News.UNWELL
            yield DeskItem(kind, name, detail, admin_url(knight), about=knight)


def _organiser_items() -> Iterator[DeskItem]:
    teams = Team.objects.select_related("season", "coach").filter(season__finished=False)
    for team in teams.filter(status=RosterStatus.SUBMITTED)[:MOST_READ]:
        detail = f"{team.season}, from {team.coach}" if team.coach else team.season.name
        yield DeskItem(Task.APPROVE_ROSTER, team.name, detail, admin_url(team))
    knights = Knight.objects.hired().filter(team=OuterRef("pk"))
    fallen = in_play(teams).filter(Exists(knights), ~Exists(knights.filter(status__in=ON_ROSTER)), npc=False)
    for team in fallen.exclude(pk__in=Restart.objects.live().values("old"))[:MOST_READ]:
        again = Link("Let it start again", admin_url(team, "start_again"))
        yield DeskItem(Task.WIPED_OUT, team.name, "It has nobody left.", admin_url(team), again)
    for season in Season.objects.order_by("finished", "-id")[:MOST_READ]:
        state = "Open for rosters" if season.open_for_rosters else ""
        yield DeskItem(News.SEASON, season.name, "Ended" if season.finished else state, admin_url(season))
