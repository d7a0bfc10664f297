"""What each reader fills in: a roster in our own JSON's words, still to be checked."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from league.rosters.files.words import NUMBERS, role_of
from league.sheets.cells import quoted, tidy
from rules.engine.options import TRUTH
from rules.errors import RosterError
from rules.knights import Role, Roster, name_key
from rules.profiles import CHARACTERISTICS
from rules.roster_json import INJURIES, MOST_MODELS, read_roster

MOST_NOTES = 50
MOST_NAMED = 20
ALWAYS_STATED = frozenset({"name", "count", *CHARACTERISTICS})


@dataclass(frozen=True)
class Reading:
    """`stated` names the optional fields that the file speaks of at all, as our JSON spells them.

    The others are at their defaults in `roster`, and say nothing about the team. Unless the team
    is `named` within the file, its name is only the file's.
    """

    roster: Roster
    kind: str
    passed_over: tuple[str, ...]
    stated: frozenset[str]
    named: bool = True


@dataclass
class Draft:
    kind: str
    team: dict[str, Any] = field(default_factory=dict)
    knights: list[dict[str, Any]] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Our own JSON must name its team and each knight, and has heroes wherever it gives no role.
    ours: bool = False

    def add(self, place: str, knight: dict[str, Any]) -> None:
        if len(self.knights) == MOST_MODELS:
            raise RosterError(f"{place}: the roster has more than {MOST_MODELS} models.")
        _settle_role(place, knight)
        if not self.ours:
            if "name" in knight and not knight["name"] and knight.get("type"):
                self.notes.append(f"{place}: the name is empty, so the type stands for it.")
            _infer(knight)
        if isinstance(injuries := knight.get("injuries"), list):
            self.note_names(
                f"{place}: injuries that are not on the chart",
                (each for each in injuries if isinstance(each, str) and name_key(each) not in INJURIES),
            )
        self.knights.append(knight)
        self.places.append(place)

    def note_names(self, what: str, names: Iterable[str]) -> None:
        if found := list(dict.fromkeys(filter(None, map(tidy, names)))):
            more = f" and {len(found) - MOST_NAMED} more" if len(found) > MOST_NAMED else ""
            self.notes.append(f"{what}: {', '.join(map(quoted, found[:MOST_NAMED]))}{more}.")

    def reading(self, spare_name: str) -> Reading:
        if not self.knights:
            raise RosterError(f"This {self.kind} has no knights in it.")
        named = self.ours or bool(self.team.get("name"))
        team = self.team if named else self.team | {"name": spare_name}
        roster = read_roster(team | {"knights": self.knights}, self.places)
        notes = self.notes[:MOST_NOTES]
        if len(self.notes) > MOST_NOTES:
            notes.append(f"And {len(self.notes) - MOST_NOTES} more.")
        # An empty list says "none", but a column of XP that nobody filled in says nothing.
        stated = frozenset(
            key
            for fields in (self.team, *self.knights)
            for key, value in fields.items()
            if value not in (None, "") or key not in (*NUMBERS, "role", "station")
        )
        return Reading(roster, self.kind, tuple(notes), stated - ALWAYS_STATED, named)


def _settle_role(place: str, knight: dict[str, Any]) -> None:
    hero = knight.pop("hero", "")
    if hero not in ("", None) and not knight.get("role"):
        if (is_hero := TRUTH.get(str(hero).lower())) is None:
            raise RosterError(f"{place}: hero must be true or false.")
        knight["role"] = Role.HERO if is_hero else Role.HENCHMAN
    knight.update(role_of(knight.get("role")))


def _infer(knight: dict[str, Any]) -> None:
    if not knight.get("name"):
        knight["name"] = knight.get("type")
    if not knight.get("role"):
        count = knight.get("count")
        group = {"role": Role.HENCHMAN} if isinstance(count, int | float) and count > 1 else {}
        knight.update(role_of(knight.get("type")) or group)
