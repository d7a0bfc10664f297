"""The admin's front page: what each admin says is waiting, in order of urgency."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.http import urlencode

from league.admin.base import DeskItem, Link
from league.models import Entry, Knight, KnightStatus, Restart, RosterStatus, Season, Team, User
from league.models.knights import ON_ROSTER
from league.models.users import Viewer, is_organiser

SHOWN, MOST_LISTED = 5, 25
# One more than is listed, so that the desk can tell that there are more.
MOST_READ = MOST_LISTED + 1

OTHER_TASKS, OTHER_NEWS = "other tasks", "other news"
# A heading is known by its words before any colon.
TASKS = (
    "The database takes no changes",
    "The worker is not running",
    "Backups are failing",
    "Disputes",
    "Live matches that need you",
    "Locked accounts",
    "Reports to confirm",
    "Waiting for your answer",
    "For you to settle",
    "Parked fixtures",
    "Rosters to approve",
    OTHER_TASKS,
    "After the game",
    "Rosters to finish",
    "Roster changes returned",
    "Captives",
    "Overdue fixtures",
    "Sequences of teams with no coach",
    "Conflicts",
    "Wiped out",
    "Next step",
    "Getting ready",
)
NEWS = (
    "Notices",
    "Live matches",
    "Next fixture",
    "Played a game?",
    "Hurt, captive or drunk",
    OTHER_NEWS,
    "Your teams",
    "Seasons",
    "Worker",
    "Backups",
)
ORDER = (*TASKS, *NEWS)
# A heading that is not listed is a task if it has one of these in it.
TASK_WORDS = ("approv", "answer", "confirm", "waiting")


@dataclass(frozen=True)
class Section:
    heading: str
    items: list[DeskItem]

    @property
    def place(self) -> int:
        name = self.heading.partition(":")[0]
        if name not in ORDER:
            name = OTHER_TASKS if any(word in name.lower() for word in TASK_WORDS) else OTHER_NEWS
        return ORDER.index(name)

    @property
    def is_task(self) -> bool:
        return self.place < len(TASKS)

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
    sections: dict[str, Section] = {}
    for item in items:
        sections.setdefault(item.heading, Section(item.heading, [])).items.append(item)
    return sorted(sections.values(), key=lambda section: section.place)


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


def _item(heading: str, row: Team | Season, detail: str, button: Link | None = None) -> DeskItem:
    url = reverse(f"admin:league_{row._meta.model_name}_change", args=[row.pk])
    return DeskItem(heading, row.name, detail, url, button)


def coach_items(user: User) -> Iterator[DeskItem]:
    own = Team.objects.filter(coach=user)
    playing = set(in_play(own).values_list("pk", flat=True))
    for team in own.select_related("season").order_by("-season_id", "name")[:MOST_READ]:
        if team.with_coach and not team.season.finished:
            task = f"Returned: {team.returned_because}" if team.returned_because else "Not yet submitted."
            task += " The season is closed to rosters, so ask the organiser." * (not team.may_be_submitted)
            yield _item("Rosters to finish", team, f"{team.season}. {task}")
        else:
            over = team.season.finished or (team.approved and team.pk not in playing)
            yield _item(
                "Your teams",
                team,
                f"{team.season} · {'No longer playing' if over else team.get_status_display()}",
            )
    unwell = Q(status=KnightStatus.CAPTIVE) | Q(misses__gt=0) | ~Q(drinking=[])
    knights = Knight.objects.filter(unwell, status__in=ON_ROSTER, team__in=playing)
    for knight in knights.with_round().select_related("team"):
        if knight.status == KnightStatus.CAPTIVE or knight.misses or knight.drink_note:
            name = f"{knight.label} of {knight.team}" if len(playing) > 1 else knight.label
            url = reverse("admin:league_knight_change", args=[knight.pk])
            yield DeskItem(
                "Hurt, captive or drunk", name, f"{knight.state}. {knight.drink_note}".strip(), url
            )


def organiser_items() -> Iterator[DeskItem]:
    teams = Team.objects.select_related("season", "coach").filter(season__finished=False)
    for team in teams.filter(status=RosterStatus.SUBMITTED)[:MOST_READ]:
        yield _item("Rosters to approve", team, f"{team.season}" + f", from {team.coach}" * bool(team.coach))
    knights = Knight.objects.hired().filter(team=OuterRef("pk"))
    fallen = in_play(teams).filter(Exists(knights), ~Exists(knights.filter(status__in=ON_ROSTER)), npc=False)
    for team in fallen.exclude(pk__in=Restart.objects.live().values("old"))[:MOST_READ]:
        again = Link("Let it start again", reverse("admin:league_team_start_again", args=[team.pk]))
        yield _item("Wiped out", team, "It has nobody left.", again)
    for season in Season.objects.order_by("finished", "-id")[:MOST_READ]:
        state = "Ended" if season.finished else "Open for rosters" * season.open_for_rosters
        yield _item("Seasons", season, state)
