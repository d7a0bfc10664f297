"""The teams that come with Tiltyard."""

from pathlib import Path

from league.rosters.files.kinds import parse_roster
from rules.knights import Roster

SAMPLES = Path(__file__).parents[2] / "samples"


def sample_rosters() -> list[Roster]:
    return [parse_roster(path.read_bytes()) for path in sorted(SAMPLES.glob("*.json"))]
