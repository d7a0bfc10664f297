"""The teams that come with Tiltyard."""

from pathlib import Path

from league.roster_files.kinds import load_roster
from rules.knights import Roster

SAMPLES = Path(__file__).parent.parent / "samples"


def sample_rosters() -> list[Roster]:
    return [load_roster(path) for path in sorted(SAMPLES.glob("*.json"))]
