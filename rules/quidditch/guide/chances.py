"""The exact odds of what a player may try, worded once for the choice and for its roll."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import comb
from operator import mul

from rules.engine.guide import Odds, either, evenly, faces_of, tally
from rules.quidditch.bludgers import BLUDGER_ARMOUR_CLASS, BLUDGER_BONUS, swing_bonus
from rules.quidditch.grid import Cell
from rules.quidditch.quaffle import goal_chance, guard_of, tackle_result
from rules.quidditch.rolls import D20, attacks, check_chance, hit_chance
from rules.quidditch.scramble import bid_bonus, within_reach
from rules.quidditch.snidget import CHECKS, GLIMPSES_ON, RESULTS, flight, score_for
from rules.quidditch.state import Pitch, Player

TACKLES = {
    "steal": "Steals the Quaffle",
    "vicious": "Steals it viciously, for a D6 of damage",
    "loose": "Knocks it loose",
    "miss": "Misses, and loses his next turn",
}
CAUGHT, CHASING, LOST, FLED = PURSUITS = (
    "Catches it, which ends the game",
    "Stays on its tail",
    "Loses it",
    "It flees the pitch",
)


def of_pass(bonus: int, armour_class: int) -> tuple[Odds, ...]:
    return either("The pass is caught", hit_chance(bonus, armour_class), "The Quaffle is loose")


def of_tackle(chaser: Player, carrier: Player) -> tuple[Odds, ...]:
    results = [TACKLES[tackle_result(blow)] for blow in attacks(chaser.melee, carrier.armour_class)]
    return evenly(results, TACKLES.values())


def of_shot(pitch: Pitch, chaser: Player) -> tuple[Odds, ...]:
    """With the hoops picked at random, so that these odds tell nothing of either pick."""
    guarded = guard_of(pitch, 1 - chaser.side) is not None
    return either("A goal", goal_chance(chaser.ranged, guarded), "No goal")


def of_foul(cheat: Player) -> tuple[Odds, ...]:
    return either(
        "Unseen: the victim loses a turn",
        check_chance(cheat.scores.DEX),
        "Seen: loses a turn, and gives away a free shot",
    )


def of_beat(beater: Player, target: Player | None) -> tuple[Odds, ...]:
    swing = hit_chance(swing_bonus(beater, aimed=target is not None), BLUDGER_ARMOUR_CLASS)
    if target is None:
        return either("It loses its next turn", swing, "The swing misses")
    lands = hit_chance(BLUDGER_BONUS, target.armour_class)
    return (
        Odds("It hits him", swing * lands),
        Odds("It misses him", swing * (1 - lands)),
        Odds("The swing misses", 1 - swing),
    )


def of_glimpse() -> tuple[Odds, ...]:
    return either("A glimpse as the round ends", faces_of(GLIMPSES_ON), "No glimpse")


def _pursuits(pitch: Pitch, seeker: Player) -> Iterator[tuple[str, float]]:
    for face in range(1, len(RESULTS) + 1):
        result = flight(face + 1 if seeker.gaining else face)
        if result in CHECKS:
            passes = check_chance(score_for(pitch, seeker, CHECKS[result]))
            passed, failed = (CAUGHT, CHASING) if result == "grab" else (CHASING, LOST)
            yield passed, passes / len(RESULTS)
            yield failed, (1 - passes) / len(RESULTS)
        else:
            yield {"escapes": LOST, "flees": FLED}.get(result, CHASING), 1 / len(RESULTS)


def of_pursuit(pitch: Pitch, seeker: Player) -> tuple[Odds, ...]:
    return tally(_pursuits(pitch, seeker), PURSUITS)


def of_scramble(pitch: Pitch, player: Player, cell: Cell) -> tuple[Odds, ...]:
    """Against those who are going for it, and all who have yet to say."""
    order = within_reach(pitch, 0, cell) + within_reach(pitch, 1, cell)
    undecided = order[order.index(player) + 1 :]
    own = bid_bonus(player, cell)
    leads = Counter(own - bid_bonus(rival, cell) for rival in (*pitch.going, *undecided))
    proviso = ", if all who have yet to say go too" if undecided else ""
    return either(f"He wins it{proviso}", _outbids(tuple(sorted(leads.items()))), "Another wins it")


@lru_cache(maxsize=1 << 12)
def _outbids(rivals: tuple[tuple[int, int], ...]) -> float:
    """The chance of the highest bid, with ties rolled again. `rivals` counts them by his lead over them."""
    if not rivals:
        return 1.0
    # Each way to pick those who tie with him. The last, a tie of all, is this same contest again.
    ties = list(product(*(range(count + 1) for _, count in rivals)))[:-1]
    then = [
        _outbids(tuple((lead, tied) for (lead, _), tied in zip(rivals, tie, strict=True) if tied))
        for tie in ties
    ]
    won = again = 0.0
    for face in range(1, D20 + 1):
        chances = [1 / D20]
        for lead, count in rivals:
            split = _ties(face + lead, count)
            chances = [chance * each for chance in chances for each in split]
        again += chances.pop()
        won += sum(map(mul, chances, then))
    return won / (1 - again)


@lru_cache(maxsize=1 << 10)
def _ties(face: int, count: int) -> tuple[float, ...]:
    """For each number of so many dice, the chance that they show this face and the rest show less."""
    level, below = (1 / D20 if 1 <= face <= D20 else 0.0), faces_of(face - 1, D20)
    return tuple(comb(count, tied) * level**tied * below ** (count - tied) for tied in range(count + 1))
