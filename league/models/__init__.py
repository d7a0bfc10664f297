from league.models.history import Absence, Advance, Appearance, Cause, Experience, Injury, LedgerEntry
from league.models.knights import Knight, KnightStatus
from league.models.seasons import ProgrammeStep, Season
from league.models.teams import Entry, RosterStatus, StandingOrder, Team
from league.models.users import User, Viewer

__all__ = [
    "Absence",
    "Advance",
    "Appearance",
    "Cause",
    "Entry",
    "Experience",
    "Injury",
    "Knight",
    "KnightStatus",
    "LedgerEntry",
    "ProgrammeStep",
    "RosterStatus",
    "Season",
    "StandingOrder",
    "Team",
    "User",
    "Viewer",
]
