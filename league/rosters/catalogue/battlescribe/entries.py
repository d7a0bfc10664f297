"""A BattleScribe catalogue's entries, with their links followed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

from league.rosters.files.trees import Tree
from league.sheets.cells import tidy
from rules.catalogue.parsing import LONGEST_REMINDER
from rules.knights import LONGEST_NAME

Node = dict[str, Any]

CHOICES = ("selectionEntries", "selectionEntryGroups", "entryLinks")
SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups", "sharedRules", "sharedProfiles")
DETAILS = ("profiles", "characteristics", "rules", "infoLinks", "costs", "constraints", "modifiers")
CONDITIONS = ("conditions", "conditionGroups", "repeats")
CATEGORIES = ("categoryEntries", "categoryLinks", "catalogueLinks")
NOT_GOLD = re.compile("rating|rarity|xp|experience", re.IGNORECASE)
# Links can lead in a circle.
DEEPEST_LINKS = 6


class CatalogueTree(Tree):
    roots = ("catalogue", "gameSystem")
    plurals = frozenset({*CHOICES, *SHARED, *DETAILS, *CONDITIONS, *CATEGORIES})
    singles = ("description",)


def under(node: Node, plural: str) -> list[Node]:
    parts = node.get(plural)
    return [each for each in parts if isinstance(each, dict)] if isinstance(parts, list) else []


def nodes_by_id(trees: Iterable[Node]) -> dict[str, Node]:
    """All that a link may lead to."""
    found, waiting = {}, list(trees)
    while waiting:
        node = waiting.pop()
        if "id" in node:
            found[node["id"]] = node
        for plural in (*CHOICES, *SHARED, "profiles", "rules", "categoryEntries"):
            waiting += under(node, plural)
    return found


def figure(node: Node) -> int | None:
    """Its value, if that is a whole number of 0 or more. BattleScribe writes -1 for "no limit"."""
    found = re.fullmatch(r"([0-9]{1,4})(\.0*)?", node.get("value", "").strip())
    return int(found[1]) if found else None


def reminder(text: str) -> str:
    return shorten(tidy(text[: 4 * LONGEST_REMINDER]), LONGEST_REMINDER, placeholder="…")


@dataclass(frozen=True)
class Entry:
    """An entry, a group, a rule or a profile. A link has what it adds, and then what it leads to."""

    node: Node
    targets: Mapping[str, Node]
    depth: int = 0

    @property
    def target(self) -> Node:
        return self.targets.get(self.node.get("targetId", ""), {})

    @property
    def name(self) -> str:
        return tidy(self.target.get("name") or self.node.get("name", ""))[:LONGEST_NAME].strip()

    @property
    def missing(self) -> bool:
        """Whether it is a link into a file that was not given."""
        return "targetId" in self.node and not self.target

    @property
    def kind(self) -> str:
        """Such as "model", "unit" or "upgrade". A group has none."""
        kind: str = (self.target or self.node).get("type", "")
        return "" if kind == "selectionEntryGroup" else kind

    @property
    def hidden(self) -> bool:
        """A shared entry may be hidden from all but some warbands, and then it is those that link to it."""
        shown_to_some = any(each.get("field") == "hidden" for each in under(self.target, "modifiers"))
        return self.node.get("hidden") == "true" or (
            self.target.get("hidden") == "true" and not shown_to_some
        )

    def parts(self, plural: str) -> list[Node]:
        return [*under(self.node, plural), *under(self.target, plural)]

    def entries(self, *plurals: str) -> list["Entry"]:
        """Those that are not hidden."""
        nodes = [node for plural in plurals for node in self.parts(plural) if self.depth < DEEPEST_LINKS]
        entries = (Entry(node, self.targets, self.depth + 1) for node in nodes)
        return [each for each in entries if each.name and not each.hidden]

    def choices(self) -> list["Entry"]:
        return self.entries(*CHOICES)

    def rules(self) -> list["Entry"]:
        links = [each for each in self.entries("infoLinks") if each.node.get("type") == "rule"]
        return [*self.entries("rules"), *links]

    def profiles(self) -> list["Entry"]:
        links = [each for each in self.entries("infoLinks") if each.node.get("type") == "profile"]
        return [*self.entries("profiles"), *links]

    @property
    def values(self) -> dict[str, str]:
        """A profile's, by their names in small letters."""
        parts = self.parts("characteristics")
        return {
            each.get("name", "").strip().lower(): tidy(each.get("$text") or each.get("value", ""))
            for each in parts
        }

    @property
    def text(self) -> str:
        """A rule's description, or else what an entry's own rules and profiles say."""
        for each in (self, *self.rules()):
            description = (each.target or each.node).get("description")
            if isinstance(description, dict):
                return reminder(description.get("$text", ""))
        values = (each.values for each in self.profiles())
        return reminder(" ".join(each.get("effect") or each.get("special", "") for each in values))

    def gold(self, usual: int | None = None) -> int | None:
        """A link's own cost wins. Otherwise it may change its target's, or `usual` if that is missing."""
        if (own := _gold_in(self.node)) is not None and (own or not self.target):
            return own
        gold = _gold_in(self.target) if self.target else usual
        costs = {
            each.get("typeId") for each in self.parts("costs") if not NOT_GOLD.search(each.get("name", ""))
        }
        for modifier in under(self.node, "modifiers"):
            value, always = figure(modifier), not any(under(modifier, each) for each in CONDITIONS)
            if always and value is not None and modifier.get("field") in {"points", *costs}:
                before = gold or 0
                changed = {"set": value, "increment": before + value, "decrement": max(0, before - value)}
                gold = changed.get(modifier.get("type", ""), gold)
        return gold

    def constraints(self, kind: str, *scopes: str) -> Iterator[Node]:
        """Its "min" or "max" limits on how often it is taken."""
        for each in self.parts("constraints"):
            counts = each.get("field") == "selections" and each.get("percentValue") != "true"
            if counts and each.get("type") == kind and each.get("scope") in scopes:
                yield each

    def limits(self, kind: str, *scopes: str) -> list[int]:
        """One that a condition sets is taken at its highest, and one that grows with others is no limit."""
        limits = []
        for constraint in self.constraints(kind, *scopes):
            changes = self.changes_to(constraint) if kind == "max" else []
            figures = [each for each in map(figure, [constraint, *changes]) if each is not None]
            if figures and all(each.get("type") == "set" for each in changes):
                limits.append(max(figures))
        return limits

    def changes_to(self, constraint: Node) -> list[Node]:
        return [each for each in self.parts("modifiers") if each.get("field") == constraint.get("id")]


def _gold_in(node: Node) -> int | None:
    costs = (figure(each) for each in under(node, "costs") if not NOT_GOLD.search(each.get("name", "")))
    return max((each for each in costs if each is not None), default=None)
