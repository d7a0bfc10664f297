"""A warrior as he is played on the table: his weapons and his save worked out, and his reminders."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.arms import Quality
from rules.campaign import combat
from rules.campaign.advances import thresholds_for
from rules.catalogue.entries import WEAPONS, Item, Kind, Rule, Spell, Warrior, index, singular
from rules.catalogue.lists import WarbandList
from rules.catalogue.reminders import quality_reminders
from rules.knights import Knight, Role
from rules.profiles import HIGHEST


class Held(NamedTuple):
    item: Item
    copies: int

    def __str__(self) -> str:
        return self.item.name if self.copies == 1 else f"{self.item.name} × {self.copies}"


class Weapon(NamedTuple):
    """As it is shown. `save_modifier` includes that of the Strength."""

    name: str
    range: str
    strength: str
    save_modifier: str
    qualities: tuple[str, ...]


class Box(NamedTuple):
    xp: int
    earned: bool
    advance: bool


@dataclass(frozen=True)
class Card:
    """A save is None where he has none. `unknown` has the names that no list knows."""

    weapons: list[Weapon]
    mighty_blow: bool
    save: int | None
    save_on_foot: int | None
    equipment: list[Held]
    skills: list[Rule]
    spells: list[Spell]
    mutations: list[Rule]
    rules: list[Rule]
    injuries: Sequence[Rule]
    unknown: list[str]
    reminders: list[Rule]
    boxes: list[Box]

    @property
    def next_advance(self) -> int | None:
        return next((box.xp for box in self.boxes if box.advance and not box.earned), None)

    @property
    def by_hand(self) -> bool:
        return any(rule.by_hand for rule in self.reminders)


def card_of(army: WarbandList, knight: Knight, injuries: Sequence[Rule] = ()) -> Card:
    warrior = listed_type(army, knight)
    items = {name: army.item(name) for name in knight.equipment}
    learnt = {name: skill_or_rule(army, name, warrior) for name in knight.skills}
    unknown = [name for name, entry in (*items.items(), *learnt.items()) if entry is None]
    if army.warband.key and knight.type and warrior is None:
        unknown.insert(0, knight.type)

    carried = [item for name in knight.equipment if (item := items[name])]
    copies = Counter(item.name for item in carried)
    held = [Held(item, copies[item.name]) for item in {item.name: item for item in carried}.values()]
    gear = [each.item for each in held]
    known = list(filter(None, learnt.values()))
    rules = army.rules_named(warrior.rules if warrior else ())
    shared = [] if knight.role == Role.HIRED_SWORD else army.warband_rules
    protections = [*gear, *known, *rules, *shared]
    qualities = (
        quality for item in gear if item.kind in WEAPONS or not item.text for quality in item.qualities
    )
    reminders = [*gear, *quality_reminders(qualities), *known, *rules, *injuries]
    return Card(
        weapons=[_weapon(knight, each) for each in held if each.item.kind in WEAPONS],
        mighty_blow=knight.has(combat.MIGHTY_BLOW),
        save=armour_save(protections, mounted=True),
        save_on_foot=armour_save(protections, mounted=False),
        equipment=[each for each in held if each.item.kind not in WEAPONS],
        skills=[each for each in known if not isinstance(each, Spell | Item)],
        spells=[as_cast(each, knight) for each in known if isinstance(each, Spell)],
        mutations=[each for each in known if isinstance(each, Item)],
        rules=rules,
        injuries=injuries,
        unknown=unknown,
        reminders=list(
            {(each.name, each.text): each for each in reminders if each.text or each.by_hand}.values()
        ),
        boxes=_boxes(knight),
    )


def as_cast(spell: Spell, knight: Knight) -> Spell:
    """Each time that he has taken it again lowers its difficulty (W13)."""
    again = max(0, knight.skills.count(spell.name) - 1)
    return replace(spell, difficulty=spell.difficulty and spell.difficulty - again)


def listed_type(army: WarbandList, knight: Knight) -> Warrior | None:
    """A hero whose type was typed freely is not the hired sword of that name."""
    warrior = army.type_of(knight)
    if warrior and warrior.role == Role.HIRED_SWORD and knight.role != Role.HIRED_SWORD:
        return None
    return warrior


def skill_or_rule(army: WarbandList, name: str, warrior: Warrior | None) -> Rule | None:
    """Rosters often list a rule such as Frenzy among the skills."""
    return army.skill(name, warrior) or index(army.tables.rules.values()).get(singular(name))


def armour_save(protections: Sequence[Rule], *, mounted: bool) -> int | None:
    """C3: the best save, improved by every bonus. He rides the best of his mounts, if he is `mounted`."""
    items = [each for each in protections if isinstance(each, Item)]
    mounts = [item for item in items if item.kind == Kind.MOUNT]
    tack = [item for item in items if Quality.CAVALRY in item.qualities and item not in mounts]
    alone = [item for item in items if Quality.WORN_ALONE in item.qualities]
    others = [each for each in protections if each not in (*mounts, *tack, *alone)]
    body = min((each.save for each in others if each.save), default=combat.NO_ARMOUR)
    bonus = sum({each.name: each.save_bonus for each in others}.values())
    save = min([body - bonus, *(item.save for item in alone if item.save)])
    if mounted and mounts:
        save -= max(mount.save_bonus for mount in mounts) + max((item.save_bonus for item in tack), default=0)
    return max(1, save) if save < combat.NO_ARMOUR else None


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def _weapon(knight: Knight, held: Held) -> Weapon:
    item = held.item
    own = combat.strength(knight) if item.kind == Kind.CLOSE else knight.profile.S
    first = int(item.strength) if item.strength.isdecimal() else own + int(item.strength or 0)
    blows = [max(1, min(HIGHEST, first))]
    if Quality.FIRST_ROUND_ONLY in item.qualities:
        blows.append(min(HIGHEST, own))
    modifiers = (signed(item.save_modifier - combat.save_penalty(blow)) for blow in blows)
    strength, modifier = ", then ".join(map(str, blows)), ", then ".join(dict.fromkeys(modifiers))
    if "S" in knight.typed and not item.strength.isdecimal():
        bonus = first - knight.profile.S
        strength, modifier = knight.typed["S"] + (signed(bonus) if bonus else ""), "by S"
    if Quality.NO_SAVE in item.qualities:
        modifier = "no save"
    if Quality.NO_WOUND in item.qualities:
        strength = modifier = "–"
    return Weapon(str(held), f"{item.range}″" if item.range else "–", strength, modifier, item.qualities)


def _boxes(knight: Knight) -> list[Box]:
    if not knight.gains_xp:
        return []
    thresholds = thresholds_for(knight.role)
    return [Box(xp, xp <= knight.xp, xp in thresholds) for xp in range(1, thresholds[-1] + 1)]
