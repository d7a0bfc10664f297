"""The form in which the material is kept."""

import re
from dataclasses import dataclass

from rules.slam.poetry.drink import sobered

SLOT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Couplet:
    """`mark` is what one of its lines comes to, whoever says it and however drunk."""

    lines: tuple[str, str]
    slots: frozenset[str]
    mark: str


Couplets = tuple[Couplet, ...]


def couplets(text: str) -> Couplets:
    """Each two lines of the text."""
    lines = [line.strip() for line in text.strip().splitlines()]
    return tuple(
        Couplet(
            pair,
            frozenset(SLOT.findall("".join(pair))),
            sobered(next(line for line in pair if not SLOT.search(line))),
        )
        for pair in zip(lines[::2], lines[1::2], strict=True)
    )


def by_subject(text: str) -> dict[str, Couplets]:
    """The couplets under each heading, which is written [like_this]."""
    _, *parts = re.split(r"^\[(\w+)\]$", text, flags=re.MULTILINE)
    return {subject: couplets(body) for subject, body in zip(parts[::2], parts[1::2], strict=True)}
