"""What the builder's page shows of a build: its totals, its broken rules, and what may be tapped next."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from league.models import KnightStatus
from league.rosters.builder.build import RECRUITS_FROM, Build, Row
from league.rosters.builder.taps import Builder
from league.rosters.legality import problems_among
from league.rosters.revisions.cards import less
from rules import knights as plain
from rules.campaign.rating import team_rating
from rules.catalogue.entries import Item, Kind, Rule, Warrior
from rules.catalogue.hiring import mutations_of
from rules.catalogue.legality import Problem, counted_models, most_models, why_not_carry
from rules.engine.commentary import listed
from rules.knights import Role
from rules.profiles import CHARACTERISTICS

HEADINGS = {
    Kind.CLOSE: "Close combat",
    Kind.MISSILE: "Missile weapons",
    Kind.BLACKPOWDER: "Missile weapons",
    Kind.ARMOUR: "Armour",
    Kind.MISC: "Other equipment",
    Kind.MOUNT: "Other equipment",
    Kind.MUTATION: "Mutations",
}


class Offer(NamedTuple):
    """One button. Without a `tap` it cannot be pressed."""

    label: str
    tap: str
    price: int | None = None
    about: str = ""


@dataclass
class Overview:
    builder: Builder

    def __post_init__(self) -> None:
        self.team, self.build, self.army = self.builder.team, self.builder.build, self.builder.army
        self.limits = self.team.limits

    @cached_property
    def models(self) -> list[plain.Knight]:
        """With the captives, who count though they have no row."""
        captives = self.team.knights.filter(status=KnightStatus.CAPTIVE) if self.team.approved else ()
        return [*self.build.models(self.army), *(knight.in_round(None) for knight in captives)]

    @cached_property
    def problems(self) -> list[Problem]:
        return problems_among(self.team, self.models, RECRUITS_FROM if self.team.approved else None)

    @cached_property
    def stash(self) -> list[str]:
        return self.build.purse(self.army).stash if self.team.approved else []

    @property
    def gold(self) -> int:
        if self.team.approved:
            return self.build.purse(self.army).gold
        return self.limits.starting_gold - sum(knight.cost for knight in self.models)

    @property
    def size(self) -> str:
        return f"{counted_models(self.models)} of {most_models(self.army, self.models, self.limits)}"

    @property
    def rating(self) -> int:
        return team_rating(self.models)

    @cached_property
    def _hired(self) -> Counter[tuple[str, bool]]:
        return Counter((knight.type, knight.role == Role.HIRED_SWORD) for knight in self.models)

    def has_room_for(self, warrior: Warrior) -> bool:
        hireling = warrior.role == Role.HIRED_SWORD
        most = 1 if hireling else warrior.max
        return most is None or self._hired[warrior.name, hireling] < most

    def _hiring(self, warrior: Warrior) -> Offer:
        verb = "hire_sword" if warrior.role == Role.HIRED_SWORD else "hire"
        about = f"{warrior.profile}, upkeep {warrior.upkeep}" if warrior.upkeep else warrior.profile
        return Offer(
            warrior.name, f"{verb}|{warrior.name}" if self.has_room_for(warrior) else "", warrior.cost, about
        )

    @property
    def warriors(self) -> dict[str, list[Offer]]:
        types = self.army.warband.warriors.values()
        return {
            heading: [self._hiring(each) for each in types if each.role == role]
            for heading, role in (("Heroes", Role.HERO), ("Henchmen", Role.HENCHMAN))
        }

    @property
    def hired_swords(self) -> dict[str, list[Offer]]:
        willing = self.army.hired_swords()
        return {
            heading: [self._hiring(each) for each in willing if each.named_character == named]
            for heading, named in (("Hired swords", False), ("Named characters", True))
        }

    @property
    def rows(self) -> list["RowView"]:
        return [RowView(self, row) for row in self.build.rows]


@dataclass
class RowView:
    overview: Overview
    row: Row

    def __post_init__(self) -> None:
        self.army, self.knight = self.overview.army, self.row.knight
        self.warrior = self.army.type_of(self.knight)
        self.build: Build = self.overview.build

    @property
    def is_open(self) -> bool:
        return self.row.id == self.build.open_row and self.row.count > 0

    @property
    def values(self) -> dict[str, str]:
        return {name: self.row.card[name.lower()] for name in CHARACTERISTICS}

    @property
    def cost(self) -> int:
        return self.row.recruits * self.row.cost(self.army)

    @property
    def may_grow(self) -> bool:
        most = self.warrior.group if self.warrior else Warrior.group
        return self.row.count < most and (self.warrior is None or self.overview.has_room_for(self.warrior))

    @property
    def may_lead(self) -> bool:
        fit = self.knight.role == Role.HERO and plain.Trait.NEVER_LEADS not in self.knight.traits
        choice = (
            self.row.numbers
            if self.overview.team.approved
            else self.overview.team.veteran or not self.army.leader
        )
        return fit and bool(choice) and not self.row.leader

    @property
    def rules(self) -> list[Rule]:
        return [
            rule
            for rule in {each.name: each for each in self.army.rules_of(self.knight)}.values()
            if rule.text
        ]

    @property
    def held(self) -> list[Offer]:
        """A tap takes it away. What his fee includes stays, and so does what he has learnt in play."""
        row = self.row
        fixed = [] if row.numbers else row.free_items(self.army)
        items = [Offer(name, "") for name in less(fixed, less(fixed, row.card["equipment"]))]
        items += [Offer(name, f"drop|{row.id}|{name}") for name in less(row.card["equipment"], fixed)]
        if row.numbers:
            known = self.build.shown[str(row.numbers[0])]["skills"]
        else:
            known = self.warrior.knows if self.warrior else ()
        skills = [
            Offer(name, "" if name in known else f"forget|{row.id}|{name}") for name in row.card["skills"]
        ]
        return items + skills

    @property
    def shop(self) -> dict[str, list[Offer]]:
        shelves: dict[str, list[Offer]] = defaultdict(list)
        if self.warrior and not self.row.numbers:
            shelves["He comes with one of these"] = [
                Offer(listed(kit), f"kit|{self.row.id}|{at}") for at, kit in enumerate(self.warrior.kits)
            ]
            shelves["A spell to start with"] = self._spells(self.warrior)
        stash = Counter(self.overview.stash)
        shelves["From the stash"] = [
            Offer(f"{name} ({count})", f"buy|{self.row.id}|{name}")
            for name, count in stash.items()
            if (item := self.army.item(name)) is None or self._may_carry(item)
        ]
        for item in self._for_sale():
            shelves[HEADINGS[item.kind]].append(
                Offer(item.name, f"buy|{self.row.id}|{item.name}", item.price, item.text)
            )
        return {heading: offers for heading, offers in shelves.items() if offers}

    def _spells(self, warrior: Warrior) -> list[Offer]:
        lore = self.army.tables.lores.get(warrior.lore, {})
        unknown = less(list(lore), self.knight.skills)
        if not unknown or len(lore) - len(unknown) >= self.army.starting_spells(warrior):
            return []
        rolled = [
            Offer(f"{face}: {name}", f"learn|{self.row.id}|{name}", about=spell.text)
            for face, (name, spell) in enumerate(lore.items(), 1)
            if name in unknown
        ]
        return [Offer("Roll for it", f"roll|{self.row.id}"), *rolled]

    def _may_carry(self, item: Item) -> bool:
        return not why_not_carry(self.army, self.knight, item, new=not self.overview.team.approved)

    def _for_sale(self) -> list[Item]:
        """A warband that has fought must roll for rare items, and may buy common sundries (W7)."""
        if self.warrior is None:
            return []
        prices = self.army.prices_for(self.warrior)
        items = [replace(item, price=prices[name]) for name in prices if (item := self.army.item(name))]
        if self.army.has_fought:
            items += [
                each
                for each in self.army.trading_post()
                if each.kind == Kind.MISC and each.name not in prices
            ]
        mutated = mutations_of(self.army, self.knight.skills)
        offered = []
        for item in items:
            if item.kind == Kind.MUTATION:
                if not self.row.numbers:
                    offered.append(replace(item, price=2 * item.price) if mutated else item)
            elif self._may_carry(item) and not (self.army.has_fought and (item.rarity or item.dice)):
                offered.append(item)
        return offered
