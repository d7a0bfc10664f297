"""What a desk can list, and in which order."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.http import urlencode

from league.admin.base import Link
from league.models import Entry, Season, Team
from league.models.users import Viewer, is_organiser
from league.words import worded

SHOWN, MOST_LISTED = 5, 25
# One more than is listed, so that the desk can tell that there are more.
MOST_READ = MOST_LISTED + 1


class Task(Enum):
    """What waits for the user, the most urgent first. The value is only the heading that is shown."""

    CANNOT_WRITE = "The database takes no changes"
    WORKER_STOPPED = "The worker is not running"
    BACKUPS_FAILING = "Backups are failing"
    DISPUTE = "Disputes"
    LIVE_MATCH = "Live matches that need you"
    AT_THE_TABLE = "At the table"
    LOCKED_ACCOUNT = "Locked accounts"
    CONFIRM_REPORT = "Reports to confirm"
    ANSWER_OFFER = "Waiting for your answer"
    RULING = "For you to settle"
    PARKED = "Parked fixtures"
    APPROVE_ROSTER = "Rosters to approve"
    APPROVE_REVISION = "Roster changes to approve"
    WEBHOOK = "Webhooks waiting to be put right"
    POST_BATTLE = "After the game"
    FINISH_ROSTER = "Rosters to finish"
    REVISION_RETURNED = "Roster changes returned"
    CAPTIVE = "Captives"
    OVERDUE = "Overdue fixtures"
    PLAY_NOW = "To play now"
    COACHLESS_POST_BATTLE = "Sequences of teams with no coach"
    CONFLICT = "Conflicts"
    WIPED_OUT = "Wiped out"
    FIRST_SEASON = "Next step"
    GET_READY = "Getting ready"


class News(Enum):
    """What is only good to know. It follows the tasks, in this order."""

    NOTICE = "Notices"
    LIVE_MATCH = "Live matches"
    NEXT_FIXTURE = "Next fixture"
    START_BATTLE = "About to play?"
    REPORT_GAME = "Played a game?"
    PASTIME = "Ten minutes to spare?"
    UNWELL = "Hurt or drunk"
    HURT = "Hurt"
    MAIL = "Mail"
    TEAM = "Your teams"
    SEASON = "Seasons"
    WORKER = "Worker"
    BACKUPS = "Backups"


ORDER = (*Task, *News)


@dataclass(frozen=True)
class DeskItem:
    """Without a `url` it is only words. Of the items `about` one row, only the most urgent is shown.

    Items with a `season` have a section for each season.
    """

    kind: Task | News
    text: str
    detail: str
    url: str = ""
    button: Link | None = None
    about: Model | None = None
    season: Season | None = None


@dataclass(frozen=True)
class Section:
    kind: Task | News
    season: Season | None
    items: list[DeskItem] = field(default_factory=list)

    @property
    def heading(self) -> str:
        heading = worded(self.kind.value)
        return f"{heading}: {self.season}" if self.season else heading

    @property
    def is_task(self) -> bool:
        return isinstance(self.kind, Task)

    @property
    def shown(self) -> list[DeskItem]:
        return self.items[:SHOWN]

    @property
    def folded(self) -> list[DeskItem]:
        return self.items[SHOWN:MOST_LISTED]

    @property
    def cut_short(self) -> bool:
        return len(self.items) > MOST_LISTED


def arrange(items: Iterable[DeskItem]) -> list[Section]:
    sections: dict[object, Section] = {}
    seen: set[Model | None] = set()
    for item in sorted(items, key=lambda item: ORDER.index(item.kind)):
        if item.about is None or item.about not in seen:
            seen.add(item.about)
            sections.setdefault((item.kind, item.season), Section(item.kind, item.season)).items.append(item)
    return list(sections.values())


def invitation_url(season: Season, team: Team | None = None) -> str:
    query = {"season": season.pk, **({"team": team.pk} if team else {})}
    return f"{reverse('admin:league_invitation_add')}?{urlencode(query)}"


def in_care_of(user: Viewer) -> QuerySet[Team]:
    """The teams for which the user is the one to answer: an organiser has those with no coach too."""
    theirs = Q(coach=user.pk) | Q(coach=None, npc=False) if is_organiser(user) else Q(coach=user.pk)
    return Team.objects.filter(theirs)


def in_play(teams: QuerySet[Team]) -> QuerySet[Team]:
    entered = Entry.objects.filter(team=OuterRef("pk"), season=OuterRef("season"), left=False)
    return teams.filter(Exists(entered), season__finished=False)
