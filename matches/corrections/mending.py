"""For each conflict in a team's history, the one thing that mends it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Count, Sum

from league.campaign.deals import write_dismissal
from league.errors import LeagueError
from league.ledger.causes import open_entry
from league.ledger.conflicts import CHANGED, UNFIT, Conflict, Kind, open_conflicts
from league.ledger.locks import lock_teams
from league.ledger.rebuilding import rebuilding
from league.models import Cause, Knight, LedgerEntry, Team, User
from matches.lineups.battle_report import BattleReport, Part
from matches.locks import lock_sides
from matches.models import Fixture
from matches.post_battle.casualties import rulings_on
from matches.post_battle.rework import rework
from matches.post_battle.simulated import battle_report_of
from matches.post_battle.steps import void_choice
from matches.reports.filing import rule_on
from matches.reports.versions import Filing
from matches.results.voiding import cannot_be_replayed, void_result
from rules.engine.commentary import listed


@dataclass(frozen=True)
class Mend:
    """`button` says what `act` does, which takes the organiser and the reason."""

    conflict: Conflict
    button: str
    act: Callable[[User, str], object]


def mends_of(team: Team) -> list[Mend]:
    return [_mend(team, conflict) for conflict in open_conflicts(team)]


@transaction.atomic
def mend_conflict(*, team: Team, conflict: str, button: str, by: User) -> None:
    """`conflict` is its stamp. That and `button` are as they were on the organiser's page."""
    # A mend can reach any later rival.
    lock_teams([team.pk, *team.season.entries.values_list("team", flat=True)])
    for mend in mends_of(Team.objects.get(pk=team.pk)):
        if (mend.conflict.stamp, mend.button) == (conflict, button):
            mend.act(by, f"Mended: {mend.conflict}")
            return
    raise LeagueError(CHANGED)


def _mend(team: Team, conflict: Conflict) -> Mend:
    mend, knight = partial(Mend, conflict), conflict.knight
    if knight and conflict.kind == Kind.UNHIRED_PLAYED:
        return mend(f"Take {knight.label} off the roster", partial(_dismiss, knight))
    if knight and conflict.kind in UNFIT:
        fixture = Fixture.objects.with_sides().get(sides__team=team, position=conflict.position)
        if (result := fixture.result) and result.simulated and not cannot_be_replayed(fixture):
            return mend(
                f"Simulate {fixture} again",
                lambda by, reason: void_result(fixture=fixture, by=by, reason=reason),
            )
        return mend(f"Take {knight.label} out of {fixture}", partial(_leave_out, fixture, knight))
    causes = conflict.causes
    if conflict.kind == Kind.OVERDRAWN and not (causes := _spent(team, "gold")):
        return mend("Write off the debt", partial(_write_off, team))
    if conflict.kind == Kind.OVERSOLD and not (causes := _spent(team, "shards")):
        return mend("Work its sales out again", partial(_take_back, team, []))
    told = (f"“{cause.step.words if hasattr(cause, 'step') else cause.note}”" for cause in causes)
    return mend(f"Take back {listed(list(told))}", partial(_take_back, team, causes))


def _spent(team: Team, what: str) -> list[Cause]:
    """The latest of the team's own dealings that cover what it lacks, or none if they cannot."""
    own = Cause.objects.filter(kind=Cause.Kind.ENTRY, void=False, pk__in=team.causes.values("pk"))
    own = own.annotate(parties=Count("teams")).filter(parties=1).exclude(recruits__games__gt=0)
    sums = dict(team.ledger.filter(cause__in=own).values_list("cause").annotate(Sum(what)))
    lacking = -getattr(team, what)
    causes: list[Cause] = []
    for cause in own.order_by("-position", "-pk"):
        if lacking > 0 and sums.get(cause.pk, 0) < 0:
            lacking += sums[cause.pk]
            causes.append(cause)
    return causes if lacking <= 0 else []


def _take_back(team: Team, causes: Sequence[Cause], by: User, reason: str) -> None:
    with rebuilding(team.pk, *(each.pk for cause in causes for each in cause.teams.all())) as teams:
        for cause in causes:
            void_choice(cause.pk, by=by, reason=reason)
        rework(teams, since=min((cause.position for cause in causes), default=0), by=by, reason=reason)


def _write_off(team: Team, by: User, reason: str) -> None:
    with rebuilding(team.pk) as (team,):
        words = "Debt written off"
        cause = open_entry(teams=[team], by=by, reason=reason, what=f"{team}: {words}, {-team.gold} gold")
        LedgerEntry.objects.create(cause=cause, team=team, gold=-team.gold, reason=words)


def _dismiss(knight: Knight, by: User, reason: str) -> None:
    with rebuilding(knight.team_id):
        write_dismissal(knight=knight, by=by, reason=reason)


def _leave_out(fixture: Fixture, knight: Knight, by: User, reason: str) -> None:
    """The result stands. Those whom he put out of action still fell, to nobody in particular."""
    teams = lock_sides(fixture.pk)
    him = (teams.index(knight.team), knight.number)

    def without_him(side: int, part: Part) -> Part:
        def others(rows: Sequence[Any]) -> tuple[Any, ...]:
            return tuple(row for row in rows if (side, row[0]) != him)

        return replace(
            part,
            fielded=tuple(number for number in part.fielded if (side, number) != him),
            falls=tuple(f._replace(culprit=None) if f[1:] == him else f for f in others(part.falls)),
            awards=others(part.awards),
            drinks=others(part.drinks),
            deeds=tuple(deed for deed in part.deeds if (side, deed.knight) != him),
            feats=tuple(feat for feat in others(part.feats) if feat[2:] != him),
        )

    report, parts = fixture.reports.live().first(), battle_report_of(fixture, teams).parts
    filing = Filing(
        BattleReport(tuple(without_him(side, part) for side, part in enumerate(parts))),
        report.scenario if report else "",
        report.story if report else "",
        {who: ruling for who, ruling in rulings_on(fixture, teams).items() if who != him},
    )
    rule_on(fixture=fixture, filing=filing, by=by, reason=reason)
