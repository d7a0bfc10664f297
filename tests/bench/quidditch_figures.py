"""The figures on the Quidditch page: python -m tests.bench.quidditch_figures [GAMES]"""

import sys
from collections import Counter
from dataclasses import replace

from rules.engine.driver import Match, autopilot
from rules.engine.result import Outcome, side_of
from rules.engine.simulation import Simulation
from rules.quidditch import GAME
from tests.rules.helpers import plain_roster, set_up

VARIANTS = ("flying", "low")


def plain(variant):
    return set_up(GAME, plain_roster("Reds"), plain_roster("Blues"), variant=variant)


def sane_play(variant, games):
    summary = Simulation(GAME, plain(variant), "sane").run(games).summary()
    events = Counter(summary["events"])
    print(
        f"{variant}: {summary['mean_length']:.1f} rounds, {events['goal'] / games:.2f} goals, "
        f"{events['player_left'] / games:.2f} leaving, "
        f"{sum(summary['casualties']) / games:.2f} out of action, "
        f"a catch in {events['catch'] / games:.1%}, wins {summary['wins']}"
    )


def against_random(variant, games):
    wins = 0
    for side, bots in enumerate((("default", "random"), ("random", "default"))):
        wins += Simulation(GAME, plain(variant), "duel", bots).run(games // 2).summary()["wins"][side]
    print(f"{variant}: the default bot beats the random one in {wins / (games // 2 * 2):.1%}")


def under_orders(orders, games):
    setup = plain("flying")
    setup = replace(setup, lineups=(replace(setup.lineups[0], orders=orders), setup.lineups[1]))
    pilot, totals = autopilot(GAME, setup, "orders"), Counter()
    for _ in range(games):
        match = Match(GAME, setup)
        totals["wins"] += pilot.finish(match).outcomes[0] == Outcome.WIN
        for event in match.state.events:
            if event.kind in ("foul", "hurt", "player_left") and side_of(event.player) == 0:
                totals[event.kind] += event.damage if event.kind == "hurt" else 1
    print(
        f"{orders}: {totals['foul'] / games:.1f} fouls, {totals['hurt'] / games:.0f} damage taken, "
        f"{totals['player_left'] / games:.2f} leaving, wins {totals['wins'] / games:.0%}"
    )


def main(games):
    for variant in VARIANTS:
        sane_play(variant, games)
    for variant in VARIANTS:
        against_random(variant, games // 2)
    under_orders({}, games // 2)
    for order in GAME.orders:
        for word in order.choices:
            if word != order.default:
                under_orders({order.name: word}, games // 2)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
