"""Reading a roster from a file, however it was saved."""

import json
from pathlib import Path

from league.sheets import decode
from rules.errors import RosterError
from rules.knights import Roster
from rules.roster_json import read_roster

LARGEST_FILE = 1024 * 1024
SAMPLES = Path(__file__).parent / "samples"


def parse_roster(content: bytes) -> Roster:
    if len(content) > LARGEST_FILE:
        raise RosterError("The file is larger than 1 MB.")
    text = decode(content)
    if not text.strip():
        raise RosterError("The file is empty.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise RosterError(
            f"This is not JSON: {error.msg} (line {error.lineno}, column {error.colno})."
        ) from None
    except (RecursionError, ValueError):
        raise RosterError("The JSON is nested too deeply, or holds a number that is too long.") from None
    return read_roster(data)


def load_roster(path: Path) -> Roster:
    try:
        with path.open("rb") as file:
            return parse_roster(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise RosterError(f"{path}: {error.strerror}.") from None
    except RosterError as error:
        raise RosterError(f"{path}: {error}") from None


def sample_rosters() -> list[Roster]:
    return [load_roster(path) for path in sorted(SAMPLES.glob("*.json"))]
