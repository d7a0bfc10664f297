"""What mead does to a line."""

import re
from functools import lru_cache

from rules.engine.dice import Dice

HICCUP = "(hic!)"
# By SV: the chance that an S is slurred, and the hiccups in a verse.
SLURRING = {2: (0.12, 0), 1: (0.35, 1), 0: (0.7, 2)}
# Only at the start or end of a word, and not in "sit", "sat" or "sag", which would be unfit to print.
SLURRABLE = re.compile(r"\b[Ss](?!it|at|ag)(?=[aeioulmnptw])|(?<=[aeiou])(?<!e)s\b(?!')")

STUMBLES = (
    "{start} {wrong}… {worse}… oh, you know the word.",
    "{start} {wrong}. {Worse}. No. Wait. Who moved it?",
    "{start} {stutter}-{stutter}-{wrong}… may I take that again?",
    "{start} {wrong}. That is a word. That is definitely a word.",
    "{start} {worse}… {wrong}… it was fine when I practised.",
    "{start} {stutter}-{stutter}… {worse}. Nobody heard that.",
    "{start} {wrong}— I have bitten my tongue.",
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
    said = [SLURRABLE.sub(lambda s: s[0] + "h" * (dice.random() < chance), line) for line in lines]
    for at in dice.shuffled(range(len(said)))[:hiccups]:
        words = said[at].split(" ")
        words.insert(1 + dice.die(len(words) - 2), HICCUP)
        said[at] = " ".join(words)
    return said


@lru_cache(maxsize=1 << 13)
def sobered(line: str) -> str:
    """What is left of a line that slurring cannot change."""
    return re.sub("sh+", "s", line.replace(f" {HICCUP}", "").lower())


def stumbled(line: str, variant: int) -> str:
    """The line with its last word mangled."""
    start, _, last = line.rpartition(" ")
    word = "".join(filter(str.isalpha, last)).lower()
    # These beginnings and endings make nonsense of any word, and a rude one of none.
    tail = re.sub("^[^aeiouy]+", "", word) or "ub"
    wrong, worse = f"blr{tail}", f"{word[:1]}{'erfle' if variant % 2 else 'umble'}{tail}"
    return STUMBLES[variant % len(STUMBLES)].format(
        start=start, stutter=word[:1], wrong=wrong, worse=worse, Worse=worse.capitalize()
    )


def trailed_off(line: str, variant: int) -> str:
    """The first half of the line, and then no more."""
    words = line.split()
    start = " ".join(words[: len(words) // 2 + 1]).rstrip(",;:.!?—")
    return SILENCES[variant % len(SILENCES)].format(start=start)
