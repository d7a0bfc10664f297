"""What a warrior of a list may learn (W12, W13)."""

from collections.abc import Sequence

from rules.campaign.advances import Lessons
from rules.catalogue.entries import Skill, Warrior
from rules.catalogue.lists import WarbandList
from rules.catalogue.loading import LEADER, WIZARD
from rules.knights import Knight, Role

# The table of what only a place can teach.
FOUND = "found"
SPELLS_ON_A_DIE = 6


def was_henchman(knight: Knight, warrior: Warrior) -> bool:
    return (knight.role, warrior.role) == (Role.HERO, Role.HENCHMAN)


def tables_to_pick(army: WarbandList, henchman: Warrior) -> list[str]:
    """Those of his warband's heroes, unless his type names its own."""
    heroes = (each for each in army.warband.warriors.values() if each.role == Role.HERO)
    return list(henchman.skills or dict.fromkeys(table for hero in heroes for table in hero.skills))


def tables_opened(army: WarbandList, knight: Knight) -> list[str]:
    return [table for rule in army.rules_of(knight) for table in rule.opens]


def lore_of(army: WarbandList, knight: Knight, warrior: Warrior) -> str:
    """Some warbands' heirs may take up the lore of a dead leader."""
    inherits = knight.leader and any(rule.heir_casts for rule in army.warband_rules)
    return warrior.lore or (army.leader.lore if inherits and army.leader else "")


def unmet_condition(army: WarbandList, knight: Knight, warrior: Warrior, skill: Skill) -> str:
    his = {warrior.name, LEADER if knight.leader else "", WIZARD if lore_of(army, knight, warrior) else ""}
    if skill.only and not his.intersection(skill.only):
        return f"{skill.name} is only for: {', '.join(skill.only)}."
    if warrior.role != Role.HIRED_SWORD and not army.warband.is_among((), skill.never):
        return f"{skill.name} is not for {army.warband.name}."
    if skill.needs and skill.needs not in knight.skills:
        return f"{skill.name} needs {skill.needs} first."
    return ""


def lessons_for(army: WarbandList, knight: Knight, picked: Sequence[str] = ()) -> Lessons | None:
    """`picked` are the tables of one who was a henchman. It is None for a type that the list lacks."""
    warrior = army.type_of(knight) if army.warband.key else None
    if warrior is None:
        return None

    def skills_in(table: str) -> list[str]:
        skills = army.tables.skills.get(table, {}).values()
        return [skill.name for skill in skills if not unmet_condition(army, knight, warrior, skill)]

    own = picked if warrior.role == Role.HENCHMAN else warrior.skills
    unpicked = tables_to_pick(army, warrior) if warrior.role == Role.HENCHMAN and not picked else []
    lore = list(army.tables.lores.get(lore_of(army, knight, warrior), {}).values())[:SPELLS_ON_A_DIE]
    return Lessons(
        skills=[skill for table in (*own, *tables_opened(army, knight)) for skill in skills_in(table)],
        spells=[spell.name for spell in lore],
        without_difficulty=[spell.name for spell in lore if spell.difficulty is None],
        tables={table: skills_in(table) for table in unpicked},
    )
