"""The reminders that belong to no list: of weapons' qualities, and of injuries that last."""

from collections.abc import Iterable
from functools import cache

from rules.catalogue.entries import Rule
from rules.catalogue.loading import read_file


@cache
def reminders() -> dict[str, dict[str, str]]:
    return read_file(".", "reminders")


def quality_reminders(qualities: Iterable[str]) -> list[Rule]:
    """A club's own list may have a quality that has none."""
    known = reminders()["qualities"]
    return [Rule(name=each.capitalize(), text=known[each]) for each in qualities if each in known]


def injury_reminder(name: str, key: str) -> Rule:
    """`key` is a condition, or a result of the chart that leaves none."""
    return Rule(name=name, text=reminders()["injuries"].get(key, ""))
