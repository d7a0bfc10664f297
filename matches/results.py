"""Writing and voiding results."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from league import audit
from league.captives import void_stray_releases
from league.causes import mark_void, open_cause
from league.errors import LeagueError
from league.feuds import write_settlement
from league.models import Cause, Team, User
from league.present import lock_teams, refresh, touch_tables
from league.upkeep import keep_up
from matches.consequences import Showing, write_marks, write_rewards
from matches.feuding import npcs_parley
from matches.lineups import at_feud
from matches.models import Fixture, FixtureStatus, Report, Result, Score, Side, SideOutcome
from rules.engine.dice import Dice
from rules.engine.options import Options
from rules.registry import GAMES

OUTCOME_WORDS = {"win": "won", "draw": "drew", "loss": "lost", "forfeit": "conceded"}


def lock_sides(fixture_id: int) -> list[Team]:
    """A fixture's teams, in the order of its sides. Their locks serve as the fixture's own."""
    order = list(Side.objects.filter(fixture_id=fixture_id).values_list("team_id", flat=True))
    return sorted(lock_teams(order), key=lambda team: order.index(team.pk))


def lock_unchanged(seen: Fixture, stamp: str | None) -> tuple[Fixture, list[Team]]:
    """`stamp` is the fixture's as the user saw it: a second click, or a change in between, is refused."""
    teams = lock_sides(seen.pk)
    fixture = Fixture.objects.current().select_related("round__season").filter(pk=seen.pk).first()
    if fixture is None or fixture.stamp != (stamp or seen.stamp):
        raise LeagueError("This fixture's result has changed since the page was opened. Look at it again.")
    return fixture, teams


def open_fixture_cause(
    fixture: Fixture,
    kind: str,
    teams: Sequence[Team],
    by: User | None = None,
    what: str | None = None,
    why: str = "",
) -> Cause:
    round = fixture.round
    return open_cause(
        kind=kind,
        teams=teams,
        season_id=round.season_id,
        round=round.number,
        slot=fixture.cause_slot,
        note=f"{round}, {round.rules.name}",
        by=by,
        what=what,
        why=why,
    )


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
    by: User | None = None,
    why: str = "",
    feuding: Collection[int] | None = None,
    history: bool = False,
) -> Result:
    """A result and its consequences. The caller locks the sides first, and calls `touch_tables` last.

    `feuding` is the ids of the teams that met an enemy, if that was not just now. One of imported
    `history` has no consequences.
    """
    teams = [showing.team for showing in showings]
    present = [showing for showing in showings if showing.outcome != SideOutcome.FORFEIT]
    kind = (FixtureStatus.DOUBLE_FORFEIT, FixtureStatus.FORFEIT, FixtureStatus.PLAYED)[min(len(present), 2)]
    told = tell_result(teams, [each.outcome for each in showings], [each.score for each in showings])
    what = f"{fixture.round}, {fixture.round.rules.name}: {told}"
    cause = open_fixture_cause(fixture, Cause.Kind.RESULT, teams, by, what, why)
    feuding = at_feud(teams) if feuding is None else feuding
    result = Result.objects.create(
        fixture=fixture,
        version=(fixture.results.aggregate(last=Max("version"))["last"] or 0) + 1,
        kind=kind,
        simulated=simulated,
        grudge=bool(feuding),
        options=options,
        cause=cause,
    )
    Score.objects.bulk_create(
        Score(
            result=result,
            team=each.team,
            outcome=each.outcome,
            score=each.score,
            casualties=each.casualties_caused,
            rating=each.team.rating if each.rating is None else each.rating,
            lineup=each.lineup,
            spared=each.spared,
        )
        for each in showings
    )
    fixture.mark(kind)
    if history:
        return result
    played = kind == FixtureStatus.PLAYED
    if played and simulated:
        write_marks(fixture=fixture, cause=cause, showings=showings)
    for showing in present if played else ():
        write_rewards(fixture=fixture, cause=cause, showing=showing, grudge=showing.team.pk in feuding)
    # On the table, whether anyone died is known only once the post-battle sequences have said so.
    known = simulated or not played
    if (offer := fixture.round.settles) and known and present and not any(each.dead for each in showings):
        write_settlement(cause=cause, offer=offer)
    keep_up_npcs(fixture, teams, cause, "upkeep", after_battle=played and fixture.round.rules.post_battle)
    npcs_parley(fixture=fixture, teams=teams, cause=cause)
    return result


def keep_up_npcs(
    fixture: Fixture, teams: Sequence[Team], cause: Cause, purpose: str, *, after_battle: bool = False
) -> None:
    """Refresh the locked teams, and let the NPC ones get ready for every game of the season."""
    knights = refresh(teams)
    if not any(team.npc for team in teams):
        return
    rounds = fixture.season.rounds.league().order_by().values_list("game", "options").distinct()
    games = [
        (GAMES[game], options) for game, options in (*rounds, (fixture.round.game, fixture.round.options))
    ]
    needed = max(game.places(options, 2).fewest for game, options in games)
    battles = any(game.post_battle for game, _ in games)
    changed = [
        team
        for position, team in enumerate(teams)
        if team.npc
        and keep_up(
            team=team,
            knights=knights[team.pk],
            needed=max(needed, team.limits.min_models * battles),
            cause=cause,
            dice=Dice(fixture.seed(purpose, position)),
            after_battle=after_battle,
        )
    ]
    if changed:
        refresh(changed)


def set_aside(fixture: Fixture, by: User | None, reason: str, *, superseded: bool = False) -> None:
    """Void the standing result, if there is one, and nothing else."""
    if result := fixture.results.filter(standing=True).first():
        result.standing = False
        result.save(update_fields=["standing"])
        mark_void(cause_id=result.cause_id, by=by, reason=reason, superseded=superseded)


def void_fixture(
    fixture: Fixture, teams: Sequence[Team], by: User | None, reason: str, *, call_off: bool = False
) -> None:
    """The result or the report goes, with every post-battle step but the deals. The teams are locked."""
    if fixture.reported:
        audit.note(f"{fixture.round}: voided the report of {fixture}", by=by, why=reason, teams=teams)
    set_aside(fixture, by, reason)
    steps = Cause.objects.filter(step__aftermath__fixture=fixture, kind=Cause.Kind.STEP, void=False)
    for cause_id in steps.values_list("pk", flat=True):
        mark_void(cause_id=cause_id, by=by, reason=reason)
    void_stray_releases(teams=teams, by=by)
    fixture.aftermaths.update(void=True)
    fixture.reports.live().update(status=Report.Status.VOID)
    fixture.attempt += 1
    fixture.save(update_fields=["attempt"])
    season = fixture.season
    call_off = call_off or season.finished or season.entries.filter(left=True, team__in=teams).exists()
    fixture.mark(FixtureStatus.VOID if call_off else FixtureStatus.UNPLAYED)
    refresh(teams)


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
    touch_tables(teams)
