"""A coach's standing orders, and the one-trick styles that test the game's balance."""

from dataclasses import dataclass

from rules.engine.options import Option
from rules.engine.setup import Setup

ORDERS = (
    Option(
        "scoring",
        "best odds",
        "Way to score",
        ("best odds", "tries", "field goals"),
        "Take whichever is worth more at the time, or lean toward running the ball in, or toward kicking it.",
    ),
    Option(
        "tempo",
        "by the score",
        "Tempo",
        ("by the score", "fast", "slow"),
        "Hurry when behind and use up the clock when ahead, or always do the one or the other.",
    ),
    Option(
        "fouls",
        "when it pays",
        "Dirty tackles",
        ("when it pays", "never", "to injure"),
        "Give away a penalty to stop something worse, tackle cleanly whatever it costs, "
        "or also risk cards to put opponents out of action.",
    ),
    Option(
        "kick_off",
        "deep",
        "Kick-offs",
        ("deep", "short"),
        "Pin the receivers in their own end, or kick the least that is allowed, which seldom goes out.",
    ),
)


@dataclass(slots=True)
class Style:
    """A side's orders, and the trick that overrides them, if any."""

    scoring: str
    tempo: str
    fouls: str
    kick_off: str
    trick: str


def style_of(setup: Setup, side: int, trick: str) -> Style:
    lineup = setup.lineups[side]
    scoring, tempo, fouls, kick_off = [lineup.orders.get(order.name, order.default) for order in ORDERS]
    # C24: NPC sides play dirty in a grudge match.
    return Style(scoring, tempo, "to injure" if setup.grudge and lineup.npc else fouls, kick_off, trick)
