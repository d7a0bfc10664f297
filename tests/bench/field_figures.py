"""The figures on the pages of the small games: python -m tests.bench.field_figures [GAMES [GAME...]]"""

import sys

from rules.registry import GAMES
from tests.rules.field.balance import BETTER, answers_of_default_bot, share, summary

if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 4000
    for key in sys.argv[2:] or BETTER:
        game, better = GAMES[key], BETTER[key]
        plain = summary(game, [{}, {}], ["default"], games)
        print(f"{key}: {plain['mean_length']:.1f} {game.length_unit}, {plain['draws'] / games:.1%} drawn")
        for value, number in better.items():
            print(
                f"  {value} {number} against a plain human: {share(game, [{value: number}, {}], games):.1%}"
            )
        fields = [[{}, {}], [better, better], [{}] * 4][: 3 if game.most_sides({}) > 2 else 2]
        for bot in (*(name for name in game.bots if name != "default"), "random"):
            shares = (f"{share(game, knights, games, bot):.1%}" for knights in fields)
            print(f"  {bot}, among plain, better and four plain knights:", *shares)
        used = answers_of_default_bot(game, games // 10)
        print("  the default bot:", *(f"{name} {n / used.total():.1%}" for name, n in sorted(used.items())))
