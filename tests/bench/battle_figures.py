"""The figures in docs/games/battle.md: python -m tests.bench.battle_figures [BATTLES A PAIRING]"""

import sys
from itertools import combinations

from rules.battle import GAME
from rules.engine.simulation import Simulation
from tests.rules.battle.armies import check_invariants, fuzzed, official_lists, starting_warband
from tests.rules.helpers import set_up

# Each list is bought so many times, so that a pairing measures the lists and not two lucky rosters.
ROSTERS = 20
EQUAL_BATTLES, RANDOM_BATTLES = 1000, 3000


def pairing(first, second, battles):
    """The share that the first won. Each list is named first in half of the battles."""
    wins = 0
    for at, pair in enumerate(zip(first, second, strict=True)):
        side = at % 2
        setup = set_up(GAME, *(pair[::-1] if side else pair))
        summary = Simulation(GAME, setup, f"{pair[0].name} {pair[1].name}").run(battles // ROSTERS).summary()
        wins += summary["wins"][side] + summary["draws"] / 2
    return wins / battles


def main(battles=1000):
    rosters = {key: [starting_warband(key, seed) for seed in range(ROSTERS)] for key in official_lists()}
    shares = {}
    for one, other in combinations(rosters, 2):
        shares[one, other] = pairing(rosters[one], rosters[other], battles)
        shares[other, one] = 1 - shares[one, other]
    overall = {
        key: sum(shares[key, other] for other in rosters if other != key) / (len(rosters) - 1)
        for key in rosters
    }
    ranked = sorted(rosters, key=overall.get, reverse=True)
    print(f"| list | overall | {' | '.join(str(at + 1) for at in range(len(ranked)))} |")
    print("|---" * (len(ranked) + 2) + "|")
    for at, key in enumerate(ranked, 1):
        cells = ("–" if key == other else f"{100 * shares[key, other]:.0f}" for other in ranked)
        print(f"| {at}. {rosters[key][0].kind} | **{100 * overall[key]:.0f}** | {' | '.join(cells)} |")

    if battles < 1000:
        return
    equals = [
        Simulation(GAME, set_up(GAME, each[0], each[0]), "equal").run(EQUAL_BATTLES).summary()
        for each in rosters.values()
    ]
    total = EQUAL_BATTLES * len(equals)
    first, draws = (sum(each["wins"][0] for each in equals), sum(each["draws"] for each in equals))
    print(f"Against its own copy, the side named first won {first / total:.1%} of {total}. Drawn: {draws}.")
    print(f"Rounds: {sum(each['mean_length'] for each in equals) / len(equals):.1f}")
    for key in ("casualties", "deaths"):
        print(f"{key.capitalize()} a side: {sum(sum(each[key]) for each in equals) / total / 2:.1f}")
    for seed in range(RANDOM_BATTLES):
        check_invariants(fuzzed(seed))
    print(f"{seed + 1} random battles kept every invariant")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
