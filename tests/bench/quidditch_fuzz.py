"""Random games, each checked against its replay: python -m tests.bench.quidditch_fuzz [GAMES [BOT]]"""

import sys
from collections import Counter

from tests.rules.helpers import events
from tests.rules.quidditch.replay import any_setup, audited


def main(games, bot):
    endings, answers = Counter(), 0
    for seed in range(games):
        try:
            match = audited(any_setup(seed), seed, bot)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        endings[events(match, "game_ended")[0].why] += 1
        answers += match.step
    print(f"{games} games of the {bot} bot and {answers} answers, with no broken invariant: {dict(endings)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000, sys.argv[2] if len(sys.argv) > 2 else "random")
