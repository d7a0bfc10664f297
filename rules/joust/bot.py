"""Choosing a rider, and aiming at the other knight's dice by exact odds."""

from functools import lru_cache

from rules.campaign.combat import joust_value
from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.joust.scoring import POINTS, Faces, blow
from rules.joust.state import Lists, save_needed
from rules.knights import Knight

FACES = range(1, 7)


def aptitude(knight: Knight, position: str) -> float:
    """Joust Value first; then the better save, and then Initiative."""
    return 1000 * joust_value(knight) - 20 * save_needed(knight, 3, shield=True) + knight.profile.I


def default_bot(lists: Lists, choice: Choice, dice: Dice) -> int | None:
    target, own = choice.about
    values = lists.values
    return best_aim(target, own, values[1 - choice.side], values[choice.side], lists.style.unhorses_on)[0]


@lru_cache(maxsize=1 << 16)
def best_aim(
    target: Faces, own: Faces, their_value: int, value: int, unhorses_on: int
) -> tuple[int | None, int]:
    """The aim that gives the second roller the best expected lead in this pass, and that lead.

    The lead is multiplied by 216 for each die still to throw, so that it is exact.
    """
    if len(own) == 2:
        mine = blow(own, value, target, their_value, unhorses_on)
        theirs = blow(target, their_value, own, value, unhorses_on)
        return None, POINTS[mine] - POINTS[theirs]

    def lead(faces: Faces) -> int:
        return _lead_over_next_die(faces, own, their_value, value, unhorses_on)

    untouched = lead(target)
    leads = {
        None: 36 * untouched,
        0: 30 * untouched + sum(lead((face, target[1])) for face in FACES),
        1: 30 * untouched + sum(lead((target[0], face)) for face in FACES),
    }
    return max(leads.items(), key=lambda option: option[1])


@lru_cache(maxsize=1 << 14)
def _lead_over_next_die(target: Faces, own: Faces, their_value: int, value: int, unhorses_on: int) -> int:
    return sum(best_aim(target, (*own, face), their_value, value, unhorses_on)[1] for face in FACES)
