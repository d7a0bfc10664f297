"""Hiring and dismissing at the trading post (W9, W10, W14)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.catalogue import hiring, recruiting
from rules.catalogue.entries import Warrior
from rules.catalogue.legality import counted_models
from rules.catalogue.market.stall import STASH, VETERANS, Deal, Holder, Stall
from rules.catalogue.names import band_name, warrior_name
from rules.catalogue.trading import why_not_for_sale
from rules.engine.commentary import counted, group_name, listed
from rules.errors import OrderError
from rules.knights import LONGEST_NAME, Knight, Role, Trait

HUMAN = "human"


def why_not_hire(stall: Stall, warrior: Warrior, count: int = 1) -> str:
    if reason := recruiting.why_no_place(stall.army, stall.roster, stall.limits, warrior, count):
        return reason
    if warrior.named_character and warrior.name not in [each.name for each in stall.finds]:
        return f"A hero must find {warrior.name} first."
    leads = Trait.LEADS in warrior.traits and warrior.role != Role.HIRED_SWORD
    return _why_no_new_leader(stall, warrior) if leads else ""


def _why_no_new_leader(stall: Stall, warrior: Warrior) -> str:
    if not any(rule.leader_returns for rule in stall.army.warband_rules):
        return f"No new {warrior.name} can be hired, since another hero takes his place."
    return f"The warband must play one game without a {warrior.name} first." if stall.led_last_game else ""


def fee_of(stall: Stall, warrior: Warrior) -> int:
    favoured = (
        warrior.role == Role.HIRED_SWORD and not warrior.named_character and stall.voucher(warrior.role)
    )
    return 0 if favoured else warrior.cost


def offered_name(stall: Stall, warrior: Warrior) -> str:
    if warrior.named_character:
        return warrior.name
    offer = band_name if warrior.role == Role.HENCHMAN else warrior_name
    dice = stall.dice_for("name", warrior.name, len(stall.names))
    return offer(stall.army.warband, dice, stall.names)


def _hiring(stall: Stall, recruit: Knight, count: int, price: int, stashed: Sequence[str]) -> Deal:
    """So many like the recruit, each at that price. They join his group, or form one."""
    if reason := recruiting.why_no_room(stall.army, stall.roster, stall.limits, recruit, count):
        raise OrderError(reason)
    stall.check_gold(gold := count * price)
    words = f"Hired {group_name(recruit.name, count)}, for {gold} gold"
    return Deal(words, -gold, [(STASH, name, False) for name in stashed], stall.numbered(recruit, count))


@dataclass(frozen=True)
class Hire:
    """A hero, a hired sword or a new henchman group. `kit` counts from 1 among those of a hired sword.

    A wizard's first spell is by the `spell_die`, and without one the server rolls.
    """

    type: str
    hired_sword: bool = False
    name: str = ""
    count: int = 1
    mutations: Sequence[str] = ()
    kit: int = 1
    spell_die: int | None = None

    def deal(self, stall: Stall) -> Deal:
        army = stall.army
        warrior = army.warrior(self.type, Role.HIRED_SWORD if self.hired_sword else "")
        if warrior is None:
            raise OrderError(f"The warband's list has no “{self.type[:LONGEST_NAME]}”.")
        if reason := why_not_hire(stall, warrior, self.count):
            raise OrderError(reason)
        recruit, fee = self._recruit(stall, warrior), fee_of(stall, warrior)
        favour = [stall.voucher(warrior.role)] if fee < warrior.cost else []
        deal = _hiring(stall, recruit, self.count, recruit.cost - warrior.cost + fee, favour)
        spells = [name for name in recruit.skills if name not in (*warrior.knows, *self.mutations)]
        words = f"{deal.words}, as a new {warrior.name}{f' who knows {listed(spells)}' if spells else ''}"
        return replace(
            deal, words=words, used=[each.key for each in stall.finds if each.name == warrior.name]
        )

    def _recruit(self, stall: Stall, warrior: Warrior) -> Knight:
        army, name = stall.army, " ".join(self.name.split()) or offered_name(stall, warrior)
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise OrderError(f"Give a name of up to {LONGEST_NAME} letters.")
        if not 1 <= self.count <= warrior.group:
            raise OrderError(f"A group has from 1 to {warrior.group} models.")
        if unknown := set(self.mutations) - set(recruiting.mutations_for(army, warrior)):
            raise OrderError(f"No {warrior.name} can have {min(unknown)[:LONGEST_NAME]}.")
        if len(self.mutations) < warrior.min_mutations:
            raise OrderError(
                f"A {warrior.name} starts with {counted(warrior.min_mutations, 'mutation')} or more."
            )
        kits = warrior.kits or ((),)
        if not 1 <= self.kit <= len(kits):
            raise OrderError(f"A {warrior.name} has {counted(len(kits), 'kit')} to choose from.")
        spells, kit = self._spells(stall, warrior), kits[self.kit - 1]
        return recruiting.new_recruit(army, warrior, name, spells=spells, mutations=self.mutations, kit=kit)

    def _spells(self, stall: Stall, warrior: Warrior) -> list[str]:
        """W13."""
        lore = recruiting.lore_for(stall.army, warrior)
        spells = stall.dice_for("spell", warrior.name).shuffled(lore)
        if lore and self.spell_die is not None:
            if not 1 <= self.spell_die <= len(lore):
                raise OrderError(f"The die for his spell is from 1 to {len(lore)}.")
            spells.insert(0, lore[self.spell_die - 1])
        return spells


class Terms(NamedTuple):
    """For one more model of a group. `stashed` is what leaves the stash for him, a benefit included."""

    gold: int
    veteran_xp: int
    stashed: list[str]


def terms_to_join(stall: Stall, group: Holder) -> Terms:
    """W9. A type that no list has costs what its first model did, with his equipment."""
    if not group.is_group:
        raise OrderError("Only a henchman group takes more models.")
    army, model = stall.army, group.models[0]
    warrior = army.type_of(model) if army.warband.key else None
    reason = recruiting.why_not_join([model] * len(group.models), warrior)
    if reason := reason or (why_not_hire(stall, warrior) if warrior else ""):
        raise OrderError(reason)
    xp = recruiting.veteran_xp(model, warrior)
    fee = (warrior.cost if warrior else model.cost) + hiring.GOLD_FOR_XP * xp
    free = (
        hiring.included(army, warrior, model.equipment) if warrior else stall.came_with.get(model.number, ())
    )
    needed = Counter(model.equipment) - Counter(free)
    stashed = needed & Counter(stall.stash)
    if model.race == HUMAN and (prisoner := stall.voucher(Role.HENCHMAN)):
        fee, xp = 0, 0
        stashed[prisoner] = 1
    if xp > stall.veterans:
        raise OrderError(
            f"He needs {xp} XP from the roll for veterans after a battle, and {stall.veterans} is on offer."
        )
    for name in (needed - stashed).elements():
        item = army.item(name)
        if item is None or item.rarity or why_not_for_sale(army, name):
            raise OrderError(f"He needs {name} like the others, so it must be in the stash.")
        fee += stall.price(item)
    return Terms(fee, xp, list(stashed.elements()))


@dataclass(frozen=True)
class Join:
    """One more model for the henchman group of that roster number, with its advances and its equipment."""

    holder: int

    def deal(self, stall: Stall) -> Deal:
        group = stall.holder(self.holder)
        terms = terms_to_join(stall, group)
        model = hiring.as_his_type(stall.army, group.models[0]) if stall.army.warband.key else group.models[0]
        deal = _hiring(stall, replace(model, misses=0, sobriety=None), 1, terms.gold, terms.stashed)
        return replace(deal, used=[VETERANS] if terms.veteran_xp else [])


@dataclass(frozen=True)
class Dismiss:
    """The last model of that holder. He leaves his equipment in the stash, unless he is a hired sword."""

    holder: int

    def deal(self, stall: Stall) -> Deal:
        holder, army = stall.holder(self.holder), stall.army
        if not holder.models:
            raise OrderError("Name who is dismissed.")
        knight, fewest, left = holder.models[-1], stall.limits.min_models, Counter[str]()
        if not holder.is_hired_sword:
            if counted_models([each for each in stall.roster if each != knight]) < fewest:
                raise OrderError(f"A warband needs {counted(fewest, 'model')}.")
            warrior = army.type_of(knight) if army.warband.key else None
            left = Counter(knight.equipment) - Counter(
                hiring.included(army, warrior, knight.equipment) if warrior else []
            )
        kit = [(hand, name, hand == STASH) for hand in (knight.number, STASH) for name in left.elements()]
        label = f"{knight.name} #{knight.number}" if holder.is_group else knight.name
        return Deal(f"Dismissed {label}", kit=kit, leaves=knight.number)
