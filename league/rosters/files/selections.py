"""One selection of a BattleScribe roster: a knight, an item, a skill, or a wrapper around some."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from league.rosters.files.words import key_of
from league.sheets import whole_number
from league.sheets.cells import quoted, tidy
from rules.errors import RosterError

LONGEST_TEXT = 500
MODEL_PROFILE = "e1beaa44-e54d-dd6b-d1f2-446b333c9bb9"
MAXIMA = re.compile(r"\bmax(?:imum|imums|ima|i)?\b\.?", re.IGNORECASE)
GRADE = re.compile(r" \((?:core|[0-9][a-z]?)\)$", re.IGNORECASE)
MOUNTS = ("horse", "warhorse", "cheval", "destrier")
# The races whose maxima go by another name.
RACES = {"gor": "beastman", "bestigor": "beastman", "beastmen": "beastman"}
VALUE_IDS = {
    "2a0bcc4c": "M",
    "d5aca8ba": "WS",
    "5b4d181b": "BS",
    "7f1f0a4d": "S",
    "54f4796b": "T",
    "3172c8dc": "W",
    "a6fd52b0": "I",
    "bf393c37": "A",
    "e234eaea": "Ld",
}


def without_grade(name: str) -> str:
    """Catalogues and hired swords carry theirs, as in "Reiklanders (1a)"."""
    return GRADE.sub("", name)


class Node:
    """Anything may be left out of a file, or be of the wrong type, and is then empty."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data

    def text(self, *keys: str) -> str:
        """Under the first of these keys that it has: older versions named some differently."""
        values = (self.data.get(key) for key in keys)
        texts = (
            tidy(str(value).strip()[:LONGEST_TEXT])
            for value in values
            if isinstance(value, str | int | float)
        )
        return next(filter(None, texts), "")

    def each(self, key: str) -> list["Node"]:
        nodes = self.data.get(key)
        return [Node(node) for node in nodes if isinstance(node, dict)] if isinstance(nodes, list) else []

    @cached_property
    def name(self) -> str:
        return self.text("name")

    @cached_property
    def key(self) -> str:
        return key_of(without_grade(self.name))

    @cached_property
    def children(self) -> list["Node"]:
        return self.each("selections")

    def descendants(self) -> Iterator["Node"]:
        waiting = self.children[::-1]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]

    @property
    def number(self) -> int:
        text = self.text("number") or "1"
        if (number := whole_number(text)) is None:
            raise RosterError(
                f"The number of {quoted(self.name)} must be a whole number, not {quoted(text)}."
            )
        return number

    def cost(self, kind: str) -> float:
        """Its own only, for all of its number."""
        texts = [
            cost.text("value") for cost in self.each("costs") if cost.text("typeId", "costTypeId") == kind
        ]
        for text in texts:
            if text and not re.fullmatch(r"-?[0-9]{1,9}(?:[.,][0-9]+)?", text):
                raise RosterError(f"The cost of {quoted(self.name)} must be a number, not {quoted(text)}.")
        return sum(float(text.replace(",", ".")) for text in texts if text)

    @cached_property
    def _model_profiles(self) -> list["Node"]:
        return [
            each for each in self.each("profiles") if each.text("typeId", "profileTypeId") == MODEL_PROFILE
        ]

    @cached_property
    def values(self) -> dict[str, str] | None:
        """Of its own profile, which is not that of its race's maxima."""
        own = [each for each in self._model_profiles if each.key == self.key or not MAXIMA.search(each.name)]
        if not own:
            return None
        own.sort(key=lambda each: (each.key != self.key, each.key in MOUNTS))
        values, *others = (profile._characteristics() for profile in own)
        if others:
            # A cart's parts each have some of the nine, and together make one model.
            for name in VALUE_IDS.values():
                values[name] = next(filter(None, (part.get(name) for part in (values, *others))), "-")
        return values

    def _characteristics(self) -> dict[str, str]:
        return {
            VALUE_IDS[start]: value.text("$text", "value")
            for value in self.each("characteristics")
            if (start := value.text("typeId", "characteristicTypeId")[:8]) in VALUE_IDS
        }

    @property
    def race(self) -> str:
        """From a profile such as "Human max" or "Ogre max (Ostland)"."""
        names = (each.name for each in self._model_profiles if MAXIMA.search(each.name))
        race = MAXIMA.sub("", next(names, "")).strip(" ()-").partition("(")[0].strip().lower()
        return RACES.get(race, race)
