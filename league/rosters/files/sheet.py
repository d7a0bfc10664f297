"""A roster in a sheet: a knight or a group a row, with the team's own details around them or beside them."""

import re
from dataclasses import replace
from itertools import islice
from typing import Any

from league.rosters.files.drafts import Draft, Header, Line
from league.rosters.files.words import (
    KNIGHT_WORDS,
    LISTS,
    ROSTER,
    TEAM_WORDS,
    TYPES_ONLY,
    field_of,
    key_of,
    plain,
    role_of,
)
from league.sheets import Row, is_total, lines_of, read_sheet, whole_number
from league.sheets.cells import quoted
from league.sheets.headers import NoHeaderError, letter_of
from league.words import worded
from rules.errors import RosterError
from rules.profiles import CHARACTERISTICS
from rules.roster_json import MOST_STASHED

# A row with no values and fewer cells than this is a remark, and not a knight who lacks his profile.
KNIGHTS_CELLS = 3
MOST_ROWS = 1000
WIDEST = 200
# Of a cell under a heading that is not known, which a preview carries along.
LONGEST_UNPLACED = 1000
MOST_FILLED = 20_000
ONLY_TOTAL = re.compile(r"\W*(?:grand|sub)?\W*\w+\W*", re.IGNORECASE)


class _Table:
    """One header, and the rows beneath it."""

    def __init__(self, header: Row, below: list[Row], draft: Draft) -> None:
        self.headings = header.cells
        self.fields = [field_of(heading) for heading in header.cells]
        self.draft = draft
        for at, heading in enumerate(self.headings):
            if key_of(heading) in ("no", "number") and _numbers_the_lines(at, below):
                self.fields[at] = ""
        if "name" not in self.fields:
            self._find_names()
        for field in set(self.fields) - {"", *LISTS}:
            rivals = [at for at, each in enumerate(self.fields) if each == field]
            rivals.sort(key=lambda at: key_of(self.headings[at]) != key_of(self.fields[at]))
            for at in rivals[1:]:
                self.fields[at] = ""
        unused = [heading for heading, field in zip(self.headings, self.fields, strict=True) if not field]
        draft.headers.append(Header(header.number, list(filter(None, self.fields)), unused))
        draft.notes += draft.headers[-1].notes

    def _find_names(self) -> None:
        """Over the names may stand only "Heroes" or "Henchmen", or nothing at all."""
        last = self.fields.index("type") if "type" in self.fields else 0
        first = next((at for at, field in enumerate(self.fields) if field in CHARACTERISTICS), last)
        before = [at for at in range(first) if self.fields[at] in ("", "hero")]
        found = [at for at in before if role_of(self.headings[at])]
        if "type" not in self.fields:
            found += [at for at in reversed(before) if not self.headings[at]]
        if found:
            self.fields[found[0]] = "name"

    @property
    def role(self) -> dict[str, Any]:
        return role_of(self.headings[self.fields.index("name")]) if "name" in self.fields else {}

    def read(self, cells: list[str]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for at, field in enumerate(self.fields):
            cell = cells[at] if at < len(cells) else ""
            if field in LISTS:
                found[field] = found.get(field, []) + _items(field, cell)
            elif field:
                found[field] = plain(field, cell)
        return found

    def unplaced(self, cells: list[str]) -> dict[str, str]:
        return {
            heading or f"Column {letter_of(at)}": ", ".join(lines_of(cell))[:LONGEST_UNPLACED]
            for at, (heading, field, cell) in enumerate(zip(self.headings, self.fields, cells, strict=False))
            if cell and not field
        }

    def overflow(self, row: Row, knight: dict[str, Any], typed: bool) -> None:
        """Typed text runs past its header where a list, or a name, has a comma and no quotation marks."""
        beyond = list(filter(None, row.cells[len(self.fields) :]))
        if not beyond or not typed:
            self.draft.note_names(f"Row {row.number}: cells under no heading", beyond)
        elif (last := self.fields[-1]) in LISTS and not set(self.fields[:-1]) & set(LISTS):
            knight[last] += [item for cell in beyond for item in _items(last, cell)]
        else:
            raise RosterError(
                f"Row {row.number} has more cells than the header: {quoted(beyond[0])} is left over. "
                "Put quotation marks around a cell that holds a comma."
            )


def read_roster_sheet(content: bytes) -> Draft:
    try:
        sheet = read_sheet(content, ROSTER)
    except NoHeaderError:
        # Only now, since a title above a full header may hold the word "Type" too.
        sheet = read_sheet(content, TYPES_ONLY)
    draft = Draft("workbook" if sheet.tab else "sheet")
    if len(sheet.rows) > MOST_ROWS:
        raise RosterError(f"The sheet has more than {MOST_ROWS:,} rows.")
    if any(any(row.cells[WIDEST:]) for row in (*sheet.titles, *sheet.rows)):
        raise RosterError(f"The sheet has more than {WIDEST} columns.")
    if sum(bool(cell) for row in sheet.rows for cell in row.cells) > MOST_FILLED:
        raise RosterError(f"The sheet has more than {MOST_FILLED:,} cells filled in.")
    role: dict[str, Any] = {}
    for row in sheet.titles:
        role = _read_aside(row, draft) or role
    table = _Table(Row(sheet.header_row, sheet.headings[:WIDEST]), sheet.rows, draft)
    role = table.role or role
    beside: dict[str, list[tuple[int, Any]]] = {}
    rows = [Row(number, cells[:WIDEST]) for number, cells in sheet.rows]
    profiled = any(
        _has_profile(table.read(row.cells)) and not is_total(row.cells) and not _is_header(row)
        for row in rows
    )
    for at, row in enumerate(rows):
        knight = table.read(row.cells)
        stated = knight.get("role") or knight.get("hero", "") != ""
        line = Line(f"Row {row.number}", knight if stated else knight | role, table.unplaced(row.cells))
        if _is_header(row) or (not profiled and _is_short_header(row)):
            table = _Table(row, sheet.rows[at + 1 :], draft)
            role = table.role or role
        elif is_total(row.cells) and not _only_named_like_a_total(knight):
            draft.notes.append(f"Row {row.number}: a row of totals.")
        elif _is_aside(row, knight) and (profiled or not _names_a_type(row, knight)):
            role = _read_aside(row, draft) or role
            if _names_a_type(row, knight) and draft.notes[-1:] == [remark := _remark(row, row.cells)]:
                draft.add(replace(line, remark=remark))
        elif not knight.get("name") and not knight.get("type") and _sums(knight, draft):
            draft.notes.append(f"Row {row.number}: a row of totals.")
        else:
            table.overflow(row, line.knight, typed=not sheet.tab)
            for field in TEAM_WORDS:
                if (value := line.knight.pop(field, "")) not in ("", []):
                    beside.setdefault(field, []).append((row.number, value))
            draft.add(line)
    _read_team_columns(beside, draft)
    draft.note_names(f"Only the tab {quoted(sheet.tab)} was read, and not", sheet.other_tabs)
    return draft


def _items(field: str, cell: str) -> list[str]:
    """At most one more than the longest list may hold, which `read_roster` refuses."""
    return list(islice((item for line in lines_of(cell) for item in plain(field, line)), MOST_STASHED + 1))


def _numbers_the_lines(column: int, rows: list[Row]) -> bool:
    """Under "No." may stand how many models there are, or only 1, 2, 3."""
    cells = (cell for row in rows for cell in row.cells[column : column + 1] if cell)
    return [whole_number(cell) for cell in islice(cells, 3)] in ([1, 2], [1, 2, 3])


def _is_header(row: Row) -> bool:
    short = [cell for cell in row.cells if cell[:1].isalpha()]
    return len(short) >= len(CHARACTERISTICS) and ROSTER.enough([field_of(cell) for cell in short])


def _is_short_header(row: Row) -> bool:
    """In a sheet of names and types."""
    fields = {field_of(cell) for cell in row.cells}
    return "type" in fields and (len(fields & KNIGHT_WORDS.keys()) > 1 or any(map(_is_heading, row.cells)))


def _is_heading(cell: str) -> bool:
    """Such as "Henchmen". A champion is a hero, but also a type."""
    return bool(role_of(cell)) and key_of(cell) != "champion"


def _has_profile(knight: dict[str, Any]) -> bool:
    return sum(bool(knight.get(value)) for value in CHARACTERISTICS) > len(CHARACTERISTICS) // 2


def _is_labelled(row: Row) -> bool:
    first = next(filter(None, row.cells))
    return ":" in first or field_of(first) in TEAM_WORDS


def _names_a_type(row: Row, knight: dict[str, Any]) -> bool:
    """Whether a short row may be a knight who leaves the rest to his list."""
    cells = list(filter(None, row.cells))
    return (
        bool(knight.get("type")) and not _is_labelled(row) and (len(cells) > 1 or not _is_heading(cells[0]))
    )


def _only_named_like_a_total(knight: dict[str, Any]) -> bool:
    """Average Joe has a profile, and "Total heroes" has sums or blanks."""
    name = knight.get("name") or ""
    return (
        bool(name)
        and not ONLY_TOTAL.fullmatch(name)
        and all(re.fullmatch(r"-|10|[0-9]", knight.get(value, "")) for value in CHARACTERISTICS)
    )


def _sums(knight: dict[str, Any], draft: Draft) -> bool:
    """Whether a row with no name adds up the Leadership of those above it."""
    above = [str(line.knight.get("Ld")) for line in draft.lines if not line.remark]
    return len(above) > 1 and knight.get("Ld") == str(
        sum(int(ld) for ld in above if re.fullmatch("[0-9]{1,2}", ld))
    )


def _is_aside(row: Row, knight: dict[str, Any]) -> bool:
    if _has_profile(knight):
        return False
    filled, has_values = len(list(filter(None, row.cells))), any(map(knight.get, CHARACTERISTICS))
    return _is_labelled(row) or filled == 1 or (filled < KNIGHTS_CELLS and not has_values)


def _remark(row: Row, cells: list[str]) -> str:
    return f"Row {row.number}: {quoted(', '.join(filter(None, cells)))} is not a {worded('knight')}."


def _read_aside(row: Row, draft: Draft) -> dict[str, Any]:
    """Takes `Gold, 35` and `Gold: 35` for the team. Of a heading such as "Henchmen", returns the role."""
    cells = list(filter(None, row.cells))
    if len(cells) == 1 and (role := role_of(cells[0])):
        return role
    unused = []
    while cells:
        cell = cells.pop(0)
        label, _, value = cell.partition(":")
        field = "team" if key_of(label) == "name" else field_of(label)
        if field not in TEAM_WORDS:
            unused.append(cell)
            continue
        if not value.strip() and cells:
            if cell.endswith(":") and cells[0].endswith(":"):
                continue
            value = cells.pop(0)
        if field == "stash":
            draft.team[field] = [item for each in (value.strip(), *cells) for item in _items(field, each)]
            break
        if value := value.strip():
            draft.team.setdefault("name" if field == "team" else field, plain(field, value))
    if unused:
        draft.notes.append(_remark(row, unused))
    return {}


def _read_team_columns(beside: dict[str, list[tuple[int, Any]]], draft: Draft) -> None:
    for field, cells in beside.items():
        first = cells[0][1]
        other = next(((row, value) for row, value in cells if str(value).lower() != str(first).lower()), None)
        if other is None:
            draft.team.setdefault("name" if field == "team" else field, first)
        elif field in ("team", "warband"):
            raise RosterError(
                f"Row {other[0]} is of the {worded('team')} {quoted(other[1])}, "
                f"and those above of {quoted(first)}. Keep one {worded('team')} in a sheet."
            )
        elif field == "stash":
            draft.team.setdefault(field, [item for _, items in cells for item in items])
        else:
            draft.notes.append(
                f"Row {other[0]}: the {worded('team')}'s {field} is not read, since the rows differ on it."
            )
