"""Finding a sheet's header by its words, and the rows beneath it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from league.sheets.cells import SheetError, quoted, words_of
from league.sheets.grids import Grid, read_grids
from league.sheets.workbooks import MOST_CELLS

HEADER_WITHIN = 50
LONGEST_HEADING = 60
MOST_NUMBERED_WORDS = 5
MOST_COLUMNS = 4000
TOTAL = re.compile(r"(?:grand |sub-? ?)?(?:totals?|sum|summe|gesamt|average)\b:?(?P<more>.*)", re.IGNORECASE)
FIGURE = re.compile(r"[-–\d\s.,:%]+|=[A-Z]+\(.*")
AMOUNT = re.compile(r"[\d.,]+ \w+")


class NoHeaderError(SheetError):
    """A sheet in which no row has the headings that were looked for."""


@dataclass(frozen=True)
class Layout:
    """One kind of sheet. `synonyms` gives each column's headings, with commas between them.

    In a heading, `#` stands for a number or a letter: under `{"team": "side #"}`, "Side B" is the
    column `team 2`. `enough` says whether some columns make a header, and `wanted` tells the user which do.
    A `free_form` sheet may hold several tables, so its rows come uncut, totals and further headers too.
    Where the user can say what each column is, `any_header` takes a table whose headings are unknown.
    """

    synonyms: Mapping[str, str]
    enough: Callable[[Collection[str]], bool]
    wanted: str
    free_form: bool = False
    any_header: bool = False

    @cached_property
    def _columns(self) -> dict[str, str]:
        return {
            spelling: column
            for column, headings in self.synonyms.items()
            for heading in headings.split(",")
            for spelling in _spellings(heading.lower().split())
        }

    def column(self, heading: str) -> str:
        """Whatever its case, spacing and order of words, and with or without a remark in brackets."""
        if not heading or len(heading) > LONGEST_HEADING:
            return ""
        before, bracket, _ = heading.partition("(")
        return self._named(words_of(heading)) or (bracket and self._named(words_of(before)))

    def _named(self, words: list[str]) -> str:
        if column := self._find(words):
            return column
        if len(words) > MOST_NUMBERED_WORDS:
            return ""
        for at, word in enumerate(words):
            number = int(word) if word.isdecimal() else len(word) == 1 and ascii_lowercase.index(word) + 1
            if number and (column := self._find([*words[:at], "#", *words[at + 1 :]])):
                return f"{column} {number}"
        return ""

    def _find(self, words: list[str]) -> str:
        return next((self._columns[each] for each in _spellings(words) if each in self._columns), "")


def _spellings(words: Sequence[str]) -> tuple[str, str]:
    return "".join(words), " ".join(sorted(words))


class Row(NamedTuple):
    """`cells` has one for each heading, and more only if a line of text runs past its header."""

    number: int
    cells: list[str]


class Sheet(NamedTuple):
    """`columns` names what each heading stands for, or is empty there. `titles` are the rows above.

    `tabs` are all of a workbook's that hold anything, and `other_tabs` the others that have a known header.
    """

    headings: list[str]
    columns: list[str]
    rows: list[Row]
    titles: list[Row]
    totals: list[int]
    tab: str
    other_tabs: list[str]
    header_row: int
    tabs: list[str]


def read_sheet(content: bytes | str, layout: Layout, tab: str = "") -> Sheet:
    """Of a file or of pasted rows. Of a workbook, that tab, or else the first that has the header."""
    grids = read_grids(content, fill_merged=not layout.free_form)
    tabs = [grid.tab for grid in grids if grid.tab and grid.rows]
    if tab:
        grids = [_tab_named(tab, [grid for grid in grids if grid.tab in tabs])]
    found = [(grid, *header) for grid in grids if (header := _header(grid, layout))]
    if not found and layout.any_header:
        found = _unknown_table(grids, layout)
    if not found:
        faults = [grid.fault for grid in grids]
        if faults and all(faults):
            raise SheetError(faults[0])
        raise NoHeaderError(f"No header was found. {layout.wanted}")
    if not found[0][0].tab:
        found = [max(found, key=lambda each: sum(map(bool, each[2])))]
    grid, start, columns = found[0]
    if grid.fault:
        raise SheetError(grid.fault)
    if len(columns) * len(grid.rows) > MOST_CELLS:
        raise SheetError(f"The sheet has more than {MOST_CELLS:,} cells.")
    others = [other.tab for other, _, _ in found[1:]]
    headings = grid.rows.get(start, [""] * len(columns))[:MOST_COLUMNS]
    sheet = Sheet(headings, columns, [], [], [], grid.tab, others, start, tabs)
    width = len(columns)
    for number, cells in grid.rows.items():
        if number < start:
            sheet.titles.append(Row(number, cells))
        elif layout.free_form:
            if number > start:
                sheet.rows.append(Row(number, cells))
        elif is_total(cells):
            sheet.totals.append(number)
        elif cells != sheet.headings:
            beyond = [] if grid.tab else list(filter(None, cells[width:]))
            if any(own := cells[:width] + [""] * (width - len(cells)) + beyond):
                sheet.rows.append(Row(number, own))
    return sheet


def _header(grid: Grid, layout: Layout) -> tuple[int, list[str]] | None:
    for number, cells in islice(grid.rows.items(), HEADER_WITHIN):
        columns = [layout.column(cell) for cell in cells[:MOST_COLUMNS]]
        if layout.enough(columns):
            return number, columns
    return None


def _tab_named(name: str, tabs: Sequence[Grid]) -> Grid:
    for grid in tabs:
        if grid.tab.casefold() == name.casefold():
            return grid
    there = f"The tabs are {', '.join(quoted(grid.tab) for grid in tabs)}." if tabs else "The sheet has none."
    raise SheetError(f"There is no tab {quoted(name)}. {there}")


def _unknown_table(grids: Sequence[Grid], layout: Layout) -> list[tuple[Grid, int, list[str]]]:
    """The fullest table, if there is any. Its header is row 0 if its first row looks like the rest."""
    tops = [dict(islice(grid.rows.items(), HEADER_WITHIN)) for grid in grids]
    widths = [{number: len(cells) - cells.count("") for number, cells in top.items()} for top in tops]
    sizes = [sum(width for width in each.values() if width > 1) for each in widths]
    if not any(sizes):
        return []
    best = sizes.index(max(sizes))
    top, widest = tops[best], max(widths[best].values())
    start = next(number for number, width in widths[best].items() if width >= max(min(3, widest), widest / 2))
    first = top[start][:MOST_COLUMNS]
    columns = [layout.column(cell) for cell in first]
    below = {cell for number, cells in top.items() if number > start and cells != first for cell in cells}
    if not any(columns) and any(cell in below or cell[0].isdigit() for cell in first if cell):
        return [(grids[best], 0, [""] * min(max(map(len, top.values())), MOST_COLUMNS))]
    return [(grids[best], start, columns)]


def letter_of(column: int) -> str:
    """As a spreadsheet names it: 0 is A, and 26 is AA."""
    return (letter_of(column // 26 - 1) if column >= 26 else "") + ascii_lowercase[column % 26].upper()


def is_total(cells: list[str]) -> bool:
    """Only figures may follow the word, so that a team called Total War keeps its row."""
    first, *rest = filter(None, cells)
    found = TOTAL.match(first)
    return found is not None and all(
        FIGURE.fullmatch(cell) or (not found["more"] and AMOUNT.fullmatch(cell)) for cell in rest
    )
