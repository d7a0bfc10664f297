"""The answer to "verse": its two forms, and the faults that the program can see in it."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from rules.engine.plain import JsonObject
from rules.knights import Tale

LINES = 8
INVENTION = "invention"
MOST_CHARACTERS = 2000
MOST_LINES = 32
MOST_SECONDS = 10**9

SECONDS_A_POINT = 30
LAST_GASP_SECONDS, LAST_GASP_BEGIN = 20, 5
REAL_MEAD_SECONDS = 120

SIMULATED_KEYS = frozenset({"text", "deed"})
TIMED_KEYS = SIMULATED_KEYS | {"seconds", "began"}

# An index into the speaker's deeds, INVENTION, or None for a verse without one.
Deed = int | str | None


@dataclass(frozen=True)
class Cue:
    """The `about` of a verse. It is for the speaker alone, since `untold` betrays his earlier lies.

    `untold` holds indexes into `deeds`. `limit` and `begin_within` are seconds. `aloud` says that it
    is spoken at a table, so that the text may be left out.
    """

    target: str
    deeds: tuple[Tale, ...]
    untold: tuple[int, ...]
    limit: int
    begin_within: int | None
    aloud: bool
    people_only: bool


def time_limit(sobriety: int | None) -> int:
    """S7, S11 and S13."""
    if sobriety is None:
        return REAL_MEAD_SECONDS
    return SECONDS_A_POINT * sobriety if sobriety else LAST_GASP_SECONDS


def simulated_verse(text: str, deed: Deed) -> JsonObject:
    """A bot's answer, which faces the d20 of S10 in place of the clock."""
    return {"text": text, "deed": deed}


def timed_verse(text: str | None, deed: Deed, *, seconds: float, began: float) -> JsonObject:
    """A person's answer. Both times run from the prompt: to the first word, and to the last."""
    return {"text": text, "deed": deed, "seconds": seconds, "began": began}


def is_simulated(answer: JsonObject) -> bool:
    return "seconds" not in answer


def is_unprintable(character: str) -> bool:
    """Control codes and stray surrogates, which a database or a terminal may choke on."""
    return unicodedata.category(character) in ("Cc", "Cs") and character not in "\n\r\t"


def lines_of(text: str) -> tuple[str, ...]:
    """Ruling: a line counts if it holds a letter or a digit."""
    return tuple(" ".join(line.split()) for line in text.splitlines() if any(map(str.isalnum, line)))


def refusal(cue: Cue, answer: Any) -> str | None:
    """Why this is no answer at all. A poor verse is a legal answer, and puts its speaker out."""
    if not isinstance(answer, dict) or answer.keys() not in (SIMULATED_KEYS, TIMED_KEYS):
        return "A verse has “text” and “deed”, and a person's also has “seconds” and “began”."
    deed = answer["deed"]
    if deed not in (None, INVENTION) and not (type(deed) is int and 0 <= deed < len(cue.deeds)):
        return f"Name a deed from 0 to {len(cue.deeds) - 1}, or declare an “{INVENTION}”."
    if is_simulated(answer):
        if cue.people_only:
            return "With real mead, every verse is a person's and is timed."
    else:
        began, seconds = answer["began"], answer["seconds"]
        if not ({type(began), type(seconds)} <= {int, float} and 0 <= began <= seconds <= MOST_SECONDS):
            return "“began” and “seconds” are numbers of seconds, and a verse cannot end before it begins."
        if cue.aloud and answer["text"] is None:
            return None
    return _text_refusal(answer["text"])


def _text_refusal(text: Any) -> str | None:
    if not isinstance(text, str):
        return "Type the verse."
    if len(text) > MOST_CHARACTERS or len(lines_of(text)) > MOST_LINES:
        return f"A verse may have at most {MOST_CHARACTERS} characters and {MOST_LINES} lines."
    if any(map(is_unprintable, set(text))):
        return "A verse may not hold control characters."
    return None


def clock_fault(cue: Cue, answer: JsonObject) -> str:
    if cue.begin_within is not None and answer["began"] > cue.begin_within:
        return "hesitated"
    return "overran" if answer["seconds"] > cue.limit else ""


def content_fault(cue: Cue, answer: JsonObject) -> str:
    """S2 and S3, but for the insult, which only a judge can find wanting."""
    if answer["text"] is not None and len(lines_of(answer["text"])) < LINES:
        return "short"
    if answer["deed"] is None:
        return "no_deed"
    return "" if answer["deed"] in (INVENTION, *cue.untold) else "repeated"
