"""Telling what kind of roster file this is, by its content."""

import json
import re
from pathlib import Path, PureWindowsPath

from league.roster_files.builders import read_json_roster
from league.roster_files.drafts import Draft, Reading
from league.roster_files.sheet import read_roster_sheet
from league.sheets import LARGEST_FILE, SheetError, decode
from league.sheets.cells import tidy
from league.sheets.grids import MB
from rules.errors import RosterError
from rules.knights import LONGEST_NAME, Roster

UNNAMED = "Unnamed team"


def read_roster_file(content: bytes, filename: str = "") -> Reading:
    """The file's name serves only to name a team that has no name within. Raises only `RosterError`."""
    if len(content) > LARGEST_FILE:
        raise RosterError(f"The file is larger than {LARGEST_FILE // MB} MB.")
    try:
        draft = _draft(content)
    except SheetError as error:
        raise RosterError(str(error)) from None
    return draft.reading(tidy(PureWindowsPath(filename).stem)[:LONGEST_NAME] or UNNAMED)


def _draft(content: bytes) -> Draft:
    text = decode(content).strip()
    if re.match(r"[{\[]", text):
        try:
            return read_json_roster(json.loads(text))
        except (ValueError, RecursionError) as error:
            raise RosterError(f"This is not JSON: {error}.") from None
    return read_roster_sheet(content)


def parse_roster(content: bytes) -> Roster:
    return read_roster_file(content).roster


def load_reading(path: Path) -> Reading:
    try:
        with path.open("rb") as file:
            return read_roster_file(file.read(LARGEST_FILE + 1), path.name)
    except OSError as error:
        raise RosterError(f"{path}: {error.strerror}.") from None
    except RosterError as error:
        raise RosterError(f"{path}: {error}") from None


def load_roster(path: Path) -> Roster:
    return load_reading(path).roster
