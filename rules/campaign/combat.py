"""Hitting, armour and the skills that bear on them (C2 to C4)."""

from rules.knights import Knight, name_key

MIGHTY_BLOW = name_key("Mighty Blow")
UNSTOPPABLE_CHARGE = name_key("Unstoppable Charge")
RESILIENT = name_key("Resilient")
SHIELD = name_key("Shield")
BARDING = name_key("Barding")
WARHORSE = name_key("Warhorse")
HORSE = name_key("Horse")

NO_ARMOUR = 7
BODY_ARMOUR = {
    name_key("Light Armour"): 6,
    name_key("Heavy Armour"): 5,
    name_key("Ithilmar Armour"): 5,
    name_key("Gromril Armour"): 4,
}


def to_hit(weapon_skill: int, against: int) -> int:
    if weapon_skill > against:
        return 3
    return 5 if against > 2 * weapon_skill else 4


def to_wound(blow: int, against: int) -> int:
    """The D6 that a Strength needs against a Toughness (C27); above 6 it cannot wound."""
    margin = against - blow
    return 6 if margin == 3 else max(2, 4 + margin)


def strength(knight: Knight) -> int:
    """In close combat."""
    return knight.profile.S + (1 if knight.has(MIGHTY_BLOW) else 0)


def charging_skill(knight: Knight) -> int:
    return knight.profile.WS + (1 if knight.has(UNSTOPPABLE_CHARGE) else 0)


def joust_value(knight: Knight) -> int:
    """J3, before the style's bonus."""
    return charging_skill(knight) + strength(knight) - (0 if knight.has(WARHORSE) else 1)


def toughness(knight: Knight) -> int:
    """Against a hit. Resilient's −1 Strength is counted here, where it cannot touch the save."""
    return knight.profile.T + (1 if knight.has(RESILIENT) else 0)


def passes_test(face: int, value: int) -> bool:
    """A D6 at or under the value. A 1 always passes and a 6 always fails."""
    return face == 1 or (face != 6 and face <= value)


def armour_save(knight: Knight, blow: int, *, shield: bool, mounted: bool, barded: bool) -> int:
    """The D6 needed against a blow of that Strength; above 6 there is no save.

    `shield` says whether a shield may count: it does only if he owns one.
    """
    body = min((save for armour, save in BODY_ARMOUR.items() if knight.has(armour)), default=NO_ARMOUR)
    protections = (shield and knight.has(SHIELD), mounted, barded)
    return body - protections.count(True) + save_penalty(blow)


def save_penalty(blow: int) -> int:
    """By how much a blow of that Strength worsens a save."""
    return min(6, max(0, blow - 3))
