"""Holding a roster to its list (W1 to W6, W10)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.campaign.limits import Limits
from rules.catalogue.entries import SHOOTING, WEAPONS, Item, Kind, Skill, Spell, Warrior, singular
from rules.catalogue.hiring import included, mutations_of, own_names, starting_profile
from rules.catalogue.house_rules import CLUBS, Common
from rules.catalogue.learning import (
    FOUND,
    lore_of,
    tables_opened,
    tables_to_pick,
    unmet_condition,
    was_henchman,
)
from rules.catalogue.lists import WarbandList
from rules.engine.commentary import counted, listed
from rules.knights import Knight, Role, Trait

MOST_WEAPONS = 2


class Code(StrEnum):
    WARBAND_NOT_ALLOWED = "warband_not_allowed"
    OVER_BUDGET = "over_budget"
    TOO_FEW_MODELS = "too_few_models"
    TOO_MANY_MODELS = "too_many_models"
    TOO_MANY_HEROES = "too_many_heroes"
    TYPE_COUNT = "type_count"
    UNKNOWN_TYPE = "unknown_type"
    GROUP_SIZE = "group_size"
    GROUP_EQUIPMENT = "group_equipment"
    HIRED_SWORD = "hired_sword"
    LEADER = "leader"
    UNKNOWN_ITEM = "unknown_item"
    ITEM_NOT_ALLOWED = "item_not_allowed"
    TOO_MANY_WEAPONS = "too_many_weapons"
    SKILL_NOT_ALLOWED = "skill_not_allowed"
    MUTATIONS = "mutations"
    NOT_NEW = "not_new"


@dataclass(frozen=True)
class Problem:
    """A broken rule. `knight` is None for the whole warband's, and `subject` is the item, skill or type."""

    code: Code
    message: str
    knight: Knight | None = None
    subject: str = ""

    @property
    def key(self) -> str:
        """What an exception is remembered by: the rule and the warrior, or his group (W6)."""
        number = self.knight.number if self.knight else 0
        if self.knight and self.knight.role == Role.HENCHMAN:
            number = self.knight.group or number
        return f"{self.code} {number} {self.subject}".strip()


def find_problems(
    army: WarbandList,
    knights: Sequence[Knight],
    limits: Limits,
    *,
    new: bool,
    first_recruit: int | None = None,
) -> list[Problem]:
    """A `new` warband is also held to its gold, its lists and its starting figures. A group's come once.

    In an older one, so are the figures of any recruit from that roster number on who joins no old group.
    """
    found = [
        *size_problems(army, knights, limits),
        *_of_types(army, knights, new),
        *_of_groups(army, knights),
    ]
    if new:
        found = [*entry_problems(army), *_of_gold(knights, limits), *found]
    for knight in knights:
        fresh = new or (first_recruit is not None and knight.group >= first_recruit)
        found += _of_knight(army, knight, new=new, fresh=fresh)
    return list({problem.key: problem for problem in found}.values())


def entry_problems(army: WarbandList) -> Iterator[Problem]:
    if not army.house_rules.allows(army.warband):
        yield Problem(Code.WARBAND_NOT_ALLOWED, f"The season does not allow {army.warband.name}.")


def _of_gold(knights: Sequence[Knight], limits: Limits) -> Iterator[Problem]:
    if (cost := sum(knight.cost for knight in knights)) > limits.starting_gold:
        yield Problem(Code.OVER_BUDGET, f"It costs {cost} gold, and has {limits.starting_gold} to spend.")


def counted_models(knights: Sequence[Knight]) -> int:
    return sum(k.role != Role.HIRED_SWORD and Trait.OUTSIDE_LIMIT not in k.traits for k in knights)


def most_models(army: WarbandList, knights: Sequence[Knight], limits: Limits) -> int:
    """Ruling: two of one item, such as a cookbook, allow no more than one does."""
    return limits.max_models + sum({rule.name: rule.models for rule in army.rules_of_all(knights)}.values())


def size_problems(army: WarbandList, knights: Sequence[Knight], limits: Limits) -> Iterator[Problem]:
    models, most = counted_models(knights), most_models(army, knights, limits)
    if models < limits.min_models:
        yield Problem(
            Code.TOO_FEW_MODELS, f"It needs {counted(limits.min_models, 'model')}, and has {models}."
        )
    if models > most:
        yield Problem(
            Code.TOO_MANY_MODELS,
            f"It may have {counted(most, 'model')}, and has {models}.",
            subject=str(models),
        )
    if (heroes := sum(knight.role == Role.HERO for knight in knights)) > limits.max_heroes:
        message = f"It has {heroes} heroes, and the limit is {limits.max_heroes}."
        yield Problem(Code.TOO_MANY_HEROES, message, subject=str(heroes))


def _of_types(army: WarbandList, knights: Sequence[Knight], new: bool) -> Iterator[Problem]:
    types = [(knight, warrior) for knight in knights if (warrior := army.type_of(knight))]
    own = Counter(warrior.name for _, warrior in types if warrior.role != Role.HIRED_SWORD)
    for name, warrior in army.warband.warriors.items():
        message = ""
        if warrior.max is not None and own[name] > warrior.max:
            message = f"It may have {warrior.counted(warrior.max)}, and has {own[name]}."
        elif new and own[name] < warrior.min:
            message = f"It needs {warrior.counted(warrior.min)}, and has {own[name] or 'none'}."
        elif new and own[name] and warrior.needs and not own[warrior.needs]:
            message = f"{name}: the warband must also have one {warrior.needs}."
        if message:
            yield Problem(Code.TYPE_COUNT, message, subject=f"{name} {own[name]}")
    hired = set()
    for knight, warrior in types:
        if warrior.role == Role.HIRED_SWORD:
            if army.house_rules.bans(warrior):
                yield Problem(Code.HIRED_SWORD, f"{knight.name}: the season bans the {warrior.name}.", knight)
            elif not army.may_hire(warrior):
                message = f"{knight.name}: no {warrior.name} serves {army.warband.name}."
                yield Problem(Code.HIRED_SWORD, message, knight)
            elif warrior.name in hired:
                yield Problem(
                    Code.HIRED_SWORD, f"{knight.name}: a warband hires only one {warrior.name}.", knight
                )
            hired.add(warrior.name)


def _of_groups(army: WarbandList, knights: Sequence[Knight]) -> Iterator[Problem]:
    groups = defaultdict(list)
    for knight in knights:
        if knight.role == Role.HENCHMAN:
            groups[knight.group or knight.number].append(knight)
    for group in groups.values():
        first, warrior = group[0], army.type_of(group[0])
        if len(group) > (most := warrior.group if warrior else Warrior.group):
            message = (
                f"{first.name}: a group has {counted(most, 'model')} at most, and this has {len(group)}."
            )
            yield Problem(Code.GROUP_SIZE, message, first)
        if len({tuple(sorted(own_names(army, knight.equipment))) for knight in group}) > 1:
            yield Problem(Code.GROUP_EQUIPMENT, f"{first.name}: a group must be equipped alike.", first)


def _of_knight(army: WarbandList, knight: Knight, *, new: bool, fresh: bool) -> Iterator[Problem]:
    def problem(code: Code, words: str, subject: str = "") -> Problem:
        return Problem(code, f"{knight.name}: {words}", knight, subject)

    if (warrior := army.type_of(knight)) is None:
        words = f"{knight.type} is not on the list" if knight.type else "he has no type"
        yield problem(Code.UNKNOWN_TYPE, f"{words}, so he is kept as typed.")
        return
    if knight.leader and (
        Trait.NEVER_LEADS in warrior.traits or (new and army.leader not in (None, warrior))
    ):
        yield problem(Code.LEADER, f"no {warrior.name} can lead this warband.")
    bought = Counter(own_names(army, knight.equipment)) - Counter(included(army, warrior, knight.equipment))
    for name in bought:
        if (item := army.item(name)) is None:
            yield problem(Code.UNKNOWN_ITEM, f"{name} is on no list, so it is kept as typed.", name)
        elif reason := why_not_carry(army, knight, item, new=new):
            yield problem(Code.ITEM_NOT_ALLOWED, reason, name)
    if warrior.role != Role.HIRED_SWORD:
        own = weapons_among(army, warrior.comes_with)
        for kind, count in weapons_among(army, knight.equipment).items():
            if count > max(MOST_WEAPONS, own[kind]):
                yield problem(
                    Code.TOO_MANY_WEAPONS, f"{count} {kind} weapons, and {MOST_WEAPONS} is the most.", kind
                )
    for name in knight.skills:
        if reason := _why_not_know(army, knight, warrior, name):
            yield problem(Code.SKILL_NOT_ALLOWED, reason, name)
    if fresh and len(mutations_of(army, knight.skills)) < warrior.min_mutations:
        yield problem(
            Code.MUTATIONS, f"he must start with {counted(warrior.min_mutations, 'mutation')} or more."
        )
    if fresh and (gains := list(_gains(army, knight, warrior))):
        yield problem(Code.NOT_NEW, f"a new {warrior.name} does not have {listed(gains)}.")


def why_not_carry(army: WarbandList, knight: Knight, item: Item, *, new: bool) -> str:
    """For an item beyond those that his fee includes (W4)."""
    warrior = army.type_of(knight)
    if army.bans(item):
        return f"the season bans {item.name}."
    if item.kind == Kind.BENEFIT:
        return f"{item.name} belongs to the whole warband, and is not carried."
    if warrior is None:
        return ""
    if warrior.role == Role.HIRED_SWORD:
        return f"a hired sword keeps his own equipment, and {item.name} is no part of it."
    if Trait.CARRIES_NOTHING in warrior.traits:
        return f"he carries nothing, and so not {item.name}."
    if item.kind == Kind.ARMOUR and Trait.NO_ARMOUR in warrior.traits:
        return f"he wears no armour, and so not {item.name}."
    if item.kind in SHOOTING and Trait.NO_MISSILES in warrior.traits:
        return f"he uses no missile weapon, and so not {item.name}."
    his_list = set(army.prices_for(warrior))
    if knight.leader and army.leader and not new:
        # W14.
        his_list |= set(army.prices_for(army.leader))
    if _on_list(item.name, his_list):
        return ""
    if item.kind not in (*WEAPONS, Kind.ARMOUR):
        for_all = (
            item.henchmen or item.kind == Kind.MOUNT or Common.HENCHMEN_CARRY_ALL in army.house_rules.common
        )
        if knight.role == Role.HENCHMAN and not for_all:
            return f"{item.name} is only for heroes."
    if not new:
        plain = army.parts_of(item.name)[1] or army.item(item.like) or item
        trained = any(item.kind in rule.allows for rule in army.rules_of(knight))
        # Whoever may wear heavy armour may wear a finer suit.
        finer_suit = item.save and item.rarity and "Heavy Armour" in his_list
        sundry = item.kind in (Kind.MISC, Kind.MOUNT) and army.warband.is_among(item.only, item.never)
        if _on_list(plain.name, his_list) or trained or finer_suit or sundry:
            return ""
    return f"{item.name} is not on his equipment list."


def _on_list(name: str, his_list: set[str]) -> bool:
    """The rulebook has one entry for a club, a mace, a hammer and a staff."""
    return name in his_list or (singular(name) in CLUBS and not CLUBS.isdisjoint(map(singular, his_list)))


def weapons_among(army: WarbandList, equipment: Sequence[str]) -> dict[str, int]:
    """Without his first dagger, and with a brace as one. Ruling: so is a pair that is sold as one item."""
    held = Counter(own_names(army, equipment)) - Counter(own_names(army, [army.warband.free_weapon]))
    counts = {"close combat": 0, "missile": 0}
    for name, count in held.items():
        if (item := army.item(name)) and item.kind in WEAPONS:
            kind = "missile" if item.kind in SHOOTING else "close combat"
            counts[kind] += (count + 1) // 2 if "brace" in item.qualities else count
    return counts


def _why_not_know(army: WarbandList, knight: Knight, warrior: Warrior, name: str) -> str:
    skill = army.skill(name, warrior)
    if skill is None:
        return f"{name} is on no list, so it is kept as typed."
    if skill.name in warrior.knows:
        return ""
    if isinstance(skill, Item):
        return "" if skill.name in army.prices_for(warrior) else f"he cannot have {skill.name}."
    promoted = was_henchman(knight, warrior)
    tables = [*(tables_to_pick(army, warrior) if promoted else warrior.skills), *tables_opened(army, knight)]
    taught = [each for table in (*tables, FOUND) for each in army.tables.skills[table]]
    if skill.name not in (*taught, *army.tables.lores.get(lore_of(army, knight, warrior), ())):
        return f"{skill.name} is in none of his tables."
    return unmet_condition(army, knight, warrior, skill) if isinstance(skill, Skill) else ""


def _gains(army: WarbandList, knight: Knight, warrior: Warrior) -> Iterator[str]:
    """What he has that only play could have given him."""
    if knight.role != warrior.role:
        yield f"the role of {knight.role.replace('_', ' ')}"
    if knight.xp != warrior.xp:
        yield f"{knight.xp} XP"
    usual = starting_profile(army, warrior, knight.skills)._asdict()
    yield from (f"{name} {value}" for name, value in knight.profile._asdict().items() if value != usual[name])
    learnt = [army.skill(name, warrior) for name in knight.skills if name not in warrior.knows]
    yield from (each.name for each in learnt if isinstance(each, Skill))
    yield from [each.name for each in learnt if isinstance(each, Spell)][army.starting_spells(warrior) :]
