"""Tiltyard's own roster JSON, as plain values: reading it, and writing what reads back the same."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import groupby
from typing import Any, TypeVar

from rules.campaign.injuries import CONDITIONS, NAMES, by_result
from rules.engine.options import TRUTH
from rules.engine.plain import JsonObject
from rules.errors import RosterError
from rules.knights import LONGEST_NAME, Knight, Role, Roster, Station, Tale, name_key
from rules.profiles import CHARACTERISTICS, Profile, plays_as, rolled_values

MOST_MODELS = 200
MOST_ITEMS = 50
# Play adds to a stash without limit. This is far more than any campaign gathers.
MOST_STASHED = 5000
LONGEST_TEXT = 200
LARGEST_AMOUNT = 100_000
# Of one knight's XP, cost and the like, which a small integer column holds.
LARGEST_FIGURE = 32_767

E = TypeVar("E", bound=StrEnum)

# What each name stands for: a result on the chart, a lasting condition, or both.
INJURIES = {
    **{name_key(words): ("", key) for key, text in CONDITIONS.items() for words in (key, text)},
    **{
        name_key(words): (key, by_result(key).condition or "")
        for key, text in NAMES.items()
        for words in (key, text)
    },
}


class _Fields:
    """One JSON object, whose keys match in any case, and whose errors say where they are."""

    def __init__(self, data: Any, place: str) -> None:
        if not isinstance(data, Mapping):
            raise RosterError(f"{place} must be an object, in braces.")
        self.data = {name_key(str(key)): value for key, value in data.items() if value not in (None, "")}
        self.place = place

    def error(self, key: str, problem: str) -> RosterError:
        return RosterError(f"{self.place}: {key} {problem}")

    def get(self, key: str, default: Any = None) -> Any:
        value = self.data.get(name_key(key), default)
        if value is None:
            raise self.error(key, "is missing.")
        return value

    def _words(self, key: str, value: Any, longest: int) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise self.error(key, "must be text.")
        text = " ".join(str(value).split())
        if len(text) > longest:
            raise self.error(key, f"is longer than {longest} characters.")
        if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", text):
            raise self.error(key, "holds a character that cannot be printed.")
        return text

    def text(self, key: str, default: str | None = "", longest: int = LONGEST_NAME) -> str:
        text = self._words(key, self.get(key, default), longest)
        if not text and default is None:
            raise self.error(key, "is missing.")
        return text

    def texts(self, key: str, longest: int = LONGEST_NAME, most: int = MOST_ITEMS) -> tuple[str, ...]:
        value = self.get(key, [])
        items = re.split("[,;]", value) if isinstance(value, str) else value
        if not isinstance(items, list) or len(items) > most:
            raise self.error(key, f"must be a list of at most {most} names.")
        return tuple(filter(None, (self._words(key, item, longest) for item in items)))

    def number(self, key: str, default: int = 0, least: int = 0, most: int = LARGEST_FIGURE) -> int:
        text = str(self.get(key, default)).strip()
        found = re.fullmatch(r"([0-9]{1,9})(?:\.00?)?", text)
        if not found or not least <= int(found[1]) <= most:
            raise self.error(key, f"must be a whole number from {least} to {most}, not “{text[:20]}”.")
        return int(found[1])

    def word(self, key: str, default: E) -> E:
        text = self.text(key, default)
        for member in type(default):
            if name_key(member) == name_key(text):
                return member
        raise self.error(key, f"must be one of {', '.join(type(default))}, not “{text}”.")

    def flag(self, key: str) -> bool:
        text = str(self.get(key, False)).strip().lower()
        if text not in TRUTH:
            raise self.error(key, "must be true or false.")
        return TRUTH[text]


def read_roster(data: Any, places: Sequence[str] = ()) -> Roster:
    """A group becomes one knight for each model (C1). `places` are what errors call the knights."""
    team = _Fields(data, "The roster")
    name, rows = team.text("name", None), team.get("knights")
    if not isinstance(rows, list) or not rows:
        raise team.error("knights", "must be a list of at least one knight.")
    knights: list[Knight] = []
    for at, row in enumerate(rows, 1):
        fields = _Fields(row, places[at - 1] if places else f"Knight {at}")
        knight, first = _read_knight(fields), len(knights) + 1
        for _ in range(fields.number("count", 1, 1, MOST_MODELS)):
            number = len(knights) + 1
            knights.append(
                replace(knight, number=number, group=first if knight.role == Role.HENCHMAN else number)
            )
        if len(knights) > MOST_MODELS:
            raise RosterError(f"{fields.place}: the roster has more than {MOST_MODELS} models.")
    return Roster(
        name=name,
        knights=tuple(knights),
        kind=team.text("kind"),
        warband=team.text("warband"),
        gold=team.number("gold", most=LARGEST_AMOUNT),
        shards=team.number("shards", most=LARGEST_AMOUNT),
        station=team.word("station", Station.COMMONERS),
        stash=team.texts("stash", most=MOST_STASHED),
        motto=team.text("motto", longest=LONGEST_TEXT),
    )


def _read_knight(fields: _Fields) -> Knight:
    name = fields.text("name", None)
    fields.place += f" ({name})"
    typed = {value: fields.text(value, None) for value in CHARACTERISTICS}
    profile = []
    for value, text in typed.items():
        try:
            profile.append(plays_as(text))
        except RosterError as error:
            raise fields.error(value, f"is wrong: {error}") from None
    injuries = [INJURIES[key] for each in fields.texts("injuries") if (key := name_key(each)) in INJURIES]
    xp = fields.number("xp")
    return Knight(
        number=0,
        name=name,
        profile=Profile(*profile),
        typed=rolled_values(typed),
        type=fields.text("type"),
        role=fields.word("role", Role.HERO),
        xp=xp,
        advanced_to=xp,
        skills=fields.texts("skills"),
        equipment=fields.texts("equipment"),
        # A roster's profile already shows its injuries, so only their conditions are taken from them.
        conditions=tuple(dict.fromkeys(condition for _, condition in injuries if condition)),
        misfortunes=tuple(Tale(result) for result, _ in injuries if result),
        race=fields.text("race"),
        cost=fields.number("cost"),
        upkeep=fields.number("upkeep"),
        leader=fields.flag("leader"),
        large=fields.flag("large"),
        rating=fields.number("rating") if "rating" in fields.data else None,
        named_character=fields.flag("named_character"),
        falls_as_hero=fields.flag("named_character"),
        misses=fields.number("misses"),
        deeds=tuple(Tale("told", text=text) for text in fields.texts("deeds", LONGEST_TEXT)),
    )


def as_json(roster: Roster) -> JsonObject:
    """The models of a henchman group who stand together and are alike become one row again."""
    rows: list[JsonObject] = []
    for (row, _), models in groupby((_knight_json(knight), knight.group) for knight in roster.knights):
        count = len(list(models))
        rows += [row | {"count": count}] if row["role"] == Role.HENCHMAN else [row] * count
    return {
        "name": roster.name,
        **({"warband": roster.warband} if roster.warband else {}),
        "kind": roster.kind,
        "motto": roster.motto,
        "station": roster.station.value,
        "gold": roster.gold,
        "shards": roster.shards,
        "stash": list(roster.stash),
        "knights": rows,
    }


def _knight_json(knight: Knight) -> JsonObject:
    return {
        "name": knight.name,
        "type": knight.type,
        "role": knight.role.value,
        "count": 1,
        **knight.profile._asdict(),
        **knight.typed,
        "xp": knight.xp,
        "skills": list(knight.skills),
        "equipment": list(knight.equipment),
        "injuries": injury_names(knight),
        "misses": knight.misses,
        "cost": knight.cost,
        "race": knight.race,
        "leader": knight.leader,
        "large": knight.large,
        "upkeep": knight.upkeep,
        **({} if knight.rating is None else {"rating": knight.rating}),
        "named_character": knight.named_character,
        "deeds": [deed.text for deed in knight.deeds if deed.text],
    }


def injury_names(knight: Knight) -> list[str]:
    """His results on the chart and the conditions that they do not imply, each kind in its own order."""
    names: list[str] = []
    waiting = [condition for condition in knight.conditions if condition in CONDITIONS]
    for result in (tale.kind for tale in knight.misfortunes if tale.kind in NAMES):
        if (implied := by_result(result).condition) in waiting:
            at = waiting.index(implied)
            names += [CONDITIONS[condition] for condition in waiting[:at]]
            del waiting[: at + 1]
        names.append(NAMES[result])
    return names + [CONDITIONS[condition] for condition in waiting]
