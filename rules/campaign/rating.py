"""A team's rating (C15)."""

from collections.abc import Iterable

from rules.campaign.combat import HORSE, WARHORSE
from rules.knights import Knight, Role

MODEL, LARGE_MODEL = 5, 20
MOUNTS = {WARHORSE: 5, HORSE: 3}


def knight_rating(knight: Knight) -> int:
    if knight.rating is not None and knight.named_character:
        return knight.rating
    if knight.rating is not None and knight.role == Role.HIRED_SWORD:
        own = knight.rating
    else:
        own = LARGE_MODEL if knight.large else MODEL
    return own + knight.xp + sum(points for mount, points in MOUNTS.items() if knight.has(mount))


def team_rating(knights: Iterable[Knight]) -> int:
    return sum(knight_rating(knight) for knight in knights)
