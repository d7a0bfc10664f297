"""What a catalogue holds. Each field is a key of the TOML files, and an entry's name is its heading."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from rules.arms import NO_EFFECTS, Effects, Quality
from rules.campaign.exploration import Help
from rules.campaign.limits import Limits
from rules.knights import Role, Trait, name_key
from rules.profiles import CHARACTERISTICS


class Grade(StrEnum):
    OFFICIAL = "1a"
    UNOFFICIAL = "1b"
    FAN_MADE = "1c"
    CLUB = "club"


GRADES = {
    Grade.OFFICIAL: "Official",
    Grade.UNOFFICIAL: "Published, but unofficial (1b)",
    Grade.FAN_MADE: "Well-tried fan work (1c)",
    Grade.CLUB: "The club's own",
}


class Kind(StrEnum):
    CLOSE = "close"
    MISSILE = "missile"
    BLACKPOWDER = "blackpowder"
    ARMOUR = "armour"
    MISC = "misc"
    MOUNT = "mount"
    # Such as gromril. Its price is what that of a close combat weapon is multiplied by.
    MATERIAL = "material"
    MUTATION = "mutation"
    # What a place has left to the whole warband. It is kept in the stash, and is never carried or sold.
    BENEFIT = "benefit"


SHOOTING = (Kind.MISSILE, Kind.BLACKPOWDER)
WEAPONS = (Kind.CLOSE, *SHOOTING)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """`also` has other names by which a roster may call it."""

    name: str
    also: tuple[str, ...] = ()

    @property
    def keys(self) -> set[str]:
        """What a name is compared with: its own and its others, singular or plural."""
        return {singular(name) for name in (self.name, *self.also)}


@dataclass(frozen=True, kw_only=True)
class Rule(Entry):
    """A reminder, and what Tiltyard applies of it. One that is `by_hand` leaves work to the coach."""

    text: str = ""
    by_hand: bool = False
    # To the rolls of the hero who has it, or of every hero if it is the warband's own rule.
    rare_rolls: int = 0
    # To the warband's most models.
    models: int = 0
    # As a rule of a warband or of a type, these three give a `Trait`.
    extra_shards: int = 0
    exploration_dice: int = 0
    exploration_choice: bool = False
    exploration_spare_dice: int = 0
    exploration_rerolls: int = 0
    exploration_changes: int = 0
    haggles: bool = False
    # Further tables of skills.
    opens: tuple[str, ...] = ()
    # A warband's rules for its captives (W17): the type that one is raised as, and the leader's XP for one.
    raises: str = ""
    sacrifice_xp: int = 0
    # And for its leader's death (W14): the type that is first in line, whether the heir may learn the
    # leader's lore, and whether a new leader can be hired after one more game.
    heir: str = ""
    heir_casts: bool = False
    leader_returns: bool = False
    # To the warrior. Only a mutation `changes` his profile, since an item may be lost or handed on.
    changes: dict[str, int] = field(default_factory=dict)
    save: int = 0
    save_bonus: int = 0
    allows: tuple[Kind, ...] = ()
    # How many a wizard starts with.
    spells: int = 1
    battle: Effects = NO_EFFECTS

    @property
    def simulated(self) -> bool:
        """Whether it makes any difference to a simulated battle (W22)."""
        return bool(self.battle.given or self.save or self.save_bonus or self.changes)

    @property
    def exploration(self) -> dict[Help, int]:
        return {
            Help.SHARD: self.extra_shards,
            Help.DIE: self.exploration_dice,
            Help.PAIR: self.exploration_choice,
            Help.SPARE_DIE: self.exploration_spare_dice,
            Help.REROLL: self.exploration_rerolls,
            Help.CHANGE: self.exploration_changes,
        }

    @property
    def traits(self) -> list[Trait]:
        effects = {
            Trait.EXTRA_SHARD: self.extra_shards,
            Trait.EXTRA_DIE: self.exploration_dice,
            Trait.CHOOSES_DIE: self.exploration_choice,
        }
        return [trait for trait, effect in effects.items() if effect]


@dataclass(frozen=True, kw_only=True)
class Skill(Rule):
    """`only` has the types that may learn it, "leader" or "wizard", and `never` keys or tags of warbands.

    `needs` is a skill that must come first.
    """

    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    needs: str = ""


@dataclass(frozen=True, kw_only=True)
class Spell(Rule):
    """One without a difficulty always works. A harmful one makes its `hits` on each of its `targets`."""

    difficulty: int | None = None
    hits: str = ""
    targets: int = 1
    strength: int = 0
    range: int = 0
    qualities: tuple[str, ...] = ()

    @property
    def simulated(self) -> bool:
        return bool(self.hits)


@dataclass(frozen=True, kw_only=True)
class Item(Rule):
    """`only` and `never` have keys or tags of warbands. A common item has no rarity."""

    kind: Kind = Kind.MISC
    price: int = 0
    dice: str = ""
    rarity: int | None = None
    for_sale: bool = True
    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    # Whether a henchman may carry it, though it is neither a weapon nor armour.
    henchmen: bool = False
    # A weapon's profile. Strength is a figure such as "4", or a change to the warrior's such as "+1".
    strength: str = ""
    range: int = 0
    save_modifier: int = 0
    qualities: tuple[str, ...] = ()
    # Such as "sword" or "bow", for the skills that help only with one.
    family: str = ""
    # Whoever may carry that item may carry this.
    like: str = ""
    # Of a benefit: whether it ends with the next exploration, and the role of a recruit whose fee it pays.
    used_up: bool = False
    pays_for: str = ""

    @property
    def simulated(self) -> bool:
        if self.kind in WEAPONS:
            return Quality.NO_WOUND not in self.qualities
        known = not set(Quality).isdisjoint(self.qualities)
        return super().simulated or known or bool(self.strength or self.save_modifier)


@dataclass(frozen=True, kw_only=True)
class Warrior(Entry):
    """A type that can be hired (W1). `equipment` and `skills` name lists and tables."""

    role: Role
    plural: str = ""
    cost: int
    profile: str
    xp: int = 0
    min: int = 0
    max: int | None = None
    group: int = 5
    race: str = ""
    traits: tuple[Trait, ...] = ()
    rules: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    lore: str = ""
    comes_with: tuple[str, ...] = ()
    knows: tuple[str, ...] = ()
    min_mutations: int = 0
    # A type of which the warband must have one.
    needs: str = ""
    upkeep: int = 0
    # Of a hired sword or a named character (W10). He also has one of the `kits`.
    rating: int | None = None
    named_character: bool = False
    grade: Grade = Grade.OFFICIAL
    kits: tuple[tuple[str, ...], ...] = ()
    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()

    @property
    def keys(self) -> set[str]:
        return super().keys | {singular(self.plural or self.name)}

    def counted(self, count: int) -> str:
        if count == 1:
            return f"1 {self.name}"
        ending = next((each for each in PLURALS if self.name.endswith(each)), "")
        return f"{count} {self.plural or self.name.removesuffix(ending) + PLURALS[ending]}"

    @property
    def values(self) -> dict[str, str]:
        return dict(zip(CHARACTERISTICS, self.profile.split(), strict=True))

    @property
    def gains_xp(self) -> bool:
        return not self.named_character and Trait.NO_EXPERIENCE not in self.traits


@dataclass(frozen=True, kw_only=True)
class Tables:
    """What a file may define. An equipment list has the price of each item, and a lore is in order of D6."""

    rules: dict[str, Rule] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    skills: dict[str, dict[str, Skill]] = field(default_factory=dict)
    lores: dict[str, dict[str, Spell]] = field(default_factory=dict)
    equipment: dict[str, dict[str, int]] = field(default_factory=dict)
    warriors: dict[str, Warrior] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Warband(Entry, Tables):
    """`hires`, if it is given, has the only hired swords that it may take. `names` is a style of names."""

    key: str
    grade: Grade = Grade.CLUB
    tags: tuple[str, ...] = ()
    gold: int = Limits.starting_gold
    min_models: int = Limits.min_models
    max_models: int = Limits.max_models
    max_heroes: int = Limits.max_heroes
    race: str = "human"
    names: str = "imperial"
    free_weapon: str = "Dagger"
    warband_rules: tuple[str, ...] = ()
    hires: tuple[str, ...] | None = None
    never_hires: tuple[str, ...] = ()

    def is_among(self, only: Iterable[str], never: Iterable[str]) -> bool:
        own, only = {self.key, *self.tags}, set(only)
        return not own.intersection(never) and (not only or bool(own & only))


E = TypeVar("E", bound=Entry)
PLURALS = {"man": "men", "f": "ves", "ss": "sses", "ch": "ches", "": "s"}
# With any last "s" off, each ending becomes one that the singular and the plural share.
ENDINGS = (("men", "man"), ("ve", "f"), ("fe", "f"), ("ie", "y"), ("yz", "y"), ("sse", "ss"), ("che", "ch"))


@lru_cache(maxsize=4096)
def singular(name: str) -> str:
    """The same for "Dire Wolves" and "dire wolf", though it need be no word."""
    key = "".join(filter(str.isalnum, name_key(name)))
    key = key if key.endswith("ss") else key.removesuffix("s")
    return next((key.removesuffix(old) + new for old, new in ENDINGS if key.endswith(old)), key)


def index(entries: Iterable[E]) -> dict[str, E]:
    """By `singular` name. An entry's own name wins over another's other name, and a later over an earlier."""
    entries = list(entries)
    others = {key: entry for entry in entries for key in entry.keys}
    return others | {singular(entry.name): entry for entry in entries}
