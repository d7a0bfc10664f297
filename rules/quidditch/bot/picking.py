"""Which knight suits which position."""

from rules.campaign.d20 import scores
from rules.knights import Knight
from rules.quidditch.state import BEATER, CHASER, SEEKER, full_hit_points


def aptitude(knight: Knight, position: str) -> float:
    """Each value is weighted by how often the position rolls against it."""
    profile, derived = knight.profile, scores(knight)
    stamina = full_hit_points(knight) / 8
    if position == SEEKER:
        return 4 * derived.DEX + derived.WIS + derived.CON + derived.CHA + stamina
    if position == CHASER:
        return 4 * profile.BS + 3 * profile.WS + 1.5 * derived.DEX + stamina / 2
    if position == BEATER:
        return 4 * profile.WS + derived.DEX / 2 + 2 * stamina
    # No Bludger attacks a Keeper, so it is the place for a frail knight who can throw.
    return 4 * profile.BS + derived.DEX - stamina / 2
