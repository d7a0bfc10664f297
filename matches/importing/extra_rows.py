"""The rows of an exported sheet that are no games, but on which its table depends."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from league.sheets import SheetError, whole_number
from league.sheets.cells import quoted
from matches.importing.scores import phrase
from rules.knights import LONGEST_NAME

# Each is the row's status.
SETTING, BONUS, RESTART = "setting", "bonus or penalty", "started again as"
NO_GAMES, LEFT, STRUCK, NPC = "has no games", "has left", "left and struck out", "npc team"
TEAMS_NAMED = {SETTING: 0, RESTART: 2} | dict.fromkeys((BONUS, NO_GAMES, LEFT, STRUCK, NPC), 1)
EXTRAS = frozenset(TEAMS_NAMED)


class Extra(NamedTuple):
    """`details` is a bonus's reason, or a setting as in `points_win = 4`."""

    row: int
    kind: str
    teams: tuple[str, ...]
    details: str = ""
    round: int = 0
    points: int = 0


def read_extra(row: int, cells: Mapping[str, str]) -> Extra:
    kind = phrase(cells["status"])
    teams = tuple(cells.get(f"team {side + 1}", "") for side in range(TEAMS_NAMED[kind]))
    if not all(0 < len(name) <= LONGEST_NAME for name in teams):
        raise SheetError(f"it needs a side's name, of up to {LONGEST_NAME} characters.")
    extra = Extra(row, kind, teams, cells.get("details", ""))
    if kind != BONUS:
        return extra
    round, points = whole_number(cells.get("round") or "0"), cells.get("bonus", "")
    if round is None:
        raise SheetError(f"the round {quoted(cells['round'])} is not a number.")
    if not re.fullmatch(r"[-+]?\d{1,6}", points):
        raise SheetError(f"{quoted(points)} is not a whole number of bonus points.")
    return extra._replace(round=round, points=int(points))
