"""One pass over a season: sample its matchups, fit its ratings, play it out, and give the odds.

Each step leaves `Progress` fit to be stored, so a pass can stop at any of them and go on in another process.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from league.models import Season
from league.project.outages import is_database_fault
from matches.forecasts.odds import MOST_FIXTURES, Totals, state_odds
from matches.forecasts.projection import Projection
from matches.forecasts.prospects import Prospect
from matches.forecasts.ratings import Ratings, fit_ratings
from matches.forecasts.samples import Sample
from matches.forecasts.slices import OutOfTimeError, Slice
from matches.forecasts.sparring import muster_bout
from rules.engine.dice import Dice, derive_seed
from rules.engine.plain import JsonObject

logger = logging.getLogger(__name__)

# After so many whole slices that finished no game of a matchup, it goes by rating.
SLICES_WASTED = 3


class Effort(NamedTuple):
    """So many repeats: at least `least`, and then up to `most` while they have cost less than `cost`."""

    least: int
    most: int
    cost: int

    def met(self, repeats: int, cost: int) -> bool:
        return repeats >= self.most or (repeats >= self.least and cost >= self.cost)


class Depth(NamedTuple):
    """The engines sample the next so many `fixtures`. A game costs its prompts, and a run its games."""

    fixtures: int
    near_games: Effort
    far_games: Effort
    runs: Effort
    # Whether they also sample meetings for the rounds that are not drawn yet, which cost the most.
    trials: bool = True


# Only so many of the soonest matchups are sampled deeply, or a large season would take hours.
NEAR = 32
ROUGH = Effort(20, 200, 1_500)
# The first is rough, so that there are odds soon. Each later one builds on the samples of those before.
DEPTHS = (
    Depth(100, ROUGH, ROUGH, Effort(50, 500, 50_000), trials=False),
    Depth(300, Effort(80, 500, 8_000), ROUGH, Effort(200, 2_000, 200_000)),
    Depth(MOST_FIXTURES, Effort(400, 2_000, 60_000), Effort(50, 500, 4_000), Effort(500, 10_000, 1_000_000)),
)


@dataclass
class Progress:
    """`digests` is by the index of each matchup that is sampled enough. `unsampled` are those given up."""

    depth: int = 0
    digests: dict[str, str] = field(default_factory=dict)
    unsampled: list[int] = field(default_factory=list)
    wasted: int = 0
    ratings: dict[str, Ratings] = field(default_factory=dict)
    totals: Totals = field(default_factory=Totals)

    @classmethod
    def from_json(cls, data: JsonObject) -> "Progress":
        ratings = {key: Ratings(**each) for key, each in data["ratings"].items()}
        return cls(**{**data, "ratings": ratings, "totals": Totals(**data["totals"])})


class Pass:
    """One slice's share of a pass. `grown` has the samples that it added to, by digest."""

    def __init__(self, season: Season, prospect: Prospect, progress: Progress, time: Slice) -> None:
        self._season, self._prospect, self._progress, self._time = season, prospect, progress, time
        self._depth = DEPTHS[progress.depth]
        self._idle_so_far = True
        self.grown: dict[str, Sample] = {}

    def go_on(self) -> JsonObject:
        """The odds, unless time runs out first."""
        prospect, progress = self._prospect, self._progress
        for at in self._to_sample():
            self._sample(at)
        by_digest = self._load(list(progress.digests.values()))
        samples = {int(at): by_digest[progress.digests[at]] for at in sorted(progress.digests, key=int)}
        for contest in prospect.contests:
            if contest.rated_as not in progress.ratings:
                self._check()
                sampled = ((prospect.matchups[at], sample) for at, sample in samples.items())
                progress.ratings[contest.rated_as] = fit_ratings(prospect, contest, sampled)
        projection, totals = Projection(prospect, samples, progress.ratings), progress.totals
        size = (
            len(prospect.played) + len(prospect.matchups) + len(prospect.undrawn) * len(prospect.runners) // 2
        )
        while not prospect.no_title and not self._depth.runs.met(totals.runs, totals.runs * size):
            self._check()
            totals.add(projection.run(Dice(derive_seed("forecast", "run", totals.runs))))
        self._check()
        return state_odds(prospect, projection, samples, totals)

    def _check(self) -> None:
        """A slice takes one step however late it is, or a slow machine would never finish."""
        if not self._idle_so_far:
            self._time.check()
        self._idle_so_far = False

    def _to_sample(self) -> list[int]:
        prospect, progress, most = self._prospect, self._progress, self._depth.fixtures
        fixtures = [at for at, each in enumerate(prospect.matchups) if each.fixture]
        trials = [at for at, each in enumerate(prospect.matchups) if self._depth.trials and not each.fixture]
        return [
            at
            for at in (*fixtures[:most], *trials[:most])
            if prospect.contests[prospect.matchups[at].contest].simulated
            and str(at) not in progress.digests
            and at not in progress.unsampled
        ]

    def _sample(self, at: int) -> None:
        progress = self._progress
        try:
            digest = self._spar(at)
        except OutOfTimeError:
            progress.wasted += self._idle_so_far
            if progress.wasted >= SLICES_WASTED:
                self._settle(at, None)
            raise
        except Exception as error:
            if is_database_fault(error):
                raise
            logger.exception("A game in the forecast of %s failed, and goes by rating", self._season.slug)
            digest = None
        self._settle(at, digest)

    def _spar(self, at: int) -> str | None:
        matchup = self._prospect.matchups[at]
        bout = muster_bout(self._season, self._prospect.contests[matchup.contest], matchup, self._time)
        if bout is None:
            return None
        sample = self._load([bout.digest]).get(bout.digest, Sample())
        effort = self._depth.near_games if at < NEAR else self._depth.far_games
        while not effort.met(sample.games, sample.steps):
            self._time.check()
            bout.play(sample, self._time)
            self.grown[bout.digest] = sample
            self._idle_so_far, self._progress.wasted = False, 0
        return bout.digest

    def _settle(self, at: int, digest: str | None) -> None:
        if digest:
            self._progress.digests[str(at)] = digest
        else:
            self._progress.unsampled.append(at)
        self._idle_so_far, self._progress.wasted = False, 0

    def _load(self, digests: list[str]) -> Mapping[str, Sample]:
        stored = self._season.samplings.filter(digest__in=digests).values_list("digest", "sample")
        return {digest: Sample(**sample) for digest, sample in stored} | self.grown
