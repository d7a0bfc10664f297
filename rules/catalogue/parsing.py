"""From the plain values of a TOML file to entries. An error says where in the file it is."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from rules.catalogue.entries import Entry, Rule
from rules.errors import CatalogueError
from rules.knights import LONGEST_NAME
from rules.roster_json import LARGEST_FIGURE

T = TypeVar("T")

LONGEST_REMINDER = 400
MOST_ENTRIES = 500
SHAPES = {int: "a whole number", bool: "true or false", str: "text in quotes"}

_types_of = cache(get_type_hints)


def parse(kind: type[T], data: Any, place: str) -> T:
    value: T = _value(kind, data, place)
    return value


def _value(kind: Any, data: Any, place: str, name: str = "") -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return _value(parts[0], data, place)
    if origin is tuple:
        if not isinstance(data, list) or len(data) > MOST_ENTRIES:
            raise CatalogueError(f"{place} must be a list in square brackets, of {MOST_ENTRIES} at most.")
        return tuple(_value(parts[0], each, place) for each in data)
    if origin is dict:
        entries = _table(data, place).items()
        return {_text(key, place): _value(parts[1], each, f"{place}, {key}", key) for key, each in entries}
    if isinstance(kind, type) and is_dataclass(kind):
        return _entry(kind, data, place, name)
    if issubclass(kind, StrEnum):
        if data not in list(kind):
            raise CatalogueError(f"{place} must be one of {', '.join(kind)}, not “{str(data)[:40]}”.")
        return kind(data)
    if type(data) is not kind:
        raise CatalogueError(f"{place} must be {SHAPES[kind]}.")
    if isinstance(data, int) and abs(data) > LARGEST_FIGURE:
        raise CatalogueError(f"{place} cannot be more than {LARGEST_FIGURE}.")
    return _text(data, place) if kind is str else data


def _table(data: Any, place: str) -> Mapping[str, Any]:
    if not isinstance(data, Mapping) or len(data) > MOST_ENTRIES:
        raise CatalogueError(f"{place} must be a table of {MOST_ENTRIES} entries at most.")
    return data


def _text(text: str, place: str) -> str:
    longest = LONGEST_REMINDER if place.endswith(", text") else LONGEST_NAME
    if len(text) > longest:
        raise CatalogueError(f"{place}: “{text[:20]}…” is longer than {longest} characters.")
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise CatalogueError(f"{place} holds a character that cannot be printed.")
    return text


def _entry(kind: Any, data: Any, place: str, name: str) -> Any:
    """A rule that is only a reminder may be given as its text."""
    if isinstance(data, str) and issubclass(kind, Rule):
        data = {"text": data}
    types, given = _types_of(kind), dict(_table(data, place))
    if name and issubclass(kind, Entry) and given.setdefault("name", name) != name:
        raise CatalogueError(f"{place} is named by its heading, and cannot have another name.")
    for key in given.keys() - types.keys():
        hint = "".join(f" Is it “{each}”?" for each in get_close_matches(key, types, 1))
        raise CatalogueError(f"{place} has an unknown key, “{key[:40]}”.{hint}")
    for each in fields(kind):
        if each.name not in given and each.default is MISSING and each.default_factory is MISSING:
            raise CatalogueError(f"{place}: {each.name} is missing.")
    if not str(given.get("name", "-")).strip():
        raise CatalogueError(f"{place}: the name is empty.")
    return kind(**{key: _value(types[key], value, f"{place}, {key}") for key, value in given.items()})
