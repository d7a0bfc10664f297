"""Swiss rounds and club nights, paired by weighted matching: pure functions.

Teams are their indexes in the list given. A pair always has the lower index first, until sides are chosen.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import rustworkx

from rules.engine.dice import Dice

Pair = tuple[int, int]
Costs = dict[Pair, int]

LOTS = 2**28
# How many of the best pairings are tried for one that leaves the later rounds possible.
PAIRINGS_TRIED = 25
# A search for later rounds gives up after looking at about so many pairs.
SEARCH_FOR_ANY, SEARCH_FOR_EACH = 150_000, 5_000
THIRD_SIDES_TRIED = 30


@dataclass(frozen=True)
class Entrant:
    """`level` is a team's score group or its rating. `firsts` is its games as first side less the others."""

    level: int
    byes: int = 0
    firsts: int = 0


@dataclass(frozen=True)
class Draw:
    meetings: list[tuple[int, ...]]
    bye: int | None = None


def _weigh(wishes: Mapping[Pair, Sequence[int]], teams: int, dice: Dice) -> Costs:
    """One cost a pair, in which no amount of a later wish outweighs an earlier one.

    The last is a lot, so that one pairing is the best whatever order the library searches in.
    """
    scales = [teams * max(column) + 1 for column in zip(*wishes.values(), strict=True)]
    costs = {}
    for pair, amounts in wishes.items():
        cost = 0
        for amount, scale in zip(amounts, scales, strict=True):
            cost = cost * scale + amount
        costs[pair] = cost * teams * LOTS + dice.die(LOTS)
    return costs


def _cheapest(costs: Costs, teams: int) -> list[Pair]:
    """As many pairs as can be made, at the least cost."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(teams))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)


def _total(costs: Costs, pairs: Iterable[Pair]) -> int:
    return sum(costs[pair] for pair in pairs)


def _without(costs: Costs, pairs: Collection[Pair]) -> Costs:
    return {pair: cost for pair, cost in costs.items() if pair not in pairs}


def _best_first(costs: Costs, teams: int) -> Iterator[list[Pair]]:
    """Whole pairings from the cheapest up. Each is the best that does without some pairs of the earlier."""
    best = _cheapest(costs, teams)
    heap: list[tuple[int, list[Pair], list[Pair]]] = [(0, best, [])]
    seen = {tuple(best)}
    while heap:
        _, pairs, banned = heapq.heappop(heap)
        yield pairs
        for pair in pairs:
            other = _cheapest(_without(costs, {*banned, pair}), teams)
            if 2 * len(other) == teams and tuple(other) not in seen:
                seen.add(tuple(other))
                heapq.heappush(heap, (_total(costs, other), other, [*banned, pair]))


def _find_rounds(fresh: Costs, teams: int, rounds: int, effort: int, dice: Dice) -> list[list[Pair]]:
    """Up to so many whole rounds in which no pair comes twice: the most that random tries turn up."""
    most: list[list[Pair]] = []
    while effort > 0 and len(most) < rounds:
        left, found = {pair: dice.die(LOTS) for pair in fresh}, list[list[Pair]]()
        while len(found) < rounds:
            effort -= len(left) + teams
            if 2 * len(pairs := _cheapest(left, teams)) < teams:
                break
            found.append(pairs)
            left = _without(left, set(pairs))
        most = max(most, found, key=len)
    return most


def _looking_ahead(fresh: Costs, teams: int, rounds: int, dice: Dice) -> list[Pair]:
    """The best pairing after which the most further rounds need no rematch. Empty if this one needs one."""
    opponents = Counter(team for pair in fresh for team in pair)
    rounds = min(rounds, *(opponents[team] for team in range(teams)))
    possible = _find_rounds(fresh, teams, rounds, SEARCH_FOR_ANY, dice)
    if not possible:
        return []
    later = len(possible) - 1
    for pairs in islice(_best_first(fresh, teams), PAIRINGS_TRIED):
        if len(_find_rounds(_without(fresh, set(pairs)), teams, later, SEARCH_FOR_EACH, dice)) == later:
            return pairs
    return min(possible, key=lambda pairs: _total(fresh, pairs))


def _due_a_bye(field: Sequence[Entrant]) -> list[int]:
    fewest = min(team.byes for team in field)
    return [at for at, team in enumerate(field) if team.byes == fewest]


def swiss(field: Sequence[Entrant], met: Mapping[Pair, int], *, rounds_left: int, dice: Dice) -> Draw:
    """One round for a field in the order of the table. `rounds_left` counts this one.

    In order of weight: no second bye, no rematch now or later, nobody three games out of balance in
    sides, the same score group, balanced sides, and neighbours in the table.
    """
    size, slots = len(field), len(field) + len(field) % 2
    most_met = max(Counter(team for pair in met for team in pair).values(), default=0)
    # Among teams that have each met fewer than half of the others, all can be paired afresh (Dirac).
    # So a large field needs no looking ahead, and no pairs from far apart in the table.
    tight = 2 * (most_met + rounds_left + 1) > slots
    reach = size if tight else 4 * most_met + 24
    wishes: dict[Pair, Sequence[int]] = {}
    for a, one in enumerate(field):
        for b, other in enumerate(field[a + 1 : a + 1 + reach], a + 1):
            clash = min(abs(one.firsts), abs(other.firsts)) if one.firsts * other.firsts > 0 else 0
            wishes[a, b] = (met.get((a, b), 0), clash > 1, (one.level - other.level) ** 2, clash, b - a)
    # A bye is a game against one more team, at the foot of the table.
    for a in _due_a_bye(field) if size % 2 else ():
        wishes[a, size] = (0, 0, (field[a].level - field[-1].level) ** 2, 0, 2 * (size - a))
    costs = _weigh(wishes, slots, dice)
    fresh = _without(costs, {pair for pair, times in met.items() if times})
    pairs = (tight and _looking_ahead(fresh, slots, rounds_left, dice)) or _cheapest(costs, slots)
    return Draw(
        [_sides(field, pair, dice) for pair in pairs if size not in pair],
        next((a for a, b in pairs if b == size), None),
    )


def _sides(field: Sequence[Entrant], meeting: Sequence[int], dice: Dice) -> tuple[int, ...]:
    return tuple(sorted(dice.shuffled(meeting), key=lambda at: field[at].firsts))


def club_night(field: Sequence[Entrant], met: Mapping[Pair, int], *, three_way: bool, dice: Dice) -> Draw:
    """Fewest meetings first, then nearest rating. An odd team makes a three-way, or else has a bye."""
    size = len(field)
    wishes = {
        (a, b): (met.get((a, b), 0), (field[a].level - field[b].level) ** 2)
        for a, b in combinations(range(size), 2)
    }
    costs = _weigh(wishes, 2 * size, dice)
    meetings: Sequence[Sequence[int]]
    if size % 2 and three_way:
        thirds = dice.shuffled(range(size))[:THIRD_SIDES_TRIED]
        meetings, bye = min(_with_third(costs, size, third) for third in thirds)[1], None
    else:
        byes = {(a, size): dice.die(LOTS) for a in _due_a_bye(field) if size % 2}
        pairs = _cheapest(costs | byes, size + size % 2)
        meetings = [pair for pair in pairs if size not in pair]
        bye = next((a for a, b in pairs if b == size), None)
    return Draw([_sides(field, meeting, dice) for meeting in meetings], bye)


def _with_third(costs: Costs, size: int, third: int) -> tuple[int, list[list[int]]]:
    """The cost and the meetings, if the others pair off and this team joins the pair that suits it best."""
    pairs = _cheapest({pair: cost for pair, cost in costs.items() if third not in pair}, size)
    extra, joined = min(
        (_total(costs, ((min(at, third), max(at, third)) for at in pair)), pair) for pair in pairs
    )
    return _total(costs, pairs) + extra, [[*pair, third] if pair == joined else [*pair] for pair in pairs]
