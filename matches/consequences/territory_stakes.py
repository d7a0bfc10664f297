"""The territory that a battle is for: which it may be, who picks it, and what its winner claims (W24)."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from league import audit
from league.campaign.territories import holders_of, lock_map
from league.errors import LeagueError, NotYoursError
from league.models import Cause, Claim, Team, Territory, User
from league.models.seasons import outdate_standings
from league.models.users import is_organiser
from league.words import worded
from matches.lineups.battle_report import BattleReport
from matches.locks import lock_game
from matches.models import Battle, Fixture, FixtureStatus, Score, SideOutcome
from matches.models.fixtures import NEXT_SLOT
from rules.engine.dice import Dice

# For a stake that is given by its id.
NOTHING = 0


class Stakes:
    """The map as one battle meets it. In open play the fixture is unsaved until it is reported."""

    def __init__(self, fixture: Fixture, teams: Sequence[Team]) -> None:
        self.fixture, self.teams, season = fixture, teams, fixture.season
        self.territories = {each.pk: each for each in season.territories.all()}
        self.holders = holders_of(season, fixture.eve.before)
        self.borders = defaultdict(set)
        for territory, neighbour in season.territories.values_list("pk", "neighbours"):
            self.borders[territory].add(neighbour)
        self.battle = None if fixture.pk else Battle.objects.in_open_play(teams)
        self.present = self.territories.get((self.battle or fixture).stake_id or NOTHING)
        self.elsewhere = {} if fixture.played_at else self._elsewhere()

    def _elsewhere(self) -> dict[int | None, Fixture | Battle]:
        """A territory is at stake in one unsettled battle at a time."""
        season = self.fixture.season
        fixtures = Fixture.objects.current().filter(round__season=season, status=FixtureStatus.UNPLAYED)
        begun = Battle.objects.under_way().filter(round__season=season, round__open_play=True)
        others: list[Fixture | Battle] = [*fixtures.exclude(stake=None), *begun.exclude(stake=None)]
        return {each.stake_id: each for each in others if each not in (self.fixture, self.battle)}

    def holder_of(self, territory: Territory) -> Team | None:
        """If that is one of the sides."""
        return next((team for team in self.teams if team.pk == self.holders.get(territory.pk)), None)

    def lapsed(self, territory: Territory) -> bool:
        return territory.pk in self.holders and not self.holder_of(territory)

    def _beside(self, territory: Territory, team: Team) -> bool:
        own = {each for each, holder in self.holders.items() if holder == team.pk}
        return territory.pk not in own and (not own or bool(own & self.borders[territory.pk]))

    def _in_reach(self, territory: Territory) -> bool:
        """Ruling: any side that does not hold it may be the challenger."""
        return not self.fixture.season.adjacent_only or any(
            self._beside(territory, team) for team in self.teams
        )

    def why_not(self, territory: Territory) -> str:
        if self.lapsed(territory):
            holder = Team.objects.get(pk=self.holders[territory.pk])
            return f"{territory} is held by {holder}, which is not in this battle."
        if other := self.elsewhere.get(territory.pk):
            return f"{territory} is at stake in {other} already."
        if not self._in_reach(territory):
            return f"{territory} does not lie beside any territory of a challenger's."
        return ""

    @property
    def open(self) -> list[Territory]:
        """What was rightly picked stays a choice, whatever has happened to the map since."""
        free = (each for each in self.territories.values() if not self.lapsed(each))
        allowed = [each for each in free if each.pk not in self.elsewhere and self._in_reach(each)]
        return [each for each in self.territories.values() if each in allowed or each == self.present]

    def checked(self, stake: int) -> Territory | None:
        territory = self.territories.get(stake)
        if territory is None and stake != NOTHING:
            raise LeagueError(f"The map of {self.fixture.season} has no such territory.")
        if territory and territory != self.present and (reason := self.why_not(territory)):
            raise LeagueError(reason)
        return territory

    def npc_pick(self) -> tuple[Team, Territory] | None:
        """An NPC side goes for something beside its own, if it can."""
        dice, allowed = (
            Dice(self.fixture.seed("stake")),
            [each for each in self.open if not self.lapsed(each)],
        )
        for team in dice.shuffled(team for team in self.teams if team.npc):
            wanted = [each for each in allowed if self._beside(each, team)]
            if not wanted and not self.fixture.season.adjacent_only:
                wanted = [each for each in allowed if self.holder_of(each) != team]
            if wanted:
                return team, dice.pick(wanted)
        return None


def _put(fixture: Fixture, territory: Territory | None) -> None:
    fixture.stake = territory
    fixture.save(update_fields=["stake"])


def _note(fixture: Fixture, teams: Sequence[Team], territory: Territory | None, by: User | None) -> None:
    what = f"{fixture.round}: {territory or 'nothing'} is at stake in {' v '.join(map(str, teams))}"
    audit.note(what, by=by, teams=teams, season_id=fixture.season.pk)


def set_stake(fixture: Fixture, teams: Sequence[Team], stake: int | None, by: User | None) -> None:
    """For a report, whose sides are locked. With None, the stake stays as it was arranged."""
    if stake is None or stake == (fixture.stake_id or NOTHING):
        return
    if not fixture.on_map:
        raise LeagueError("Only a battle in a season with a map can have a territory at stake.")
    lock_map(fixture.season)
    _put(fixture, Stakes(fixture, teams).checked(stake))
    _note(fixture, teams, fixture.stake, by)


def may_pick(fixture: Fixture) -> bool:
    return (
        fixture.on_map and fixture.status == FixtureStatus.UNPLAYED and not (fixture.reported or fixture.live)
    )


def _check_coach(teams: Sequence[Team], by: User) -> None:
    if not is_organiser(by) and by.pk not in [team.coach_id for team in teams]:
        raise NotYoursError(worded("You can pick the stake only of your own team's battles."))


@transaction.atomic
def pick_stake(*, fixture: Fixture, stake: int, by: User) -> None:
    """Before the battle. Any of its coaches may, and may change it until the battle is reported."""
    teams = lock_game(fixture.pk)
    _check_coach(teams, by)
    locked = Fixture.objects.current().select_related("round__season").filter(pk=fixture.pk).first()
    if locked is None or not may_pick(locked):
        raise LeagueError("This is not a battle on a map that is still to be played.")
    set_stake(locked, teams, stake, by)
    outdate_standings([locked.season.pk])


def stakes_of(battle: Battle) -> Stakes:
    scheduled = None if battle.round.open_play else battle.fixture
    return Stakes(scheduled or Fixture(round=battle.round, slot=NEXT_SLOT), battle.sides)


@transaction.atomic
def pick_open_stake(*, battle: Battle, stake: int, by: User) -> None:
    """For a battle of open play that has been begun on the table."""
    _check_coach(battle.sides, by)
    lock_map(battle.season)
    stakes = stakes_of(battle)
    if stakes.battle != battle:
        raise LeagueError("This battle is no longer under way.")
    battle.stake = stakes.checked(stake)
    battle.save(update_fields=["stake"])
    _note(stakes.fixture, battle.sides, battle.stake, by)
    outdate_standings([battle.season.pk])


def winner_of(fixture: Fixture) -> int | None:
    """The id of its sole winner, by its live report or else its result."""
    if report := fixture.reports.live().first():
        sides = list(fixture.sides.values_list("team", flat=True))
        winners = [
            sides[at] for at in BattleReport.from_json(report.battle_report).winners(fixture.round.rules)
        ]
    else:
        won = Score.objects.filter(result__fixture=fixture, result__standing=True, outcome=SideOutcome.WIN)
        winners = list(won.values_list("team", flat=True))
    return winners[0] if len(winners) == 1 else None


def write_claim(*, fixture: Fixture, teams: Sequence[Team], cause: Cause, simulated: bool) -> None:
    """With a new result. In a battle that the server fought, an NPC side picks if no coach has."""
    # A coach may have picked since a worker read the fixture.
    fixture.refresh_from_db(fields=["stake"])
    if simulated and fixture.played_at:
        stakes = Stakes(fixture, teams)
        if (not stakes.present or stakes.lapsed(stakes.present)) and (pick := stakes.npc_pick()):
            _put(fixture, pick[1])
    if fixture.stake_id and (winner := winner_of(fixture)):
        Claim.objects.create(cause=cause, territory_id=fixture.stake_id, team_id=winner)
