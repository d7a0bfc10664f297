"""What is certain whatever the results, proved from the points. No number of samples can show that."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matches.forecasts.snapshot import Snapshot, TeamRow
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


def certainties(snapshot: Snapshot) -> Certainties:
    playoffs, slugs = snapshot.playoffs, [team.slug for team in snapshot.teams]
    if playoffs and playoffs.drawn:
        alive = {team for sides, _ in playoffs.ties for team in sides}
        title = {team: team in alive for team in slugs if team not in alive or len(alive) == 1}
        return Certainties(title, {team: team in playoffs.seeds for team in slugs})
    reaches = _reaches(snapshot)
    if playoffs is None:
        return Certainties(_in_the_top(1, reaches), {})
    gone = {team.slug: False for team in snapshot.teams if not team.playing}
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


def _reaches(snapshot: Snapshot) -> dict[str, Reach]:
    if snapshot.standings_are_final:
        ranks = {team.slug: team.rank or 0 for team in snapshot.teams}
        return {team: Reach(-rank, -rank, bool(rank), bool(rank)) for team, rank in ranks.items()}
    earned, drawn = defaultdict(list), defaultdict(list)
    for meeting in snapshot.played:
        for part in meeting.parts:
            if part.counts:
                earned[part.team].append(part.points)
    worths = {game: _worths(scale) for game, scale in snapshot.scales.items()}
    for fixture in snapshot.coming:
        if fixture.in_standings:
            for side in fixture.sides:
                drawn[side].append(worths[fixture.game])
    undrawn = [worths[each.game] for each in snapshot.undrawn]
    if len(snapshot.playing) % 2:
        undrawn = [[*worths[each.game], snapshot.scales[each.game].bye] for each in snapshot.undrawn]
    return {
        team.slug: _reach(
            snapshot, team, earned[team.slug], drawn[team.slug], undrawn if team.playing else []
        )
        for team in snapshot.teams
    }


def _worths(scale: Scale) -> list[int]:
    played = (scale.win, scale.shared_win, scale.draw, scale.loss)
    return [scale.forfeit, *(points + scale.turning_up for points in played)]


def _reach(
    snapshot: Snapshot,
    team: TeamRow,
    earned: Sequence[int],
    drawn: Sequence[Sequence[int]],
    undrawn: Sequence[Sequence[int]],
) -> Reach:
    """`drawn` and `undrawn` have all that each game to come could be worth."""
    method = snapshot.method

    def figure(more: Sequence[int]) -> Figure:
        row = team.row()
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
    needed = method.min_games - len(earned) - len(drawn) if by_average else 0
    return Reach(
        ends[0], ends[1], not team.barred and needed <= 0, not team.barred and needed <= len(undrawn)
    )
