"""Parsing JSON and XML, within limits, into plain dictionaries and lists."""

import json
import re
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from league.sheets.cells import quoted
from rules.errors import RosterError

DEEPEST = 100
MOST_NODES = 200_000
TOO_DEEP = f"The file is nested too deeply: more than {DEEPEST} levels."
TOO_MANY = f"The file has more than {MOST_NODES:,} elements."
# The elements that only hold a list, which New Recruit's JSON has as an array.
PLURALS = frozenset({"forces", "selections", "categories", "profiles", "characteristics", "costs", "rules"})
NOT_ROSTERS = {
    "catalogue": "a BattleScribe catalogue",
    "gameSystem": "a BattleScribe game system",
    "html": "a web page",
    "Workbook": "an XML spreadsheet",
}
USE_INSTEAD = "Save the roster as .ros, .rosz, .xlsx or CSV."


def parse_json(text: str) -> Any:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise RosterError(
            f"This is not JSON: {error.msg} (line {error.lineno}, column {error.colno})."
        ) from None
    except RecursionError:
        raise RosterError(TOO_DEEP) from None
    except ValueError:
        raise RosterError("The JSON holds a number that is too long.") from None
    level, nodes = [data], 0
    for _ in range(DEEPEST + 1):
        groups = [
            node.values() if isinstance(node, dict) else node
            for node in level
            if isinstance(node, dict | list)
        ]
        if not groups:
            return data
        nodes += sum(map(len, groups))
        if nodes > MOST_NODES:
            raise RosterError(TOO_MANY)
        level = [node for group in groups for node in group]
    raise RosterError(TOO_DEEP)


class Tree:
    """Builds BattleScribe's XML in the shape of New Recruit's JSON, and stops as soon as it is too big."""

    roots: tuple[str, ...] = ("roster",)
    plurals = PLURALS
    # The other elements that their parent keeps.
    singles: tuple[str, ...] = ()

    def __init__(self) -> None:
        self.root: dict[str, Any] = {}
        self.open: list[tuple[Any, list[str]]] = []
        self.nodes = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        self.nodes += 1
        if self.nodes > MOST_NODES:
            raise RosterError(TOO_MANY)
        if len(self.open) == DEEPEST:
            raise RosterError(TOO_DEEP)
        node: Any = [] if tag in self.plurals else dict(attributes)
        if not self.open:
            if tag not in self.roots:
                what = NOT_ROSTERS.get(tag, f"XML that begins with {quoted(tag)}")
                raise RosterError(f"This is {what}, and not a roster. {USE_INSTEAD}")
            self.root = node
        elif isinstance(parent := self.open[-1][0], list):
            parent.append(node)
        elif tag in self.plurals or tag in self.singles:
            parent[tag] = node
        self.open.append((node, []))

    def data(self, text: str) -> None:
        self.open[-1][1].append(text)

    def end(self, tag: str) -> None:
        node, texts = self.open.pop()
        if isinstance(node, dict) and texts:
            node["$text"] = "".join(texts)

    def close(self) -> None:
        pass


def parse_xml(text: str, shape: type[Tree] = Tree) -> dict[str, Any]:
    """Of decoded text, since a file that was saved again may no longer be in the encoding that it names."""
    if re.match(r"\s*<!doctype html", text, re.IGNORECASE):
        raise RosterError(f"This is a web page, and not a roster. {USE_INSTEAD}")
    # The parser gathers all of an element's attributes before the tree can refuse them.
    if text.count("=") > MOST_NODES:
        raise RosterError(TOO_MANY)
    tree = shape()
    parser = DefusedXMLParser(target=tree, forbid_dtd=True)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException:
        raise RosterError("The XML has a DOCTYPE or entities, which no roster or catalogue has.") from None
    except (ParseError, ValueError) as error:
        raise RosterError(f"The XML is damaged: {error}.") from None
    return tree.root
