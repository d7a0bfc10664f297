"""Seasons to look at and to try things on."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from django.db import transaction

from league.errors import LeagueError
from league.models import Knight, ProgrammeStep, Season, Team, User
from league.roster_files import sample_rosters
from league.rosters import approve_roster, enrol_npc_team, generate_npc_teams
from league.snapshots import new_knight
from matches.scheduling import draw_round_robin
from matches.starting import create_season, start_season
from rules.campaign.muster import muster
from rules.engine.dice import Dice, derive_seed
from rules.registry import game_named

Programme = Sequence[tuple[str, dict[str, Any]]]

CAMPAIGN_PLACES = 4
PROGRAMME: Programme = (
    ("joust", {}),
    ("quidditch", {}),
    ("slam", {}),
    ("hexball", {}),
    ("joust", {"style": "tilean", "war": True}),
    ("rings", {}),
    ("battle", {}),
    ("slam", {"mode": "tag"}),
    ("joust", {"style": "empire", "war": True}),
)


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
    season = _create_season(programme, name=name, slug=slug, sobering=1, **fixed)
    samples = sample_rosters()[:teams]
    for roster in samples:
        enrol_npc_team(season=season, roster=roster)
    generate_npc_teams(season=season, count=teams - len(samples))
    draw_round_robin(season=season, times=(first + interval * number for number in count()))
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
    roster = muster(Dice(derive_seed("demo", "warband")), season.limits)
    team = Team.objects.create(season=season, coach=coach, name="The Gutter Saints", kind=roster.kind)
    Knight.objects.bulk_create(new_knight(team, knight) for knight in roster.knights)
    approve_roster(team=team, by=None)
    start_season(season=season, places=CAMPAIGN_PLACES, first=None, by=None)
    return season
