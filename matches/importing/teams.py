"""Finding, founding and merging the teams that a sheet names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db import models, transaction

from league import audit
from league.errors import LeagueError
from league.ledger.locks import lock_teams, publish_changes
from league.ledger.rebuilding import rebuild_totals
from league.models import Cause, Entry, LogLine, RosterStatus, Season, Team, User
from league.rosters.approval import MOST_TEAMS
from league.sheets.cells import quoted
from league.slugs import unique_slug
from league.words import worded
from matches.importing.names import lookalikes, name_key
from matches.models import Bonus, Bye, Fixture, Score, Seed, Side, Spelling

CauseTeam = Cause.teams.through


@dataclass
class TeamLookup:
    """`teams` is by `name_key`. `new` has the names that the season did not know, merged or not."""

    teams: dict[str, Team]
    known: list[str]
    new: list[str] = field(default_factory=list)
    founded: list[str] = field(default_factory=list)
    merged: dict[str, str] = field(default_factory=dict)
    lookalikes: dict[str, str] = field(default_factory=dict)


def teams_by_key(season: Season) -> dict[str, Team]:
    teams = {team.pk: team for team in Team.objects.filter(entries__season=season)}
    spellings = {key: teams[pk] for key, pk in season.spellings.values_list("key", "team") if pk in teams}
    return spellings | {name_key(team.name): team for team in teams.values()}


def find_or_create_teams(
    season: Season, rows: Sequence[Sequence[str]], merges: Mapping[str, str], by: User | None
) -> TeamLookup:
    """Found the teams that the rows name and that are missing. The caller holds the season's teams locked."""
    teams = teams_by_key(season)
    names: dict[str, str] = {}
    for row in rows:
        for name in row:
            names.setdefault(name_key(name), name)
    lookup = TeamLookup(teams, sorted({team.name for team in teams.values()}))
    lookup.new = [name for key, name in names.items() if key not in teams]
    ends = _ends(merges, {*names, *teams})
    if len(lookup.known) + sum(name_key(name) not in ends for name in lookup.new) > MOST_TEAMS:
        raise LeagueError(f"A season holds {MOST_TEAMS} {worded('teams')} at most.")
    waiting = {name_key(team.name) for team in season.teams.exclude(status=RosterStatus.APPROVED)}
    for name in lookup.new:
        if name_key(name) in ends:
            continue
        if name_key(name) in waiting:
            raise LeagueError(
                f"{name} has a roster that is not approved. Approve, rename or delete it first."
            )
        teams[name_key(name)] = _found(season, name, by)
        lookup.founded.append(name)
    for key, end in ends.items():
        old, team = teams.get(key), teams[end]
        if old == team:
            continue
        lookup.merged[old.name if old else names[key]] = team.name
        if old:
            teams.update({each: team for each, other in teams.items() if other == old})
            _absorb(old, team, by)
        else:
            audit.note(f"Took {quoted(names[key])} in sheets to mean {team}", by=by, team=team)
        teams[key] = team
    Spelling.objects.bulk_create(
        (Spelling(season=season, key=key, team=teams[key]) for key in (names | ends)), ignore_conflicts=True
    )
    games = [[teams[name_key(name)].name for name in row] for row in rows]
    lookup.lookalikes = lookalikes(lookup.founded, lookup.known, games)
    return lookup


def _ends(merges: Mapping[str, str], keys: set[str]) -> dict[str, str]:
    """The key that each merged one comes to, through any others."""
    for name in (*merges, *merges.values()):
        if name_key(name) not in keys:
            raise LeagueError(f"{quoted(name)} cannot be merged: it is in neither the sheet nor the season.")
    steps = {name_key(a): name_key(b) for a, b in merges.items() if name_key(a) != name_key(b)}
    ends = {}
    for name in merges:
        path = [name_key(name)]
        while path[-1] in steps:
            if steps[path[-1]] in path:
                raise LeagueError(f"{quoted(name)} is merged in a circle. Leave one of the names as it is.")
            path.append(steps[path[-1]])
        if len(path) > 1:
            ends[path[0]] = path[-1]
    return ends


def _found(season: Season, name: str, by: User | None) -> Team:
    slug = unique_slug(name, Team.objects.all(), "team")
    team = Team.objects.create(season=season, name=name, slug=slug, status=RosterStatus.APPROVED)
    Entry.objects.create(season=season, team=team)
    audit.note(f"Added {team} from a sheet, without a roster", by=by, team=team)
    return team


def without_rosters() -> models.QuerySet[Team]:
    return Team.objects.approved().filter(knights=None, npc=False, season__finished=False)


@transaction.atomic
def merge_teams(*, team: Team, into: Team, keep_name: bool = False, by: User | None) -> Team:
    """Give the games of a team without a roster to another, which with `keep_name` takes its name too."""
    locked = {each.pk: each for each in lock_teams([team.pk, into.pk])}
    if len(locked) < 2 or not into.approved or team.season_id != into.season_id:
        raise LeagueError(worded("Choose two different approved teams of one season."))
    team, into = locked[team.pk], locked[into.pk]
    names = [team.name, into.name]
    _absorb(team, into, by)
    for name in names:
        Spelling.objects.update_or_create(season=into.season, key=name_key(name), defaults={"team": into})
    if keep_name:
        into.name, into.slug = team.name, team.slug
        into.save(update_fields=["name", "slug"])
    rebuild_totals([into])
    publish_changes([into])
    return into


def _leave_draws(team: Team, into: Team) -> None:
    """A misspelling that was drawn beside the real team gives up its place. Its games count as met."""
    for seed in Seed.objects.filter(team=team, stage__seeds__team=into):
        untouched = Fixture.objects.filter(round__stage=seed.stage_id, results=None, reports=None)
        untouched.filter(sides__team=team).delete()
        team.byes.filter(round__stage=seed.stage_id).delete()
        for rival in Side.objects.filter(fixture__imported=True, fixture__sides__team=team).exclude(
            team=team
        ):
            owed = untouched.filter(round__event=False, sides__team=into).filter(sides__team=rival.team_id)
            if rival.team_id != into.pk and (fixture := owed.first()):
                fixture.delete()
        seed.delete()


def _absorb(team: Team, into: Team, by: User | None) -> None:
    _leave_draws(team, into)
    moved: tuple[type[models.Model], ...] = (
        Side,
        Score,
        Bye,
        Seed,
        CauseTeam,
        Spelling,
        LogLine.teams.through,
    )
    for link in Team._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ManyToOneRel) and link.related_model not in (*moved, Entry):
            rows = link.related_model._default_manager.filter(**{link.field.name: team})
            if rows.exists():
                what = link.related_model._meta.verbose_name_plural
                raise LeagueError(
                    f"{team} cannot be merged into another {worded('team')}: it has its own {what}."
                )
    if team.entries.count() > 1:
        raise LeagueError(
            f"{team} cannot be merged into another {worded('team')}: it has been in several seasons."
        )
    if Side.objects.filter(team=team, fixture__sides__team=into).exists():
        raise LeagueError(
            f"{team} and {into} have a fixture against each other, so they are not one {worded('team')}."
        )
    team.byes.filter(round__byes__team=into).delete()
    Bonus.objects.filter(entry__team=team).update(entry=into.entries.get(season=team.season_id))
    LogLine.teams.through.objects.filter(team=team, logline__teams=into).delete()
    for model in moved:
        model._default_manager.filter(team=team).update(team=into)
    if team.coach_id and not into.coach_id and not into.npc:
        Team.objects.filter(pk=into.pk).update(coach=team.coach_id)
    audit.note(f"Merged {team} into {into}", by=by, team=into)
    Team.objects.filter(pk=team.pk).delete()
