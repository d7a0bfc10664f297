"""Amounts that are rolled, such as "2D6x5" or "D6+1"."""

import re

from rules.engine.prompts import Play, roll

AMOUNT = re.compile(r"(?:([1-9]?)D([36])(?:x([0-9]{1,2}))?)?\+?([0-9]{1,4})?")


def roll_amount(amount: str, question: str, about: str = "") -> Play[tuple[int, tuple[int, ...]]]:
    """The amount, and the dice that gave it."""
    count, sides, times, more = next(AMOUNT.finditer(amount)).groups()
    dice = (yield from roll(None, question, int(count or 1), int(sides), about)) if sides else ()
    return sum(dice) * int(times or 1) + int(more or 0), dice
