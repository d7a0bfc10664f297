"""The figures in docs/games/battle.md: python -m tests.bench.battle_figures"""

from rules.battle import GAME
from rules.engine.simulation import Simulation
from rules.knights import Role
from tests.rules.battle.armies import check_invariants, fuzzed
from tests.rules.helpers import knight, roster, set_up

GAMES = 20_000
RANDOM_GAMES = 5000


def main():
    band = [knight()] * 3 + [knight(role=Role.HENCHMAN)] * 5
    for sides in (2, 3, 4):
        setup = set_up(GAME, *(roster(*band, name=f"Side {side}") for side in range(sides)))
        summary = Simulation(GAME, setup, "figures").run(GAMES).summary()
        casualties, deaths = (sum(summary[key]) / sides / GAMES for key in ("casualties", "deaths"))
        wins = ", ".join(f"{each / GAMES:.1%}" for each in summary["wins"])
        print(
            f"{sides} sides: {summary['mean_length']:.1f} rounds; {casualties:.1f} casualties and "
            f"{deaths:.2f} deaths a side; wins {wins}; {summary['draws']} drawn",
            flush=True,
        )
    for seed in range(RANDOM_GAMES):
        check_invariants(fuzzed(seed))
    print(f"{RANDOM_GAMES} random battles kept every invariant")


if __name__ == "__main__":
    main()
