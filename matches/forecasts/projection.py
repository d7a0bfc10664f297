"""Playing out the rest of a season once, from the chances in each of its games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from matches.forecasts.ratings import fit_ratings
from matches.forecasts.sampling import Chance, Sample
from matches.forecasts.snapshot import ComingFixture, Playoffs, Snapshot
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
    """`samples` are by fixture id. Any other game goes by rating."""

    def __init__(self, snapshot: Snapshot, samples: Mapping[int, Sample]) -> None:
        self.snapshot, self.samples = snapshot, samples
        self._playing = [team.slug for team in snapshot.playing]
        self._ratings = cache(lambda game: fit_ratings(snapshot, game, samples))

    def chances(self, fixture: ComingFixture) -> list[Chance]:
        rated = self._ratings(fixture.game).chances(fixture.sides, needs_winner=fixture.needs_winner)
        sample = self.samples.get(fixture.id, Sample())
        return [sample.chance(side, each) for side, each in enumerate(rated)]

    def run(self, dice: Dice) -> Run:
        snapshot, playoffs = self.snapshot, self.snapshot.playoffs
        if snapshot.standings_are_final:
            ranks = {team.slug: team.rank for team in snapshot.teams if team.rank}
            points = {team.slug: team.points for team in snapshot.teams}
        else:
            ranks, points = self._table(dice)
        staying = [team for team in self._playing if team in ranks]
        if playoffs is None:
            best = min((ranks[team] for team in staying), default=None)
            return Run([team for team in staying if ranks[team] == best], (), points)
        seeds = playoffs.seeds
        if not playoffs.drawn:
            order = sorted(dice.shuffled(staying), key=ranks.__getitem__)
            seeds = {team: number for number, team in enumerate(order[: playoffs.places], 1)}
        return Run(self._knock_out(playoffs, seeds, dice), list(seeds), points)

    def _play(self, fixture: ComingFixture, dice: Dice) -> list[Part]:
        sample = self.samples.get(fixture.id)
        parts = sample.pick(fixture.sides, dice) if sample else None
        parts = parts or self._ratings(fixture.game).pick(
            fixture.sides, dice, needs_winner=fixture.needs_winner
        )
        return not_counting(parts, fixture.not_counting)

    def _counted(self, games: Iterable[tuple[str, list[Part]]]) -> list[Sequence[Part]]:
        meetings = (Meeting(0, 0, "", 0, game, False, parts) for game, parts in games)
        return [meeting.parts for meeting in count_games(meetings, self.snapshot.scales)]

    def _table(self, dice: Dice) -> tuple[dict[str, int], dict[str, int]]:
        """The final ranks of the placed teams, and every team's points."""
        snapshot = self.snapshot
        games = [meeting.parts for meeting in snapshot.played]
        games += self._counted((f.game, self._play(f, dice)) for f in snapshot.coming if f.in_standings)
        byes: dict[str, list[int]] = defaultdict(list)
        order, swiss = dice.shuffled(self._playing), _Swiss(snapshot)
        for game, places in snapshot.undrawn:
            if places is None:
                meetings = swiss.pair(games, byes, dice)
            else:
                meetings = [[order[place] for place in meeting] for meeting in places]
            games += self._counted((game, self._ratings(game).pick(sides, dice)) for sides in meetings)
            for team in set(order).difference(*meetings):
                byes[team].append(snapshot.scales[game].bye)
        # The season's own lots are secret until they decide something, so each run draws its own.
        rows = [team.row(dice.die(LOTS), byes[team.slug]) for team in snapshot.teams]
        table = rank_teams(rows, games, snapshot.method)
        return {row.team: row.rank for row in table if row.rank}, {row.team: row.points for row in table}

    def _knock_out(self, playoffs: Playoffs, seeds: Mapping[str, int], dice: Dice) -> list[str]:
        """The champion, if there is one."""
        alive, size = list(seeds), len(seeds)
        if playoffs.drawn:
            alive, size = [], playoffs.places
        for sides, fixture in playoffs.ties:
            parts = self._play(fixture, dice) if fixture else []
            winners = [part.team for part in parts if part.outcome == "win" and part.team in sides]
            # Where nobody wins, the organiser says who goes on, and is taken to toss a coin.
            alive.append(dice.pick(winners or sides))
        by_seed = {number: team for team, number in seeds.items()}
        rounds = range(playoffs.drawn, len(knock_out_names(size)))
        for played, game in zip(rounds, playoffs.games, strict=False):
            ties = knock_out(size, {seeds[team] for team in alive}, played)
            alive = [self._ratings(game).winner([by_seed[seed] for seed in tie], dice) for tie in ties]
        return alive[:1]


class _Swiss:
    """A quick likeness of `matches.schedule.matching.swiss`: down the table by points, avoiding rematches."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._teams = snapshot.playing
        self._earned: Counter[str] = Counter()
        self._met: set[tuple[str, str]] = set()
        self._games_seen = 0

    def pair(
        self, games: Sequence[Sequence[Part]], byes: Mapping[str, list[int]], dice: Dice
    ) -> list[list[str]]:
        for parts in games[self._games_seen :]:
            for part in parts:
                if part.counts:
                    self._earned[part.team] += part.points
            if len(parts) == 2:
                self._met |= {(parts[0].team, parts[1].team), (parts[1].team, parts[0].team)}
        self._games_seen = len(games)
        had = {team.slug: [*team.byes, *byes[team.slug]] for team in self._teams}
        points = {
            each.slug: self._earned[each.slug] + each.bonus + sum(had[each.slug]) for each in self._teams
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
