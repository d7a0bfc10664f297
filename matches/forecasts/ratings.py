"""A strength for each team, fitted to results, for the games that no engine samples.

A side's share of a game is its strength over the sum of all the sides' (Bradley and Terry's model, and
Luce's for many sides). Sides that draw, or win as allies, divide the game between them.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from matches.forecasts.sampling import Chance, Sample
from matches.forecasts.snapshot import Snapshot
from matches.standings.counting import Part
from rules.engine.dice import Dice
from rules.registry import GAMES

# These were fitted to played seasons, as docs/figures.md tells. Before any result, a team is held to have had
# an even record over so many games against its own like. A warband's rating tells more in a battle.
PRIOR_GAMES, RATING_POWER_IN_BATTLE = 24, 2
USUAL_DRAWS, PRIOR_GAMES_FOR_DRAWS, MOST_DRAWS = 0.05, 30, 0.5
# A sample's many games are all between the same line-ups, so together they weigh as only a few.
WHOLE_SAMPLE = 8
ITERATIONS, MARGINS_KEPT = 20, 50


class Evidence(NamedTuple):
    """`shares` has the games that each side won, and adds up to the weight of this evidence."""

    sides: Sequence[str]
    shares: Sequence[float]


@dataclass
class Ratings:
    """`draws` is their chance between equals. `margins` has real parts of a winner and a runner-up."""

    strengths: dict[str, float]
    draws: float
    margins: Sequence[tuple[Part, Part]]

    def chances(self, sides: Sequence[str], *, needs_winner: bool = False) -> list[Chance]:
        """Just what `pick` gives."""
        level = 0 if needs_winner else 2 * self.draws
        total = sum(self.strengths[side] for side in sides)
        shares = (self.strengths[side] / total for side in sides)
        return [Chance(p * (1 - level * (1 - p)), 2 * level * p * (1 - p)) for p in shares]

    def winner(self, sides: Sequence[str], dice: Dice) -> str:
        tops = list(accumulate(self.strengths[side] for side in sides))
        return sides[bisect_left(tops, dice.random() * tops[-1])]

    def pick(self, sides: Sequence[str], dice: Dice, *, needs_winner: bool = False) -> list[Part]:
        """One side is drawn by strength to come first, and sometimes another to finish level with it."""
        first = {self.winner(sides, dice)}
        if not needs_winner and dice.random() < 2 * self.draws:
            first.add(self.winner(sides, dice))
        best, rest = dice.pick(self.margins)
        outcome = "win" if len(first) == 1 else "draw"
        return [
            Part(team, outcome, best.score, best.casualties)
            if team in first
            else Part(team, "loss", rest.score, rest.casualties)
            for team in sides
        ]


def fit_ratings(snapshot: Snapshot, game: str, samples: Mapping[int, Sample]) -> Ratings:
    """From the results and the trial games of that game. Those of any other game foretell nothing of it."""
    evidence, margins = [], []
    drawn, games = USUAL_DRAWS * PRIOR_GAMES_FOR_DRAWS, float(PRIOR_GAMES_FOR_DRAWS)
    for all_parts, weight in _games(snapshot, game, samples):
        parts = [part for part in all_parts if part.outcome != "forfeit"]
        winners = [part for part in parts if part.outcome == "win"]
        first = winners or [part for part in parts if part.outcome == "draw"]
        if len(parts) < 2 or not first:
            continue
        shares = [weight / len(first) if part in first else 0 for part in parts]
        evidence.append(Evidence([part.team for part in parts], shares))
        games += weight
        if not winners:
            drawn += weight
        elif all(part.score is not None for part in parts):
            others = (part for part in parts if part is not winners[0])
            margins.append((winners[0], max(others, key=lambda part: part.score or 0)))
    power = RATING_POWER_IN_BATTLE if GAMES[game].post_battle else 1
    strengths = fit_strengths({team.slug: team.rating for team in snapshot.teams}, evidence, power)
    usual_margin = (Part("", "win", 1), Part("", "loss", 0))
    return Ratings(strengths, min(drawn / games, MOST_DRAWS), margins[-MARGINS_KEPT:] or [usual_margin])


def _games(
    snapshot: Snapshot, game: str, samples: Mapping[int, Sample]
) -> Iterator[tuple[Sequence[Part], float]]:
    """Each with its weight."""
    for fixture in snapshot.coming:
        if fixture.game == game and (sample := samples.get(fixture.id)):
            for ending, count in sorted(sample.endings.items()):
                parts = sample.parts(fixture.sides, ending, sample.scorelines[ending][0])
                yield parts, WHOLE_SAMPLE * count / sample.games
    yield from ((meeting.parts, 1) for meeting in snapshot.played if meeting.game == game)


def fit_strengths(
    ratings: Mapping[str, int], evidence: Sequence[Evidence], power: int = 1
) -> dict[str, float]:
    """The likeliest strengths, by Zermelo's iteration. The prior goes by a power of the warband's rating."""
    usual = max(1, fmean(ratings.values()))
    # The bounds are for a team that has no roster yet, and for one that has been given a giant.
    prior = {
        team: min(max((rating / usual) ** power, 0.25), 4) if rating else 1
        for team, rating in ratings.items()
    }
    won = dict.fromkeys(prior, PRIOR_GAMES / 2)
    for sides, shares in evidence:
        for side, share in zip(sides, shares, strict=True):
            won[side] += share
    weighed = [(sides, sum(shares)) for sides, shares in evidence]
    strengths: dict[str, float] = dict(prior)
    for _ in range(ITERATIONS):
        exposure = {team: PRIOR_GAMES / (strengths[team] + prior[team]) for team in prior}
        for sides, weight in weighed:
            each = weight / sum([strengths[side] for side in sides])
            for side in sides:
                exposure[side] += each
        strengths = {team: won[team] / exposure[team] for team in prior}
    return strengths
