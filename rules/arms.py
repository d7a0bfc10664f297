"""What a warrior brings to a simulated battle (W22).

The catalogue gives each entry its `Effects`. A match's record keeps the `Arms` that they came to, so no later
change to a list alters a battle that has been fought.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from rules.engine.plain import JsonObject


@dataclass(frozen=True, kw_only=True)
class Effects:
    """What an item, a skill or a rule does. docs/catalogue-format.md explains each."""

    # The kinds or families of weapon to which the rest is confined.
    only_with: tuple[str, ...] = ()

    # Those of several entries add up.
    ws: int = 0
    strength: int = 0
    initiative: int = 0
    attacks: int = 0
    to_hit: int = 0
    charge_ws: int = 0
    charge_attacks: int = 0
    charge_to_hit: int = 0
    outnumbered_attacks: int = 0
    injury: int = 0
    critical: int = 0
    save_modifier: int = 0
    range: int = 0
    shots: int = 0
    casting: int = 0
    resilience: int = 0
    harder_to_hit: int = 0
    harder_to_shoot: int = 0
    hates: tuple[str, ...] = ()

    # Each is a roll of a D6, and only the best counts.
    wounds_on: int = 0
    blow_save: int = 0
    shot_save: int = 0
    stun_save: int = 0

    rerolls_misses: bool = False
    charge_rerolls: bool = False
    never_misses: bool = False
    never_last: bool = False
    lightning_reflexes: bool = False
    quick_reload: bool = False
    ignores_cover: bool = False
    casts_in_armour: bool = False
    sprints: bool = False
    cannot_run: bool = False
    causes_fear: bool = False
    immune_to_fear: bool = False
    immune_to_psychology: bool = False
    immune_to_poison: bool = False
    frenzy: bool = False
    stupidity: bool = False
    no_pain: bool = False
    hard_to_kill: bool = False
    true_grit: bool = False
    hard_head: bool = False
    jumps_up: bool = False
    rerolls_rout: bool = False

    @cached_property
    def given(self) -> dict[str, Any]:
        """Those that do something."""
        return {name: value for name, value in vars(self).items() if value and name != "only_with"}


NO_EFFECTS = Effects()
BEST_OF = ("wounds_on", "blow_save", "shot_save", "stun_save")


def combined(effects: Iterable[Effects]) -> dict[str, Any]:
    total: dict[str, Any] = {}
    for each in effects:
        for name, value in each.given.items():
            if name not in total or value is True:
                total[name] = value
            else:
                total[name] = min(total[name], value) if name in BEST_OF else total[name] + value
    return total


class Quality(StrEnum):
    """The qualities of an item that a simulation knows."""

    CAVALRY = "cavalry"
    CLOSE_COMBAT_SHOT = "close combat shot"
    CONCUSSION = "concussion"
    EXTRA_ATTACK = "extra attack"
    FIRES_ONCE = "fires once"
    FIRES_TWICE = "fires twice"
    FIRST_ROUND_ONLY = "first round only"
    NO_PARRY = "no parry against it"
    NO_SAVE = "no armour save"
    NO_SECOND_WEAPON = "no second weapon"
    NO_WOUND = "no wound"
    PAIR = "pair"
    PARRY = "parry"
    POISONED = "poisoned"
    SLOW = "slow to reload"
    STRIKES_FIRST = "strikes first"
    STRIKES_LAST = "strikes last"
    THROWN = "thrown"
    TWO_HANDED = "two-handed"
    WHIPCRACK = "whipcrack"
    WORN_ALONE = "does not combine"


class Manner(StrEnum):
    """How a weapon hurts, for the commentary."""

    CUT = "cut"
    THRUST = "thrust"
    CRUSH = "crush"
    MAUL = "maul"
    SHOT = "shot"
    BLAST = "blast"
    SPELL = "spell"


@dataclass(frozen=True)
class Weapon:
    """In one warrior's hands, so its Strengths and its `effects` include what his skills add.

    It has the `opening_strength` in the mêlée's first round. A spell is a weapon too, which makes so many
    `hits` on each of its `targets`.
    """

    name: str
    manner: str
    strength: int
    opening_strength: int
    save_modifier: int = 0
    range: int = 0
    qualities: tuple[str, ...] = ()
    effects: dict[str, Any] = field(default_factory=dict)
    difficulty: int = 0
    hits: str = ""
    targets: int = 1

    @cached_property
    def does(self) -> Effects:
        return Effects(**self.effects)

    def strength_when(self, *, opening: bool) -> int:
        return self.opening_strength if opening else self.strength


@dataclass(frozen=True)
class Arms:
    """He makes his Attacks with the first of his `weapons`, and one more with each of the others.

    His `pistols` add theirs in the first round. A save of 7 is none, and he has so many `parry_rolls` for
    his one parry. `tags` are what he can be hated for.
    """

    weapons: tuple[Weapon, ...]
    pistols: tuple[Weapon, ...]
    missile: Weapon | None
    spells: tuple[Weapon, ...]
    save: int
    save_at_range: int
    parry_rolls: int
    effects: dict[str, Any]
    tags: tuple[str, ...]

    @cached_property
    def does(self) -> Effects:
        return Effects(**self.effects)

    @classmethod
    def from_json(cls, data: JsonObject) -> "Arms":
        """Its lists must be tuples already."""
        held = {key: tuple(Weapon(**each) for each in data[key]) for key in ("weapons", "pistols", "spells")}
        return cls(**{**data, **held, "missile": data["missile"] and Weapon(**data["missile"])})
