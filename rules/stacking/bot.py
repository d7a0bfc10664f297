"""Adding a die, or drinking a horn instead."""

from rules.campaign.sobriety import arriving_sobriety, save_bonus
from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.knights import Knight
from rules.stacking.play import HORNS_FOR_TOPPLING, Taproom, to_save


def aptitude(knight: Knight, position: str) -> float:
    return arriving_sobriety(knight) + save_bonus(knight) + knight.profile.I / 2


def stack_or_drink(room: Taproom, choice: Choice, dice: Dice) -> str:
    """It drinks when one horn for certain does less harm than the chance of two."""
    topples = 1 - room.to_stack(choice.side).chance
    if room.points[choice.side] > 0:
        return "drink" if topples * HORNS_FOR_TOPPLING > 1 else "stack"
    # At SV 0 the first failed save is his last, so two horns are not twice as bad as one.
    saves = to_save(room.entrants[choice.side].knight).chance
    return "drink" if topples * (1 - saves**HORNS_FOR_TOPPLING) > 1 - saves else "stack"
