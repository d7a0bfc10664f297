"""Measuring F4."""

from collections import Counter

from rules.engine.dice import Dice
from rules.engine.driver import Autopilot, Match, play
from rules.engine.result import Outcome
from rules.engine.simulation import Simulation
from tests.rules.helpers import knight, roster, set_up

# Each value that counts in a game, at one more than a plain human has.
BETTER = {
    "quintain": {"WS": 4, "I": 4},
    "tartar": {"BS": 4},
    "vault": {"I": 4, "M": 5},
    "baston": {"WS": 4, "S": 4, "T": 4},
    "cards": {"WS": 4, "S": 4},
    "knucklebones": {"I": 4},
    "stacking": {"I": 4, "T": 4},
}


def between(game, knights, **flags):
    rosters = (roster(knight(f"Knight {at}", **each), name=f"Side {at}") for at, each in enumerate(knights))
    return set_up(game, *rosters, **flags)


def summary(game, knights, bots, games):
    return Simulation(game, between(game, knights), "figures", bots).run(games).summary()


def share(game, knights, games, bot="default"):
    """The first side's share of the wins under that bot, against default ones. A draw is split."""
    setup, won = between(game, knights), 0
    pilot = Autopilot("figures", [game.bot(bot), *[game.bot("default")] * (len(knights) - 1)])
    for _ in range(games):
        outcomes = pilot.finish(Match(game, setup)).outcomes
        if outcomes[0] != Outcome.LOSS:
            won += 1 / outcomes.count(outcomes[0])
    return won / games


def answers_of_default_bot(game, games):
    """In duels between knights whose values run from 2 to 5. To name a rival is to strike."""
    dice, used = Dice("knights"), Counter()
    for seed in range(games):
        knights = [{value: 1 + dice.die(4) for value in BETTER[game.key]} for _ in range(2)]
        answers = play(game, between(game, knights), str(seed)).answers
        used.update("strike" if "." in str(a.value) else str(a.value) for a in answers if a.by == "bot")
    return used
