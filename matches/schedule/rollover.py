"""Ending a season, reopening it, and taking its teams into a later one (C28)."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.audit import note
from league.campaign.maps import copy_map
from league.errors import LeagueError
from league.ledger.locks import lock_teams, publish_changes
from league.ledger.rebuilding import rebuild_totals
from league.models import Entry, Season, Team, User
from league.models.seasons import outdate_standings
from league.rosters.approval import MOST_TEAMS, enrol_npc_team
from league.rosters.npc_rosters import npc_roster
from league.slugs import unique_slug
from league.words import worded
from matches.models import Bonus, Bye, Ending, Fixture, FixtureStatus, Report, Stage
from matches.schedule.advancing import hand_over
from matches.schedule.final_places import store_final_places
from matches.schedule.rounds import alter, call_off, check_not_live, close_round, lock_season, unplayed
from matches.schedule.stages import SETTINGS, stop_stage
from rules.engine.commentary import counted
from rules.engine.dice import Dice, derive_seed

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
    fixtures = list(unplayed(season).values_list("pk", flat=True))
    rounds = list(season.rounds.filter(closed=False))
    byes = set(Bye.objects.filter(round__season=season).values_list("round", "team"))
    ending = Ending(season=season, open_for_rosters=season.open_for_rosters)
    for stage in season.stages.filter(state=Stage.State.RUNNING):
        ending.stopped, ending.stopped_after = stage, stage.stopped_after
        stop_stage(stage)
    unfinished = Q(pk__in=unplayed(season).values("round")) | Q(open_play=True, key="", closed=False)
    for round in season.rounds.league().filter(unfinished):
        close_round(round)
    call_off(unplayed(season))
    closed = set(season.rounds.filter(closed=True))
    ending.called_off = list(Fixture.objects.filter(pk__in=fixtures).values_list("pk", "changes"))
    ending.closed = [
        (each.pk, each.deadline and each.deadline.isoformat()) for each in rounds if each in closed
    ]
    ending.byes = sorted(byes - set(Bye.objects.filter(round__season=season).values_list("round", "team")))
    ending.save()
    what = f"Ended {season}, and called off {counted(len(fixtures), 'fixture')}."
    note(what, by=by, why=reason, season_id=season.pk)
    season.finished, season.open_for_rosters = True, False
    season.save(update_fields=["finished", "open_for_rosters"])
    store_final_places(season.pk)


@transaction.atomic
def reopen_season(*, season: Season, by: User | None, reason: str = "") -> None:
    """Put back all that its ending called off. The teams that were carried over come back."""
    teams = lock_teams(season.entries.values_list("team_id", flat=True))
    season = Season.objects.select_for_update(no_key=True).get(pk=season.pk)
    if not season.finished:
        raise LeagueError(f"{season} has not ended.")
    left_behind = [_bring_back(team, season, by) for team in teams if team.season_id != season.pk]
    ending = Ending.objects.filter(season=season).first() or Ending(season=season)
    for pk, deadline in ending.closed:
        season.rounds.filter(pk=pk).update(closed=False, deadline=deadline)
    Bye.objects.bulk_create(Bye(round_id=round, team_id=team) for round, team in ending.byes)
    called_off = Fixture.objects.filter(round__season=season, status=FixtureStatus.VOID)
    untouched = set(called_off.values_list("pk", "changes")).intersection(map(tuple, ending.called_off))
    fixtures = Fixture.objects.filter(pk__in=[pk for pk, _ in untouched])
    # Nobody forfeits for a deadline that passed meanwhile.
    fixtures.filter(deadline__lte=timezone.now()).update(deadline=None)
    count = alter(fixtures, status=FixtureStatus.UNPLAYED)
    if stage := ending.stopped:
        stage.state, stage.stopped_after = Stage.State.RUNNING, ending.stopped_after
        stage.save()
    elif stage := season.stages.exclude(state=Stage.State.PLANNED).last():
        hand_over(stage, stage.state)
    Ending.objects.filter(season=season).delete()
    season.finished, season.open_for_rosters = False, ending.open_for_rosters
    season.save(update_fields=["finished", "open_for_rosters"])
    what = f"Reopened {season}, with {counted(count, 'fixture')} to play."
    note(what, by=by, why=reason, season_id=season.pk)
    rebuild_totals(teams)
    publish_changes(teams)
    outdate_standings(left_behind)


def _bring_back(team: Team, season: Season, by: User | None) -> int:
    """Returns the id of the season that it had gone on to."""
    later = team.season
    begun = (
        team.sides.filter(fixture__round__season__gt=season.pk),
        team.byes.filter(round__season__gt=season.pk),
        team.causes.filter(season__gt=season.pk),
        team.seats.filter(match__season__gt=season.pk),
        later.restarts.filter(old=team),
        Bonus.objects.filter(entry__team=team, entry__season__gt=season.pk),
    )
    if any(rows.exists() for rows in begun):
        raise LeagueError(
            f"{team} has begun in {later}, and a {worded('team')} is in one unfinished season at a time."
        )
    team.entries.filter(season__gt=season.pk).delete()
    team.season = season
    team.save(update_fields=["season"])
    note(f"{team} went back from {later} to {season}.", by=by, season_id=later.pk, team=team)
    return later.pk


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
    copy_map(season, new)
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


def yet_to_go_on(season: Season) -> QuerySet[Team]:
    """Without those whose coach has a team of the same name in a later season."""
    heirs = Team.objects.filter(season__gt=season.pk, name=OuterRef("name"), coach=OuterRef("coach"))
    return season.teams.approved().exclude(Exists(heirs))


def _start_fresh(team: Team, into: Season, by: User | None) -> None:
    """An empty draft for its coach, or a new warband for an NPC team."""
    if team.npc:
        allowed = team.warband in [each.key for each in into.catalogue.allowed()]
        dice = Dice(derive_seed(into.secret, "muster", team.slug))
        roster = npc_roster(into, dice, warband=team.warband if allowed else None)
        new = enrol_npc_team(season=into, roster=replace(roster, name=team.name, motto=team.motto), by=by)
        Team.objects.filter(pk=new.pk).update(arms=team.arms)
    elif into.teams.filter(name=team.name, coach=team.coach).exists():
        raise LeagueError(f"{team} has started fresh in {into} already.")
    else:
        kept = ("name", "coach", "kind", "warband", "motto", "arms", "station")
        new = Team.objects.create(season=into, invited=True, **{name: getattr(team, name) for name in kept})
    note(f"{team} starts fresh in {into}.", by=by, season_id=into.pk, teams=[team, new])


@transaction.atomic
def roll_over(
    *,
    season: Season,
    teams: Sequence[Team],
    fresh: Sequence[Team] = (),
    into: Season | None = None,
    name: str = "",
    by: User | None,
) -> Season:
    """Take teams of an ended season into a later one, or else into a new one of that name.

    Each of `fresh` stays behind, and a new team of its name goes on instead.
    """
    # With the teams of the season that they join, so that it cannot end or be drawn meanwhile.
    joined = list(into.entries.values_list("team_id", flat=True)) if into else []
    chosen = {team.pk for team in (*teams, *fresh)}
    teams = [team for team in lock_teams([*chosen, *joined]) if team.pk in chosen]
    if not Season.objects.get(pk=season.pk).finished:
        raise LeagueError(f"End {season} first: a {worded('team')} is in one unfinished season at a time.")
    into = Season.objects.get(pk=into.pk) if into else copy_season(season=season, name=name, by=by)
    if into.finished:
        raise LeagueError(f"{into} has ended.")
    if into.pk < season.pk:
        raise LeagueError(
            f"{into} was created before {season}. A {worded('team')} can only go on to a newer season."
        )
    names = {name.casefold() for name in into.teams.approved().values_list("name", flat=True)}
    if len(names) + len(teams) > MOST_TEAMS:
        raise LeagueError(f"A season holds {MOST_TEAMS} {worded('teams')} at most.")
    waiting = set(yet_to_go_on(season))
    for team in teams:
        if team.season_id != season.pk or not team.approved:
            raise LeagueError(f"{team} is not in {season}, or has gone on to another season already.")
        if team.name.casefold() in names:
            raise LeagueError(
                f"{into} has a {worded('team')} called {team} already. Rename one of them first."
            )
        if team not in waiting:
            raise LeagueError(f"{team} has started fresh in a later season already.")
        if team in fresh:
            _start_fresh(team, into, by)
            continue
        team.season = into
        team.save(update_fields=["season"])
        Entry.objects.create(season=into, team=team, faction=season.entries.get(team=team).faction)
        note(f"{team} went on from {season} to {into}.", by=by, team=team)
    rebuild_totals(teams)
    publish_changes(teams)
    return into
