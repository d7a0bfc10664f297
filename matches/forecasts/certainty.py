"""What is certain whatever the results, proved from the points. No number of samples can show that."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matches.forecasts.prospects import Prospect, Runner
from matches.standings.counting import Scale
from matches.standings.ranking import FIGURES, Figure


@dataclass(frozen=True)
class Certainties:
    """By slug: True for what must happen and False for what cannot. Any other team is left out."""

    title: dict[str, bool]
    playoffs: dict[str, bool]


class Reach(NamedTuple):
    """The worst and the best figure on which a team can end."""

    low: Figure
    high: Figure
    must_be_placed: bool
    may_be_placed: bool


def certainties(prospect: Prospect) -> Certainties:
    playoffs, slugs = prospect.playoffs, [runner.slug for runner in prospect.runners]
    if playoffs and playoffs.drawn:
        alive = {team for sides, _ in playoffs.ties for team in sides}
        title = {team: team in alive for team in slugs if team not in alive or len(alive) == 1}
        return Certainties(title, {team: team in playoffs.seeds for team in slugs})
    reaches = _reaches(prospect)
    if playoffs is None:
        return Certainties(_in_the_top(1, reaches), {})
    gone = {runner.slug: False for runner in prospect.runners if not runner.playing}
    seeded = _in_the_top(playoffs.places, {team: each for team, each in reaches.items() if team not in gone})
    seeded |= gone
    return Certainties({team: False for team, sure in seeded.items() if not sure}, seeded)


def _in_the_top(places: int, reaches: Mapping[str, Reach]) -> dict[str, bool]:
    """Being level is never taken as safe, nor as hopeless, since a tie-breaker may yet go either way."""
    highs = sorted(each.high for each in reaches.values() if each.may_be_placed)
    lows = sorted(each.low for each in reaches.values() if each.must_be_placed)
    certain = {}
    for team, each in reaches.items():
        if not each.may_be_placed or len(lows) - bisect_right(lows, each.high) >= places:
            certain[team] = False
        # The team itself is among those that can reach its worst.
        elif each.must_be_placed and len(highs) - bisect_left(highs, each.low) <= places:
            certain[team] = True
    return certain


def _reaches(prospect: Prospect) -> dict[str, Reach]:
    if prospect.standings_are_final:
        ranks = {runner.slug: runner.rank or 0 for runner in prospect.runners}
        return {team: Reach(-rank, -rank, bool(rank), bool(rank)) for team, rank in ranks.items()}
    earned, drawn = defaultdict(list), defaultdict(list)
    for _, parts in prospect.played:
        for part in parts:
            if part.counts:
                earned[part.team].append(part.points)
    scales = [prospect.scales[contest.game] for contest in prospect.contests]
    worths = [_worths(scale) for scale in scales]
    for matchup in prospect.matchups:
        for side in matchup.sides if matchup.in_standings else ():
            drawn[side].append(worths[matchup.contest])
    odd = sum(runner.playing for runner in prospect.runners) % 2
    undrawn = [[*worths[each.contest], *[scales[each.contest].bye] * odd] for each in prospect.undrawn]
    return {
        runner.slug: _reach(
            prospect, runner, earned[runner.slug], drawn[runner.slug], undrawn * runner.playing
        )
        for runner in prospect.runners
    }


def _worths(scale: Scale) -> list[int]:
    played = (scale.win, scale.shared_win, scale.draw, scale.loss)
    return [scale.forfeit, *(points + scale.turning_up for points in played)]


def _reach(
    prospect: Prospect,
    runner: Runner,
    earned: Sequence[int],
    drawn: Sequence[Sequence[int]],
    undrawn: Sequence[Sequence[int]],
) -> Reach:
    """`drawn` and `undrawn` have all that each game to come could be worth."""
    method = prospect.method

    def figure(more: Sequence[int]) -> Figure:
        row = runner.row()
        row.earned = [*earned, *more]
        row.letters, row.points = "?" * len(row.earned), sum(row.earned) + sum(row.byes) + row.bonus
        return FIGURES[method.ranked_by](row, method)

    by_average = method.ranked_by == "average"
    ends = []
    for extreme in (min, max):
        sure = [extreme(game) for game in drawn]
        rest = sorted((extreme(game) for game in undrawn), reverse=extreme is max)
        # A bye is left out of an average, so any of the undrawn rounds may be no game at all.
        counts = range(len(rest) + 1) if by_average else [len(rest)]
        ends.append(extreme(figure([*sure, *rest[:count]]) for count in counts))
    short = method.min_games * by_average - len(earned) - len(drawn)
    return Reach(
        ends[0], ends[1], not runner.barred and short <= 0, not runner.barred and short <= len(undrawn)
    )
