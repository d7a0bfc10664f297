"""A roster's way into a season: submitted, returned or approved."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.ledger.amendments import TEAM_WORDS, keep_mended
from league.ledger.causes import open_cause
from league.ledger.conflicts import CHANGED, open_conflicts
from league.ledger.locks import adding_to, lock_teams
from league.ledger.rebuilding import rebuilding
from league.ledger.snapshots import new_knight
from league.models import (
    Cause,
    Change,
    Entry,
    Knight,
    LedgerEntry,
    RosterStatus,
    Season,
    StandingOrder,
    Team,
    User,
)
from league.models.seasons import outdate_standings
from league.notify.notices import tell_of_roster
from league.rosters.legality import make_exceptions, problems_of
from league.rosters.npc_rosters import npc_roster
from league.slugs import unique_slug
from league.words import worded
from rules.campaign.limits import Breach, Hire, breaches
from rules.engine.dice import Dice, derive_seed
from rules.engine.lineups import Orders
from rules.engine.options import read_options
from rules.knights import Role, Roster
from rules.registry import game_named
from rules.roster_json import LARGEST_FIGURE, MOST_MODELS

MOST_TEAMS = 1000
BROUGHT = ("stated_gold", "stated_shards", "veteran")
OWN_LIMITS = ("starting_gold", "min_models", "max_models", "max_heroes")


def name_is_taken(name: str, season: Season, team: Team) -> bool:
    """Only by an approved team: a refusal must not give away the name of somebody's draft."""
    others = season.teams.approved().exclude(pk=team.pk)
    if not team.approved and (waiting := place_kept_for(name, season)):
        others = others.exclude(pk=waiting.pk)
    return name.casefold() in {other.casefold() for other in others.values_list("name", flat=True)}


def place_kept_for(name: str, season: Season) -> Team | None:
    """The team of that name which came from a results sheet, and has no roster yet."""
    imported = season.teams.approved().filter(knights=None, npc=False)
    return next((team for team in imported if team.name.casefold() == name.casefold()), None)


def limits_broken(team: Team) -> list[Breach]:
    """Those of a roster that was typed freely. One with a list has `problems_of`, which refuse nothing."""
    if team.warband:
        return []
    return breaches([Hire(k.role, k.cost, k.count) for k in team.knights.all()], team.limits)


def _check(team: Team, *, may_be_over: bool = False) -> None:
    problems = [breach.message for breach in limits_broken(team) if breach.row is None or not may_be_over]
    if sum(knight.count for knight in team.knights.all()) > MOST_MODELS:
        problems.append(f"A roster holds {MOST_MODELS} models at most.")
    if team.warband and not team.knights.exists():
        problems.append("It has no warriors yet.")
    if team.season.finished:
        problems.append(f"{team.season} has ended.")
    if name_is_taken(team.name, team.season, team):
        problems.append(worded("Another team in the season has that name."))
    if problems:
        raise LeagueError(f"{team}: {' '.join(problems)}")


def submit_roster(*, team: Team, by: User | None = None) -> None:
    with rebuilding(team.pk) as (team,):
        if not team.with_coach:
            raise LeagueError(f"{team} has been submitted already.")
        if not team.may_be_submitted:
            raise LeagueError(f"{team.season} is closed to new rosters.")
        _check(team, may_be_over=team.veteran)
        audit.note(f"Submitted the roster of {team}", by=by, team=team)
        team.status, team.returned_because = RosterStatus.SUBMITTED, ""
        team.save(update_fields=["status", "returned_because"])


def return_roster(*, team: Team, reason: str, by: User | None = None) -> None:
    with rebuilding(team.pk) as (team,):
        if team.status != RosterStatus.SUBMITTED:
            raise LeagueError(f"{team} is not waiting for approval.")
        if not reason.strip():
            raise LeagueError("Tell the coach why the roster is returned.")
        audit.note(f"Returned the roster of {team}", by=by, why=reason, team=team)
        team.status, team.returned_because = RosterStatus.RETURNED, reason
        team.save(update_fields=["status", "returned_because"])
        tell_of_roster(team, "returned", reason)


def raise_limits(*, team: Team, by: User) -> None:
    """Give an unapproved team limits of its own, just high enough for its roster."""
    with rebuilding(team.pk) as (team,):
        if team.approved:
            raise LeagueError(f"{team} has been approved already.")
        knights = list(team.knights.all())
        needed = {
            "starting_gold": sum(k.count * k.cost for k in knights),
            "max_models": sum(k.count for k in knights if k.role != Role.HIRED_SWORD),
            "max_heroes": sum(k.count for k in knights if k.role == Role.HERO),
        }
        if needed["starting_gold"] > LARGEST_FIGURE:
            raise LeagueError(f"A roster can cost {LARGEST_FIGURE} gold at most.")
        if raised := {name: most for name, most in needed.items() if most > getattr(team.limits, name)}:
            Team.objects.filter(pk=team.pk).update(**raised)
            words = ", ".join(f"{name.replace('_', ' ')} {most}" for name, most in raised.items())
            audit.note(f"Raised the limits of {team}: {words}", by=by, team=team)


@transaction.atomic
def approve_roster(*, team: Team, by: User | None, exceptions: Collection[str] = ()) -> Team:
    """Lock the roster and put the team in the table. Its treasury is as stated, or what it did not spend.

    A roster with the name of an imported team becomes that team's, which is then the one returned.
    `exceptions` has the key of each broken rule that the organiser has seen, and lets pass.
    """
    imported = place_kept_for(team.name, team.season)
    locked = {each.pk: each for each in lock_teams([team.pk, (imported or team).pk])}
    if team.pk not in locked or locked[team.pk].approved:
        raise LeagueError(f"{team} has been approved already.")
    team = locked[team.pk]
    _check(team)
    problems = problems_of(team)
    if unseen := [problem.message for problem in problems if problem.key not in exceptions]:
        raise LeagueError(f"{team} breaks its list, so approve it from its own page. {' '.join(unseen)}")
    if imported and imported == place_kept_for(team.name, team.season):
        team = _hand_roster_to(locked[imported.pk], team)
    with rebuilding(team.pk) as (team,):
        knights = _one_row_a_model(team.knights.order_by("id"))
        unspent = team.limits.starting_gold - sum(knight.cost for knight in knights)
        gold = max(0, unspent) if team.stated_gold is None else team.stated_gold
        _found(team, gold=gold, shards=team.stated_shards or 0, by=by)
        make_exceptions(team, problems, by)
        tell_of_roster(team, "approved")
    return team


def _hand_roster_to(imported: Team, draft: Team) -> Team:
    for name in ("npc", "kind", "warband", "motto", "station", "stash", *BROUGHT, *OWN_LIMITS):
        setattr(imported, name, getattr(draft, name))
    imported.coach = None if draft.npc else draft.coach or imported.coach
    imported.save()
    draft.knights.update(team=imported)
    Team.objects.filter(pk=draft.pk).delete()
    return imported


def _one_row_a_model(rows: Iterable[Knight]) -> list[Knight]:
    """C1."""
    knights: list[Knight] = []
    for row in rows:
        for model in range(row.count):
            knight = copy(row)
            knight.pk = None if model else row.pk
            knight.number, knight.count = len(knights) + 1, 1
            knight.group = knight.number - model
            knight.save()
            knights.append(knight)
    return knights


def _found(team: Team, *, gold: int, shards: int, by: User | None) -> None:
    if not team.approved:
        team.slug = unique_slug(team.name, Team.objects.all(), "team")
        team.status, team.returned_because = RosterStatus.APPROVED, ""
        team.save(update_fields=["slug", "status", "returned_because"])
        Entry.objects.create(season=team.season, team=team)
    cause = Cause(kind=Cause.Kind.FOUNDING, season_id=team.season_id, round=0, slot=0, note="Founding", by=by)
    open_cause(cause, [team], what=f"{team} joined {team.season}")
    LedgerEntry.objects.create(cause=cause, team=team, gold=gold, shards=shards, reason="Left from founding")
    Change.objects.bulk_create(
        Change(cause=cause, knight=knight, misses=knight.old_misses or 0)
        for knight in team.knights.filter(old_misses__gt=0)
    )


@transaction.atomic
def enrol_npc_team(*, season: Season, roster: Roster, by: User | None = None) -> Team:
    """An approved NPC team, taken as it is given."""
    new = Team.objects.create(
        season=season,
        npc=True,
        name=roster.name,
        kind=roster.kind,
        warband=roster.warband,
        motto=roster.motto,
        station=roster.station,
        stash=list(roster.stash),
    )
    with rebuilding(new.pk) as (team,):
        Knight.objects.bulk_create(new_knight(team, knight) for knight in roster.knights)
        _found(team, gold=roster.gold, shards=roster.shards, by=by)
    return team


@transaction.atomic
def generate_npc_teams(
    *,
    season: Season,
    count: int,
    warband: str | None = None,
    rating: int | None = None,
    by: User | None = None,
) -> list[Team]:
    """`warband` and `rating` are as `npc_roster` takes them."""
    if season.finished:
        raise LeagueError(f"{season} has ended.")
    names = set(season.teams.approved().values_list("name", flat=True))
    if len(names) + count > MOST_TEAMS:
        raise LeagueError(f"A season holds {MOST_TEAMS} {worded('teams')} at most.")
    teams = []
    for _ in range(count):
        roster = npc_roster(
            season, Dice(derive_seed(season.secret, "muster", len(names))), names, warband, rating
        )
        names.add(roster.name)
        teams.append(enrol_npc_team(season=season, roster=roster, by=by))
    return teams


def update_team(*, team: Team, fields: Sequence[str], by: User | None = None) -> None:
    """Save these fields alone, so that a form opened before a match cannot undo what the match did."""
    with rebuilding(team.pk) as (locked,):
        mended = {name: getattr(team, name) for name in fields if name in TEAM_WORDS}
        keep_mended(team=locked, knight=None, mended=mended, by=by)
        team.save(update_fields=fields)


@transaction.atomic
def delete_team(*, team: Team) -> None:
    """For a team with no fixture; a fixture protects its sides. Its friendlies go with it."""
    lock_teams([team.pk])
    causes = list(team.causes.values_list("pk", flat=True))
    seasons = list(team.entries.values_list("season_id", flat=True))
    for seat in team.seats.filter(match__fixture=None):
        seat.match.delete()
    team.delete()
    Cause.objects.filter(pk__in=causes, teams=None).delete()
    outdate_standings(seasons)


def set_orders(*, team: Team, game: str, orders: Orders) -> None:
    settings = read_options(game_named(game).orders, orders.settings)
    with adding_to(team.pk):
        values = {"picks": [list(pick) for pick in orders.picks], "settings": settings}
        StandingOrder.objects.update_or_create(team=team, game=game, defaults=values)


def accept_conflicts(*, team: Team, conflicts: Sequence[str], reason: str, by: User) -> None:
    """Let them stand, so that they are no longer shown. Each is given by its stamp."""
    with rebuilding(team.pk) as (team,):
        chosen = [each for each in open_conflicts(team) if each.stamp in conflicts]
        if len(chosen) < len(set(conflicts)):
            raise LeagueError(CHANGED)
        team.conflicts_accepted |= {each.key: each.debt for each in chosen}
        team.save(update_fields=["conflicts_accepted"])
        audit.note(f"Let stand, for {team}: {' '.join(map(str, chosen))}", by=by, why=reason, team=team)
