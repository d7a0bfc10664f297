"""A knight or a team as a plain card of what a coach may change, and the differences between cards."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from league.ledger.amendments import KNIGHT_WORDS, TEAM_WORDS
from league.ledger.snapshots import injuries_of
from league.models import Knight, Team
from league.models.knights import UNCHANGING, VALUE_FIELDS
from rules import knights as plain
from rules.profiles import CHARACTERISTICS, Profile, plays_as, rolled_values

Card = dict[str, Any]
# By field: what the coach was shown, and what he or she made of it.
Edits = dict[str, list[Any]]

LISTS = ("skills", "equipment", "conditions", "stash")
AMOUNTS = ("xp", "gold", "shards")
KNIGHT_FIELDS = (*KNIGHT_WORDS, "role", *VALUE_FIELDS, "xp", "skills", "equipment", "conditions")
TEAM_FIELDS = (*TEAM_WORDS, "gold", "shards", "stash")
LABELS = {
    **dict(zip(VALUE_FIELDS, CHARACTERISTICS, strict=True)),
    "xp": "XP",
    "gold": "treasury",
    "shards": "wyrdstone",
    "named_character": "named character",
}


@dataclass
class Changes:
    """Knights are by roster number, as text since JSON has no other keys. Gold is net of the recruits.

    `last_number` is the highest roster number that there was, by which later recruits are told.
    A recruit's card may say whose group he `joins`, by roster number. Recruits with equal cards form one
    group, and a negative number there keeps two such groups apart.
    """

    team: Edits = field(default_factory=dict)
    knights: dict[str, Edits] = field(default_factory=dict)
    leaving: list[int] = field(default_factory=list)
    recruits: list[Card] = field(default_factory=list)
    from_file: bool = False
    cautions: list[str] = field(default_factory=list)
    last_number: int | None = None
    leader: int | None = None
    # By item, those that were typed into the builder, which needs them to go on from these changes.
    prices: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.team or self.knights or self.leaving or self.recruits or self.leader)

    def edit(self, number: int, shown: Card, wanted: Card) -> None:
        if edits := edits_between(shown, wanted, KNIGHT_FIELDS):
            self.knights[str(number)] = edits


def edits_between(shown: Card, wanted: Card, names: Iterable[str]) -> Edits:
    return {name: [shown[name], wanted[name]] for name in names if not same(name, shown[name], wanted[name])}


def same(name: str, one: Any, other: Any) -> bool:
    return bool(Counter(one) == Counter(other) if name in LISTS else one == other)


def less(items: Iterable[str], others: Iterable[str]) -> list[str]:
    """Two swords less one sword is a sword."""
    return list((Counter(items) - Counter(others)).elements())


def dice_of(text: str) -> str:
    """The dice of a rolled value without what is added to them, or "" for a plain number."""
    return re.split("[+-]", text)[0].strip().upper() if "d" in text.lower() else ""


def value_text(number: int, typed: str) -> str:
    """As it would be typed: the number, or the dice of `typed` with whatever makes them average it."""
    if not (dice := dice_of(typed)):
        return str(number)
    count, sides = dice.split("D")
    extra = number - int(count or 1) * (int(sides) + 1) // 2
    return str(number) if abs(extra) > 9 else dice + (f"{extra:+d}" if extra else "")


def tidy_value(typed: str) -> str:
    return value_text(plays_as(typed), typed)


def card_of(knight: plain.Knight) -> Card:
    values = knight.profile._asdict().items()
    return {
        **{name: getattr(knight, name) for name in KNIGHT_WORDS},
        **{name.lower(): value_text(value, knight.typed.get(name, "")) for name, value in values},
        "upkeep": knight.upkeep or None,
        "traits": list(knight.traits),
        "role": knight.role.value,
        "xp": knight.xp,
        "skills": list(knight.skills),
        "equipment": list(knight.equipment),
        "conditions": list(knight.conditions),
    }


def knight_of(card: Card) -> plain.Knight:
    """As far as a card tells: he has no number, and no past."""
    values = {name: card[name.lower()] for name in CHARACTERISTICS}
    return plain.Knight(
        number=0,
        profile=Profile(*map(plays_as, values.values())),
        typed=rolled_values(values),
        role=plain.Role(card["role"]),
        xp=card["xp"],
        skills=tuple(card["skills"]),
        equipment=tuple(card["equipment"]),
        traits=tuple(card.get("traits", ())),
        upkeep=card["upkeep"] or 0,
        **{name: card[name] for name in UNCHANGING},
    )


def current_card(knight: Knight) -> Card:
    """Sober, since drink wears off by itself."""
    return card_of(knight.in_round(None))


def recruit_card(knight: plain.Knight) -> Card:
    """With the past that he brings. Every key but `conditions` is a column of a knight."""
    return card_of(knight) | {
        "old_injuries": injuries_of(knight),
        "old_misses": knight.misses or None,
        "told_deeds": [deed.text for deed in knight.deeds],
    }


def recruit_row(card: Card, team: Team) -> Knight:
    return Knight(
        team=team, **{name: value for name, value in card.items() if name not in ("conditions", "joins")}
    )


def team_card(team: Team) -> Card:
    words = {name: getattr(team, name) for name in TEAM_WORDS}
    return words | {"gold": team.gold, "shards": team.shards, "stash": list(team.stash_now)}


def cost_of(recruits: Iterable[Mapping[str, Any]]) -> int:
    return sum(card["cost"] for card in recruits)
