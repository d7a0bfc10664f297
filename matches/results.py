"""Writing, replacing and voiding results."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from django.db import transaction

from league.causes import AFTER_EVERY_FIXTURE, mark_void, open_cause
from league.errors import LeagueError
from league.feuds import write_settlement
from league.models import Cause, Injury, Knight, Team, User
from league.present import lock_teams, refresh, touch_tables
from league.upkeep import keep_up
from matches.consequences import Showing, apply_consequences
from matches.feuding import npcs_parley
from matches.lineups import at_feud, options_for
from matches.models import Fixture, FixtureStatus, Result, Score, Side, SideOutcome
from rules.engine.commentary import counted
from rules.engine.dice import Dice
from rules.engine.options import Options
from rules.engine.result import Outcome, by_score
from rules.registry import GAMES


def lock_sides(fixture_id: int) -> list[Team]:
    """A fixture's teams, in the order of its sides. Their locks serve as the fixture's own."""
    order = list(Side.objects.filter(fixture_id=fixture_id).values_list("team_id", flat=True))
    return sorted(lock_teams(order), key=lambda team: order.index(team.pk))


def open_fixture_cause(fixture: Fixture, kind: str, teams: Sequence[Team], by: User | None = None) -> Cause:
    round = fixture.round
    slot = AFTER_EVERY_FIXTURE if round.settles_id else fixture.slot
    note = f"{round}, {round.rules.name}"
    return open_cause(
        kind=kind, teams=teams, season_id=round.season_id, round=round.number, slot=slot, note=note, by=by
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
) -> Result:
    """A result and its consequences. The caller locks the sides first, and calls `touch_tables` last."""
    teams = [showing.team for showing in showings]
    present = sum(showing.outcome != SideOutcome.FORFEIT for showing in showings)
    kind = (FixtureStatus.DOUBLE_FORFEIT, FixtureStatus.FORFEIT, FixtureStatus.PLAYED)[min(present, 2)]
    cause = open_fixture_cause(fixture, Cause.Kind.RESULT, teams, by)
    feuding = at_feud(teams)
    # Each attempt ends in one result at most, so the attempt numbers the versions.
    result = Result.objects.create(
        fixture=fixture,
        version=fixture.attempt,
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
            lineup=each.lineup,
            spared=each.spared,
        )
        for each in showings
    )
    if kind == FixtureStatus.PLAYED:
        apply_consequences(fixture=fixture, cause=cause, showings=showings, feuding=feuding)
    if (offer := fixture.round.settles) and present and not any(showing.dead for showing in showings):
        write_settlement(cause=cause, offer=offer)
    _set_status(fixture, kind)
    keep_up_npcs(fixture, teams, cause, "upkeep")
    npcs_parley(fixture=fixture, teams=teams, cause=cause)
    return result


def keep_up_npcs(fixture: Fixture, teams: Sequence[Team], cause: Cause, purpose: str) -> None:
    """Refresh the locked teams, and let the NPC ones get ready for every game of the season."""
    knights = refresh(teams)
    if not any(team.npc for team in teams):
        return
    rounds = fixture.season.rounds.league().order_by().values_list("game", "options").distinct()
    games = [*rounds, (fixture.round.game, fixture.round.options)]
    needed = max(GAMES[game].places(options, 2).fewest for game, options in games)
    changed = [
        team
        for position, team in enumerate(teams)
        if team.npc
        and keep_up(
            team=team,
            knights=knights[team.pk],
            needed=needed,
            cause=cause,
            dice=Dice(fixture.seed(purpose, position)),
        )
    ]
    if changed:
        refresh(changed)


def _set_status(fixture: Fixture, status: str) -> None:
    fixture.status, fixture.parked, fixture.failures, fixture.error = status, False, 0, ""
    fixture.changes += 1
    fixture.save(update_fields=["status", "attempt", "changes", "parked", "failures", "error"])


def _lock_unchanged(seen: Fixture, stamp: str | None) -> tuple[Fixture, list[Team]]:
    teams = lock_sides(seen.pk)
    fixture = Fixture.objects.current().select_related("round__season").filter(pk=seen.pk).first()
    if fixture is None or fixture.stamp != (stamp or seen.stamp):
        raise LeagueError("This fixture's result has changed since the page was opened. Look at it again.")
    return fixture, teams


def _void(fixture: Fixture, by: User, reason: str) -> None:
    if result := fixture.results.filter(standing=True).first():
        result.standing = False
        result.save(update_fields=["standing"])
        mark_void(cause_id=result.cause_id, by=by, reason=reason)
        fixture.attempt += 1
        _set_status(fixture, FixtureStatus.UNPLAYED)


def _check_fielded(fixture: Fixture, fielded: Collection[Knight], places: int) -> None:
    if max(Counter(knight.team_id for knight in fielded).values(), default=0) > places:
        raise LeagueError(f"A side fields only {counted(places, 'knight')} in this game.")
    gone = (
        Injury.objects.standing()
        .filter(knight__in=fielded, cause__round__lt=fixture.round.number)
        .exclude(fate="")
    )
    if injury := gone.first():
        raise LeagueError(f"{injury.knight} was {injury.fate} before this round.")
    for knight in fielded:
        sobriety = knight.in_round(fixture.round.number).sobriety or 0
        # A drink in this very round may be what the game itself did.
        if sobriety < 0 and fixture.round.number not in [drink[0] for drink in knight.drinking]:
            raise LeagueError(f"{knight} was dead drunk in this round.")


@transaction.atomic
def enter_score(
    *,
    fixture: Fixture,
    scores: Mapping[int, int | None],
    fielded: Collection[Knight] = (),
    by: User,
    stamp: str | None = None,
) -> Result:
    """A game played on the table, in place of any standing result.

    `scores` is by team id, with None for a side that forfeits. `stamp` is the fixture's as the user
    saw it: a second click, or a result that came in between, is refused.
    """
    fixture, teams = _lock_unchanged(fixture, stamp)
    if set(scores) != {team.pk for team in teams} or any(knight.team_id not in scores for knight in fielded):
        raise LeagueError("Give a score for each side of this fixture, and name no other team.")
    _void(fixture, by, "Replaced by a new score")
    knights = refresh(teams)
    options = options_for(fixture, teams, knights, grudge=bool(at_feud(teams)), simulated=False)
    _check_fielded(fixture, fielded, len(fixture.round.rules.places(options, len(teams)).positions))
    present = {team: score for team, score in scores.items() if score is not None}
    showings = walkover(teams, present)
    if len(present) > 1:
        outcomes = dict(zip(present, by_score(list(present.values())), strict=True))
        if fixture.round.settles_id and Outcome.WIN not in outcomes.values():
            raise LeagueError("A settlement match needs a winner.")
        showings = [
            Showing(
                team=team,
                outcome=outcomes.get(team.pk, SideOutcome.FORFEIT),
                score=scores[team.pk],
                knights=knights[team.pk],
                fielded=[knight for knight in knights[team.pk] if knight in fielded],
            )
            for team in teams
        ]
    result = write_result(fixture=fixture, showings=showings, options=options, simulated=False, by=by)
    touch_tables(teams)
    return result


@transaction.atomic
def void_result(*, fixture: Fixture, by: User, reason: str, stamp: str | None = None) -> None:
    """Undo the standing result and all that it caused. The fixture is unplayed again, with new dice."""
    fixture, teams = _lock_unchanged(fixture, stamp)
    if fixture.status == FixtureStatus.UNPLAYED:
        raise LeagueError("This fixture has no result to void.")
    _void(fixture, by, reason)
    refresh(teams)
    touch_tables(teams)
