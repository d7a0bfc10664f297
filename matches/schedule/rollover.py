"""Ending a season, and taking its teams into a later one (C28)."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from league.audit import note
from league.errors import LeagueError
from league.models import Entry, Season, Team, User
from league.present import lock_teams, refresh, touch_tables
from league.rosters import MOST_TEAMS
from league.slugs import unique_slug
from matches.models import Fixture, Report, Stage
from matches.schedule.rounds import call_off, check_not_live, close_round, lock_season, unplayed
from matches.schedule.stages import SETTINGS, stop_stage
from rules.engine.commentary import counted

NOT_SETTINGS = ("id", "name", "slug", "open_for_rosters", "finished", "secret", "version")
# The relations of a season whose rows are settings too.
ROWS_OF_SETTINGS = ("programme", "game_points")


@transaction.atomic
def end_season(*, season: Season, by: User | None, reason: str = "") -> None:
    """Call off what is unplayed, and draw nothing more."""
    lock_season(season)
    pending = Q(reported=True) | Q(pk__in=Report.objects.pending().values("fixture"))
    if fixture := Fixture.objects.filter(pending, round__season=season).first():
        raise LeagueError(f"The report of {fixture} is waiting for an answer. Settle that first.")
    check_not_live(unplayed(season))
    count = unplayed(season).count()
    for stage in season.stages.filter(state=Stage.State.RUNNING):
        stop_stage(stage)
    unfinished = Q(pk__in=unplayed(season).values("round")) | Q(open_play=True, key="", closed=False)
    for round in season.rounds.league().filter(unfinished):
        close_round(round)
    call_off(unplayed(season))
    note(
        f"Ended {season}, and called off {counted(count, 'fixture')}.", by=by, why=reason, season_id=season.pk
    )
    season.finished, season.open_for_rosters = True, False
    season.save(update_fields=["finished", "open_for_rosters"])


@transaction.atomic
def copy_season(*, season: Season, name: str, by: User | None) -> Season:
    """A new season with the same settings, programme and stages, and no dates."""
    if not name.strip():
        raise LeagueError("Give the new season a name.")
    fields = [field.name for field in Season._meta.fields if field.name not in NOT_SETTINGS]
    new = Season.objects.create(
        name=name,
        slug=unique_slug(name, Season.objects.all(), "season"),
        **{field: getattr(season, field) for field in fields},
    )
    for relation in ROWS_OF_SETTINGS:
        for row in getattr(season, relation).all():
            row.pk, row.season = None, new
            row.save(force_insert=True)
    Stage.objects.bulk_create(
        Stage(season=new, position=position, **{**settings, "first": None})
        for position, settings in enumerate(season.stages.values("format", *SETTINGS), 1)
    )
    note(f"Started {new}, with the settings of {season}.", by=by, season_id=new.pk)
    return new


@transaction.atomic
def roll_over(
    *, season: Season, teams: Sequence[Team], into: Season | None = None, name: str = "", by: User | None
) -> Season:
    """Take teams of an ended season into a later one, or else into a new one of that name."""
    # With the teams of the season that they join, so that it cannot end or be drawn meanwhile.
    joined = list(into.entries.values_list("team_id", flat=True)) if into else []
    chosen = {team.pk for team in teams}
    teams = [team for team in lock_teams([*chosen, *joined]) if team.pk in chosen]
    if not Season.objects.get(pk=season.pk).finished:
        raise LeagueError(f"End {season} first: a team is in one unfinished season at a time.")
    into = Season.objects.get(pk=into.pk) if into else copy_season(season=season, name=name, by=by)
    if into.finished:
        raise LeagueError(f"{into} has ended.")
    if into.pk < season.pk:
        raise LeagueError(f"{into} was created before {season}. A team can only go on to a newer season.")
    names = {name.casefold() for name in into.teams.approved().values_list("name", flat=True)}
    if len(names) + len(teams) > MOST_TEAMS:
        raise LeagueError(f"A season holds {MOST_TEAMS} teams at most.")
    for team in teams:
        if team.season_id != season.pk or not team.approved:
            raise LeagueError(f"{team} is not in {season}, or has gone on to another season already.")
        if team.name.casefold() in names:
            raise LeagueError(f"{into} has a team called {team} already. Rename one of them first.")
        team.season = into
        team.save(update_fields=["season"])
        Entry.objects.create(season=into, team=team)
        note(f"{team} went on from {season} to {into}.", by=by, team=team)
    refresh(teams)
    touch_tables(teams)
    return into
