"""Opening and voiding causes, and the entries that an organiser makes by hand."""

from collections.abc import Iterable, Sequence

from django.db.models import Max
from django.utils import timezone

from league import audit
from league.errors import LeagueError
from league.feuds import write_killing
from league.leaders import write_succession
from league.models import (
    Cause,
    Drink,
    Experience,
    Injury,
    Knight,
    KnightStatus,
    LedgerEntry,
    LogLine,
    Team,
    User,
)
from league.notices import tell_of_death
from league.present import changing
from rules.campaign.commentary import named
from rules.campaign.d20 import full_sobriety
from rules.campaign.injuries import items_lost
from rules.engine.result import Harm

AFTER_EVERY_FIXTURE = 1_000_000


def open_cause(
    *,
    kind: str,
    teams: Iterable[Team],
    season_id: int,
    round: int,
    slot: int,
    note: str,
    by: User | None = None,
    what: str | None = None,
    why: str = "",
    follows: Cause | None = None,
) -> Cause:
    """`what` and `why` are for the audit log. With an empty `what`, the caller writes the line."""
    teams = list(teams)
    cause = Cause.objects.create(
        kind=kind, season_id=season_id, round=round, slot=slot, note=note[:200], by=by, follows=follows
    )
    Cause.teams.through.objects.bulk_create(Cause.teams.through(cause=cause, team=team) for team in teams)
    if what is None:
        what = f"{note}: {', '.join(team.name for team in teams)}"
    if what:
        audit.note(what, by=by, why=why, cause=cause)
    return cause


def mark_void(*, cause_id: int, by: User | None, reason: str, superseded: bool = False) -> None:
    """The caller holds the cause's teams locked, and refreshes them. Voiding twice changes nothing."""
    if Cause.objects.filter(pk=cause_id, void=False).update(
        void=True, superseded=superseded, voided_by=by, voided_at=timezone.now(), voided_because=reason[:200]
    ):
        cause = Cause.objects.get(pk=cause_id)
        done = LogLine.objects.filter(cause=cause).last()
        audit.note(f"Undone: {done or cause}", by=by, why=reason, cause=cause)


def write_harm(
    *,
    cause: Cause,
    knight: Knight,
    harm: Harm,
    by: Knight | None = None,
    carried: Iterable[str] | None = None,
) -> Injury:
    """The injury, and any feud, gold and XP that came with it. A captor is the caller's to deal with.

    `carried` is his equipment at the time, if that was not now.
    """
    injury = Injury.objects.create(
        cause=cause,
        knight=knight,
        by=by,
        lost_equipment=items_lost(harm, knight.equipment_now if carried is None else carried),
        **{
            name: getattr(harm, name)
            for name in ("result", "roll", "changes", "misses", "condition", "detail", "fate")
        },
    )
    if harm.fate == "dead":
        tell_of_death(cause, knight, by)
    if by and harm.fate == "dead":
        write_killing(cause=cause, victim=knight, killer=by)
    if harm.fate:
        write_succession(cause=cause, leaving=knight)
    if harm.xp:
        Experience.objects.create(cause=cause, knight=knight, xp=harm.xp, reason=injury.get_result_display())
    if harm.gold:
        LedgerEntry.objects.create(cause=cause, team_id=knight.team_id, gold=harm.gold, reason=str(injury))
    return injury


def write_drink(*, cause: Cause, knight: Knight, left_with: int) -> None:
    full = full_sobriety(knight.in_round(None))
    Drink.objects.create(
        cause=cause, knight=knight, left_with=left_with, full=full, sobering=cause.season.sobering
    )


def latest_round(teams: Sequence[Team]) -> int:
    """The last round in which anything befell the teams, in the newest of their seasons."""
    season_id = max(team.season_id for team in teams)
    causes = Cause.objects.filter(teams__in=teams, season_id=season_id, void=False)
    return causes.aggregate(round=Max("round"))["round"] or 0


def open_entry(
    *,
    teams: Sequence[Team],
    by: User | None,
    reason: str,
    what: str,
    round: int | None = None,
    after: Team | None = None,
) -> Cause:
    """A cause for what a person enters, after the latest game of the teams or of one, or in a round."""
    for team in teams:
        if not team.approved:
            raise LeagueError(f"{team} has not been approved yet.")
    season_id = max(team.season_id for team in teams)
    placed_by = [after] if after else teams
    round = latest_round(placed_by) if round is None else round
    # In open play a team has many games in a round, and the next must come after this entry.
    games = Cause.objects.filter(teams__in=placed_by, season_id=season_id, round=round, void=False)
    slot = games.exclude(kind=Cause.Kind.ENTRY).aggregate(slot=Max("slot"))["slot"]
    return open_cause(
        kind=Cause.Kind.ENTRY,
        teams=teams,
        season_id=season_id,
        round=round,
        slot=AFTER_EVERY_FIXTURE if slot is None else slot,
        note=reason,
        by=by,
        what=what,
        why="" if reason == what else reason,
    )


def _on_roster(knight: Knight) -> Knight:
    knight = Knight.objects.get(pk=knight.pk)
    if knight.status != KnightStatus.ACTIVE:
        raise LeagueError(f"{knight} is no longer on the roster.")
    return knight


def enter_injury(
    *,
    knight: Knight,
    harm: Harm,
    reason: str,
    by: User,
    culprit: Knight | None = None,
    round: int | None = None,
) -> Injury:
    if culprit and culprit.team_id == knight.team_id:
        raise LeagueError("The culprit must be of another team.")
    with changing(knight.team_id, (culprit or knight).team_id) as teams:
        cause = open_entry(teams=teams, by=by, reason=reason, round=round, what=f"{knight}: {named(harm)}")
        return write_harm(cause=cause, knight=_on_roster(knight), harm=harm, by=culprit)


def enter_drink(*, knight: Knight, left_with: int, reason: str, by: User, round: int | None = None) -> None:
    with changing(knight.team_id) as teams:
        knight = _on_roster(knight)
        if not -1 <= left_with <= (full := full_sobriety(knight.in_round(None))):
            raise LeagueError(f"The SV of {knight} can be from −1 to {full}.")
        write_drink(
            cause=open_entry(
                teams=teams, by=by, reason=reason, round=round, what=f"{knight} is at SV {left_with}"
            ),
            knight=knight,
            left_with=left_with,
        )


def undo_entry(*, cause: Cause, by: User, reason: str) -> None:
    if cause.kind != Cause.Kind.ENTRY:
        raise LeagueError("This is part of a game, and cannot be undone by itself. Amend or void its result.")
    with changing(*cause.teams.values_list("pk", flat=True)):
        mark_void(cause_id=cause.pk, by=by, reason=reason)
