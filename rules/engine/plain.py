"""Conversion between the engine's immutable values and plain JSON."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

JsonObject = dict[str, Any]


def to_json(value: Any) -> Any:
    """Dataclasses become objects, and tuples lists."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    if is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in fields(value)}
    raise TypeError(f"{type(value).__name__} has no JSON form")


def frozen(value: Any) -> Any:
    """Lists become tuples, so that a game sees one form of an answer, stored or fresh."""
    if isinstance(value, list | tuple):
        return tuple(frozen(item) for item in value)
    if isinstance(value, dict):
        return {key: frozen(item) for key, item in value.items()}
    return value
