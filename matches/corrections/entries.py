"""What an organiser enters outside any game, or undoes. The teams' later games follow it."""

from django.db import transaction

from league.campaign.injuries import write_drink, write_harm
from league.errors import LeagueError
from league.ledger.causes import mark_void, open_entry
from league.ledger.locks import lock_teams
from league.ledger.rebuilding import rebuilding
from league.models import Cause, Injury, Knight, KnightStatus, User
from league.words import worded
from matches.post_battle.rework import rework
from matches.results.conquests import follow_undoing
from rules.campaign.commentary import named
from rules.campaign.d20 import full_sobriety
from rules.engine.result import Harm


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
        raise LeagueError(worded("The culprit must be of another team."))
    with rebuilding(knight.team_id, (culprit or knight).team_id) as teams:
        teams = sorted(teams, key=lambda team: team.pk != knight.team_id)
        cause = open_entry(teams=teams, by=by, reason=reason, round=round, what=f"{knight}: {named(harm)}")
        injury = write_harm(cause=cause, knight=_on_roster(knight), harm=harm, by=culprit)
        rework(teams, since=cause.position, by=by, reason=reason)
        return injury


def enter_drink(*, knight: Knight, left_with: int, reason: str, by: User, round: int | None = None) -> None:
    with rebuilding(knight.team_id) as teams:
        knight = _on_roster(knight)
        if not -1 <= left_with <= (full := full_sobriety(knight.in_round(None))):
            raise LeagueError(f"The SV of {knight} can be from −1 to {full}.")
        cause = open_entry(
            teams=teams, by=by, reason=reason, round=round, what=f"{knight} is at SV {left_with}"
        )
        write_drink(cause=cause, knight=knight, left_with=left_with, round=cause.round)


def undo_entry(*, cause: Cause, by: User, reason: str) -> None:
    if cause.kind != Cause.Kind.ENTRY:
        raise LeagueError("This is part of a game, and cannot be undone by itself. Amend or void its result.")
    with transaction.atomic():
        if cause.season.has_map:
            lock_teams(cause.season.entries.values_list("team", flat=True))
        with rebuilding(*cause.teams.values_list("pk", flat=True)) as teams:
            mark_void(cause_id=cause.pk, by=by, reason=reason)
            rework(teams, since=cause.position, by=by, reason=reason)
            follow_undoing(cause, teams, by)
