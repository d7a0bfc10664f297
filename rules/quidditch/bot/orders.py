"""A coach's standing orders, and the weights that they give the bot."""

from dataclasses import dataclass

from rules.engine.options import Option
from rules.engine.setup import Setup


@dataclass(frozen=True)
class Caution:
    """`fear` is the points that he would give to keep out of a Bludger's cell when unhurt.

    `nerve` is the greatest chance of a fall at which he hangs on rather than climb up.
    """

    fear: float
    nerve: float


@dataclass(frozen=True)
class FoulPlay:
    """`appetite` multiplies what a foul would gain, and `spite` a Beater's liking for a wounded target."""

    appetite: float
    spite: float


CAUTIONS = {"reckless": Caution(0, 0.5), "steady": Caution(0.15, 0.25), "careful": Caution(0.6, 0)}
FOUL_PLAY = {"clean": FoulPlay(0, 1), "sly": FoulPlay(1, 1), "dirty": FoulPlay(1.8, 3)}

CAUTION_ORDER = Option(
    "caution",
    "steady",
    "Caution",
    tuple(CAUTIONS),
    "Careful players keep away from Bludgers, the more so when hurt, and always climb back on the broom. "
    "Reckless ones ignore Bludgers, and will fly on by one hand at even odds of a fall.",
)
FOUL_PLAY_ORDER = Option(
    "foul_play",
    "sly",
    "Foul play",
    tuple(FOUL_PLAY),
    "Clean players never foul. Sly ones risk giving away a free shot to stop a likely catch or goal. "
    "Dirty ones foul at poor odds too, and their Beaters pick on the wounded.",
)
ORDERS = (CAUTION_ORDER, FOUL_PLAY_ORDER)


def caution_of(setup: Setup, side: int) -> Caution:
    return CAUTIONS[setup.lineups[side].orders.get("caution", CAUTION_ORDER.default)]


def foul_play_of(setup: Setup, side: int) -> FoulPlay:
    """C24: an NPC side plays a grudge match dirty."""
    lineup = setup.lineups[side]
    if setup.grudge and lineup.npc:
        return FOUL_PLAY["dirty"]
    return FOUL_PLAY[lineup.orders.get("foul_play", FOUL_PLAY_ORDER.default)]
