"""Reading the tables that people keep in spreadsheets, and writing ones that are safe to open there."""

from league.sheets.cells import SheetError, lines_of, whole_number
from league.sheets.grids import LARGEST_FILE, MOST_ROWS
from league.sheets.headers import Layout, Row, Sheet, is_total, read_sheet
from league.sheets.text import decode, write_csv
