"""Checking a record's dice against a published seed. It runs no rule, so it serves old records too."""

import re

from rules.engine.driver import match_dice
from rules.engine.record import Record
from rules.errors import RecordError


def check_dice(record: Record, seed: str) -> int:
    """The number of seeded rolls, all of which the seed gives."""
    dice = match_dice(seed)
    rolls = [(number, answer) for number, answer in enumerate(record.answers, 1) if answer.by == "dice"]
    for number, answer in rolls:
        asked = re.search(r" ([1-9]\d{0,3})d([1-9]\d{0,3})$", str(answer.asked))
        if asked is None:
            raise RecordError(f"This record is damaged: answer {number} names no dice.")
        faces = dice.roll(int(asked[1]), int(asked[2]))
        if answer.value != list(faces):
            told = f"Answer {number}, to “{answer.asked}”, is {answer.value}"
            raise RecordError(f"{told}, but the seed gives {list(faces)}.")
    return len(rolls)
