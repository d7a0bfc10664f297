"""A strength for each team, fitted to results, for the games that no engine samples.

A side's share of a game is its strength over the sum of all the sides' (Bradley and Terry's model, and
Luce's for many sides). Sides that draw, or win as allies, divide the game between them.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from matches.forecasts.prospects import Contest, Matchup, Prospect
from matches.forecasts.samples import Chance, Sample, Scoreline
from matches.standings.counting import Part
from rules.engine.dice import Dice

# Before any result, a team is held to have had an even record over so many games against its own like.
PRIOR_GAMES = 4
USUAL_DRAWS, PRIOR_GAMES_FOR_DRAWS = 0.1, 10
MOST_DRAWS = 0.5
# A result in another game says less of this one. A sample's many games are all between the same line-ups.
OTHER_GAME, WHOLE_SAMPLE = 1 / 3, 30
# The fit is one step of a slice, so a large season has fewer passes. With more games each, it needs fewer.
FEWEST_PASSES, MOST_PASSES, SIDES_VISITED = 5, 60, 120_000
MARGINS_KEPT = 50


class Evidence(NamedTuple):
    """`shares` has the games that each side won, and adds up to the weight of this evidence."""

    sides: Sequence[str]
    shares: Sequence[float]


@dataclass
class Ratings:
    """`draws` is their chance between equals. `margins` has real (score, casualties) of first and second."""

    strengths: dict[str, float]
    draws: float
    margins: Sequence[Sequence[Sequence[int]]]

    def chances(self, sides: Sequence[str], *, needs_winner: bool) -> list[Chance]:
        """Just what `pick` gives."""
        level = 0 if needs_winner else 2 * self.draws
        total = sum(self.strengths[side] for side in sides)
        shares = (self.strengths[side] / total for side in sides)
        return [Chance(p * (1 - level * (1 - p)), 2 * level * p * (1 - p)) for p in shares]

    def pick(self, sides: Sequence[str], dice: Dice, *, needs_winner: bool) -> list[Part]:
        """One side is drawn by strength to come first, and sometimes another to finish level with it."""
        tops = list(accumulate(self.strengths[side] for side in sides))
        tries = 2 if not needs_winner and dice.random() < 2 * self.draws else 1
        first = {bisect_left(tops, dice.random() * tops[-1]) for _ in range(tries)}
        best, worst = dice.pick(self.margins)
        outcome = "win" if len(first) == 1 else "draw"
        return [
            Part(team, outcome, best[0], best[1]) if at in first else Part(team, "loss", worst[0], worst[1])
            for at, team in enumerate(sides)
        ]


def fit_ratings(prospect: Prospect, contest: Contest, samples: Iterable[tuple[Matchup, Sample]]) -> Ratings:
    """From the season's results and, for a simulated game, from all that its engine has sampled."""
    evidence, margins = [], []
    drawn, games = USUAL_DRAWS * PRIOR_GAMES_FOR_DRAWS, float(PRIOR_GAMES_FOR_DRAWS)
    for sides, ending, weight, scoreline, same_game in _games(prospect, contest, samples):
        top = "w" if "w" in ending else "d"
        if "f" in ending:
            kept = [at for at, letter in enumerate(ending) if letter != "f"]
            sides, ending = [sides[at] for at in kept], ending.replace("f", "")
        if len(sides) < 2 or top not in ending:
            continue
        share = weight / ending.count(top)
        evidence.append(Evidence(sides, [share * (letter == top) for letter in ending]))
        if same_game:
            games += weight
            drawn += weight * (top == "d")
            scored = [(score, hurt) for score, hurt in scoreline if score is not None]
            if top == "w" and len(scored) == len(ending):
                winner = scored.pop(ending.index("w"))
                margins.append((winner, max(scored)))
    strengths = fit_strengths({runner.slug: runner.rating for runner in prospect.runners}, evidence)
    return Ratings(strengths, min(drawn / games, MOST_DRAWS), margins[-MARGINS_KEPT:] or [((1, 0), (0, 0))])


def _games(
    prospect: Prospect, contest: Contest, samples: Iterable[tuple[Matchup, Sample]]
) -> Iterator[tuple[Sequence[str], str, float, Scoreline, bool]]:
    """(sides, ending, weight, scoreline, whether it was of the contest's game)."""
    for matchup, sample in samples:
        if prospect.contests[matchup.contest].rated_as == contest.rated_as:
            for ending, count in sorted(sample.endings.items()):
                weight = count * min(1, WHOLE_SAMPLE / sample.games)
                yield matchup.sides, ending, weight, sample.scorelines[ending][0], True
    for game, parts in prospect.played:
        same = game == contest.game
        ending, scoreline = "".join(p.outcome[0] for p in parts), [(p.score, p.casualties) for p in parts]
        yield [part.team for part in parts], ending, 1 if same else OTHER_GAME, scoreline, same


def fit_strengths(ratings: Mapping[str, int], evidence: Sequence[Evidence]) -> dict[str, float]:
    """The likeliest strengths, by Zermelo's iteration. The prior is in proportion to the warband's rating."""
    usual = max(1, fmean(ratings.values()))
    # The bounds are for a team that has no roster yet, and for one that has been given a giant.
    prior = {team: min(max(rating / usual, 0.25), 4) if rating else 1 for team, rating in ratings.items()}
    won = dict.fromkeys(prior, PRIOR_GAMES / 2)
    for sides, shares in evidence:
        for side, share in zip(sides, shares, strict=True):
            won[side] += share
    weighed = [(sides, sum(shares)) for sides, shares in evidence]
    size = len(prior) + sum(len(sides) for sides, _ in evidence)
    strengths: dict[str, float] = dict(prior)
    for _ in range(min(max(SIDES_VISITED // size, FEWEST_PASSES), MOST_PASSES)):
        exposure = {team: PRIOR_GAMES / (strengths[team] + prior[team]) for team in prior}
        for sides, weight in weighed:
            each = weight / sum([strengths[side] for side in sides])
            for side in sides:
                exposure[side] += each
        strengths = {team: won[team] / exposure[team] for team in prior}
    return strengths
