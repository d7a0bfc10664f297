"""Random play, checked at every prompt: python -m tests.bench.hexball_fuzz [MATCHES]"""

import sys

from rules.hexball import GAME
from tests.rules.hexball.replay import replayed
from tests.rules.test_contract import any_setup


def main(matches=10_000):
    prompts = 0
    for seed in range(matches):
        setup = any_setup(GAME, seed, needs_winner=seed % 2 == 0, at_table=seed % 5 == 0)
        try:
            prompts += replayed(setup, seed, ["random"]).step
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
    print(f"{matches} matches and {prompts} prompts: one ball, no shared hex, and a clock that only rose.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
