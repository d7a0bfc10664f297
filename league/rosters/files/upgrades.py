"""Sorting a knight's upgrades into skills, equipment and injuries. Only their names tell them apart."""

import re
from collections.abc import Iterator

from league.rosters.files.selections import Node
from league.rosters.files.words import COMMON, injury_named, key_of
from rules.catalogue.entries import Kind, Skill
from rules.roster_json import MOST_STASHED

EXPERIENCE = ("experience", "xp", "exp")
PROMOTED = ("promoted", "promue", "promu")
LEADER = ("leader", "chef")
# They say what he is, or work the catalogue's own sums, and are nothing that he has.
MARKERS = re.compile(r"spellcaster|prayeruser|wizard|largetarget|dummy.*|notfirst.*|inheritance")
MAGIC = re.compile(r"magic(spell)?s?|spells?|prayers?")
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
        if not node.number or node.key in (*EXPERIENCE, *PROMOTED, *LEADER):
            continue
        if (ADVANCE.fullmatch(node.name) and not _is_spell(node)) or MARKERS.fullmatch(node.key):
            continue
        if wrapper := _wrapper(node.name):
            yield from upgrades(node.children, models, wrapper)
            continue
        name, children = english(node), node.children
        sort = _grouped(node, within) or _known(name)
        if material := next(filter(_is_material, children), None):
            # An axe with the upgrade "Gromril Weapon" is a Gromril Axe.
            name = f"{material.name.split()[0]} {name}"
            children = [child for child in children if child is not material]
        # A group's number is that of them all, or else of each.
        each = node.number if node.number % models else node.number // models
        yield from [(sort, name)] * min(each, MOST_STASHED + 1)
        yield from upgrades(children, models, sort)


def _profile_types(node: Node) -> list[str]:
    return [profile.text("typeName", "profileTypeName") for profile in node.each("profiles")]


def _is_spell(node: Node) -> bool:
    return any(MAGIC.fullmatch(key_of(name)) for name in _profile_types(node))


def _is_material(node: Node) -> bool:
    item = COMMON.item(node.name)
    return bool(node.number) and item is not None and item.kind == Kind.MATERIAL


def _wrapper(name: str) -> str:
    key, plain = key_of(name), key_of(name.partition("(")[0])
    # The brackets of "Starting Equipment (Undead)" say whose it is, but "Armour (light)" is an item.
    if plain.endswith(("equipment", "skills")):
        key = plain
    return next((sort for sort, names in WRAPPERS.items() if names.fullmatch(key)), "")


def _grouped(node: Node, within: str) -> str:
    """New Recruit names the groups that an upgrade was chosen from, and its profile may say what it is."""
    if _is_spell(node):
        return "spells"
    sorts = [_wrapper(name) for name in node.text("group").split("::")[::-1]]
    if within == "skills":
        # A skill may give a save, and so have the profile of armour.
        sorts.append(within)
    sorts += [_wrapper(name.removesuffix("s") + "s") for name in _profile_types(node)]
    return next(filter(None, sorts), within)


def _known(name: str) -> str:
    if COMMON.item(name):
        return "equipment"
    if isinstance(COMMON.skill(name), Skill):
        return "skills"
    return "injuries" if injury_named(name) else "equipment"
