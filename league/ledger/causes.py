"""Opening and voiding causes."""

from collections.abc import Sequence

from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from league import audit
from league.errors import LeagueError
from league.models import Cause, LogLine, Team, User

AFTER_EVERY_FIXTURE = 1_000_000
BATCH = 500


def next_position(teams: Sequence[Team]) -> int:
    """A position after all that has befallen any of the locked teams. It owes nothing to ids or clocks.

    It is even, which leaves the next number for what comes straight after a game.
    """
    position = max(team.last_position for team in teams) + 2
    Team.objects.filter(pk__in=[team.pk for team in teams]).update(last_position=position)
    for team in teams:
        team.last_position = position
    return position


def save_causes(causes: Sequence[tuple[Cause, Sequence[Team]]]) -> None:
    """Each with its teams."""
    Cause.objects.bulk_create([cause for cause, _ in causes], BATCH)
    link = Cause.teams.through
    links = [link(cause=cause, team=team) for cause, teams in causes for team in teams]
    link.objects.bulk_create(links, BATCH)


def open_cause(
    cause: Cause, teams: Sequence[Team], *, what: str = "", why: str = "", position: int | None = None
) -> Cause:
    """Save it as happening now, unless it is given a `position` in the past.

    `what` and `why` are for the audit log. With an empty `what`, the caller writes the line.
    """
    if position is None:
        # Another instance of a team may have opened a cause in this transaction.
        reached = dict(
            Team.objects.filter(pk__in=[team.pk for team in teams]).values_list("pk", "last_position")
        )
        for team in teams:
            team.last_position = reached[team.pk]
        position = next_position(teams)
    cause.position = position
    cause.note = cause.note[:200]
    save_causes([(cause, teams)])
    if what:
        audit.note(what, by=cause.by, why=why, cause=cause)
    return cause


def mark_void(*, cause_id: int, by: User | None, reason: str, superseded: bool = False) -> None:
    """The caller holds the cause's teams locked, and rebuilds their totals. Voiding twice changes nothing."""
    if Cause.objects.filter(pk=cause_id, void=False).update(
        void=True, superseded=superseded, voided_by=by, voided_at=timezone.now(), voided_because=reason[:200]
    ):
        cause = Cause.objects.get(pk=cause_id)
        done = LogLine.objects.filter(cause=cause).last()
        audit.note(f"Undone: {done or cause}", by=by, why=reason, cause=cause)


def latest_round(teams: Sequence[Team]) -> int:
    """The last round in which anything befell the teams, in the newest of their seasons."""
    season_id = max(team.season_id for team in teams)
    causes = Cause.objects.filter(teams__in=teams, season_id=season_id, void=False)
    return causes.aggregate(round=Max("round"))["round"] or 0


def played_since(team: Team, round: int) -> QuerySet[Cause]:
    """The causes of the later rounds' games that the team has played since its last game of that round."""
    kinds = (Cause.Kind.RESULT, Cause.Kind.STEP)
    games = team.causes.filter(season=team.season_id, void=False, kind__in=kinds)
    own = games.filter(round=round, kind=Cause.Kind.RESULT).aggregate(last=Max("position", default=0))
    return games.filter(round__gt=round, position__gt=own["last"])


def open_entry(
    *, teams: Sequence[Team], by: User | None, reason: str, what: str, round: int | None = None
) -> Cause:
    """A cause for what a person enters. It happens now, or else in that round of the first team's."""
    for team in teams:
        if not team.approved:
            raise LeagueError(f"{team} has not been approved yet.")
    position = None
    if round is None:
        round = latest_round(teams)
    elif following := played_since(teams[0], round).aggregate(first=Min("position"))["first"]:
        position = following - 1
    season_id = max(team.season_id for team in teams)
    cause = Cause(
        kind=Cause.Kind.ENTRY, season_id=season_id, round=round, slot=AFTER_EVERY_FIXTURE, note=reason, by=by
    )
    return open_cause(cause, teams, what=what, why="" if reason == what else reason, position=position)
