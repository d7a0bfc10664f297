"""Changes to the contents of a club's list. Each returns new contents, with all else as it was."""

from copy import deepcopy

from league.errors import LeagueError
from rules.catalogue.entries import singular
from rules.catalogue.loading import common_tables
from rules.engine.plain import JsonObject


def updated(table: JsonObject, changes: JsonObject) -> JsonObject:
    """A value that is emptied is left out, since TOML cannot say "nothing"."""
    emptied = [key for key, value in changes.items() if value in (None, "", [])]
    return {key: value for key, value in (table | changes).items() if key not in emptied}


def with_warrior(contents: JsonObject, old: str, name: str, changes: JsonObject) -> JsonObject:
    """`old` is his name until now, or "" for a new type."""
    contents = deepcopy(contents)
    warriors = contents["warriors"]
    _check_free(name, [each for each in warriors if each != old], "a type")
    warrior = updated(warriors.get(old, {}), changes)
    if old and name != old:
        # Those who were hired under the old name are still of this type.
        also = [*warrior.get("also", []), old]
        warrior = updated(warrior, {"name": None, "plural": None, "also": also})
    warriors[old or name] = warrior
    contents["warriors"] = {name if each == old else each: value for each, value in warriors.items()}
    if old:
        _replace_mentions(contents, old, name)
    return contents


def without_warrior(contents: JsonObject, name: str) -> JsonObject:
    contents = deepcopy(contents)
    del contents["warriors"][name]
    _replace_mentions(contents, name, "")
    return contents


def _replace_mentions(contents: JsonObject, old: str, new: str) -> None:
    """A skill that was only for a type that is removed goes with him."""
    for name, warrior in contents["warriors"].items():
        if warrior.get("needs") == old:
            contents["warriors"][name] = updated(warrior, {"needs": new})
    for table in contents.get("skills", {}).values():
        for name, skill in list(table.items()):
            if isinstance(skill, dict) and old in skill.get("only", []):
                skill["only"] = list(filter(None, (new if each == old else each for each in skill["only"])))
                if not skill["only"]:
                    del table[name]


def with_equipment(contents: JsonObject, name: str, prices: dict[str, int], *, new: bool) -> JsonObject:
    lists = contents.get("equipment", {})
    if new:
        _check_free(name, [*lists, *common_tables().equipment], "an equipment list")
    return contents | {"equipment": lists | {name: prices}}


def without_equipment(contents: JsonObject, name: str) -> JsonObject:
    contents = deepcopy(contents)
    del contents["equipment"][name]
    for warrior in contents["warriors"].values():
        if name in warrior.get("equipment", []):
            warrior["equipment"] = [each for each in warrior["equipment"] if each != name]
    return contents


def _check_free(name: str, others: list[str], what: str) -> None:
    for other in others:
        if singular(other) == singular(name):
            raise LeagueError(f"There is {what} called {other} already. Choose another name.")
