"""Freezing who plays in a fixture, from the teams as they are at that moment."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import Max
from django.utils import timezone

from league.ledger.running_totals import knights_of
from league.ledger.snapshots import as_roster
from league.models import Feud, Knight, StandingOrder, Team
from matches.lineups.arming import arm_sides
from matches.lineups.battle_report import BattleReport
from matches.lineups.tales import with_tales
from matches.models import Fixture, Step
from rules.campaign.fitness import wounds_flaring
from rules.campaign.sobriety import hung_over
from rules.engine.dice import Dice
from rules.engine.game import Game, Occasion
from rules.engine.lineups import NO_ORDERS, Orders, field_side
from rules.engine.options import Options
from rules.engine.setup import Lineup, Setup
from rules.knights import Roster


@dataclass(frozen=True)
class Muster:
    """One side before the match. `lineup` is None if it cannot field enough knights."""

    team: Team
    knights: list[Knight]
    lineup: Lineup | None


def at_feud(teams: Sequence[Team]) -> set[int]:
    """The ids of those that are at feud with another of them, and so play a grudge match (C24)."""
    return {team for _, *pair in open_feuds([team.pk for team in teams]) for team in pair}


def open_feuds(team_ids: Collection[int]) -> list[tuple[int, int, int]]:
    """Those among the teams, as (feud, first team, second team)."""
    feuds = Feud.objects.filter(first__in=team_ids, second__in=team_ids)
    # Most teams that meet have never had one, and that is far cheaper to learn.
    return list(feuds.open().values_list("pk", "first", "second")) if feuds.exists() else []


class Squads:
    """The knights, feuds and standing orders of any number of teams, read at once."""

    def __init__(self, teams: Sequence[Team]) -> None:
        self.knights = knights_of(teams)
        self.feuds = [{first, second} for _, first, second in open_feuds(list(self.knights))]
        self.orders = list(StandingOrder.objects.filter(team__in=teams))


def still_down(team: Team) -> set[int]:
    """The roster numbers of those who fell on the table, and whose injuries are not rolled yet."""
    down = set()
    for post_battle in () if team.npc else team.post_battles.filter(void=False, finished=False):
        if report := post_battle.fixture.reports.live().first():
            part = BattleReport.from_json(report.battle_report).parts[
                [side.team_id for side in post_battle.fixture.sides.all()].index(team.pk)
            ]
            rolled = post_battle.steps.filter(kind=Step.Kind.INJURY, basis__isnull=False)
            down |= {fall.knight for fall in part.falls} - set(rolled.values_list("number", flat=True))
    return down


def sobering_round(fixture: Fixture, team: Team) -> int:
    """The round that the team has reached as it plays, which a postponed or early game is not in."""
    own, now = fixture.round.number, fixture.played_at or timezone.now()
    past = team.causes.filter(season=fixture.season, void=False, position__lt=fixture.eve.before)
    reached: int = max(own, past.aggregate(last=Max("round", default=0))["last"])
    rounds = fixture.season.rounds.filter(starts_at__lte=now)
    begun: int = rounds.aggregate(last=Max("number", default=own))["last"]
    return min(reached, max(begun, own) if fixture.due_at <= now else begun)


def options_for(
    fixture: Fixture,
    teams: Sequence[Team],
    knights: Mapping[int, Sequence[Knight]],
    *,
    grudge: bool,
    simulated: bool,
) -> Options:
    """The round's options, but for those that these teams force, such as a Joust of War."""
    game = fixture.round.rules
    rosters = [as_roster(team, knights[team.pk]) for team in teams]
    forced = game.overrides(Occasion(rosters, grudge and fixture.season.feuds_to_war, simulated))
    return game.read_options({**fixture.round.options, **forced})


def orders_of(teams: Sequence[Team], game: Game) -> dict[int, Orders]:
    return _orders(teams, game, StandingOrder.objects.filter(team__in=teams))


def _orders(teams: Sequence[Team], game: Game, rows: Iterable[StandingOrder]) -> dict[int, Orders]:
    given = {row.team_id: Orders(row.picks, row.settings) for row in rows if row.game == game.key}
    return {team.pk: given.get(team.pk, NO_ORDERS) for team in teams}


def turning_out(roster: Roster, out: Collection[int]) -> Roster:
    """The knights as they play, without those roster numbers."""
    return replace(roster, knights=tuple(hung_over(k) for k in roster.knights if k.number not in out))


def lineup_with_tales(game: Game, lineup: Lineup | None, knights: Sequence[Knight]) -> Lineup | None:
    """The line-up with its knights' deeds and misfortunes, if the game uses them."""
    if lineup is None or not game.tells_tales:
        return lineup
    rows = {knight.number: knight for knight in knights}
    told = (with_tales(k, rows[k.number]) if k.number in rows else k for k in lineup.knights)
    return replace(lineup, knights=tuple(told))


def muster_sides(
    fixture: Fixture, teams: list[Team], squads: Squads | None = None, *, simulated: bool = True
) -> tuple[list[Muster], Setup]:
    """The teams must have been read first: a change after that shows in their versions at the commit."""
    squads = squads or Squads(teams)
    game, knights = fixture.round.rules, squads.knights
    grudge = any(feud <= {team.pk for team in teams} for feud in squads.feuds)
    options = options_for(fixture, teams, knights, grudge=grudge, simulated=simulated)
    orders = _orders(teams, game, squads.orders)
    musters = []
    for position, team in enumerate(teams):
        drinking = any(knight.drinking for knight in knights[team.pk])
        roster = as_roster(team, knights[team.pk], sobering_round(fixture, team) if drinking else None)
        flaring = wounds_flaring(game, roster, Dice(fixture.seed("old wounds", position)))
        roster = turning_out(roster, still_down(team) | {knight.number for knight in flaring})
        lineup = field_side(game, roster, options, len(teams), orders[team.pk])
        musters.append(Muster(team, knights[team.pk], lineup_with_tales(game, lineup, knights[team.pk])))
    lineups = tuple(muster.lineup for muster in musters if muster.lineup)
    setup = Setup(lineups, options, needs_winner=fixture.round.needs_winner, grudge=grudge)
    return musters, arm_sides(game, setup, [muster.team for muster in musters if muster.lineup])
