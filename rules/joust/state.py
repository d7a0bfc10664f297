"""The riders and the style of a joust."""

from dataclasses import dataclass

from rules.campaign.combat import armour_save, joust_value
from rules.engine.result import Casualty, Feat
from rules.engine.setup import Entrant, Setup, State
from rules.knights import Knight


@dataclass(frozen=True)
class Style:
    """How a style differs from the Bretonnian."""

    name: str
    bonus: int = 0
    shields: bool = True
    unhorses_on: int = 2
    lances_hurt: bool = False


STYLES = {
    style.name: style
    for style in (
        Style("bretonnian"),
        Style("empire", bonus=1, shields=False),
        Style("tilean", unhorses_on=3, lances_hurt=True),
    )
}


def save_needed(knight: Knight, blow: int, *, shield: bool) -> int:
    """J9: the mount and barding always count, and a natural 1 always fails."""
    return max(2, armour_save(knight, blow, shield=shield, mounted=True, barded=True))


class Lists(State):
    """The field of a joust. Every list is by side."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.riders: list[Entrant] = [setup.entrants(side)[0] for side in (0, 1)]
        self.style = STYLES["bretonnian"]
        self.values = [joust_value(rider.knight) for rider in self.riders]
        self.scores = [0, 0]
        self.mounted = [True, True]
        self.passes = 0
        self.casualties: list[Casualty] = []
        self.feats: list[Feat] = []

    def adopt(self, style: Style) -> None:
        self.style = style
        self.values = [value + style.bonus for value in self.values]
