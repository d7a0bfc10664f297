"""Writing a roster in forms that read back the same."""

import json
from typing import Any

from league import sheets
from league.rosters.files.words import KNIGHT_WORDS, ONLY_READ, join_list
from rules.knights import Roster
from rules.profiles import CHARACTERISTICS
from rules.roster_json import MOST_ITEMS, as_json

TEAM_LABELS = {
    "name": "Team name",
    "warband": "Warband",
    "kind": "Kind",
    "motto": "Motto",
    "station": "Station",
    "gold": "Gold",
    "shards": "Shards",
    "stash": "Stash",
}
HEADINGS = {
    **{field: field.replace("_", " ").capitalize() for field in KNIGHT_WORDS if field not in ONLY_READ},
    **{value: value for value in CHARACTERISTICS},
    "xp": "XP",
}
TEMPLATE_HEADINGS = {
    "role": "Role (hero/henchman/hired sword)",
    "cost": "Cost (each, with equipment)",
    "leader": "Leader (yes/no)",
}
NOT_IN_TEMPLATE = ("motto", "station", "misses", "upkeep", "rating", "named_character", "deeds")


def write_json(roster: Roster) -> bytes:
    return (json.dumps(as_json(roster), ensure_ascii=False, indent=2) + "\n").encode()


def write_csv(roster: Roster) -> bytes:
    data = as_json(roster)
    return _sheet(
        [[label, *_cells(data[field])] for field, label in TEAM_LABELS.items() if field in data],
        [
            list(HEADINGS.values()),
            *([_cell(row.get(field)) for field in HEADINGS] for row in data["knights"]),
        ],
    )


def blank_template() -> bytes:
    return _sheet(
        [[label, ""] for field, label in TEAM_LABELS.items() if field not in NOT_IN_TEMPLATE],
        [
            [
                TEMPLATE_HEADINGS.get(field, HEADINGS[field])
                for field in HEADINGS
                if field not in NOT_IN_TEMPLATE
            ]
        ],
    )


def _sheet(team: list[list[Any]], table: list[list[Any]]) -> bytes:
    """Every row is as wide as the table, by which a spreadsheet tells the separator."""
    rows = [row + [""] * (len(table[0]) - len(row)) for row in (*team, [], *table)]
    return sheets.write_csv(rows).encode("utf-8-sig")


def _cells(value: Any) -> list[Any]:
    """A long list runs on into the next cells, since a spreadsheet's cell holds only so much."""
    if not isinstance(value, list):
        return [value]
    return [join_list(value[at : at + MOST_ITEMS]) for at in range(0, len(value), MOST_ITEMS)]


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else ""
    return join_list(value) if isinstance(value, list) else value
