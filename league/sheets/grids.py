"""From a file's bytes to numbered rows of text. The kind of file is told by its content."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from league.sheets.archives import MB, ZIP, repack, unpack
from league.sheets.cells import SheetError, cell_of, tidy
from league.sheets.text import decode

LARGEST_FILE = 5 * MB
MOST_ROWS = 10_000
# Empty ones too, which a workbook can claim by the million in a few bytes.
MOST_CELLS = 2_000_000
TOO_LONG = f"The sheet has more than {MOST_ROWS:,} rows. Split it into several."
SAVE_AS = "Save it as .xlsx or CSV, or paste its rows."
OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


@dataclass
class Grid:
    """The rows that hold anything, by their numbers in the spreadsheet. A `fault` ended the reading."""

    tab: str = ""
    rows: dict[int, list[str]] = field(default_factory=dict)
    fault: str = ""

    def add(self, number: int, cells: Iterable[str]) -> None:
        row = [cell and cell_of(cell) for cell in cells]
        if any(row):
            self.rows[number] = row
        if len(self.rows) > MOST_ROWS:
            self.fault = TOO_LONG


def read_grids(content: bytes | str) -> list[Grid]:
    """Each visible tab of a workbook, or text as each separator would split it."""
    if len(content) > LARGEST_FILE:
        raise SheetError(f"The sheet is larger than {LARGEST_FILE // MB} MB.")
    if isinstance(content, bytes):
        if content.startswith(ZIP):
            return _workbook(content)
        for start, kind in OTHER_KINDS.items():
            if content.startswith(start):
                raise SheetError(f"This is {kind}. {SAVE_AS}")
        content = decode(content)
    text = content.lstrip("\ufeff").rstrip("\0\x1a")
    if not text.strip():
        raise SheetError("The sheet is empty.")
    if "\0" in text:
        raise SheetError(f"This is not a spreadsheet. {SAVE_AS}")
    grids = [_split(text, separator) for separator in "\t;,|" if separator in text]
    if "\t" in text and grids[0].fault:
        # Rows that are copied from a spreadsheet leave a quotation mark in a name as it is.
        grids[0] = _split(text, "\t", quotes=False)
    return grids or [_split(text, ",")]


def _split(text: str, separator: str, *, quotes: bool = True) -> Grid:
    grid, number = Grid(), 0
    lines = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        # Or else a stray quotation mark would swallow the rows below it.
        strict=True,
    )
    try:
        for number, cells in enumerate(lines, 1):
            if any(cells):
                grid.add(number, cells)
            if grid.fault:
                break
    except csv.Error:
        grid.fault = f"Row {number + 1}: a quotation mark is out of place, or a cell is far too long."
    return grid


def _workbook(content: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_tabs(repack(unpack(content))))
    except SheetError:
        raise
    except Exception as error:
        # On a damaged file, the XML parser and openpyxl raise errors of a dozen kinds.
        raise SheetError(f"This is not an .xlsx workbook, or it is damaged. {SAVE_AS}") from error


def _tabs(content: bytes) -> Iterator[Grid]:
    # Imported here because it is slow to load. It parses with defusedxml, which refuses entities.
    from openpyxl import load_workbook

    shown, typed = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)
        for values in (True, False)
    )
    cells = 0
    for tab, formulas in zip(shown.worksheets, typed.worksheets, strict=True):
        if tab.sheet_state != "visible":
            continue
        grid = Grid(tidy(tab.title) or "Sheet")
        for number, (row, sources) in enumerate(zip(_rows(tab), _rows(formulas), strict=True), 1):
            cells += len(row) + 1
            if cells > MOST_CELLS:
                raise SheetError(f"The workbook has more than {MOST_CELLS:,} cells.")
            if row:
                grid.add(number, map(_text, row, sources))
            if grid.fault:
                break
        yield grid


def _rows(tab: Any) -> Any:
    # Some programs declare the wrong size, which would cut the sheet short.
    tab.reset_dimensions()
    return tab.iter_rows()


def _text(cell: Any, source: Any) -> str:
    """Dates and times are in ISO form. A formula that was never worked out is its own text."""
    value = source.value if cell.value is None and cell.data_type == "n" else cell.value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value)
