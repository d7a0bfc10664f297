"""The figures of docs/games/hexball.md: python -m tests.bench.hexball_balance [MATCHES [ROW...]]"""

import sys
from dataclasses import replace

from rules.engine.commentary import narrators_of
from rules.engine.simulation import Simulation
from rules.hexball import GAME
from rules.hexball.bot import TRICKS
from tests.rules.helpers import plain_roster, set_up

PLAIN = set_up(GAME, plain_roster("Reds"), plain_roster("Blues"))
SHOWN = ("try", "field_goal", "foul", "card", "carried_off")


def reds(**changes):
    return replace(PLAIN, lineups=(replace(PLAIN.lineups[0], **changes), PLAIN.lineups[1]))


def row(name, setup, matches, bots):
    """Print the Reds' wins, draws and losses, the mean score and length, and some events a match."""
    summary = Simulation(GAME, setup, name, bots).run(matches).summary()
    (won, lost), (scored, conceded) = summary["wins"], summary["mean_scores"]
    events = "".join(f"{summary['events'].get(kind, 0) / matches:12.2f}" for kind in SHOWN)
    results = f"{won:6}{summary['draws']:6}{lost:6}{scored:6.1f}{conceded:8.1f}{summary['mean_length']:6.1f}"
    print(f"{name:24}{results}{events}", flush=True)
    return summary


def rows():
    """Each row's name, set-up and bots. The name is also its seed."""
    yield "default", PLAIN, ("default",)
    for bot in ("random", *TRICKS):
        yield f"against {bot}", PLAIN, ("default", bot)
    for order in GAME.orders:
        for value in order.choices:
            if value != order.default:
                orders = {**PLAIN.lineups[0].orders, order.name: value}
                yield f"{order.name}={value}", reds(orders=orders), ("default",)
    yield "NPC with a grudge", replace(reds(npc=True), grudge=True), ("default",)


def main(matches="500", *wanted):
    print(f"{'':24}   won drawn  lost   for against turns" + "".join(f"{kind:>12}" for kind in SHOWN))
    for name, setup, bots in rows():
        if wanted and name not in wanted:
            continue
        summary = row(name, setup, int(matches), bots)
        if name == "default":
            unseen = sorted(set(narrators_of(GAME.commentary)) - set(summary["events"]))
            print(f"  Events never seen: {', '.join(unseen) or 'none'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
