"""The figures in docs/games/slam.md: python -m tests.bench.slam_figures [bots] [lengths] [fuzz]"""

import sys
from collections import Counter
from statistics import mean

from rules.engine.commentary import tell
from rules.engine.driver import play
from rules.engine.simulation import Simulation
from rules.slam import GAME
from tests.rules.helpers import plain_roster, set_up
from tests.rules.slam.company import check_invariants, fuzzed, repeats

GAMES = 2000
FIELDS = (("duel", 2), ("tag", 2), ("free_for_all", 4))


def plain(mode, sides):
    return set_up(GAME, *(plain_roster(f"Side {side}", 2) for side in range(sides)), mode=mode)


def bots():
    for mode, sides in FIELDS:
        names = ("default", *["random"] * (sides - 1))
        wins = Simulation(GAME, plain(mode, sides), "bots", names).run(GAMES).summary()["wins"]
        print(f"{mode} of {sides}: one default bot among random ones wins {wins[0] / GAMES:.1%}")


def lengths():
    for mode, sides, games in (
        *((*field, GAMES) for field in FIELDS),
        ("free_for_all", 8, 500),
        ("free_for_all", 64, 20),
    ):
        setup = plain(mode, sides)
        verses, repeating, exits = [], 0, Counter()
        for seed in range(games):
            record = play(GAME, setup, str(seed))
            verses.append(record.result.length)
            repeating += repeats(record) > 0
            exits.update(event["reason"] for event in record.events if event["kind"] == "out")
        shares = ", ".join(f"{reason} {count / exits.total():.1%}" for reason, count in exits.most_common())
        print(
            f"{mode} of {sides}, {games} games: {mean(verses):.1f} verses ({min(verses)} to {max(verses)}); "
            f"{shares}; {repeating} games repeat a line"
        )


def fuzz():
    for people, games in ((False, 10_000), (True, 2000)):
        for seed in range(games):
            record = fuzzed(seed, people)
            check_invariants(record)
            assert list(tell(GAME.commentary, record))[-1].style == "verdict"
        print(f"{games} contests of random bots{' and typists' * people} kept every invariant")


if __name__ == "__main__":
    for part in (bots, lengths, fuzz):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
