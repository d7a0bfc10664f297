"""Names to offer for a warband and its warriors, in the style of its list."""

from collections.abc import Collection
from functools import cache

from rules.campaign.names import unused
from rules.catalogue.entries import Warband
from rules.catalogue.loading import read_file
from rules.engine.dice import Dice


@cache
def name_styles() -> dict[str, dict[str, list[str]]]:
    return read_file(".", "names")


def _style(warband: Warband) -> dict[str, list[str]]:
    return name_styles().get(warband.names) or name_styles()[Warband.names]


def warrior_name(warband: Warband, dice: Dice, taken: Collection[str]) -> str:
    style = _style(warband)
    return unused(lambda: f"{dice.pick(style['given'])} {dice.pick(style['family'])}", taken)


def band_name(warband: Warband, dice: Dice, taken: Collection[str]) -> str:
    """For a henchman group, or a whole warband."""
    return unused(lambda: dice.pick(_style(warband)["groups"]), taken)


def company_name(warband: Warband, leader: str, dice: Dice, taken: Collection[str]) -> str:
    """For a whole warband, after its leader, as in "Falko's Gutter Hounds"."""
    groups = _style(warband)["groups"]
    return unused(lambda: f"{leader.split()[0]}'s {dice.pick(groups).partition(' ')[2]}", taken)
