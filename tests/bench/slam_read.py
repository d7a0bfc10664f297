"""Whole contests, to read after changing the verses: python -m tests.bench.slam_read FIRST_SEED COUNT"""

import sys

from rules.engine.commentary import tell
from rules.engine.driver import play
from rules.slam import GAME
from tests.rules.slam.company import contest

if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        mode, sides = (("duel", 2), ("duel", 2), ("tag", 2), ("duel", 2), ("free_for_all", 3))[seed % 5]
        record = play(GAME, contest(seed, mode, sides, histories=seed % 2 == 0), str(seed))
        print(*(line.text for line in tell(GAME.commentary, record)), sep="\n", end="\n\n")
