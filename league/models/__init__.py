from league.models.announcements import Announcement
from league.models.audit import LogLine, Via
from league.models.backups import Backups
from league.models.catalogue import ClubWarband
from league.models.dealings import Captivity, Change, Kit, Release, Succession
from league.models.feed import Event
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
from league.models.pictures import Picture, PictureFile, Tale
from league.models.receipts import Receipt
from league.models.restarts import Restart
from league.models.revisions import Amendment, Revision
from league.models.scenarios import ClubAward, ClubScenario
from league.models.seasons import ProgrammeStep, Season
from league.models.teams import Entry, RosterStatus, StandingOrder, Team
from league.models.territories import Claim, SeasonMap, Territory
from league.models.tokens import CoachToken, Idempotency, SeasonToken
from league.models.tries import Tries
from league.models.users import User, Viewer
from league.models.webhooks import Delivery, Webhook
