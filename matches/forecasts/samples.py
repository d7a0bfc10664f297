"""The outcomes of the games sampled between some line-ups."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from matches.standings.counting import Part
from rules.engine.dice import Dice

OUTCOMES = {"w": "win", "d": "draw", "l": "loss", "f": "forfeit"}
# For each way in which a game ended, the scores of so many sides are kept: of 24 games, if it has two.
SCORES_KEPT = 48

# Each side's score, and the casualties that it caused.
Scoreline = Sequence[tuple[int | None, int]]


class Chance(NamedTuple):
    win: float
    draw: float


@dataclass
class Sample:
    """An ending has a letter of `OUTCOMES` for each side. `steps` counts the engine's prompts."""

    games: int = 0
    steps: int = 0
    endings: dict[str, int] = field(default_factory=dict)
    scorelines: dict[str, list[Scoreline]] = field(default_factory=dict)

    def add(self, outcomes: Sequence[str], scoreline: Scoreline, steps: int) -> None:
        ending = "".join(outcome[0] for outcome in outcomes)
        self.games += 1
        self.steps += steps
        self.endings[ending] = self.endings.get(ending, 0) + 1
        if len(kept := self.scorelines.setdefault(ending, [])) * len(ending) < SCORES_KEPT:
            kept.append(scoreline)

    def chance(self, side: int, otherwise: Chance) -> Chance:
        """`otherwise` counts as one more game, so that what was never seen is not called impossible."""
        won, drawn = (sum(n for each, n in self.endings.items() if each[side] == letter) for letter in "wd")
        return Chance((won + otherwise.win) / (self.games + 1), (drawn + otherwise.draw) / (self.games + 1))

    def pick(self, sides: Sequence[str], dice: Dice) -> list[Part] | None:
        """One of the games, or None for that one more."""
        left = dice.die(self.games + 1)
        # Sorted, since PostgreSQL stores the keys in an order of its own.
        for ending, count in sorted(self.endings.items()):
            if (left := left - count) <= 0:
                lines = zip(sides, ending, dice.pick(self.scorelines[ending]), strict=True)
                return [Part(team, OUTCOMES[letter], *line) for team, letter, line in lines]
        return None
