"""Sorting a knight's upgrades into skills, equipment and injuries. Only their names tell them apart."""

import re
from collections.abc import Iterator

from league.rosters.files.selections import Node
from league.rosters.files.words import key_of
from rules.campaign.combat import MIGHTY_BLOW, RESILIENT, UNSTOPPABLE_CHARGE
from rules.knights import name_key
from rules.roster_json import INJURIES, MOST_STASHED

EXPERIENCE = ("experience", "xp", "exp")
PROMOTED = ("promoted", "promue", "promu")
ADVANCE = re.compile(r"(?:[+\-−–] ?[0-9]|[0-9] ?[+-]) ?[^\W\d]+(?: skill)?", re.IGNORECASE)
# Matched against a name without its case, accents and spaces. The first that fits decides.
WRAPPERS = {
    "advances": re.compile(r"characteristic(increases?|s)|advances|advancements?|augmentations?.*"),
    "skills": re.compile(r".*skills|competences.*"),
    "injuries": re.compile(r"(serious)?injur(y|ies)|blessures(graves)?"),
    "spells": re.compile(r"spells|prayers|rituals|magic|sorts|prieres|magie"),
    "equipment": re.compile(
        r".*equipment(list)?|equipements?.*|tradingpost|armou?rs?|armures?|armes|mounts?|montures?"
        r"|(handtohand|closecombat|melee|missile|ranged|blackpowder)(combat)?(weapons)?|weapons"
        r"|corpsacorps|misc|miscellaneous|divers"
    ),
}
# What the games and the injury chart know by name, as the French catalogues have it.
ENGLISH = {
    key_of(french): english
    for french, english in {
        "Armure légère": "Light Armour",
        "Armure lourde": "Heavy Armour",
        "Armure en gromril": "Gromril Armour",
        "Armure en ithilmar": "Ithilmar Armour",
        "Bouclier": "Shield",
        "Caparaçon": "Barding",
        "Cheval": "Horse",
        "Destrier": "Warhorse",
        "Cheval de guerre": "Warhorse",
        "Coup puissant": "Mighty Blow",
        "Charge irrésistible": "Unstoppable Charge",
        "Dur à cuire": "Resilient",
        "Blessure à la jambe": "Leg Wound",
        "Blessure au bras": "Arm Wound",
        "Blessure grave au bras": "one arm",
        "Severe Arm Wound": "one arm",
        "Folie": "Madness",
        "Stupidité": "stupidity",
        "Frénésie": "frenzy",
        "Jambe écrasée": "Smashed Leg",
        "Blessure au torse": "Chest Wound",
        "Œil crevé": "Blinded in One Eye",
        "Vieille blessure": "Old Battle Wound",
        "Traumatisme nerveux": "Nervous Condition",
        "Blessure à la main": "Hand Injury",
        "Blessure profonde": "Deep Wound",
        "Rancune": "Bitter Enmity",
        "Endurci": "Hardened",
        "Horribles balafres": "Horrible Scars",
    }.items()
}


def english(node: Node) -> str:
    return ENGLISH.get(node.key, node.name)


def upgrades(nodes: list[Node], models: int, within: str = "") -> Iterator[tuple[str, str]]:
    """The sort and the name of all that each of so many models has, at any depth."""
    for node in nodes:
        if not node.number or node.key in (*EXPERIENCE, *PROMOTED) or ADVANCE.fullmatch(node.name):
            continue
        if wrapper := _wrapper(node.key):
            yield from upgrades(node.children, models, wrapper)
            continue
        name = english(node)
        sort = _grouped(node) or within or _known(name)
        # A group's number is that of them all, or else of each.
        each = node.number if node.number % models else node.number // models
        yield from [(sort, name)] * min(each, MOST_STASHED + 1)
        yield from upgrades(node.children, models, sort)


def _wrapper(key: str) -> str:
    return next((sort for sort, names in WRAPPERS.items() if names.fullmatch(key)), "")


def _grouped(node: Node) -> str:
    """New Recruit names the groups that an upgrade was chosen from, and its profile may say what it is."""
    groups = node.text("group").split("::")[::-1]
    types = (
        profile.text("typeName", "profileTypeName").removesuffix("s") + "s"
        for profile in node.each("profiles")
    )
    return next(filter(None, (_wrapper(key_of(name)) for name in (*groups, *types))), "")


def _known(name: str) -> str:
    if name_key(name) in (MIGHTY_BLOW, UNSTOPPABLE_CHARGE, RESILIENT):
        return "skills"
    return "injuries" if name_key(name) in INJURIES else "equipment"
