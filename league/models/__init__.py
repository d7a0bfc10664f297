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
from league.models.knights import Knight, KnightStatus
from league.models.receipts import Receipt
from league.models.seasons import ProgrammeStep, Season
from league.models.teams import Entry, RosterStatus, StandingOrder, Team
from league.models.users import User, Viewer

__all__ = [
    "Absence",
    "Advance",
    "Appearance",
    "Cause",
    "Deed",
    "Drink",
    "Entry",
    "Experience",
    "Feud",
    "Grievance",
    "Injury",
    "Knight",
    "KnightStatus",
    "LedgerEntry",
    "Offer",
    "Peace",
    "ProgrammeStep",
    "Receipt",
    "RosterStatus",
    "Season",
    "StandingOrder",
    "Team",
    "User",
    "Viewer",
]
