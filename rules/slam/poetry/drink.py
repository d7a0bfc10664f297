"""What mead does to a line."""

import re
from functools import lru_cache

from rules.engine.dice import Dice

HICCUP = "(hic!)"
# By SV: the chance that a sound is slurred, and the hiccups in a verse.
SLURRING = {2: (0.12, 0), 1: (0.35, 1), 0: (0.7, 2)}
# Only at the start or end of a word, and not in "sit", "sat" or "sag", which would be unfit to print.
SLURRABLE = re.compile(r"\b[Ss](?!it|at|ag)(?=[aeioulmnptw])|(?<=[aeiou])(?<!e)s\b(?!')")

DROPPABLE = re.compile(r"(?<=\b[Aa]n)d(?= )|(?<=[a-z]{3}in)g(?= )")

# These spoil any word and, unlike a spoonerism, make a rude one of none.
WRONG_ONSETS = ("bl", "fl", "spl", "gl")
WRONG_ENDINGS = ("urble", "iffle", "umph", "oodle", "arble")
STUMBLES = (
    "{start} {wrong}… {worse}… oh, you know the word.",
    "{start} {wrong}. {Worse}. No. Wait. Who moved it?",
    "{start} {stutter}-{stutter}-{wrong}… may I take that again?",
    "{start} {worse}. That is a word. That is definitely a word.",
    "{start} {worse}… {wrong}… it was fine when I practised.",
    "{start} {stutter}-{stutter}… {worse}. Nobody heard that.",
    "{start} {worse}— ow. I have bitten my tongue.",
)
SILENCES = (
    "{start}… er… there was more.",
    "{start}… something, something… no, it's gone.",
    "{start}… is that eight? That felt like eight.",
    "{start}… ooh, is that a pie?",
    "{start}… the rest was on my other sleeve.",
    "{start}… um. What rhymes with that?",
    "{start}… sorry, whose turn is it?",
    "{start}… and so on, and so forth. The end.",
)


def slurred(lines: list[str], sobriety: int, dice: Dice) -> list[str]:
    """Lines as they are said at that SV. Slots are left alone, so a name is never mangled."""
    if sobriety not in SLURRING:
        return lines
    chance, hiccups = SLURRING[sobriety]
    said = [SLURRABLE.sub(lambda s: f"{s[0]}h" if dice.random() < chance else s[0], line) for line in lines]
    said = [DROPPABLE.sub(lambda end: "'" if dice.random() < chance else end[0], line) for line in said]
    for at in dice.shuffled(range(len(said)))[:hiccups]:
        words = said[at].split(" ")
        words.insert(1 + dice.die(len(words) - 2), HICCUP)
        said[at] = " ".join(words)
    return said


@lru_cache(maxsize=1 << 13)
def sobered(line: str) -> str:
    """What is left of a line that slurring cannot change."""
    return re.sub("(?<=s)h+|(?<=n)[dg'](?= )", "", line.replace(f" {HICCUP}", "").lower())


def _unquoted(start: str) -> str:
    """The start of a line, without a quotation mark that will never be closed."""
    return "".join(start.rsplit("“", 1)) if start.count("“") > start.count("”") else start


def stumbled(line: str, variant: int) -> str:
    """The line with its last word mangled."""
    start, _, last = line.rpartition(" ")
    start = _unquoted(start)
    word = "".join(filter(str.isalpha, last)).lower()
    rest = word.removeprefix("y").lstrip("bcdfghjklmnpqrstvwxz")
    onset = word.removesuffix(rest)
    wrong = next(each for each in WRONG_ONSETS[variant % 3 :] if each != onset) + (rest or "ub")
    worse = (onset or "w") + WRONG_ENDINGS[variant % len(WRONG_ENDINGS)]
    return STUMBLES[variant % len(STUMBLES)].format(
        start=start, stutter=word[:1], wrong=wrong, worse=worse, Worse=worse.capitalize()
    )


def trailed_off(line: str, variant: int) -> str:
    """The first half of the line, and then no more."""
    words = line.split()
    start = _unquoted(" ".join(words[: len(words) // 2 + 1]).rstrip(",;:.!?—"))
    return SILENCES[variant % len(SILENCES)].format(start=start)
