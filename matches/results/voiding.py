"""Voiding a result, and all that came of it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from league import audit
from league.campaign.captives import void_stray_releases
from league.errors import LeagueError
from league.ledger.causes import mark_void
from league.ledger.history_rows import LAST
from league.ledger.locks import publish_changes
from league.models import Advance, Cause, Team, User
from league.models.feed import EventType
from league.notify.feed import announce
from matches.locks import lock_unchanged
from matches.models import Fixture, FixtureStatus, Report, Step
from matches.post_battle.rework import rework
from matches.results.conquests import follow_voiding
from matches.results.events import result_event


def set_aside(fixture: Fixture, by: User | None, reason: str, *, superseded: bool = False) -> None:
    """Void the standing result, if there is one, and nothing else."""
    if result := fixture.results.filter(standing=True).first():
        result.standing = False
        result.save(update_fields=["standing"])
        mark_void(cause_id=result.cause_id, by=by, reason=reason, superseded=superseded)
        if not superseded:
            announce([result_event(EventType.VOIDED, result, list(result.scores.select_related("team")))])


def void_fixture(
    fixture: Fixture,
    teams: Sequence[Team],
    by: User | None,
    reason: str,
    *,
    call_off: bool = False,
    withdrawn: bool = False,
) -> None:
    """The result or the report goes, with all that came of it but the deals. The teams are locked."""
    if fixture.reported:
        audit.note(f"{fixture.round}: voided the report of {fixture}", by=by, why=reason, teams=teams)
    set_aside(fixture, by, reason)
    steps = Cause.objects.filter(step__post_battle__fixture=fixture, kind=Cause.Kind.STEP, void=False)
    advances = list(steps.filter(step__kind=Step.Kind.ADVANCE).order_by("-pk"))
    upkeep = Cause.objects.filter(follows__result__fixture=fixture, void=False)
    for cause in (*steps.exclude(step__kind=Step.Kind.ADVANCE), *upkeep):
        mark_void(cause_id=cause.pk, by=by, reason=reason)
    void_stray_releases(teams=teams, by=by)
    fixture.post_battles.update(void=True)
    fixture.reports.live().update(status=Report.Status.VOID)
    # A coach who withdraws a report has seen an NPC team's dice, and so gets the same again.
    if not withdrawn:
        fixture.attempt += 1
        fixture.save(update_fields=["attempt"])
    position, fixture.position, fixture.played_at = fixture.position or LAST, None, None
    fixture.mark(
        FixtureStatus.VOID
        if call_off or (not withdrawn and cannot_be_replayed(fixture))
        else FixtureStatus.UNPLAYED
    )
    rework(teams, since=position, by=by, reason=reason)
    follow_voiding(fixture, teams, position, by, withdrawn=withdrawn)
    for cause in advances:
        if Advance.objects.filter(cause=cause, knight__advanced_to__gt=F("knight__xp_now")).exists():
            mark_void(cause_id=cause.pk, by=by, reason=reason)
            rework(teams, since=cause.position, by=by, reason=reason)
        else:
            # Other games have earned it, so it stays, as an entry that can be undone by itself.
            Cause.objects.filter(pk=cause.pk).update(kind=Cause.Kind.ENTRY)


def cannot_be_replayed(fixture: Fixture) -> bool:
    """In open play, the next game between its teams is a fixture of its own."""
    left = fixture.season.entries.filter(left=True, team__sides__fixture=fixture)
    # A team that started again has left, but the new one plays in its place.
    left = left.exclude(team__in=fixture.season.restarts.live().values("old"))
    return fixture.round.open_play or fixture.season.finished or left.exists()


@transaction.atomic
def void_result(
    *, fixture: Fixture, by: User, reason: str, stamp: str | None = None, call_off: bool = False
) -> None:
    """Undo the result and all that it caused. Unless called off, the fixture is unplayed, with new dice."""
    fixture, teams = lock_unchanged(fixture, stamp)
    if fixture.status in (FixtureStatus.UNPLAYED, FixtureStatus.VOID) and not fixture.reported:
        raise LeagueError("This fixture has no result to void.")
    # A table game goes back to its coaches, or a deadline that has passed would settle it again at once.
    Fixture.objects.filter(pk=fixture.pk, deadline__lte=timezone.now()).update(deadline=None)
    Fixture.objects.filter(pk=fixture.pk).update(left_to_dice=False)
    void_fixture(fixture, teams, by, reason, call_off=call_off)
    publish_changes(teams)
