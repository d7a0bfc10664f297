"""Telling which of a team's knights each model in a file is. It is a guess, which the coach may correct."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from league.models import Knight
from league.models.knights import ON_ROSTER, VALUE_FIELDS
from league.rosters.revisions.cards import KNIGHT_FIELDS, Card, current_card, same
from league.rosters.revisions.versions import Version
from rules.knights import Role, name_key

SAME_NAME, RESPELT, RENAMED, STRANGER = range(4)
ALIKE = 0.8


class Pair(NamedTuple):
    """The card at that place, and a knight whom it may be. The likelier pair sorts first."""

    kinship: int
    distance: int
    gone: bool
    distance_now: int
    at: int
    number: int


def match_knights(cards: Sequence[Card], knights: Sequence[Knight], last: Version) -> list[int | None]:
    """For each card a roster number, or None for a recruit.

    The surest pairs are taken first: by name, then by likeness, then the living before the gone.
    """
    pairs = sorted(_pairs(cards, knights, last))
    found: dict[int, Pair] = {}
    taken = set()
    for pair in pairs:
        if pair.at not in found and pair.number not in taken:
            found[pair.at] = pair
            taken.add(pair.number)
    # A living knight is not left without a model for the sake of a dead namesake.
    for pair in pairs:
        held = found.get(pair.at)
        if held and held.gone and not pair.gone and pair.number not in taken and pair.kinship <= held.kinship:
            found[pair.at] = pair
            taken.add(pair.number)
    return [found[at].number if at in found else None for at in range(len(cards))]


def _pairs(cards: Sequence[Card], knights: Sequence[Knight], last: Version) -> Iterator[Pair]:
    for knight in knights:
        number, gone = knight.number or 0, knight.status not in ON_ROSTER
        # One who is gone, and whom a file has dropped since, is not the namesake who turns up later.
        if gone and number in last.dropped:
            continue
        now, then = current_card(knight), last.knights[number]
        for at, card in enumerate(cards):
            kinship = min(_kinship(card, now), _kinship(card, then))
            if kinship < RENAMED or (kinship == RENAMED and not gone):
                distance = _distance(card, now)
                yield Pair(kinship, min(distance, _distance(card, then)), gone, distance, at, number)


def _kinship(card: Card, known: Card) -> int:
    new, old = name_key(card["name"]), name_key(known["name"])
    if new == old:
        return SAME_NAME
    same_type = name_key(card["type"]) == name_key(known["type"])
    if (same_type or not (card["type"] and known["type"])) and _respelt(new, old):
        return RESPELT
    promoted = (known["role"], card["role"]) == (Role.HENCHMAN, Role.HERO) and card["xp"] >= known["xp"] > 0
    if promoted and same_type and card["type"]:
        return RENAMED
    if same_type and card["type"] and all(card[name] == known[name] for name in ("role", *VALUE_FIELDS)):
        # A new recruit of the same type has the same values too, but not the same experience.
        return RENAMED if card["xp"] == known["xp"] else STRANGER
    return STRANGER


def _respelt(new: str, old: str) -> bool:
    """Archer 2 is not a way of spelling Archer 1."""
    if re.findall(r"\d+", new) != re.findall(r"\d+", old):
        return False
    matcher = SequenceMatcher(None, new, old)
    return matcher.quick_ratio() >= ALIKE and matcher.ratio() >= ALIKE


def _distance(card: Card, known: Card) -> int:
    return sum(not same(name, card[name], known[name]) for name in KNIGHT_FIELDS)
