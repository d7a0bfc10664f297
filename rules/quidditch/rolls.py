"""Attacks and checks (Q2), each beside its exact chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules.engine.prompts import Actor, Play, Roll

D20 = 20


@dataclass(frozen=True)
class Attack:
    roll: int
    bonus: int
    armour_class: int
    hit: bool


@dataclass(frozen=True)
class Check:
    """`score` is what he had to roll at or under, after any penalty."""

    ability: str
    roll: int
    score: int
    passed: bool


@dataclass(slots=True)
class Trial(Roll):
    """A roll with what hangs on it, where the state does not show that, so that it can be put in words."""

    about: Any = None


def _trial(actor: Actor | None, question: str, sides: int, about: Any) -> Trial:
    if actor is None:
        return Trial(question, None, None, 1, sides, about)
    return Trial(question, actor.side, actor.id, 1, sides, about)


@cache
def _attack(face: int, bonus: int, armour_class: int) -> Attack:
    return Attack(face, bonus, armour_class, face == D20 or (face != 1 and face + bonus >= armour_class))


def attack(
    actor: Actor | None, question: str, bonus: int, armour_class: int, at: Actor | None = None
) -> Play[Attack]:
    (face,) = yield _trial(actor, question, D20, (bonus, armour_class, at))
    return _attack(face, bonus, armour_class)


def attacks(bonus: int, armour_class: int) -> list[Attack]:
    """One for each face of the die."""
    return [_attack(face, bonus, armour_class) for face in range(1, D20 + 1)]


@cache
def hit_chance(bonus: int, armour_class: int) -> float:
    return sum(each.hit for each in attacks(bonus, armour_class)) / D20


def check(actor: Actor, ability: str, score: int) -> Play[Check]:
    (face,) = yield _trial(actor, f"{ability} check", D20, score)
    return Check(ability, face, score, face <= score)


@cache
def check_chance(score: int) -> float:
    return min(D20, max(0, score)) / D20


def one_of(actor: Actor | None, question: str, ways: Sequence[Any]) -> Play[int]:
    """The face of a die with a side for each way. Nothing is rolled where there is only one."""
    (face,) = (yield _trial(actor, question, len(ways), ways)) if len(ways) > 1 else (1,)
    return int(face)
