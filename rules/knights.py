"""Knights and rosters, as the rules see them at one moment."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from rules.arms import Arms
from rules.engine.plain import JsonObject, frozen
from rules.profiles import Profile

LONGEST_NAME = 80


class Role(StrEnum):
    HERO = "hero"
    HENCHMAN = "henchman"
    HIRED_SWORD = "hired_sword"


class Trait(StrEnum):
    """What a warrior's type means for the campaign (W2)."""

    LEADS = "leads"
    NEVER_LEADS = "never_leads"
    NO_EXPERIENCE = "no_experience"
    NEVER_HERO = "never_hero"
    LARGE = "large"
    CARRIES_NOTHING = "carries_nothing"
    NO_ARMOUR = "no_armour"
    NO_MISSILES = "no_missiles"
    HALF_FOR_ROUT = "half_for_rout"
    NONE_FOR_ROUT = "none_for_rout"
    OUTSIDE_LIMIT = "outside_limit"
    # While one who has it explores, the warband finds one more shard, or rolls one more die (W3).
    EXTRA_SHARD = "extra_shard"
    EXTRA_DIE = "extra_die"
    # He explores with two dice, and keeps one.
    CHOOSES_DIE = "chooses_die"


class Station(StrEnum):
    """The gentry and the hill tribes have brooms without buying them (Q27)."""

    COMMONERS = "commoners"
    GENTRY = "gentry"
    HILL_TRIBE = "hill_tribe"


def name_key(name: str) -> str:
    """What is compared of a skill's or an item's name: not its case, spacing or "armor" (C4)."""
    return re.sub(r"[\s_-]+", "", name.casefold()).replace("armor", "armour")


@dataclass(frozen=True)
class Tale:
    """A deed or a misfortune: its kind and the other party's name, or the kind "told" and its text.

    `whom` tells the other knight from any namesake.
    """

    kind: str
    other: str = ""
    text: str = ""
    whom: str = ""


def whom(team: str, number: int) -> str:
    return f"{team} #{number}"


@dataclass(frozen=True)
class Knight:
    """One model, with his present profile. `number` is his place on the roster, and never changes.

    `typed` holds rolled values as they were written. `rating` is a hired sword's own figure, which
    is all that he counts for if he is a `named_character`. `advanced_to` is the XP up to which he has
    no advance owing. `sobriety` is his SV, or None when sober, and `hangover` what drink has taken
    off his profile. `scores` overrides d20 scores. The henchmen of one `group` share its number.
    A hired sword who `falls_as_hero` rolls on the Serious Injury chart. `traits` are those that his type
    had when he was hired. He has `arms` only in a simulated battle.
    """

    number: int
    name: str
    profile: Profile
    type: str = ""
    role: Role = Role.HERO
    xp: int = 0
    skills: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    typed: dict[str, str] = field(default_factory=dict)
    race: str = ""
    cost: int = 0
    upkeep: int = 0
    leader: bool = False
    large: bool = False
    rating: int | None = None
    named_character: bool = False
    misses: int = 0
    advanced_to: int = 0
    raised: tuple[str, ...] = ()
    sobriety: int | None = None
    hangover: int = 0
    scores: dict[str, int] = field(default_factory=dict)
    deeds: tuple[Tale, ...] = ()
    misfortunes: tuple[Tale, ...] = ()
    group: int = 0
    falls_as_hero: bool = False
    traits: tuple[str, ...] = ()
    arms: Arms | None = None

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(name_key(name) for name in (*self.skills, *self.equipment))

    def has(self, key: str) -> bool:
        """Whether he has the skill or item whose `name_key` this is."""
        return key in self._names

    @property
    def gains_xp(self) -> bool:
        return not self.named_character and Trait.NO_EXPERIENCE not in self.traits

    @property
    def fit(self) -> bool:
        """Only a game to miss (J1) or being dead drunk (C22) keeps a knight out."""
        return self.misses == 0 and (self.sobriety is None or self.sobriety >= 0)

    @classmethod
    def from_json(cls, data: JsonObject) -> "Knight":
        converted = {
            "profile": Profile(*data["profile"]),
            "role": Role(data["role"]),
            "deeds": tuple(Tale(**tale) for tale in data["deeds"]),
            "misfortunes": tuple(Tale(**tale) for tale in data["misfortunes"]),
            "arms": Arms.from_json(frozen(data["arms"])) if data.get("arms") else None,
        }
        return cls(**{**frozen(data), **converted})


def seniority(knight: Knight) -> tuple[int, ...]:
    may_lead = Trait.NEVER_LEADS not in knight.traits
    return knight.leader, may_lead, knight.role == Role.HERO, knight.profile.Ld, knight.xp, -knight.number


@dataclass(frozen=True)
class Roster:
    """`warband` is the key of its list in the catalogue, if it has one."""

    name: str
    knights: tuple[Knight, ...]
    kind: str = ""
    gold: int = 0
    shards: int = 0
    stash: tuple[str, ...] = ()
    motto: str = ""
    station: Station = Station.COMMONERS
    npc: bool = False
    warband: str = ""

    @property
    def leader(self) -> Knight | None:
        """The knight marked so, or else the hero with the highest Ld and then the most XP."""
        return max(self.knights, key=seniority, default=None)
