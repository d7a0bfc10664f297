"""The map, the stakes and the factions on any page. Each tag gives nothing for a season without them."""

from typing import Any

from django import template
from django.urls import reverse

from league.models import Season, Team, Territory
from league.models.users import is_organiser
from matches.consequences.territory_stakes import Stakes, may_pick, stakes_of
from matches.models import Battle, Fixture, SideOutcome
from matches.standings.cache import standings_of
from matches.standings.map_view import MapView

register = template.Library()


@register.inclusion_tag("matches/map_section.html")
def season_map(season: Season) -> dict[str, Any]:
    """As it is now, under a heading, with the list of who holds what."""
    return {"map": MapView(season) if season.has_map else None}


@register.inclusion_tag("matches/factions.html")
def factions_table(season: Season, round: int | None = None) -> dict[str, Any]:
    return {"season": season, "factions": standings_of(season, round or None).data.get("factions")}


@register.simple_tag
def territories_of(team: Team) -> list[Territory]:
    return list(team.season.territories.filter(holder=team)) if team.season.has_map else []


@register.inclusion_tag("matches/stake.html", takes_context=True)
def stake(context: dict[str, Any], game: object) -> dict[str, Any]:
    """Of a fixture or of a battle under way: what it is, what became of it, and the way to pick it."""
    if isinstance(game, Battle) and game.season.has_map:
        stakes = stakes_of(game)
    elif isinstance(game, Fixture) and game.on_map:
        stakes = Stakes(game, [team for team, _ in game.lines])
    else:
        return {}
    fixture, territory, user = stakes.fixture, stakes.present, context["request"].user
    told: dict[str, Any] = {"territory": territory, "season": fixture.season}
    coaches = [team.coach_id for team in stakes.teams if team.coach_id]
    if (fixture.pk or stakes.battle) and may_pick(fixture) and (is_organiser(user) or user.pk in coaches):
        page = "admin:matches_battle_stake" if stakes.battle else "admin:matches_fixture_stake"
        told["url"] = reverse(page, args=[(stakes.battle or fixture).pk])
        if not territory and (pick := stakes.npc_pick()):
            told["npc"], territory = pick
            told["territory"] = territory
    if territory:
        told |= {"benefit": territory.benefit_at(fixture.eve.before), "fate": _fate(stakes, territory, game)}
    return told


def _fate(stakes: Stakes, territory: Territory, game: Fixture | Battle) -> str:
    holder = stakes.holder_of(territory)
    if stakes.lapsed(territory):
        return "Its holder is not in this battle, so it does not change hands."
    if isinstance(game, Battle) or not game.result:
        return f"{holder or 'Nobody'} holds it."
    winners = [team for team, score in game.lines if score and score.outcome == SideOutcome.WIN]
    if len(winners) != 1:
        return "With no sole winner, it did not change hands."
    if winners[0] == holder:
        return f"{holder} kept it."
    return f"{winners[0]} took it{f' from {holder}' if holder else ''}."
