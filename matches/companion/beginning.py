"""Beginning a battle on the table, and abandoning it."""

from collections.abc import Sequence

from django.db import transaction

from league import audit
from league.errors import ClashError, LeagueError, NotYoursError
from league.ledger.locks import lock_teams
from league.models import Team, User
from league.models.users import is_organiser
from league.words import worded
from matches.locks import lock_sides
from matches.models import Battle, BattleStatus, Fixture, FixtureStatus
from matches.reports.fixtures import between, find_fixture
from rules.engine.dice import derive_seed

GAME = "battle"


def may_begin(fixture: Fixture) -> bool:
    unplayed = fixture.status == FixtureStatus.UNPLAYED and not fixture.reported
    return unplayed and fixture.round.rules.post_battle and fixture.on_table


def check_may_begin(fixture: Fixture) -> None:
    if not may_begin(fixture):
        raise LeagueError("This fixture is not a battle that is still to be played on the table.")


def _check_sides(teams: Sequence[Team], by: User) -> None:
    if not is_organiser(by) and by.pk not in [team.coach_id for team in teams]:
        raise NotYoursError(worded("You can begin only your own team's battles."))
    if all(team.npc for team in teams):
        raise LeagueError(worded("NPC teams do not fight each other on the table."))


@transaction.atomic
def begin_fixture(*, fixture: Fixture, by: User) -> Battle:
    """If another coach has begun it, that is the battle."""
    teams = lock_sides(fixture.pk)
    _check_sides(teams, by)
    locked = Fixture.objects.current().select_related("round__season").filter(pk=fixture.pk).first()
    if locked is None:
        raise LeagueError("This fixture is no longer in the schedule.")
    check_may_begin(locked)
    if battle := Battle.objects.of(locked, teams):
        return battle
    battle = Battle.objects.create(
        round=locked.round, fixture=locked, attempt=locked.attempt, seed=locked.seed("table")
    )
    audit.note(f"{battle.round}: began {battle} on the table", by=by, teams=teams)
    return battle


@transaction.atomic
def begin_battle(*, teams: Sequence[Team], by: User) -> Battle:
    """Their next fixture on the table, or in open play a game of their own."""
    teams = lock_teams(team.pk for team in teams)
    _check_sides(teams, by)
    fixture = find_fixture(teams=teams, game=GAME)
    if fixture.pk:
        return begin_fixture(fixture=fixture, by=by)
    if battle := Battle.objects.in_open_play(teams):
        return battle
    season = fixture.season
    # One that is abandoned and begun again has the same dice.
    slugs, meetings = sorted(team.slug for team in teams), between(teams, GAME).count()
    battle = Battle.objects.create(
        round=season.rounds.periods().get(number=fixture.round.number),
        seed=derive_seed(season.secret, "table", *slugs, meetings),
    )
    battle.teams.set(teams)
    audit.note(f"{battle.round}: began {battle} on the table", by=by, teams=teams)
    return battle


def lock_battle(seen: Battle, by: User) -> Battle:
    """It changes no team, and so has a lock of its own."""
    locking = Battle.objects.select_for_update(of=("self",), no_key=True).select_related("round__season")
    battle = locking.filter(pk=seen.pk).first()
    if battle is None:
        raise LeagueError("This battle's fixture is no longer in the schedule.")
    if not battle.is_kept_by(by):
        raise NotYoursError("You coach no side of this battle.")
    return battle


@transaction.atomic
def abandon_battle(*, battle: Battle, by: User) -> Battle:
    """Its tally counts for nothing, and its fixture is still to be played."""
    battle = lock_battle(battle, by)
    if battle.status != BattleStatus.UNDER_WAY:
        raise ClashError("This battle is no longer under way.")
    battle.abandoned, battle.status = True, BattleStatus.ABANDONED
    battle.save(update_fields=["abandoned"])
    audit.note(f"{battle.round}: abandoned {battle}", by=by, teams=battle.sides)
    return battle
