"""A roster in a sheet: a knight or a group a row, with the team's own details around them or beside them."""

import re
from itertools import islice
from typing import Any

from league.rosters.files.drafts import Draft
from league.rosters.files.words import LISTS, ROSTER, TEAM_WORDS, field_of, key_of, plain, role_of
from league.sheets import Row, is_total, lines_of, read_sheet, whole_number
from league.sheets.cells import quoted
from rules.errors import RosterError
from rules.profiles import CHARACTERISTICS
from rules.roster_json import MOST_STASHED

# A row with no values and fewer cells than this is a remark, and not a knight who lacks his profile.
KNIGHTS_CELLS = 3
MOST_ROWS = 1000
WIDEST = 200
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
        missing = [value for value in CHARACTERISTICS if value not in self.fields]
        if "name" not in self.fields and "type" not in self.fields:
            missing.insert(0, "Name")
        if missing:
            raise RosterError(f"Row {header.number}: the header has no column for {', '.join(missing)}.")
        for field in set(self.fields) - {"", *LISTS}:
            rivals = [at for at, each in enumerate(self.fields) if each == field]
            rivals.sort(key=lambda at: key_of(self.headings[at]) != key_of(self.fields[at]))
            for at in rivals[1:]:
                self.fields[at] = ""
        draft.note_names(
            f"Row {header.number}: columns that are not used",
            (heading for heading, field in zip(self.headings, self.fields, strict=True) if not field),
        )

    def _find_names(self) -> None:
        """Over the names may stand only "Heroes" or "Henchmen", or nothing at all."""
        first = next((at for at, field in enumerate(self.fields) if field in CHARACTERISTICS), 0)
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
    sheet = read_sheet(content, ROSTER)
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
    for at, row in enumerate(Row(number, cells[:WIDEST]) for number, cells in sheet.rows):
        knight = table.read(row.cells)
        values = [knight[value] for value in CHARACTERISTICS if knight[value]]
        if _is_header(row):
            table = _Table(row, sheet.rows[at + 1 :], draft)
            role = table.role or role
        elif is_total(row.cells) and not _only_named_like_a_total(knight):
            draft.notes.append(f"Row {row.number}: a row of totals.")
        elif _is_aside(row, values):
            role = _read_aside(row, draft) or role
        elif not knight.get("name") and not knight.get("type") and _sums(knight, draft):
            draft.notes.append(f"Row {row.number}: a row of totals.")
        else:
            table.overflow(row, knight, typed=not sheet.tab)
            for field in TEAM_WORDS:
                if (value := knight.pop(field, "")) not in ("", []):
                    beside.setdefault(field, []).append((row.number, value))
            stated = knight.get("role") or knight.get("hero", "") != ""
            draft.add(f"Row {row.number}", knight if stated else knight | role)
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


def _only_named_like_a_total(knight: dict[str, Any]) -> bool:
    """Average Joe has a profile, and "Total heroes" has sums or blanks."""
    name = knight.get("name") or ""
    return (
        bool(name)
        and not ONLY_TOTAL.fullmatch(name)
        and all(re.fullmatch(r"-|10|[0-9]", knight[value]) for value in CHARACTERISTICS)
    )


def _sums(knight: dict[str, Any], draft: Draft) -> bool:
    """Whether a row with no name adds up the Leadership of those above it."""
    above = [str(each["Ld"]) for each in draft.knights]
    return len(above) > 1 and knight["Ld"] == str(
        sum(int(ld) for ld in above if re.fullmatch("[0-9]{1,2}", ld))
    )


def _is_aside(row: Row, values: list[str]) -> bool:
    cells = list(filter(None, row.cells))
    if len(values) > len(CHARACTERISTICS) // 2:
        return False
    labelled = ":" in cells[0] or field_of(cells[0]) in TEAM_WORDS
    return labelled or len(cells) == 1 or (len(cells) < KNIGHTS_CELLS and not values)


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
        draft.notes.append(f"Row {row.number}: {quoted(', '.join(unused))} is not a knight.")
    return {}


def _read_team_columns(beside: dict[str, list[tuple[int, Any]]], draft: Draft) -> None:
    for field, cells in beside.items():
        first = cells[0][1]
        other = next(((row, value) for row, value in cells if str(value).lower() != str(first).lower()), None)
        if other is None:
            draft.team.setdefault("name" if field == "team" else field, first)
        elif field == "team":
            raise RosterError(
                f"Row {other[0]} is of the team {quoted(other[1])}, and those above of {quoted(first)}. "
                "Keep one team in a sheet."
            )
        elif field == "stash":
            draft.team.setdefault(field, [item for _, items in cells for item in items])
        else:
            draft.notes.append(
                f"Row {other[0]}: the team's {field} is not read, since the rows differ on it."
            )
