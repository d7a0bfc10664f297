from league.models.audit import LogLine, Via
from league.models.dealings import Captivity, Change, Kit, Release, Succession
from league.models.feuds import Feud, Grievance, Offer, Peace
from league.models.history import (
    Absence,
    Advance,
    Appearance,
    Cause,
    Deed,
    Drink,
    Experience,
    Injury,
    LedgerEntry,
)
from league.models.invitations import Acceptance, Invitation
from league.models.knights import Knight, KnightStatus
from league.models.notices import Letter, Notice
from league.models.receipts import Receipt
from league.models.restarts import Restart
from league.models.revisions import Amendment, Revision
from league.models.seasons import ProgrammeStep, Season
from league.models.teams import Entry, RosterStatus, StandingOrder, Team
from league.models.tries import Tries
from league.models.users import User, Viewer

__all__ = [
    "Absence",
    "Acceptance",
    "Advance",
    "Amendment",
    "Appearance",
    "Captivity",
    "Cause",
    "Change",
    "Deed",
    "Drink",
    "Entry",
    "Experience",
    "Feud",
    "Grievance",
    "Injury",
    "Invitation",
    "Kit",
    "Knight",
    "KnightStatus",
    "LedgerEntry",
    "Letter",
    "LogLine",
    "Notice",
    "Offer",
    "Peace",
    "ProgrammeStep",
    "Receipt",
    "Release",
    "Restart",
    "Revision",
    "RosterStatus",
    "Season",
    "StandingOrder",
    "Succession",
    "Team",
    "Tries",
    "User",
    "Via",
    "Viewer",
]
