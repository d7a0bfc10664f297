"""The tabs of a workbook: .xlsx, .xls or .ods. A hostile one can abort the process, so use `run_limited`."""

import io
import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from python_calamine import CalamineSheet, PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from league.sheets.archives import ZIP, repack, unpack
from league.sheets.cells import SheetError

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
WORKBOOK = (*ZIP, OLD_EXCEL)
# Empty ones too, which a workbook can hold by the million in a few bytes.
MOST_CELLS = 2_000_000
TOO_MANY = f"A tab spreads over more than {MOST_CELLS:,} cells. Copy its rows into a new sheet."
NEVER_WORKED_OUT = re.compile(rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')

Rows = Iterator[tuple[int, list[str]]]


def read_tabs(content: bytes, *, fill_merged: bool) -> Iterator[tuple[str, Rows]]:
    """The name and the numbered rows of each visible tab."""
    try:
        book = load_workbook(
            io.BytesIO(_with_faults_as_text(content) if content.startswith(ZIP) else content)
        )
        for tab in book.sheets_metadata:
            if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible:
                yield tab.name, _rows(book.get_sheet_by_name(tab.name), fill_merged)
    except (SheetError, MemoryError, GeneratorExit):
        raise
    except PasswordError:
        raise SheetError("The workbook has a password. Save a copy without one.") from None
    except BaseException as error:
        if str(error).startswith("Cell limit exceeded"):
            raise SheetError(TOO_MANY) from None
        # On some damaged files the library panics, which is no `Exception`.
        raise SheetError("This is not an .xlsx, .xls or .ods workbook, or it is damaged.") from error


def _with_faults_as_text(content: bytes) -> bytes:
    """The library takes an error such as #REF!, and a formula that has no value, for an empty cell."""
    parts = unpack(content)
    for name, xml in parts.items():
        if name.startswith("xl/worksheets/"):
            if xml.count(b"<c") > MOST_CELLS:
                raise SheetError(TOO_MANY)
            xml = NEVER_WORKED_OUT.sub(rb'<c \1 t="str"><v>=\2</v></c>', xml)
            parts[name] = xml.replace(b' t="e"', b' t="str"')
    return repack(parts)


def _rows(tab: CalamineSheet, fill_merged: bool) -> Rows:
    """With `fill_merged`, a cell that is merged over several rows is in each of them."""
    if tab.start is None:
        return
    left = tab.start[1]
    spans: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in (fill_merged and tab.merged_cell_ranges) or ():
        spans.setdefault(top, []).append((column, bottom))
    held: dict[int, tuple[int, str]] = {}
    # The library gives the empty rows above the first cell, but not the empty columns before it.
    for at, values in enumerate(tab.iter_rows()):
        if values.count("") == len(values) and at not in spans:
            continue
        cells = [""] * left + [_text(value) for value in values]
        held = {column: (bottom, text) for column, (bottom, text) in held.items() if bottom >= at}
        held |= {
            column: (bottom, cells[column]) for column, bottom in spans.get(at, ()) if column < len(cells)
        }
        for column, (_, text) in held.items():
            cells[column] = text
        yield at + 1, cells


def _text(value: object) -> str:
    """Dates and times are in ISO form."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
