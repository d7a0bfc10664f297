"""Making a season from a preset, and starting it when the coaches are in."""

from datetime import date, time

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from league.audit import note
from league.errors import LeagueError
from league.models import ProgrammeStep, Season, User
from league.rosters.approval import generate_npc_teams
from league.slugs import unique_slug
from league.words import worded
from matches.models import Plan, Stage
from matches.schedule.presets import PRESETS
from matches.schedule.rounds import lock_season, log_change
from matches.schedule.stages import start_stage
from rules.engine.commentary import counted

FEWEST_PLACES, MOST_PLACES = 2, 64


def opening_stages() -> QuerySet[Stage]:
    """The first stage of each season that waits to be started."""
    earlier = Stage.objects.filter(season=OuterRef("season"), position__lt=OuterRef("position"))
    planned = Stage.objects.filter(state=Stage.State.PLANNED, season__finished=False)
    return planned.filter(~Exists(earlier)).select_related("season__plan")


def places_in(season: Season, teams: int) -> int:
    """Every approved team has one, however few were planned."""
    return max(season.plan.places if hasattr(season, "plan") else FEWEST_PLACES, teams)


def _check_places(places: int, teams: int = 0) -> None:
    least, most = max(FEWEST_PLACES, teams), max(MOST_PLACES, teams)
    if not least <= places <= most:
        taken = f" The season has {counted(teams, worded('approved team'))}." if teams else ""
        raise LeagueError(f"Give {least} to {most} places.{taken}")


@transaction.atomic
def create_season(
    *,
    preset: str,
    name: str,
    places: int,
    time_zone: str,
    first: date | None = None,
    at: time = time(19),
    every_days: int = 7,
    by: User | None,
) -> Season:
    """Open for rosters, with its stages planned. Without `first`, play begins when it is started."""
    if preset not in PRESETS:
        raise LeagueError(f"There is no preset “{preset}”. The presets are {', '.join(PRESETS)}.")
    _check_places(places)
    chosen = PRESETS[preset]
    slug = unique_slug(name, Season.objects.all(), "season")
    season = Season.objects.create(name=name, slug=slug, time_zone=time_zone, **chosen.settings)
    Plan.objects.create(season=season, places=places)
    stages = chosen.stages(places=places, first=first, at=at, every_days=every_days)
    rows: list[ProgrammeStep | Stage] = [*chosen.steps(), *stages]
    for row in rows:
        row.season = season
        row.save()
    note(f"Made {season}: {chosen.name}, with {places} places.", by=by, season_id=season.pk)
    return season


@transaction.atomic
def start_season(*, season: Season, places: int, first: date | None, by: User | None) -> None:
    """Give the empty places to NPC teams, and draw the first stage. Without `first`, round 1 is due now."""
    teams = lock_season(season)
    # With no team to lock, two organisers could otherwise each fill the places.
    season = Season.objects.select_for_update(no_key=True).get(pk=season.pk)
    stage = opening_stages().filter(season=season).first()
    if stage is None:
        raise LeagueError(f"{season} has started already, or has no stage to start.")
    _check_places(places, len(teams))
    generate_npc_teams(season=season, count=places - len(teams), by=by)
    rounds = start_stage(stage=stage, first=first or timezone.localdate(timezone=season.zone), by=by)
    if first is None:
        now = timezone.now()
        for opener in (round for round in rounds if round.number == rounds[0].number):
            opener.starts_at = now
            opener.save(update_fields=["starts_at"])
            opener.fixtures.update(due_at=now)
    npcs = counted(places - len(teams), worded("NPC team"))
    log_change(season.pk, f"Started {season}, with {npcs} in the empty places.", by)
