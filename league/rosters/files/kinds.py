"""Telling what kind of roster file this is, by its content."""

import re
from pathlib import Path, PureWindowsPath

from league.rosters.files.battlescribe import read_battlescribe
from league.rosters.files.builders import read_json_roster
from league.rosters.files.drafts import Draft
from league.rosters.files.readings import Reading
from league.rosters.files.sheet import read_roster_sheet
from league.rosters.files.trees import parse_json, parse_xml
from league.rosters.files.warbands import read_draft
from league.sheets import LARGEST_FILE, SheetError
from league.sheets.archives import MB, ZIP, unpack
from league.sheets.cells import quoted, tidy
from league.sheets.grids import text_of
from league.sheets.resource_limits import TooHeavyError, run_limited
from league.sheets.workbooks import OLD_EXCEL
from league.words import in_words_of, played, worded
from rules.catalogue.lists import Catalogue
from rules.errors import RosterError
from rules.knights import LONGEST_NAME, Roster

UNNAMED = "Unnamed team"
OFFICE_PARTS = ("[Content_Types].xml", "mimetype")
# A sheet may begin with a bracket too, in a title such as "[Draft] Reds" or "<3".
JSON = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
OPENING = re.compile(r"\s*+(?:(?:```|//)[^\n]*\n\s*+)++")
XML = re.compile(r"\s*<(?:[?!]|html|(?:\w+:)?(?:roster|catalogue|gameSystem)\b)")


def _draft_of_file(content: bytes, filename: str) -> Draft:
    """The file's name serves only to name a team that has no name within. Raises only `RosterError`."""
    if len(content) > LARGEST_FILE:
        raise RosterError(f"The file is larger than {LARGEST_FILE // MB} MB.")
    try:
        draft = _draft(content)
    except SheetError as error:
        raise RosterError(str(error)) from None
    draft.spare_name = tidy(PureWindowsPath(filename).stem)[:LONGEST_NAME] or worded(UNNAMED)
    return draft


def draft_of_upload(content: bytes, filename: str = "") -> Draft:
    """For a file that anybody may have made. Call it outside any transaction."""
    try:
        return run_limited(in_words_of, played().mordheim, _draft_of_file, content, filename)
    except TooHeavyError as error:
        raise RosterError(str(error)) from None


def read_roster_file(content: bytes, filename: str = "") -> Reading:
    """In this process, and with the built-in lists."""
    return read_draft(_draft_of_file(content, filename), Catalogue())


def read_roster_upload(content: bytes, filename: str = "", *, checking: bool = False) -> Reading:
    """With the built-in lists."""
    return read_draft(draft_of_upload(content, filename), Catalogue(), checking=checking)


def _draft(content: bytes) -> Draft:
    if content.startswith(OLD_EXCEL):
        return read_roster_sheet(content)
    if content.startswith(ZIP):
        parts = unpack(content)
        if not any(name in parts for name in OFFICE_PARTS):
            return _read_text(_only_file(parts))
        # The workbook's reader unpacks them again, and memory is short.
        del parts
        return read_roster_sheet(content)
    return _read_text(content)


def _only_file(parts: dict[str, bytes]) -> bytes:
    # A Mac adds hidden files of its own to every zip that it makes.
    names = [name for name in parts if not re.search(r"^__MACOSX/|(^|/)\.DS_Store$", name)]
    rosters = [name for name in names if name.lower().endswith(".ros")] or names
    if len(rosters) != 1:
        raise RosterError(f"The zip holds {len(rosters)} files, and should hold one roster.")
    if parts[rosters[0]].startswith(ZIP):
        raise RosterError(f"The zip holds another, {quoted(tidy(rosters[0]))}. Unzip it, and use that.")
    return parts[rosters[0]]


def _read_text(content: bytes) -> Draft:
    text = text_of(content).lstrip("\ufeff").rstrip("\0\x1a")
    if not text.strip():
        raise RosterError("The file is empty.")
    text = _unwrapped(text)
    if XML.match(text):
        return read_battlescribe(parse_xml(text), "BattleScribe roster")
    if not JSON.match(text):
        return read_roster_sheet(content)
    data = parse_json(text)
    roster = data.get("roster") if isinstance(data, dict) else None
    if isinstance(roster, dict) and ("forces" in roster or "gameSystemName" in roster):
        return read_battlescribe(roster, "New Recruit roster")
    return read_json_roster(data)


def _unwrapped(text: str) -> str:
    """Without a chat's fence around it, or comments above it. Lines keep their numbers."""
    if opening := OPENING.match(text):
        return "\n" * opening[0].count("\n") + text[opening.end() :].rstrip().removesuffix("```")
    return text


def parse_roster(content: bytes) -> Roster:
    return read_roster_file(content).roster


def load_reading(path: Path, *, checking: bool = False) -> Reading:
    try:
        with path.open("rb") as file:
            return read_roster_upload(file.read(LARGEST_FILE + 1), path.name, checking=checking)
    except OSError as error:
        raise RosterError(f"{path}: {error.strerror}.") from None
    except RosterError as error:
        raise RosterError(f"{path}: {error}") from None
