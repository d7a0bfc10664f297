"""Opening and voiding causes, and the entries that an organiser makes by hand."""

from collections.abc import Iterable, Sequence

from django.db.models import Max
from django.utils import timezone

from league.errors import LeagueError
from league.feuds import write_killing
from league.leaders import write_succession
from league.models import Cause, Drink, Experience, Injury, Knight, KnightStatus, LedgerEntry, Team, User
from league.present import changing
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
) -> Cause:
    cause = Cause.objects.create(
        kind=kind, season_id=season_id, round=round, slot=slot, note=note[:200], by=by
    )
    Cause.teams.through.objects.bulk_create(Cause.teams.through(cause=cause, team=team) for team in teams)
    return cause


def mark_void(*, cause_id: int, by: User | None, reason: str) -> None:
    """The caller holds the cause's teams locked, and refreshes them. Voiding twice changes nothing."""
    Cause.objects.filter(pk=cause_id, void=False).update(
        void=True, voided_by=by, voided_at=timezone.now(), voided_because=reason
    )


def write_harm(*, cause: Cause, knight: Knight, harm: Harm, by: Knight | None = None) -> Injury:
    """The injury, and any feud, gold and XP that came with it. A ransom is the caller's to settle."""
    injury = Injury.objects.create(
        cause=cause,
        knight=knight,
        by=by,
        lost_equipment=items_lost(harm, knight.equipment_now),
        **{
            name: getattr(harm, name)
            for name in ("result", "roll", "changes", "misses", "condition", "detail", "fate")
        },
    )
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


def open_entry(*, teams: Sequence[Team], by: User | None, reason: str, round: int | None = None) -> Cause:
    """A cause for something that a person enters, after the teams' latest round or the one given."""
    for team in teams:
        if not team.approved:
            raise LeagueError(f"{team} has not been approved yet.")
    return open_cause(
        kind=Cause.Kind.ENTRY,
        teams=teams,
        season_id=max(team.season_id for team in teams),
        round=latest_round(teams) if round is None else round,
        slot=AFTER_EVERY_FIXTURE,
        note=reason,
        by=by,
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
        cause = open_entry(teams=teams, by=by, reason=reason, round=round)
        return write_harm(cause=cause, knight=_on_roster(knight), harm=harm, by=culprit)


def enter_drink(*, knight: Knight, left_with: int, reason: str, by: User, round: int | None = None) -> None:
    with changing(knight.team_id) as teams:
        knight = _on_roster(knight)
        if not -1 <= left_with <= (full := full_sobriety(knight.in_round(None))):
            raise LeagueError(f"The SV of {knight} can be from −1 to {full}.")
        write_drink(
            cause=open_entry(teams=teams, by=by, reason=reason, round=round),
            knight=knight,
            left_with=left_with,
        )


def enter_treasury(*, team: Team, gold: int = 0, shards: int = 0, reason: str, by: User) -> LedgerEntry:
    with changing(team.pk) as (team,):
        cause = open_entry(teams=[team], by=by, reason=reason)
        if not gold and not shards:
            raise LeagueError("Give an amount of gold or of wyrdstone.")
        if -gold > max(team.gold, 0) or -shards > max(team.shards, 0):
            raise LeagueError(f"{team} has only {team.gold} gold and {team.shards} wyrdstone.")
        return LedgerEntry.objects.create(cause=cause, team=team, gold=gold, shards=shards, reason=reason)


def undo_entry(*, cause: Cause, by: User, reason: str) -> None:
    if cause.kind != Cause.Kind.ENTRY:
        raise LeagueError(
            "This is part of a result, and cannot be undone by itself. Void the result instead."
        )
    with changing(*cause.teams.values_list("pk", flat=True)):
        mark_void(cause_id=cause.pk, by=by, reason=reason)
