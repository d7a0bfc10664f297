"""Playing out the rest of a season once, from the chances in each of its games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from matches.forecasts.prospects import Playoffs, Prospect
from matches.forecasts.ratings import Ratings
from matches.forecasts.samples import Chance, Sample
from matches.schedule.pairing import knock_out, knock_out_names
from matches.standings.counting import Meeting, Part, count_games, not_counting
from matches.standings.ranking import rank_teams
from rules.engine.dice import Dice

LOTS = 2**30
# How far down the table a Swiss pairing looks for an opponent that is new.
REACH = 16


@dataclass(frozen=True)
class Run:
    """There are several `champions` only if nothing separates them."""

    champions: Sequence[str]
    seeded: Sequence[str]
    points: Mapping[str, int]


class Projection:
    """`samples` are by the index of their matchup, and `ratings` by what a contest is rated as."""

    def __init__(
        self, prospect: Prospect, samples: Mapping[int, Sample], ratings: Mapping[str, Ratings]
    ) -> None:
        self._prospect, self._samples = prospect, samples
        self._ratings = [ratings[contest.rated_as] for contest in prospect.contests]
        self._playing = [runner.slug for runner in prospect.runners if runner.playing]
        self._trials = {
            (matchup.contest, frozenset(matchup.sides)): at
            for at, matchup in enumerate(prospect.matchups)
            if matchup.fixture is None and at in samples
        }

    def chances(self, at: int) -> list[Chance]:
        """Those of a matchup's sides."""
        matchup = self._prospect.matchups[at]
        needs_winner = self._prospect.contests[matchup.contest].needs_winner
        rated = self._ratings[matchup.contest].chances(matchup.sides, needs_winner=needs_winner)
        return [self._samples.get(at, Sample()).chance(side, each) for side, each in enumerate(rated)]

    def run(self, dice: Dice) -> Run:
        prospect, playoffs = self._prospect, self._prospect.playoffs
        if prospect.standings_are_final:
            ranks = {runner.slug: runner.rank for runner in prospect.runners if runner.rank}
            points = {runner.slug: runner.points for runner in prospect.runners}
        else:
            ranks, points = self._table(dice)
        if playoffs is None:
            staying = [team for team in self._playing if team in ranks]
            best = min((ranks[team] for team in staying), default=None)
            return Run([team for team in staying if ranks[team] == best], (), points)
        seeds = playoffs.seeds
        if not playoffs.drawn:
            order = sorted(
                dice.shuffled(team for team in self._playing if team in ranks), key=ranks.__getitem__
            )
            seeds = {team: number for number, team in enumerate(order[: playoffs.places], 1)}
        return Run(self._knock_out(playoffs, seeds, dice), list(seeds), points)

    def _play(self, contest: int, sides: Sequence[str], at: int | None, dice: Dice) -> list[Part]:
        if at is None:
            at = self._trials.get((contest, frozenset(sides)))
        if at is not None and at in self._samples:
            parts = self._samples[at].pick(self._prospect.matchups[at].sides, dice)
            if parts:
                return parts
        needs_winner = self._prospect.contests[contest].needs_winner
        return self._ratings[contest].pick(sides, dice, needs_winner=needs_winner)

    def _counted(
        self, games: Sequence[tuple[int, Sequence[str], int | None]], dice: Dice
    ) -> list[Sequence[Part]]:
        """`games` are as `_play` takes them."""
        contests = self._prospect.contests
        meetings = []
        for contest, sides, at in games:
            parts = self._play(contest, sides, at, dice)
            if at is not None and (extra := self._prospect.matchups[at].not_counting):
                parts = not_counting(parts, extra)
            meetings.append(Meeting(0, 0, "", 0, contests[contest].game, False, parts))
        return [meeting.parts for meeting in count_games(meetings, self._prospect.scales)]

    def _table(self, dice: Dice) -> tuple[dict[str, int], dict[str, int]]:
        """The final ranks of the placed teams, and every team's points."""
        prospect = self._prospect
        coming = [
            (each.contest, each.sides, at) for at, each in enumerate(prospect.matchups) if each.in_standings
        ]
        games = [parts for _, parts in prospect.played] + self._counted(coming, dice)
        byes: dict[str, list[int]] = defaultdict(list)
        order, swiss = dice.shuffled(self._playing), _Swiss(prospect)
        for contest, places in prospect.undrawn:
            if places is None:
                meetings = swiss.pair(games, byes, dice)
            else:
                meetings = [[order[place] for place in meeting] for meeting in places]
            games += self._counted([(contest, sides, None) for sides in meetings], dice)
            for team in set(order).difference(*meetings):
                byes[team].append(prospect.scales[prospect.contests[contest].game].bye)
        # The season's own lots are secret until they decide something, so each run draws its own.
        rows = [runner.row(dice.die(LOTS), byes[runner.slug]) for runner in prospect.runners]
        table = rank_teams(rows, games, prospect.method)
        return {row.team: row.rank for row in table if row.rank}, {row.team: row.points for row in table}

    def _knock_out(self, playoffs: Playoffs, seeds: Mapping[str, int], dice: Dice) -> list[str]:
        """The champion, if there is one."""
        alive = list(seeds)
        if playoffs.drawn:
            alive = [self._goes_on(sides, None, at, dice) for sides, at in playoffs.ties]
        size = playoffs.places if playoffs.drawn else len(seeds)
        by_seed = {number: team for team, number in seeds.items()}
        for played, contest in zip(
            range(playoffs.drawn, len(knock_out_names(size))), playoffs.contests, strict=False
        ):
            ties = knock_out(size, {seeds[team] for team in alive}, played)
            alive = [self._goes_on([by_seed[seed] for seed in tie], contest, None, dice) for tie in ties]
        return alive[:1]

    def _goes_on(self, sides: Sequence[str], contest: int | None, at: int | None, dice: Dice) -> str:
        """Where nobody wins, the organiser says who goes on, and is taken to toss a coin."""
        if at is not None:
            contest = self._prospect.matchups[at].contest
        if len(sides) > 1 and contest is not None:
            parts = self._play(contest, sides, at, dice)
            sides = [part.team for part in parts if part.outcome == "win" and part.team in sides] or sides
        return dice.pick(sides)


class _Swiss:
    """A quick likeness of `matches.schedule.matching.swiss`: down the table by points, avoiding rematches."""

    def __init__(self, prospect: Prospect) -> None:
        self._runners = [runner for runner in prospect.runners if runner.playing]
        self._earned: Counter[str] = Counter()
        self._met: set[tuple[str, str]] = set()
        self._games_seen = 0

    def pair(
        self, games: Sequence[Sequence[Part]], byes: Mapping[str, list[int]], dice: Dice
    ) -> list[list[str]]:
        for parts in games[self._games_seen :]:
            for part in parts:
                self._earned[part.team] += part.points * part.counts
            if len(parts) == 2:
                self._met |= {(parts[0].team, parts[1].team), (parts[1].team, parts[0].team)}
        self._games_seen = len(games)
        had = {runner.slug: [*runner.byes, *byes[runner.slug]] for runner in self._runners}
        points = {
            each.slug: self._earned[each.slug] + each.bonus + sum(had[each.slug]) for each in self._runners
        }
        # From the foot up, so that the top is taken from the end of the list.
        left = sorted(dice.shuffled(points), key=points.__getitem__)
        if len(left) % 2:
            left.remove(min(left, key=lambda team: len(had[team])))
        pairs = []
        while left:
            team = left.pop()
            near = range(-1, -1 - min(REACH, len(left)), -1)
            pairs.append([team, left.pop(next((at for at in near if (team, left[at]) not in self._met), -1))])
        return pairs
