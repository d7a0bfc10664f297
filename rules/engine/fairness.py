"""Checking a record's dice against a published seed. It runs no rule, so it serves old records too."""

import re

from rules.engine.driver import match_dice
from rules.engine.record import Record
from rules.errors import RecordError

ANSWERED_BY = ("dice", "bot", "person", "server")
DICE_ASKED = re.compile(r" ([1-9]\d{0,3})d([1-9]\d{0,3})$")


def unseeded_rolls(record: Record) -> int:
    return sum(each.by != "dice" and bool(DICE_ASKED.search(str(each.asked))) for each in record.answers)


def check_dice(record: Record, seed: str) -> int:
    """The number of seeded rolls, all of which the seed gives."""
    for number, answer in enumerate(record.answers, 1):
        # To pass over a roll would put every later one out of step, and make honest dice look false.
        if answer.by not in ANSWERED_BY:
            raise RecordError(
                f"This record is damaged: answer {number} is by {answer.by!r}, which is unknown."
            )
    dice = match_dice(seed)
    rolls = [(number, answer) for number, answer in enumerate(record.answers, 1) if answer.by == "dice"]
    for number, answer in rolls:
        asked = DICE_ASKED.search(str(answer.asked))
        if asked is None:
            raise RecordError(f"This record is damaged: answer {number} names no dice.")
        faces = dice.roll(int(asked[1]), int(asked[2]))
        if answer.value != list(faces):
            told = f"Answer {number}, to “{answer.asked}”, is {answer.value}"
            raise RecordError(f"{told}, but the seed gives {list(faces)}.")
    return len(rolls)
