"""Reading an uploaded results sheet. Nothing here needs the database, so `run_limited` can run it."""

from dataclasses import dataclass
from typing import NamedTuple

from league.sheets import Sheet, SheetError, read_sheet
from league.sheets.headers import letter_of
from matches.importing.choices import Background, Choices
from matches.importing.column_mapping import meanings_of
from matches.importing.columns import RESULTS
from matches.importing.reading import Reading, read_results
from matches.importing.repeats import drop_repeats

SAMPLES = 3


class Column(NamedTuple):
    place: int
    letter: str
    heading: str
    samples: list[str]
    meaning: str


@dataclass
class Upload:
    """The tabs and columns are there to choose from even if the games could not be read."""

    tab: str
    tabs: list[str]
    columns: list[Column]
    outcome: Reading | SheetError

    def reading(self) -> Reading:
        if isinstance(self.outcome, SheetError):
            raise self.outcome
        return self.outcome


def read_upload(content: bytes | str, choices: Choices, season: Background) -> Upload:
    sheet = read_sheet(content, RESULTS, choices.tab)
    meanings = meanings_of(sheet, choices.columns, season.teams)
    outcome: Reading | SheetError
    try:
        outcome = read_results(sheet, meanings, choices, season)
        drop_repeats(outcome, sheet, meanings, choices.separate)
    except SheetError as error:
        outcome = error
    return Upload(sheet.tab, sheet.tabs, _columns(sheet, meanings), outcome)


def _columns(sheet: Sheet, meanings: list[str]) -> list[Column]:
    """All that hold anything."""
    columns = []
    for at, heading in enumerate(sheet.headings):
        samples = [cell for cell in dict.fromkeys(row.cells[at] for row in sheet.rows) if cell][:SAMPLES]
        if heading or samples:
            columns.append(Column(at, letter_of(at), heading, samples, meanings[at]))
    return columns
