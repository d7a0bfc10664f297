"""A season's differences from the built-in figures."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.catalogue.entries import Entry, Grade, Item, Kind, Warband, singular

CLUBS, SLING = {singular(name) for name in ("Club", "Mace", "Hammer", "Staff")}, singular("Sling")
CLUB_PRICE, SLING_PRICE = 5, 5


class Common(StrEnum):
    """The house rules that clubs ask for most, each a tick."""

    CHEAP_ARMOUR = "cheap_armour"
    CHEAP_BLACKPOWDER = "cheap_blackpowder"
    DEAR_CLUBS = "dear_clubs"
    DEAR_SLINGS = "dear_slings"
    HENCHMEN_CARRY_ALL = "henchmen_carry_all"
    NO_SHOPPING_BETWEEN_GAMES = "no_shopping_between_games"


COMMON_WORDS = {
    Common.CHEAP_ARMOUR: "Body armour is half price",
    Common.CHEAP_BLACKPOWDER: "Blackpowder weapons cost a fifth less",
    Common.DEAR_CLUBS: f"Clubs, maces, hammers and staffs cost {CLUB_PRICE} gold",
    Common.DEAR_SLINGS: f"Slings cost {SLING_PRICE} gold",
    Common.HENCHMEN_CARRY_ALL: "Henchmen may carry miscellaneous equipment",
    Common.NO_SHOPPING_BETWEEN_GAMES: "Between games, the organiser approves every change to a roster",
}


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """With no `grades` and no `warbands`, all are allowed; else those that either names.

    `banned` and `prices` name items and hired swords, and `rarities` items. A rarity of 0 is common.
    `scenario_table` has the changes that `Scenarios` takes.
    """

    grades: tuple[Grade, ...] = ()
    warbands: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    prices: dict[str, int] = field(default_factory=dict)
    rarities: dict[str, int] = field(default_factory=dict)
    common: tuple[Common, ...] = ()
    scenario_table: dict[str, str] = field(default_factory=dict)

    def allows(self, warband: Warband) -> bool:
        return (
            not (self.grades or self.warbands) or warband.grade in self.grades or warband.key in self.warbands
        )

    def bans(self, entry: Entry) -> bool:
        return singular(entry.name) in map(singular, self.banned)

    def price(self, entry: Entry, usual: int) -> int:
        """A price that is given by name wins over a tick. A share is rounded up."""
        key = singular(entry.name)
        for name, price in self.prices.items():
            if singular(name) == key:
                return price
        if isinstance(entry, Item):
            if Common.CHEAP_ARMOUR in self.common and entry.kind == Kind.ARMOUR and entry.save:
                return usual - usual // 2
            if Common.CHEAP_BLACKPOWDER in self.common and entry.kind == Kind.BLACKPOWDER:
                return usual - usual // 5
            if Common.DEAR_CLUBS in self.common and key in CLUBS:
                return max(usual, CLUB_PRICE)
            if Common.DEAR_SLINGS in self.common and key == SLING:
                return max(usual, SLING_PRICE)
        return usual

    def rarity(self, item: Item) -> int | None:
        changed = {singular(name): rarity for name, rarity in self.rarities.items()}
        return changed.get(singular(item.name), item.rarity) or None
