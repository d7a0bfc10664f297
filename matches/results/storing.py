"""Writing and voiding results."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from league import audit
from league.campaign.captives import void_stray_releases
from league.campaign.feuds import write_settlement
from league.composing import Ids, composed_once
from league.errors import LeagueError
from league.ledger.causes import mark_void
from league.ledger.history_rows import LAST
from league.ledger.totals import publish_changes
from league.models import Advance, Cause, Team, User
from league.models.feed import EventType
from league.notify.feed import announce
from matches.consequences.feuds import npcs_parley
from matches.consequences.npcs import keep_up_npcs, opener
from matches.consequences.rewards import Showing, open_fixture_cause, purse_of, write_marks, write_rewards
from matches.lineups.fielding import at_feud
from matches.locks import lock_unchanged
from matches.models import Fixture, FixtureStatus, Report, Result, Score, SideOutcome
from matches.post_battle.rework import rework
from matches.results.events import result_event
from rules.campaign.commentary import named
from rules.engine.commentary import listed
from rules.engine.options import Options

OUTCOME_WORDS = {"win": "won", "draw": "drew", "loss": "lost", "forfeit": "conceded"}


@composed_once
def _versions(fixtures: Ids) -> QuerySet[Result, tuple[int, bool]]:
    """Of the results so far, each with whether it was amended."""
    return Result.objects.filter(fixture__in=fixtures).values_list("version", "cause__superseded")


def tell_result(teams: Sequence[Team], outcomes: Sequence[str], scores: Sequence[int | None]) -> str:
    return ", ".join(
        f"{team} {OUTCOME_WORDS[outcome]}" + f" ({score})" * (score is not None)
        for team, outcome, score in zip(teams, outcomes, scores, strict=True)
    )


def walkover(teams: Sequence[Team], present: Collection[int]) -> list[Showing]:
    """With fewer than two sides present, the one that came wins, and no score is invented."""
    return [Showing(team, SideOutcome.WIN if team.pk in present else SideOutcome.FORFEIT) for team in teams]


def write_result(
    *,
    fixture: Fixture,
    showings: Sequence[Showing],
    options: Options,
    simulated: bool,
    live: bool = False,
    by: User | None = None,
    why: str = "",
    feuding: Collection[int] | None = None,
    history: bool = False,
    again: bool = False,
) -> Result:
    """A result and its consequences. The caller locks the sides first, and calls `publish_changes` last.

    `feuding` is the ids of the teams that met an enemy, if that was not just now. One of imported
    `history` has no consequences. When a played game is written `again`, NPC teams make no new offer.
    """
    teams = [showing.team for showing in showings]
    kind = FixtureStatus.of_result(sum(showing.outcome != SideOutcome.FORFEIT for showing in showings))
    told = tell_result(teams, [each.outcome for each in showings], [each.score for each in showings])
    what = f"{fixture.round}, {fixture.round.rules.name}: {told}"
    for wound in (wound for each in showings for wound in each.wounds if wound.harms):
        what += f". {wound.knight.label}: {listed([named(harm) for harm in wound.harms])}"
    fought = kind == FixtureStatus.PLAYED and not history
    # The workers may be behind, and a season's dates must not depend on that.
    on_time = simulated and fixture.attempt == 1
    latest = fixture.take_position(teams, (fixture.due_at if on_time else timezone.now()) if fought else None)
    cause = open_fixture_cause(fixture, Cause.Kind.RESULT, teams, by, what, why, position=fixture.position)
    npcs = {team.pk for team in teams if team.npc and not history}
    if again:
        earlier = Score.objects.filter(
            result__fixture=fixture, result__cause__position=cause.position, npc=True
        )
        npcs = set(earlier.values_list("team", flat=True))
    feuding = at_feud(teams) if feuding is None else feuding
    version, amended = max(_versions([fixture.pk]), default=(0, False))
    result = Result.objects.create(
        fixture=fixture,
        version=version + 1,
        kind=kind,
        simulated=simulated,
        live=live,
        grudge=bool(feuding),
        options=options,
        cause=cause,
    )
    scores = Score.objects.bulk_create(
        Score(
            result=result,
            team=each.team,
            outcome=each.outcome,
            score=each.score,
            casualties=each.casualties_caused,
            rating=each.team.rating if each.rating is None else each.rating,
            lineup=each.lineup,
            spared=each.spared,
            purse=purse_of(fixture, each) if fought and each.outcome != SideOutcome.FORFEIT else 0,
            npc=each.team.pk in npcs,
        )
        for each in showings
    )
    fixture.mark(kind)
    announce([result_event(EventType.AMENDED if amended else EventType.RESULT, result, scores)])
    if not history:
        _write_consequences(result, showings, feuding, latest=latest, again=again)
    return result


def _write_consequences(
    result: Result, showings: Sequence[Showing], feuding: Collection[int], *, latest: bool, again: bool
) -> None:
    """Nothing has befallen the teams since a game that is their `latest`."""
    fixture, cause, teams = result.fixture, result.cause, [showing.team for showing in showings]
    present = [showing for showing in showings if showing.outcome != SideOutcome.FORFEIT]
    played, by_engine = result.kind == FixtureStatus.PLAYED, result.simulated or result.live
    if played and by_engine:
        write_marks(fixture=fixture, cause=cause, showings=showings)
    for showing in present if played else ():
        write_rewards(fixture=fixture, cause=cause, showing=showing, grudge=showing.team.pk in feuding)
    # On the table, whether anyone died is known only once the post-battle sequences have said so.
    known = by_engine or not played
    if (offer := fixture.round.settles) and known and present and not any(each.dead for each in showings):
        write_settlement(cause=cause, offer=offer)
    if latest:
        battled = showings if fixture.round.rules.post_battle else ()
        fought = {each.team.pk: [knight.number or 0 for knight in each.fielded] for each in battled}
        keep_up_npcs(fixture, teams, cause, fought)
    else:
        rework(teams, since=cause.position, by=cause.by, reason="A result changed")
    if not again:
        npcs_parley(fixture=fixture, teams=teams, open_cause=opener(fixture, cause))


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
    advances = list(steps.filter(step__subject__isnull=False).order_by("-pk"))
    upkeep = Cause.objects.filter(follows__result__fixture=fixture, void=False)
    for cause in (*steps.filter(step__subject__isnull=True), *upkeep):
        mark_void(cause_id=cause.pk, by=by, reason=reason)
    void_stray_releases(teams=teams, by=by)
    fixture.post_battles.update(void=True)
    fixture.reports.live().update(status=Report.Status.VOID)
    # A coach who withdraws a report has seen an NPC team's dice, and so gets the same again.
    fixture.attempt += not withdrawn
    fixture.save(update_fields=["attempt"])
    position, fixture.position, fixture.played_at = fixture.position or LAST, None, None
    fixture.mark(
        FixtureStatus.VOID
        if call_off or (not withdrawn and cannot_be_replayed(fixture))
        else FixtureStatus.UNPLAYED
    )
    rework(teams, since=position, by=by, reason=reason)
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
