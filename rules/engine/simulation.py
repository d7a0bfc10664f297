"""Many matches from one set-up, summed."""

from collections import Counter
from collections.abc import Sequence

from rules.engine.driver import Match, autopilot
from rules.engine.game import Game
from rules.engine.plain import JsonObject
from rules.engine.result import Outcome, side_of
from rules.engine.setup import Setup


class Simulation:
    """Each match starts from the line-ups as given: no injury carries from one to the next."""

    def __init__(self, game: Game, setup: Setup, seed: str, bots: Sequence[str] = ("default",)) -> None:
        self._game, self._setup = game, setup
        self._autopilot = autopilot(game, setup, seed, bots)
        sides = len(setup.lineups)
        self._games = self._draws = self._length = 0
        self._wins, self._scores = [0] * sides, [0] * sides
        self._casualties, self._deaths = [0] * sides, [0] * sides
        self._events: Counter[str] = Counter()

    def run(self, games: int) -> "Simulation":
        for _ in range(games):
            match = Match(self._game, self._setup)
            result = self._autopilot.finish(match)
            self._games += 1
            self._length += result.length
            if Outcome.WIN not in result.outcomes:
                self._draws += 1
            for side, outcome in enumerate(result.outcomes):
                if outcome == Outcome.WIN:
                    self._wins[side] += 1
                self._scores[side] += result.scores[side]
            for casualty in result.casualties:
                self._casualties[side_of(casualty.knight)] += 1
                if casualty.died:
                    self._deaths[side_of(casualty.knight)] += 1
            self._events.update([event.kind for event in match.state.events])
        return self

    def summary(self) -> JsonObject:
        return {
            "games": self._games,
            "wins": list(self._wins),
            "draws": self._draws,
            "mean_scores": [round(score / self._games, 3) for score in self._scores],
            "mean_length": round(self._length / self._games, 3),
            "casualties": list(self._casualties),
            "deaths": list(self._deaths),
            "events": dict(sorted(self._events.items())),
        }
