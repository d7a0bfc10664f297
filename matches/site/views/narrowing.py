"""Narrowing a list to one season or one team, by `?season=` and `?team=`."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest

from league.models import Season, Team


@dataclass(frozen=True)
class Narrowing:
    """`seasons` and `teams` are all that the viewer may see."""

    seasons: list[Season]
    teams: list[Team]
    season: Season | None
    team: Team | None


def narrowing_of(request: HttpRequest) -> Narrowing:
    seasons = {season.slug: season for season in Season.objects.visible_to(request.user)}
    teams = {team.slug: team for team in Team.objects.visible_to(request.user).only("name", "slug", "arms")}
    season, team = request.GET.get("season", ""), request.GET.get("team", "")
    if (season and season not in seasons) or (team and team not in teams):
        raise Http404
    return Narrowing(list(seasons.values()), list(teams.values()), seasons.get(season), teams.get(team))
