"""Telling which of a team's knights each model in a file is. It is a guess, which the coach may correct."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from league.models import Knight, KnightStatus
from league.models.knights import ON_ROSTER, VALUE_FIELDS
from league.revisions.cards import KNIGHT_FIELDS, Card, present_card, same
from league.revisions.versions import Version
from rules.knights import name_key

SAME_NAME, RESPELT, RENAMED = range(3)
ALIKE = 0.8


def match_knights(cards: Sequence[Card], knights: Sequence[Knight], last: Version) -> list[int | None]:
    """For each card a roster number, or None for a recruit.

    The surest pairs are taken first: by name, then the living before the gone, then by likeness.
    """
    found: list[int | None] = [None] * len(cards)
    taken = set()
    for *_, at, number in sorted(_pairs(cards, knights, last)):
        if found[at] is None and number not in taken:
            found[at] = number
            taken.add(number)
    return found


def _pairs(cards: Sequence[Card], knights: Sequence[Knight], last: Version) -> Iterator[tuple[int, ...]]:
    for knight in knights:
        number, gone = knight.number or 0, knight.status not in ON_ROSTER
        # One who left, and whom a file has dropped since, is not the namesake who turns up later.
        if knight.status == KnightStatus.LEFT and number in last.dropped:
            continue
        now, then = present_card(knight), last.knights[number]
        for at, card in enumerate(cards):
            kinship = min(_kinship(card, now), _kinship(card, then))
            if kinship < RENAMED or (kinship == RENAMED and not gone):
                distance = _distance(card, now)
                yield kinship, gone, min(distance, _distance(card, then)), distance, at, number


def _kinship(card: Card, known: Card) -> int:
    new, old = name_key(card["name"]), name_key(known["name"])
    if new == old:
        return SAME_NAME
    same_type = name_key(card["type"]) == name_key(known["type"])
    if (same_type or not (card["type"] and known["type"])) and _respelt(new, old):
        return RESPELT
    if same_type and card["type"] and all(card[name] == known[name] for name in ("role", *VALUE_FIELDS)):
        # A new recruit of the same type has the same values too, but not the same experience.
        return RENAMED if card["xp"] == known["xp"] else RENAMED + 1
    return RENAMED + 1


def _respelt(new: str, old: str) -> bool:
    """Archer 2 is not a way of spelling Archer 1."""
    if re.findall(r"\d+", new) != re.findall(r"\d+", old):
        return False
    matcher = SequenceMatcher(None, new, old)
    return matcher.quick_ratio() >= ALIKE and matcher.ratio() >= ALIKE


def _distance(card: Card, known: Card) -> int:
    return sum(not same(name, card[name], known[name]) for name in KNIGHT_FIELDS)
