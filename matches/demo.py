"""Seasons to look at and to try things on."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from league.campaign.city.names import CRATER
from league.campaign.maps import draw_map
from league.errors import LeagueError
from league.ledger.locks import lock_teams, publish_changes
from league.models import Announcement, ProgrammeStep, Season, User
from league.rosters.approval import enrol_npc_team, generate_npc_teams
from league.rosters.demo_warbands import COACHED, RIVALS, enrol_demo_warband
from league.rosters.files import sample_rosters
from matches.consequences.territory_stakes import set_stake
from matches.lineups.battle_report import BattleReport, Part
from matches.models import Fixture, Format
from matches.reports.fixtures import arrange, find_fixture
from matches.reports.versions import Filing, make_result, write_version
from matches.results.conquests import give_territory
from matches.schedule.rollover import end_season
from matches.schedule.scheduling import draw_round_robin
from matches.schedule.stages import add_stage, start_stage
from matches.schedule.starting import create_season, start_season
from matches.standings.factions import set_factions
from matches.worker.timed_jobs import work_until_idle
from rules.engine.dice import derive_seed
from rules.engine.options import Options
from rules.registry import GAMES, game_named

Programme = Sequence[tuple[str, Options]]

CAMPAIGN_PLACES, CAMPAIGN_DISTRICTS = 1 + len(RIVALS), 12
FACTIONS = {
    **dict.fromkeys(("reiklanders", "sisters-of-sigmar"), "The Faithful"),
    **dict.fromkeys(("undead", "skaven"), "The Damned"),
}
PROGRAMME: Programme = [
    (game.key, game.demo_rounds[place])
    for place in sorted({place for game in GAMES.values() for place in game.demo_rounds})
    for game in GAMES.values()
    if place in game.demo_rounds
]
TOURNEY_RULES = """Every team of this tourney looks after itself, so every game is simulated.

A knight who drinks in a slam sobers up by only one point a round, so a hangover can reach the next joust.

A killing starts a blood feud. The heralds ask that feuds be kept inside the lists."""
CAMPAIGN_RULES = """Arrange your own games, and report each one on the night.

Unpainted models may fight, but their coach fetches the drinks.
A cocked die is rolled again. So is one that leaves the table.

If you cannot agree on a rule, roll off, play on, and ask the organiser afterwards."""


def _create_season(programme: Programme, **fields: Any) -> Season:
    if Season.objects.filter(slug=fields["slug"]).exists():
        raise LeagueError(f"There is a season “{fields['slug']}” already. Choose another with --slug.")
    season = Season.objects.create(**fields)
    for game, options in programme:
        ProgrammeStep.objects.create(season=season, game=game, options=game_named(game).read_options(options))
    return season


@transaction.atomic
def create_demo(
    *,
    slug: str,
    teams: int,
    first: datetime,
    interval: timedelta,
    programme: Programme = PROGRAMME,
    seed: int | None = None,
) -> Season:
    """A single round robin of the sample teams, and of generated ones if those are too few."""
    fixed = {} if seed is None else {"secret": derive_seed("demo", seed)}
    name = "The Tourney of Ashes" if slug == "demo" else f"The Tourney of Ashes ({slug})"[:80]
    season = _create_season(programme, name=name, slug=slug, sobering=1, house_rules=TOURNEY_RULES, **fixed)
    samples = sample_rosters()[:teams]
    for roster in samples:
        enrol_npc_team(season=season, roster=roster)
    generate_npc_teams(season=season, count=teams - len(samples))
    draw_round_robin(season=season, times=(first + interval * number for number in count()))
    for game in GAMES.values():
        scenario = "Skirmish" if game.post_battle else ""
        season.rounds.filter(game=game.key).update(venue=game.demo_venue, scenario=scenario)
    Announcement.objects.create(
        season=season,
        title="The lists are open",
        text="Every team meets every other. Open any result to watch it again, roll by roll.",
    )
    return season


@transaction.atomic
def create_past_cup() -> Season:
    """A season that has ended, so that there is a bracket and a champion to look at."""
    wars = [step for step in PROGRAMME if step[1].get("war")]
    season = _create_season(wars, name="The Cinder Cup", slug="cinder-cup", secret=derive_seed("demo", "cup"))
    generate_npc_teams(season=season, count=6)
    swiss = add_stage(season=season, format=Format.SWISS, count=2, by=None)
    add_stage(season=season, format=Format.KNOCK_OUT, count=6, by=None)
    start_stage(stage=swiss, first=timezone.localdate() - timedelta(weeks=10), by=None)
    list(work_until_idle())
    end_season(season=season, by=None)
    return season


@transaction.atomic
def create_open_season() -> Season:
    """A season with opponents and no schedule yet, for a newcomer to enter a team in."""
    # Only games that a newcomer's first three knights can field.
    programme = [step for step in PROGRAMME if not game_named(step[0]).full_game]
    season = _create_season(programme, name="The Newcomers' Lists", slug="newcomers")
    generate_npc_teams(season=season, count=3)
    return season


@transaction.atomic
def create_campaign(*, coach: User) -> Season:
    """A Mordheim campaign in open play, in which the coach has a warband and can report a battle at once."""
    season = create_season(
        preset="open",
        name="The City of the Damned",
        places=CAMPAIGN_PLACES,
        time_zone="Europe/London",
        by=None,
    )
    season.secret = derive_seed("demo", "campaign")
    season.save(update_fields=["secret"])
    enrol_demo_warband(season=season, demo=COACHED, coach=coach)
    for rival in RIVALS:
        enrol_demo_warband(season=season, demo=rival)
    start_season(season=season, places=CAMPAIGN_PLACES, first=None, by=None)
    season.rounds.update(scenario="Wyrdstone Hunt", venue="the club's back room")
    season.house_rules = CAMPAIGN_RULES
    season.save(update_fields=["house_rules"])
    Announcement.objects.create(
        season=season,
        title="Club night is Thursday",
        text="Tables from seven. Bring a tape and a spare ruin.",
    )
    _lay_out_map(season)
    return season


def _lay_out_map(season: Season) -> None:
    """Each warband has a camp, and two of the rivals have fought for the crater. Nobody fell."""
    draw_map(season=season, districts=CAMPAIGN_DISTRICTS, by=None)
    season.refresh_from_db()
    teams = list(season.teams.order_by("pk"))
    set_factions(season=season, factions={team: FACTIONS[team.warband] for team in teams}, by=None)
    camps = season.territories.exclude(name=CRATER.name).order_by("-gold", "number")
    for team, camp in zip(teams, camps, strict=False):
        give_territory(territory=camp, team=team, reason="Its first camp", by=None)
    rivals = lock_teams(team.pk for team in teams[1:3])
    fixture = arrange(find_fixture(teams=rivals, game="battle"), rivals)
    parts = (
        Part(claim, fielded=tuple(knight.number or 0 for knight in team.knights.all()))
        for team, claim in zip(rivals, ("win", "loss"), strict=True)
    )
    set_stake(fixture, rivals, season.territories.get(name=CRATER.name).pk, None)
    report = write_version(fixture, rivals, Filing(BattleReport(tuple(parts)), "Skirmish"), None, "")
    make_result(fixture, rivals, report, None, "")
    # Earlier than the tourney's games, which the home page opens on.
    Fixture.objects.filter(pk=fixture.pk).update(played_at=timezone.now() - timedelta(hours=1))
    publish_changes(rivals)
