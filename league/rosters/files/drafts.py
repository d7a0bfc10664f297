"""What each reader fills in: a roster in our own JSON's words, still to be checked."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, Self

from league.rosters.files.words import LISTS, injury_named, plain
from league.sheets.cells import quoted, tidy
from league.words import worded
from rules.errors import RosterError
from rules.profiles import CHARACTERISTICS
from rules.roster_json import LONGEST_TEXT, MOST_ITEMS, MOST_MODELS

MOST_NAMED = 20


class QuestionError(RosterError):
    """A file that can be read once its coach has said what its list, a type or a column is."""


def names_note(what: str, names: Iterable[str]) -> list[str]:
    """One note, or none if there are no names."""
    found = list(dict.fromkeys(filter(None, map(tidy, names))))
    more = f" and {len(found) - MOST_NAMED} more" if len(found) > MOST_NAMED else ""
    return [f"{what}: {', '.join(map(quoted, found[:MOST_NAMED]))}{more}."] if found else []


@dataclass
class Line:
    """A knight or a group. `unplaced` has his cells under the headings that are not known.

    A line with a `remark` is a knight only if a list knows its type. Otherwise that note stands.
    """

    place: str
    knight: dict[str, Any]
    unplaced: dict[str, str] = field(default_factory=dict)
    remark: str = ""

    @property
    def type(self) -> str:
        return name[:LONGEST_TEXT] if isinstance(name := self.knight.get("type"), str) else ""

    @property
    def lacks_profile(self) -> bool:
        return all(self.knight.get(value) in (None, "") for value in CHARACTERISTICS)


@dataclass
class Header:
    """A sheet's row of headings: the fields that it has, and the headings that stand for none."""

    row: int
    fields: list[str]
    unused: list[str]

    @property
    def notes(self) -> list[str]:
        return names_note(f"Row {self.row}: columns that are not used", self.unused)


@dataclass
class Draft:
    """`spare_name` is for a team that has no name within the file."""

    kind: str
    team: dict[str, Any] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    headers: list[Header] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Our own JSON must name its team and each knight, and has heroes wherever it gives no role.
    ours: bool = False
    spare_name: str = ""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        lines, headers = (
            [Line(**each) for each in data["lines"]],
            [Header(**each) for each in data["headers"]],
        )
        return replace(cls(**data), lines=lines, headers=headers)

    @property
    def next_place(self) -> str:
        return f"{worded('Knight')} {len(self.lines) + 1}"

    @property
    def needs_list(self) -> bool:
        return any(line.type and line.lacks_profile and not line.remark for line in self.lines)

    def add(self, line: Line) -> None:
        if len(self.lines) == MOST_MODELS:
            raise RosterError(f"{line.place}: the roster has more than {MOST_MODELS} models.")
        self._name_injuries(line)
        self.lines.append(line)

    def _name_injuries(self, line: Line) -> None:
        injuries = line.knight.get("injuries")
        if isinstance(injuries, list) and len(injuries) <= MOST_ITEMS:
            known = {each: injury_named(each) for each in injuries if isinstance(each, str)}
            strange = (typed for typed, name in known.items() if not name)
            self.note_names(f"{line.place}: injuries that are not on the chart", strange)
            line.knight["injuries"] = [(isinstance(each, str) and known[each]) or each for each in injuries]

    def note_names(self, what: str, names: Iterable[str]) -> None:
        self.notes += names_note(what, names)

    def unknown_columns(self) -> dict[str, str]:
        """Each heading that is not known, with the first cell beneath it."""
        columns: dict[str, str] = {}
        for line in self.lines:
            for heading, cell in line.unplaced.items():
                columns.setdefault(heading, cell)
        return columns

    def with_columns(self, meanings: Mapping[str, str]) -> Self:
        """As it would be, had each of these headings been that of its field."""
        draft = deepcopy(self)
        for header in draft.headers:
            draft.notes = [note for note in draft.notes if note not in header.notes]
            header.fields += meanings.values()
            header.unused = [heading for heading in header.unused if heading not in meanings]
            draft.notes += header.notes
        for line in draft.lines:
            for heading, name in meanings.items():
                if heading not in line.unplaced:
                    continue
                value = plain(name, line.unplaced[heading])
                line.knight[name] = line.knight.get(name, []) + value if name in LISTS else value
                if name == "injuries":
                    draft._name_injuries(line)
        return draft
