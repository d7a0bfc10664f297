"""Playing a matchup with the real engine, between the line-ups that would be fielded.

Its dice come from a digest of those line-ups, and owe nothing to the season's secret. So no forecast can
give away a roll of the real fixture, not even whose old wound will keep him out.
"""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property

from league.ledger.running_totals import knights_of
from league.ledger.snapshots import as_roster
from league.models import Season, Team
from matches.forecasts.prospects import Contest, Matchup
from matches.forecasts.samples import Sample
from matches.forecasts.slices import Slice
from matches.lineups import fielding
from matches.models import Fixture, Round, SideOutcome
from rules.campaign.fitness import dependable, wounds_flaring
from rules.campaign.upkeep import RAW_RECRUIT
from rules.engine.dice import Dice, derive_seed
from rules.engine.driver import Match, autopilot
from rules.engine.game import Game
from rules.engine.lineups import Orders, field_side
from rules.engine.options import Options
from rules.engine.plain import to_json
from rules.engine.result import side_of
from rules.engine.setup import Lineup, Setup
from rules.knights import Knight, Roster

# More than this cannot be mustered within a slice.
MOST_SIDES = 64


@dataclass(frozen=True)
class Squad:
    """`lineup` is the one that it fields unless an old wound flares, and None if it is too few."""

    roster: Roster
    orders: Orders
    lineup: Lineup | None


@dataclass(frozen=True)
class Bout:
    game: Game
    options: Options
    needs_winner: bool
    grudge: bool
    squads: list[Squad]

    @cached_property
    def digest(self) -> str:
        """Of all that bears on the outcome. A change on the bench matters only if someone may drop out."""
        facts: list[object] = [
            self.game.key,
            self.game.revision,
            self.options,
            self.needs_winner,
            self.grudge,
        ]
        for squad in self.squads:
            lineup = squad.lineup
            facts.append(lineup and replace(lineup, knights=tuple(map(_as_he_plays, lineup.knights))))
            if lineup and self.game.full_game and not all(map(dependable, lineup.knights)):
                facts += [squad.orders, [_as_he_plays(knight) for knight in squad.roster.knights]]
        text = json.dumps(to_json(facts), sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    def play(self, sample: Sample, time: Slice) -> None:
        """Add the sample's next game. One that is cut short is the same game when it is begun again."""
        seed = derive_seed("forecast", self.digest, sample.games)
        wounds = Dice(derive_seed(seed, "old wounds"))
        fielded = [self._field(squad, wounds) for squad in self.squads]
        present = [at for at, lineup in enumerate(fielded) if lineup]
        outcomes: list[str] = [SideOutcome.WIN if lineup else SideOutcome.FORFEIT for lineup in fielded]
        scoreline: list[tuple[int | None, int]] = [(None, 0)] * len(fielded)
        steps = 0
        if len(present) > 1:
            setup = Setup(tuple(filter(None, fielded)), self.options, self.needs_winner, grudge=self.grudge)
            match, pilot = Match(self.game, setup), autopilot(self.game, setup, seed)
            while match.result is None:
                time.check()
                pilot.step(match)
            culprits = [side_of(each.by) for each in match.result.casualties if each.by]
            for side, at in enumerate(present):
                outcomes[at] = match.result.outcomes[side]
                scoreline[at] = (match.result.scores[side], culprits.count(side))
            steps = match.step
        sample.add(outcomes, scoreline, steps)

    def _field(self, squad: Squad, dice: Dice) -> Lineup | None:
        out = wounds_flaring(self.game, squad.roster, dice)
        if not (out and squad.lineup and {k.number for k in out} & {k.number for k in squad.lineup.knights}):
            return squad.lineup
        roster = replace(squad.roster, knights=tuple(k for k in squad.roster.knights if k not in out))
        return field_side(self.game, roster, self.options, len(self.squads), squad.orders)


def _as_he_plays(knight: Knight) -> Knight:
    """Without what changes after most games, and alters only the words of a verse."""
    return replace(knight, xp=0, advanced_to=0, misfortunes=())


def muster_bout(season: Season, contest: Contest, matchup: Matchup, time: Slice) -> Bout | None:
    """From the teams as they are now. None if they are too many, or one has gone."""
    if len(matchup.sides) > MOST_SIDES:
        return None
    by_slug = Team.objects.in_bulk(matchup.sides, field_name="slug")
    if len(by_slug) < len(matchup.sides):
        return None
    teams = [by_slug[slug] for slug in matchup.sides]
    # Never saved. A trial has no fixture, and a real one may have gone since the season was read.
    fixture = Fixture(round=Round(season=season, game=contest.game, options=contest.options))
    game, grudge = fixture.round.rules, bool(fielding.at_feud(teams))
    knights = knights_of(teams)
    options = fielding.options_for(fixture, teams, knights, grudge=grudge, simulated=True)
    if len(teams) > game.most_sides(options):
        return None
    orders, squads = fielding.orders_of(teams, game), []
    for team, rests in zip(teams, matchup.rests, strict=True):
        time.check()
        roster = _rested(as_roster(team, knights[team.pk], matchup.round), rests)
        roster = fielding.turning_out(roster, fielding.still_down(team))
        if team.npc:
            roster = _recruited(roster, game.places(options, len(teams)).fewest)
        lineup = field_side(game, roster, options, len(teams), orders[team.pk])
        squads.append(
            Squad(roster, orders[team.pk], fielding.lineup_with_tales(game, lineup, knights[team.pk]))
        )
    return Bout(game, options, contest.needs_winner, grudge, squads)


def _rested(roster: Roster, games: int) -> Roster:
    """Once so many full games have been sat out (C9)."""
    return replace(roster, knights=tuple(replace(k, misses=max(0, k.misses - games)) for k in roster.knights))


def _recruited(roster: Roster, needed: int) -> Roster:
    """An NPC team never forfeits for want of knights (C21)."""
    short = needed - sum(map(dependable, roster.knights))
    # Numbered so that none is taken for a knight who has left the roster.
    raw = (replace(RAW_RECRUIT, number=10**6 + at, name=RAW_RECRUIT.type) for at in range(short))
    return replace(roster, knights=(*roster.knights, *raw))
