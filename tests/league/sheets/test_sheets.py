"""Reading any sheet, whatever it is about."""

import csv
import io
from contextlib import suppress
from datetime import date, time

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from league.sheets import LARGEST_FILE, MOST_ROWS, Layout, SheetError, read_sheet, write_csv
from league.sheets.archives import LARGEST_UNPACKED
from league.sheets.cells import tidy
from league.sheets.dates import day_order, read_date
from tests.sheets import open_document, repacked, workbook

KNIGHTS = Layout(
    {"name": "name, knight", "ws": "ws, weapon skill", "item": "item #"},
    lambda columns: {"name", "ws"} <= set(columns),
    "Name the columns Name and WS.",
)
ROWS = [
    ["Spring muster"],
    [],
    ["Knight", "Weapon Skill"],
    ["Zoë, the “Bold”", 4],
    [],
    ["Wat", 3],
    ["Total", 7],
]
BOOK = workbook(*ROWS)
fuzz = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def as_text(separator, ending="\r\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending).writerows(ROWS)
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        as_text(",").encode(),
        as_text(",", "\r").encode("utf-8-sig"),
        as_text(";").encode("cp1252"),
        as_text("\t").encode("utf-16"),
        as_text(",").encode("utf-16-be"),
        as_text("\t", "\n"),
        BOOK,
        open_document(*ROWS),
        repacked(BOOK, lambda xml: xml.replace(b'ref="A1:B7"', b'ref="A1:A1"')),
    ],
    ids=range(9),
)
def test_every_way_of_saving_gives_the_same_rows_with_their_own_numbers(content):
    sheet = read_sheet(content, KNIGHTS)
    assert sheet.columns == ["name", "ws"]
    assert sheet.rows == [(4, ["Zoë, the “Bold”", "4"]), (6, ["Wat", "3"])]
    assert sheet.totals == [7]


@pytest.mark.parametrize(
    "heading", ["WS", " w.s. ", "weapon_skill", "WeaponSkill", "SKILL, weapon", "WS (max 10)"]
)
def test_a_heading_is_known_in_any_case_order_and_spacing(heading):
    assert KNIGHTS.column(heading) == "ws"


def test_headings_are_numbered_by_figure_or_letter():
    assert [KNIGHTS.column(each) for each in ("Item3", "item B", "Item", "Item 0")] == [
        "item 3",
        "item 2",
        "",
        "",
    ]


def test_a_name_that_begins_like_a_total_keeps_its_row():
    assert read_sheet("Name,WS,Type\nTotal War,4,Ogre\nName,WS,Type", KNIGHTS).rows == [
        (2, ["Total War", "4", "Ogre"])
    ]


def test_the_first_tab_with_the_header_is_read_and_the_others_are_named():
    sheet = read_sheet(workbook(["Notes"], Spring=ROWS, Autumn=ROWS), KNIGHTS)
    assert (sheet.tab, sheet.other_tabs) == ("Spring", ["Autumn"])


def test_a_pasted_name_may_begin_with_a_quotation_mark():
    assert read_sheet('Name\tWS\n"Mad" Max\t4', KNIGHTS).rows[0].cells == ['"Mad" Max', "4"]


def test_a_formula_gives_its_value_or_else_its_own_text():
    book = workbook(["Name", "WS"], ["=1+1", "=2+2"])
    book = repacked(book, lambda xml: xml.replace(b"<f>2+2</f><v />", b"<f>2+2</f><v>4</v>"))
    assert read_sheet(book, KNIGHTS).rows[0].cells == ["=1+1", "4"]


def test_a_spreadsheets_own_error_is_not_taken_for_an_empty_cell():
    assert read_sheet(workbook(["Name", "WS"], ["Wat", "#REF!"]), KNIGHTS).rows[0].cells == ["Wat", "#REF!"]


def test_a_cell_merged_over_several_rows_is_in_each():
    book = workbook([], [None, "Name", "WS"], [None, "Hob", 4], [None, "Wat"], [None, "Al"])
    merged = b'</sheetData><mergeCells><mergeCell ref="C3:C4"/></mergeCells>'
    sheet = read_sheet(repacked(book, lambda xml: xml.replace(b"</sheetData>", merged)), KNIGHTS)
    assert sheet.rows == [(3, ["", "Hob", "4"]), (4, ["", "Wat", "4"]), (5, ["", "Al", ""])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["€5", "à", "ï", "½-½", "…", "Þór"])
def test_a_short_file_with_few_odd_letters_is_not_garbled(name, encoding):
    assert read_sheet(f"Name,WS\n{name},{name}\n".encode(encoding), KNIGHTS).rows == [(2, [name, name])]


ENTITY = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]>'
REFUSED = {
    "empty": b" \n",
    "Name the columns": b"a,b\n1,2",
    "Row 3: a quotation mark": b'Name,WS\nA,1\n"B,2\nC,3',
    "larger than 5 MB": b"x" * (LARGEST_FILE + 1),
    "more than 10,000 rows": b"Name,WS\n" + b"A,1\n" * MOST_ROWS,
    "unpacks to more than 20 MB": repacked(BOOK, lambda xml: xml + b" " * LARGEST_UNPACKED),
    "2,000,000 cells": b"Name,WS" + b",x" * 2000 + b"\n" + b"A,1\n" * 1000,
    "damaged": repacked(BOOK, lambda xml: ENTITY + xml.replace(b"<v>4", b"<v>4</v><x>&a;</x><v>")),
    "not an .xlsx": BOOK[:500],
    "xls or .ods workbook, or it is damaged": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "not a spreadsheet": bytes(range(1, 256)) + b"\0\1",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(SheetError, match=cause):
        read_sheet(REFUSED[cause], KNIGHTS)


@fuzz
@given(
    st.sampled_from(["bytes", "text", "xml"]), st.integers(0, 9999), st.binary(max_size=12), st.integers(0, 9)
)
def test_a_damaged_file_is_read_or_refused_and_raises_nothing_else(kind, at, junk, cut):
    def damaged(content):
        start = at % len(content)
        return content[:start] + junk + content[start + cut :]

    content = (
        repacked(BOOK, damaged)
        if kind == "xml"
        else damaged(BOOK if kind == "bytes" else as_text(",").encode())
    )
    with suppress(SheetError):
        assert all(len(row.cells) >= 2 for row in read_sheet(content, KNIGHTS).rows)


@fuzz
@example("+x;=2+2")
@example('x;"=2+2";\'@a')
@given(st.text("=+-@' \t\",;1aЖ", min_size=1).map(tidy).filter(bool))
def test_written_text_is_never_a_formula_and_reads_back_the_same(name):
    text = write_csv([["Name", "WS"], [name, -1], ["Wat", 3]])
    assert list(csv.reader(io.StringIO(text)))[1][0][0] not in "=+-@"
    for row in csv.reader(io.StringIO(text), delimiter=";"):
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in row)
    assert read_sheet(text.encode("utf-8-sig"), KNIGHTS).rows[0].cells == [name, "-1"]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-04-03", "2026/4/3", "20260403", "03/04/2026", "3-4-26", "3.4.2026", "3. 4. 2026", "46115"),
        *("3 April 2026", "April 3rd, 2026", "Fri Apr 3 2026", "03-Apr-26", "3 avril 2026", "Fri 3/4/26"),
    ],
)
def test_a_date_is_read_in_many_spellings(text):
    assert read_date(text, "dmy") == (date(2026, 4, 3), None)


def test_a_date_keeps_its_time():
    assert read_date("4/3/2026 7:30 PM", "mdy") == (date(2026, 4, 3), time(19, 30))


@pytest.mark.parametrize(
    "text", ["3 April", "April 2026", "31/02/2026", "soon", "7", "1.2.1066", "2026-04-03 1:00+99"]
)
def test_no_part_of_a_date_is_made_up(text):
    with pytest.raises(SheetError, match="is not a date"):
        read_date(text, "dmy")


def test_the_whole_column_says_whether_the_day_comes_first():
    assert day_order({2: "03/04/2026", 3: "13/04/2026"}) == day_order({2: "03.04.2026"}) == "dmy"
    assert day_order({2: "03/04/2026", 3: "04/13/2026"}) == "mdy"
    with pytest.raises(SheetError, match="“03/04/2026” in row 2 could have the day or the month first"):
        day_order({2: "03/04/2026", 3: "2026-04-13"})
    with pytest.raises(SheetError, match="row 3 has the day first, and “04/13/2026” in row 4 the month"):
        day_order({2: "03/04/2026", 3: "13/04/2026", 4: "04/13/2026"})
