"""Attacks and checks (Q2), each beside its exact chance."""

from dataclasses import dataclass
from functools import cache

from rules.engine.prompts import Actor, Play, die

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


@cache
def _attack(face: int, bonus: int, armour_class: int) -> Attack:
    return Attack(face, bonus, armour_class, face == D20 or (face != 1 and face + bonus >= armour_class))


def attack(actor: Actor | None, question: str, bonus: int, armour_class: int) -> Play[Attack]:
    return _attack((yield from die(actor, question, D20)), bonus, armour_class)


@cache
def hit_chance(bonus: int, armour_class: int) -> float:
    return sum(_attack(face, bonus, armour_class).hit for face in range(1, D20 + 1)) / D20


def check(actor: Actor, ability: str, score: int) -> Play[Check]:
    face = yield from die(actor, f"{ability} check", D20)
    return Check(ability, face, score, face <= score)


@cache
def check_chance(score: int) -> float:
    return min(D20, max(0, score)) / D20


def one_of(actor: Actor | None, question: str, ways: int) -> Play[int]:
    """The face of a die with a side for each way. Nothing is rolled where there is only one."""
    return (yield from die(actor, question, ways)) if ways > 1 else 1
