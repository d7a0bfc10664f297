"""Trial games of a coming fixture, played by the real engine between the line-ups that would be fielded.

Their dice owe nothing to the season's secret. So no forecast can give away a roll of the real fixture, not
even whose old wound will keep him out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from league.ledger.running_totals import knights_of
from league.ledger.snapshots import as_roster
from league.models import Season, Team
from matches.forecasts.snapshot import ComingFixture
from matches.lineups import fielding
from matches.lineups.arming import arm_sides
from matches.models import Fixture, Round
from matches.standings.counting import Part
from rules.campaign.fitness import dependable, wounds_flaring
from rules.campaign.upkeep import RAW_RECRUIT
from rules.engine.dice import Dice, derive_seed
from rules.engine.driver import Match, autopilot
from rules.engine.game import Game
from rules.engine.lineups import field_side
from rules.engine.result import side_of
from rules.engine.setup import Lineup, Setup
from rules.knights import Roster

OUTCOMES = {"w": "win", "d": "draw", "l": "loss", "f": "forfeit"}
# For each way in which a game ended, the scores of so many sides are kept: of 24 games, if it has two.
SCORES_KEPT = 48
# The chance by rating counts as so many more trial games, or a small sample would be too sure of itself.
RATING_GAMES = 6


class Chance(NamedTuple):
    win: float
    draw: float


@dataclass
class Sample:
    """An ending has a letter of `OUTCOMES` for each side. A scoreline has each one's score and casualties."""

    games: int = 0
    seconds: float = 0
    endings: dict[str, int] = field(default_factory=dict)
    scorelines: dict[str, list[list[tuple[int | None, int]]]] = field(default_factory=dict)

    def add(self, parts: Sequence[Part]) -> None:
        ending = "".join(part.outcome[0] for part in parts)
        self.games += 1
        self.endings[ending] = self.endings.get(ending, 0) + 1
        if len(kept := self.scorelines.setdefault(ending, [])) * len(ending) < SCORES_KEPT:
            kept.append([(part.score, part.casualties) for part in parts])

    def chance(self, side: int, rated: Chance) -> Chance:
        won, drawn = (sum(n for each, n in self.endings.items() if each[side] == letter) for letter in "wd")
        games = self.games + RATING_GAMES
        return Chance((won + RATING_GAMES * rated.win) / games, (drawn + RATING_GAMES * rated.draw) / games)

    def pick(self, sides: Sequence[str], dice: Dice) -> list[Part] | None:
        """One of the games, or None for one that goes by rating."""
        left = dice.die(self.games + RATING_GAMES)
        # Sorted, since PostgreSQL stores the keys in an order of its own.
        for ending, games in sorted(self.endings.items()):
            if (left := left - games) <= 0:
                return self.parts(sides, ending, dice.pick(self.scorelines[ending]))
        return None

    @staticmethod
    def parts(sides: Sequence[str], ending: str, scoreline: Sequence[tuple[int | None, int]]) -> list[Part]:
        lines = zip(sides, ending, scoreline, strict=True)
        return [Part(team, OUTCOMES[letter], *line) for team, letter, line in lines]


def sample_key(fixture: ComingFixture) -> str:
    """It is also the seed, so a change that leaves the line-ups alone leaves their trial games alone."""
    options = str(sorted(fixture.options.items()))
    return derive_seed("forecast", fixture.round, fixture.game, options, fixture.needs_winner, *fixture.sides)


def trial_games(season: Season, coming: ComingFixture, first: int) -> Iterator[list[Part]]:
    """Without end, from the game of that number. There are none if the game cannot take so many sides."""
    by_slug = Team.objects.in_bulk(coming.sides, field_name="slug")
    teams = [by_slug[slug] for slug in coming.sides]
    # Never saved. The real one may have gone since the season was read.
    fixture = Fixture(round=Round(season=season, game=coming.game, options=coming.options))
    game, grudge, knights = fixture.round.rules, bool(fielding.at_feud(teams)), knights_of(teams)
    options = fielding.options_for(fixture, teams, knights, grudge=grudge, simulated=True)
    if len(teams) > game.most_sides(options):
        return
    orders, rosters = fielding.orders_of(teams, game), {}
    for team, games in zip(teams, coming.games_before, strict=True):
        roster = _rested(as_roster(team, knights[team.pk], coming.round), games)
        roster = fielding.turning_out(roster, fielding.still_down(team))
        rosters[team] = _recruited(roster, game.places(options, len(teams)).fewest) if team.npc else roster

    def line_up(team: Team, roster: Roster) -> Lineup | None:
        lineup = field_side(game, roster, options, len(teams), orders[team.pk])
        lineup = lineup and arm_sides(game, Setup((lineup,), options), [team]).lineups[0]
        return fielding.lineup_with_tales(game, lineup, knights[team.pk])

    usual, key = {team.slug: line_up(team, roster) for team, roster in rosters.items()}, sample_key(coming)
    for number in count(first):
        seed, lineups = derive_seed(key, number), dict(usual)
        wounds = Dice(derive_seed(seed, "old wounds"))
        for team, roster in rosters.items():
            if out := wounds_flaring(game, roster, wounds):
                left = tuple(knight for knight in roster.knights if knight not in out)
                lineups[team.slug] = line_up(team, replace(roster, knights=left))
        setup = Setup(tuple(filter(None, lineups.values())), options, coming.needs_winner, grudge=grudge)
        yield _play(game, setup, seed, lineups)


def _play(game: Game, setup: Setup, seed: str, lineups: dict[str, Lineup | None]) -> list[Part]:
    parts = {slug: Part(slug, "win" if lineup else "forfeit") for slug, lineup in lineups.items()}
    if len(setup.lineups) > 1:
        result = autopilot(game, setup, seed).finish(Match(game, setup))
        culprits = [side_of(each.by) for each in result.casualties if each.by]
        for side, slug in enumerate(slug for slug, lineup in lineups.items() if lineup):
            parts[slug] = Part(slug, result.outcomes[side], result.scores[side], culprits.count(side))
    return list(parts.values())


def _rested(roster: Roster, games: int) -> Roster:
    """Once so many full games have been sat out (C9)."""
    return replace(roster, knights=tuple(replace(k, misses=max(0, k.misses - games)) for k in roster.knights))


def _recruited(roster: Roster, needed: int) -> Roster:
    """An NPC team never forfeits for want of knights (C21)."""
    short = needed - sum(map(dependable, roster.knights))
    # Numbered so that none is taken for a knight who has left the roster.
    raw = (replace(RAW_RECRUIT, number=10**6 + at, name=RAW_RECRUIT.type) for at in range(short))
    return replace(roster, knights=(*roster.knights, *raw))
