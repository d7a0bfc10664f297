import json
from functools import lru_cache
from typing import Any

from django.db import models

from rules.catalogue.entries import Warband
from rules.catalogue.loading import read_warband
from rules.engine.plain import JsonObject
from rules.knights import LONGEST_NAME

ORDER = "order"


class ClubWarband(models.Model):
    """A club's own list, for all its seasons. `contents` has the shape of a built-in warband's file.

    `data` has that with the order of its keys, which PostgreSQL would lose: a lore is in order of D6.
    """

    key = models.SlugField(max_length=LONGEST_NAME, unique=True, editable=False)
    data = models.JSONField(editable=False)

    class Meta:
        ordering = ("key",)
        verbose_name = "warband list"

    def __str__(self) -> str:
        return str(self.data["name"])

    @property
    def contents(self) -> JsonObject:
        contents: JsonObject = _in_order(self.data, self.data.get(ORDER))
        return contents

    @contents.setter
    def contents(self, contents: JsonObject) -> None:
        self.data = contents | {ORDER: _order_of(contents)}

    @property
    def warband(self) -> Warband:
        return _read(json.dumps(self.contents | {"key": self.key}), str(self))


def _order_of(value: Any) -> list[Any]:
    return [[key, _order_of(each)] for key, each in value.items()] if isinstance(value, dict) else []


def _in_order(value: Any, order: list[Any] | None) -> Any:
    return {key: _in_order(value[key], inner) for key, inner in order} if order else value


@lru_cache(maxsize=256)
def _read(text: str, place: str) -> Warband:
    """Every season reads every list. They are kept by their whole text, so that none can be out of date."""
    return read_warband(json.loads(text), place)
