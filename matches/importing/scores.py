"""The scores in a cell, and what a spreadsheet makes of them."""

import re
from functools import lru_cache

from anyascii import anyascii

from league.sheets import SheetError, whole_number
from league.sheets.cells import quoted, words_of

NOTHING = {"", "v", "vs", "n a", "na", "tbd", "tba", "tbc", "p p", "pp", "null", "nan"}
UNPLAYED = {"unplayed", "not played", "postponed", "scheduled", "pending", "to be played", "upcoming"}
FORFEITS = {"f", "ff", "forfeit", "forfeits", "forfeited", "conceded", "concession", "no show", "default"}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"({'|'.join(MONTHS)})[a-z]*\.?"
DAY_AND_MONTH = re.compile(rf"(\d\d?)[-. /]+{MONTH}(?:[-. /]+\d+)?|{MONTH}[-. /]+(\d\d?)", re.IGNORECASE)
WHOLE_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?: 00:00:00)?|(\d\d?)[-./](\d\d?)[-./](\d{4})")
# As in chess, where each side of a draw has half a point.
HALF = r"(?:½|0?[.,]5)"
HALVES = re.compile(rf"{HALF}(?: ?[-–—:/] ?{HALF})?|1/2 ?[-–—:] ?1/2")


@lru_cache(1024)
def phrase(text: str) -> str:
    return " ".join(words_of(text))


def is_blank(text: str) -> bool:
    return phrase(text) in NOTHING or phrase(text) in UNPLAYED


def read_score(text: str) -> int | None:
    """One side's. None is for a forfeit."""
    number = whole_number(text)
    if number is None and phrase(text) not in FORFEITS:
        raise SheetError(f"the score {quoted(text)} is not a whole number from 0 up.")
    return number


def read_scores(text: str, sides: int) -> list[int | None] | None:
    """Of `2-1`, `2:1` or `3-F-0`, in the order of the sides. None if the text is nothing like a score."""
    plain = anyascii(text).replace("--", "-").lstrip("'")
    if (recovered := _from_date(plain, sides)) is not None:
        return recovered
    # A remark such as "(aet)" or the half-time score. A time of day is what Excel makes of 2:1.
    plain = re.sub(r"\([^()]*\)$|(?<=\d) ?a\.?e\.?t\.?$", "", plain).strip()
    if sides == 2 and (clock := re.fullmatch(r"(\d{1,4}):(\d\d)(?::00)?(?: ([AP])M)?", plain, re.IGNORECASE)):
        hours = int(clock[1]) % 12 + (12 if clock[3].upper() == "P" else 0) if clock[3] else int(clock[1])
        return [hours, int(clock[2])]
    pieces = [piece.strip() for piece in re.split(r"[-:/]| to ", plain)]
    if len(pieces) < 2 or not all(
        whole_number(each) is not None or phrase(each) in FORFEITS for each in pieces
    ):
        return None
    if len(pieces) != sides:
        raise SheetError(f"{quoted(text)} has {len(pieces)} scores, for {sides} sides.")
    return [whole_number(piece) for piece in pieces]


def _from_date(text: str, sides: int) -> list[int | None] | None:
    """Excel turns 2-1 into 2 January or 1 February, by its country, and 2-0 into February 2000."""
    if found := WHOLE_DATE.fullmatch(text):
        year, first, second = map(int, found.group(1, 2, 3) if found[1] else found.group(6, 4, 5))
        if year == 2000 and 1 in (first, second):
            first, second = first * second, 0
    elif found := DAY_AND_MONTH.fullmatch(text):
        first, second = MONTHS.index((found[2] or found[3]).lower()) + 1, int(found[1] or found[4])
    else:
        return None
    if sides == 2 and second in (0, first):
        return [first, second]
    raise SheetError(
        f"the spreadsheet has turned the score into a date, {quoted(text)}, which does not show whose score "
        "is whose. Format the column as text and type it again, or give each side a column."
    )
