"""Storing a result, and what it does to its teams."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.db.models import Max
from django.utils import timezone

from league import audit
from league.campaign.feuds import write_settlement
from league.ledger.causes import BATCH, save_causes
from league.ledger.running_totals import add_to_totals
from league.models import Cause, Team, User
from league.models.feed import EventType
from league.models.history import Row, write_rows
from league.notify.feed import announce
from matches.consequences.feuds import npcs_parley
from matches.consequences.npcs import keep_up_npcs, opener
from matches.consequences.rewards import (
    Showing,
    cause_in,
    playing_rows,
    purse_of,
    reward_rows,
    write_drinks,
    write_wounds,
)
from matches.consequences.tallies import tally_rows
from matches.lineups.fielding import at_feud
from matches.models import Fixture, FixtureStatus, MatchRecord, Result, Score, SideOutcome, Tally
from matches.post_battle.after_simulation import explore_after_battle, open_for_advances
from matches.post_battle.chosen import after_battle
from matches.post_battle.rework import is_latest, rework
from matches.post_battle.scene import Scene
from matches.results.conquests import follow_result, write_conquest
from matches.results.events import result_event
from rules.campaign.commentary import named
from rules.engine.commentary import listed
from rules.engine.options import Options
from rules.engine.record import Record

OUTCOME_WORDS = {"win": "won", "draw": "drew", "loss": "lost", "forfeit": "conceded"}


@dataclass(frozen=True)
class NewResult:
    """`feuding` is the ids of the teams that met an enemy, if that was not just now.

    One of imported `history` has no consequences. One that `amends` an earlier report is a correction.
    """

    fixture: Fixture
    showings: Sequence[Showing]
    options: Options
    simulated: bool = False
    live: bool = False
    record: Record | None = None
    feuding: Collection[int] | None = None
    history: bool = False
    amends: bool = False

    @property
    def teams(self) -> list[Team]:
        return [showing.team for showing in self.showings]

    @property
    def deadly(self) -> bool:
        return any(showing.dead for showing in self.showings)


def tell_result(teams: Sequence[Team], outcomes: Sequence[str], scores: Sequence[int | None]) -> str:
    return ", ".join(
        f"{team} {OUTCOME_WORDS[outcome]}" if score is None else f"{team} {OUTCOME_WORDS[outcome]} ({score})"
        for team, outcome, score in zip(teams, outcomes, scores, strict=True)
    )


def walkover(fixture: Fixture, teams: Sequence[Team], present: Collection[int]) -> NewResult:
    """With fewer than two sides present, the one that came wins, and no score is invented."""
    showings = [
        Showing(team, SideOutcome.WIN if team.pk in present else SideOutcome.FORFEIT) for team in teams
    ]
    return NewResult(fixture, showings, fixture.round.options)


def save_results(results: Sequence[tuple[Result, Sequence[Score]]], by: User | None) -> None:
    """Give each its cause and its version, and save it with its scores. Its fixture is marked already."""
    changed_before = [result.fixture for result, _ in results if result.fixture.changes > 1]
    earlier = Result.objects.filter(fixture__in=changed_before).order_by().values_list("fixture")
    versions = dict(earlier.annotate(Max("version"))) if changed_before else {}
    for result, scores in results:
        result.kind, result.version = result.fixture.status, versions.get(result.fixture.pk, 0) + 1
        result.cause = cause_in(result.fixture, Cause.Kind.RESULT, by)
        result.cause.position = result.fixture.position or 0
        for score in scores:
            score.result = result
    save_causes([(result.cause, [score.team for score in scores]) for result, scores in results])
    Result.objects.bulk_create([result for result, _ in results], BATCH)
    Score.objects.bulk_create([score for _, scores in results for score in scores], BATCH)


def write_results(news: Sequence[NewResult], *, by: User | None = None, why: str = "") -> list[Result]:
    """Store results of different teams, with their records and all their consequences.

    The caller locks the sides first, and calls `publish_changes` last.
    """
    news = [new if new.feuding is not None else replace(new, feuding=at_feud(new.teams)) for new in news]
    just_now = [_mark_fixture(new) for new in news]
    # Only a game that was fought keeps its position when it is amended, so these are of the same game.
    earlier = [_scores_at_position(new.fixture) if new.amends else [] for new in news]
    rows = [_rows(new, scores) for new, scores in zip(news, earlier, strict=True)]
    save_results(rows, by)
    announce([result_event(_event_type(result), result, scores) for result, scores in rows])
    results = [result for result, _ in rows]
    MatchRecord.objects.bulk_create(
        MatchRecord(result=result, data=new.record.as_json())
        for new, result in zip(news, results, strict=True)
        if new.record
    )
    lines = [
        (result.cause, f"{result.cause.note}: {_tell(new.showings)}")
        for new, result in zip(news, results, strict=True)
    ]
    audit.note_causes(lines, by=by, why=why)
    _write_consequences([(new, result) for new, result in zip(news, results, strict=True) if not new.history])
    for new, result, now, again in zip(news, results, just_now, earlier, strict=True):
        if new.history:
            continue
        _update_teams(new, result.cause, just_now=now)
        follow_result(result, new.teams)
        if new.record and not new.fixture.round.rules.post_battle:
            open_for_advances(new.fixture, new.showings)
        # A simulated game leaves its sides enemies only if they were so before, or if somebody died.
        if not again and (not new.simulated or new.feuding or new.deadly):
            npcs_parley(fixture=new.fixture, teams=new.teams, open_cause=opener(new.fixture, result.cause))
    return results


def _mark_fixture(new: NewResult) -> bool:
    """Say whether it takes its place in its teams' histories only now."""
    fixture = new.fixture
    status = FixtureStatus.of_result(sum(each.outcome != SideOutcome.FORFEIT for each in new.showings))
    fought_at = None
    if status == FixtureStatus.PLAYED and not new.history:
        # The workers may be behind, and a season's dates must not depend on that.
        fought_at = fixture.due_at if new.simulated and fixture.attempt == 1 else timezone.now()
    just_now = fixture.take_position(new.teams, fought_at)
    fixture.mark(status)
    return just_now


def _scores_at_position(fixture: Fixture) -> list[Score]:
    return list(Score.objects.filter(result__fixture=fixture, result__cause__position=fixture.eve.before))


def _rows(new: NewResult, earlier: Sequence[Score]) -> tuple[Result, list[Score]]:
    fixture = new.fixture
    fought = fixture.status == FixtureStatus.PLAYED and not new.history
    npcs = {team.pk for team in new.teams if team.npc and not new.history}
    if earlier:
        npcs = {score.team_id for score in earlier if score.npc}
    planned_from = {score.team_id: score.planned_from for score in earlier}
    result = Result(
        fixture=fixture, simulated=new.simulated, live=new.live, grudge=bool(new.feuding), options=new.options
    )
    return result, [
        Score(
            team=each.team,
            outcome=each.outcome,
            score=each.score,
            casualties=each.casualties_caused,
            rating=each.team.rating if each.rating is None else each.rating,
            lineup=each.lineup,
            spared=each.spared,
            purse=purse_of(fixture, each) if fought and each.outcome != SideOutcome.FORFEIT else 0,
            npc=each.team.pk in npcs,
            planned_from=planned_from.get(each.team.pk, ""),
        )
        for each in new.showings
    ]


def _event_type(result: Result) -> EventType:
    amended = result.version > 1 and result.fixture.results.get(version=result.version - 1).cause.superseded
    return EventType.AMENDED if amended else EventType.RESULT


def _tell(showings: Sequence[Showing]) -> str:
    told = tell_result(
        [each.team for each in showings],
        [each.outcome for each in showings],
        [each.score for each in showings],
    )
    for wound in (wound for each in showings for wound in each.wounds if wound.harms):
        told += f". {wound.knight.label}: {listed([named(harm) for harm in wound.harms])}"
    return told


def _write_consequences(stored: Sequence[tuple[NewResult, Result]]) -> None:
    """What every game brings is written for all at once. What follows a wound reads the rows before it."""
    routine: list[tuple[Cause, list[Row]]] = []
    tallies: list[Tally] = []
    for new, result in stored:
        fixture, cause = new.fixture, result.cause
        present = [showing for showing in new.showings if showing.outcome != SideOutcome.FORFEIT]
        played, by_engine = result.kind == FixtureStatus.PLAYED, new.simulated or new.live
        write_conquest(result, new.teams)
        if played and by_engine:
            write_wounds(cause=cause, showings=present)
            routine.append((cause, list(playing_rows(fixture, present))))
        if played:
            write_drinks(fixture=fixture, cause=cause, showings=present)
            routine.append((cause, list(reward_rows(fixture, result.options, present, new.feuding or ()))))
        # On the table, whether anyone died is known only once the post-battle sequences have said so.
        if (offer := fixture.round.settles) and (by_engine or not played) and present and not new.deadly:
            write_settlement(cause=cause, offer=offer)
        if new.record:
            tallies += tally_rows(result, new.record, new.showings)
    write_rows(routine)
    Tally.objects.bulk_create(tallies)


def _update_teams(new: NewResult, cause: Cause, *, just_now: bool) -> None:
    """Add to their totals, and let the NPC ones act. A game in their past needs a rework instead."""
    teams = new.teams
    npc_moved_on = any(team.npc and team.last_position > cause.position for team in teams)
    if not just_now and (new.amends or npc_moved_on or not is_latest(teams, [cause])):
        rework(teams, since=cause.position, by=cause.by, reason="A result changed")
        return
    known = {each.team.pk: each.knights for each in new.showings}
    rosters = add_to_totals(teams, [cause], known if all(known.values()) else None)
    battles = {}
    if new.fixture.round.rules.post_battle and (new.record or any(team.npc for team in teams)):
        scene = Scene(new.fixture, teams)
        if new.record:
            rosters = explore_after_battle(scene, new.showings)
        battles = {team.pk: after_battle(scene, side) for side, team in enumerate(teams)}
    keep_up_npcs(new.fixture, teams, rosters, cause, battles)
