"""Hiring and dismissing at the trading post (W9, W10, W14)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from league.campaign.deals import Hiring, give, take
from league.errors import LeagueError
from league.ledger.leaders import write_succession
from league.models import Appearance, Cause, Change, KnightStatus, Succession
from matches.market.stall import Holder, Stall
from matches.models import Step
from rules import knights as plain
from rules.catalogue import hiring, recruiting
from rules.catalogue.entries import Warrior
from rules.catalogue.legality import counted_models
from rules.catalogue.names import band_name, warrior_name
from rules.catalogue.trading import why_not_for_sale
from rules.engine.commentary import counted, listed
from rules.knights import LONGEST_NAME, Role, Trait

HUMAN = "human"


def why_not_hire(stall: Stall, warrior: Warrior, count: int = 1) -> str:
    roster = [knight.in_round(None) for knight in stall.roster]
    if reason := recruiting.why_no_place(stall.army, roster, stall.team.limits, warrior, count):
        return reason
    if warrior.named_character and warrior.name not in [each.name for each in stall.finds]:
        return f"A hero must find {warrior.name} first."
    leads = Trait.LEADS in warrior.traits and warrior.role != Role.HIRED_SWORD
    return _why_no_new_leader(stall, warrior) if leads else ""


def _why_no_new_leader(stall: Stall, warrior: Warrior) -> str:
    if not any(rule.leader_returns for rule in stall.army.warband_rules):
        return f"No new {warrior.name} can be hired, since another hero takes his place."
    # His last game is the one in which he was lost.
    games = Appearance.objects.standing().filter(knight__team=stall.team).order_by("-cause__position")
    latest = games.values("cause__position")[:1]
    if games.filter(knight__type=warrior.name, cause__position=latest).exists():
        return f"The warband must play one game without a {warrior.name} first."
    return ""


def fee_of(stall: Stall, warrior: Warrior) -> int:
    favoured = (
        warrior.role == Role.HIRED_SWORD and not warrior.named_character and stall.voucher(warrior.role)
    )
    return 0 if favoured else warrior.cost


def offered_name(stall: Stall, warrior: Warrior) -> str:
    if warrior.named_character:
        return warrior.name
    offer = band_name if warrior.role == Role.HENCHMAN else warrior_name
    dice = stall.dice("name", warrior.name, len(stall.knights))
    return offer(stall.army.warband, dice, [knight.name for knight in stall.knights])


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

    def write(self, cause: Cause, stall: Stall) -> str:
        army, team = stall.army, stall.team
        warrior = army.warrior(self.type, Role.HIRED_SWORD if self.hired_sword else "")
        if warrior is None:
            raise LeagueError(f"The warband's list has no “{self.type[:LONGEST_NAME]}”.")
        if reason := why_not_hire(stall, warrior, self.count):
            raise LeagueError(reason)
        recruit = self._recruit(stall, warrior)
        if (fee := fee_of(stall, warrior)) < warrior.cost:
            take(cause, team, None, [stall.voucher(warrior.role)])
        stall.used += [each.key for each in stall.finds if each.name == warrior.name]
        words = Hiring(recruit, self.count, price=recruit.cost - warrior.cost + fee).write(cause, team)
        if Trait.LEADS in warrior.traits:
            cause.write(Succession(knight=cause.recruits.get()))
        spells = [name for name in recruit.skills if name not in (*warrior.knows, *self.mutations)]
        return f"{words}, as a new {warrior.name}{f' who knows {listed(spells)}' if spells else ''}"

    def _recruit(self, stall: Stall, warrior: Warrior) -> plain.Knight:
        army, name = stall.army, " ".join(self.name.split()) or offered_name(stall, warrior)
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise LeagueError(f"Give a name of up to {LONGEST_NAME} letters.")
        if not 1 <= self.count <= warrior.group:
            raise LeagueError(f"A group has from 1 to {warrior.group} models.")
        if unknown := set(self.mutations) - set(recruiting.mutations_for(army, warrior)):
            raise LeagueError(f"No {warrior.name} can have {min(unknown)[:LONGEST_NAME]}.")
        if len(self.mutations) < warrior.min_mutations:
            raise LeagueError(
                f"A {warrior.name} starts with {counted(warrior.min_mutations, 'mutation')} or more."
            )
        kits = warrior.kits or ((),)
        if not 1 <= self.kit <= len(kits):
            raise LeagueError(f"A {warrior.name} has {counted(len(kits), 'kit')} to choose from.")
        spells, kit = self._spells(stall, warrior), kits[self.kit - 1]
        return recruiting.new_recruit(army, warrior, name, spells=spells, mutations=self.mutations, kit=kit)

    def _spells(self, stall: Stall, warrior: Warrior) -> list[str]:
        """W13."""
        lore = recruiting.lore_for(stall.army, warrior)
        spells = stall.dice("spell", warrior.name).shuffled(lore)
        if lore and self.spell_die is not None:
            if not 1 <= self.spell_die <= len(lore):
                raise LeagueError(f"The die for his spell is from 1 to {len(lore)}.")
            spells.insert(0, lore[self.spell_die - 1])
        return spells


class Terms(NamedTuple):
    """For one more model of a group. `stashed` is what leaves the stash for him, a benefit included."""

    gold: int
    veteran_xp: int
    stashed: list[str]


def terms_to_join(stall: Stall, group: Holder) -> Terms:
    """W9. A type that no list has costs what its first model did, with his equipment."""
    if not group.models or group.models[0].role_now != Role.HENCHMAN:
        raise LeagueError("Only a henchman group takes more models.")
    army, model = stall.army, group.models[0].in_round(None)
    warrior = army.type_of(model) if army.warband.key else None
    reason = recruiting.why_not_join([model] * len(group.models), warrior)
    if reason := reason or (why_not_hire(stall, warrior) if warrior else ""):
        raise LeagueError(reason)
    xp = recruiting.veteran_xp(model, warrior)
    fee = (warrior.cost if warrior else model.cost) + hiring.GOLD_FOR_XP * xp
    free = hiring.included(army, warrior, model.equipment) if warrior else group.models[0].equipment
    needed = Counter(model.equipment) - Counter(free)
    stashed = needed & Counter(stall.team.stash_now)
    if model.race == HUMAN and (prisoner := stall.voucher(Role.HENCHMAN)):
        fee, xp = 0, 0
        stashed[prisoner] = 1
    if xp > stall.veterans:
        raise LeagueError(
            f"He needs {xp} XP from the roll for veterans after a battle, and {stall.veterans} is on offer."
        )
    for name in (needed - stashed).elements():
        item = army.item(name)
        if item is None or item.rarity or why_not_for_sale(army, name):
            raise LeagueError(f"He needs {name} like the others, so it must be in the stash.")
        fee += stall.price(item)
    return Terms(fee, xp, list(stashed.elements()))


@dataclass(frozen=True)
class Join:
    """One more model for the henchman group of that roster number, with its advances and its equipment."""

    holder: int

    def write(self, cause: Cause, stall: Stall) -> str:
        group = stall.holder(self.holder)
        terms = terms_to_join(stall, group)
        take(cause, stall.team, None, terms.stashed)
        if terms.veteran_xp:
            stall.used.append(Step.Kind.VETERANS.value)
        model = replace(group.models[0].in_round(None), misses=0)
        return Hiring(model, price=terms.gold).write(cause, stall.team)


@dataclass(frozen=True)
class Dismiss:
    """The last model of that holder. He leaves his equipment in the stash, unless he is a hired sword."""

    holder: int

    def write(self, cause: Cause, stall: Stall) -> str:
        holder, team = stall.holder(self.holder), stall.team
        if not holder.models:
            raise LeagueError("Name who is dismissed.")
        knight, fewest = holder.models[-1], team.limits.min_models
        staying = counted_models([each.in_round(None) for each in stall.roster if each != knight])
        if staying < fewest and not holder.is_hired_sword:
            raise LeagueError(f"A warband needs {counted(fewest, 'model')}.")
        if not holder.is_hired_sword:
            warrior = stall.army.type_of(knight.in_round(None)) if team.warband else None
            own = hiring.included(stall.army, warrior, knight.equipment_now) if warrior else []
            left = list((Counter(knight.equipment_now) - Counter(own)).elements())
            take(cause, team, knight, left)
            give(cause, team, None, left)
        cause.write(Change(knight=knight, fate=KnightStatus.LEFT))
        write_succession(cause=cause, leaving=knight)
        return f"Dismissed {knight.label}"
