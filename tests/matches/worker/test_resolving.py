from datetime import timedelta
from unittest.mock import patch

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from django.db import OperationalError, transaction
from django.utils import timezone

from league.ledger.locks import outdate_teams
from league.models import Cause, Injury
from league.rosters.approval import set_orders
from matches.corrections.entries import enter_injury
from matches.demo import create_demo
from matches.models import Fixture, MatchRecord, Result
from matches.results.storing import write_results
from matches.schedule import due
from matches.worker import resolving
from matches.worker.resolving import resolve_all_due, unpark
from rules.campaign.injuries import by_result
from rules.engine.driver import play, resume
from rules.engine.lineups import Orders
from rules.engine.record import Record
from rules.engine.result import Harm
from rules.registry import GAMES
from tests.factories import (
    approved,
    fixture,
    knight_of,
    present_state,
    ready_fixtures,
    reread,
    resolve_fixture,
    table,
    teams,
    unhorse,
)

LAID_UP = Harm("deep_wound", 35, misses=1)


def fielded(fixture):
    data = reread(fixture).result.record.data
    return [[knight["name"] for knight in lineup["knights"]] for lineup in data["lineups"]]


def played(*sides, **options):
    new = fixture(*sides, **options)
    assert resolve_fixture(fixture_id=new.pk)
    return reread(new)


def lay_up(team, organiser, *numbers):
    for number in numbers:
        enter_injury(knight=knight_of(team, number), harm=LAID_UP, reason="Fell downstairs", by=organiser)


def test_the_stored_record_replays_to_the_stored_score(season):
    match = played(*teams(season, "AB"))
    result = resume(GAMES["joust"], Record.from_json(match.result.record.data)).result
    assert [(score.score, score.outcome) for _, score in match.lines] == list(
        zip(result.scores, result.outcomes, strict=True)
    )


def test_resolving_three_times_leaves_one_result_and_one_set_of_injuries(season):
    sides = teams(season, "AB")
    match = unhorse(*sides, (2, 6))
    before = present_state(*sides)
    assert [resolve_fixture(fixture_id=match.pk) for _ in range(2)] == [False, False]
    assert (Result.objects.count(), Injury.objects.count(), present_state(*sides)) == (1, 1, before)


def test_a_fixture_that_is_not_due_or_does_not_exist_is_left_alone(season):
    later = fixture(*teams(season, "AB"), due=timedelta(minutes=1))
    assert not resolve_fixture(fixture_id=later.pk)
    assert not resolve_fixture(fixture_id=later.pk + 1)
    assert ready_fixtures() == []


def test_a_teams_fixtures_resolve_in_order_and_each_names_what_it_unblocks(season):
    a, b, c, d, e = teams(season, "ABCDE")
    first, second, apart = fixture(a, b), fixture(b, c), fixture(d, e)
    assert ready_fixtures() == [first.pk, apart.pk]
    assert not resolve_fixture(fixture_id=second.pk)
    assert resolve_fixture(fixture_id=first.pk)
    assert due.ready_batches(after=[first.pk]) == [[second.pk]]


def test_a_coachs_table_game_waits_and_holds_up_nobody_but_npcs_always_play(season, owner):
    season.table_games = ["joust"]
    season.save()
    coached, (a, b) = approved(season, "Coached", coach=owner), teams(season, "AB", npc=True)
    waits, npcs, rings = fixture(coached, a), fixture(a, b), fixture(coached, b, game="rings")
    assert not resolve_fixture(fixture_id=waits.pk)
    assert list(resolve_all_due()) == [npcs.pk, rings.pk]
    assert [each.on_table for each in (waits, npcs, rings)] == [True, False, False]


def test_the_best_knight_rides_unless_the_coach_prefers_another(season):
    a, b = approved(season, "A", [{}, {"ws": "5"}, {}]), approved(season, "B")
    assert fielded(played(a, b))[0] == ["A 2"]
    set_orders(team=a, game="joust", orders=Orders([(3, "rider")]))
    assert fielded(played(a, b))[0] == ["A 3"]
    assert fielded(played(a, b, game="rings"))[0] == ["A 2", "A 1"]


def test_a_knight_hurt_after_the_draw_is_left_out(season, organiser):
    a, b = teams(season, "AB")
    set_orders(team=a, game="joust", orders=Orders([(2, "rider"), (3, "rider")]))
    match = fixture(a, b)
    lay_up(a, organiser, 2)
    resolve_fixture(fixture_id=match.pk)
    assert fielded(match)[0] == ["A 3"]


def test_a_knight_hurt_while_the_match_is_being_played_makes_it_start_over(season, organiser):
    a, b = teams(season, "AB")

    def interrupted(*arguments):
        if not Injury.objects.exists():
            lay_up(a, organiser, 1)
        return play(*arguments)

    with patch("matches.worker.resolving.play", interrupted):
        assert fielded(played(a, b))[0] == ["A 2"]


def test_the_line_up_stays_frozen_when_a_knight_later_changes(season):
    a, b = teams(season, "AB")
    match = played(a, b, game="rings")
    unhorse(a, b, (3, 4))
    assert (
        knight_of(b).profile_now[1],
        reread(match).result.record.data["lineups"][1]["knights"][0]["profile"][1],
    ) == (2, 3)


@pytest.mark.clause("C9")
def test_a_side_with_nobody_fit_forfeits_without_a_score_a_purse_or_a_game_served(season, organiser):
    a, b = teams(season, "AB")
    lay_up(b, organiser, 1, 2, 3)
    before = present_state(a, b)
    assert played(a, b).status == "forfeit"
    rows = table(season)
    assert [(row["played"], row["won"], row["forfeited"], row["score_for"]) for row in rows.values()] == [
        (1, 1, 0, 0),
        (1, 0, 1, 0),
    ]
    assert (present_state(a, b), MatchRecord.objects.count()) == (before, 0)


def test_two_sides_with_nobody_fit_both_forfeit(season, organiser):
    sides = teams(season, "AB")
    for team in sides:
        lay_up(team, organiser, 1, 2, 3)
    assert played(*sides).status == "double_forfeit"
    assert [(row["lost"], row["points"]) for row in table(season).values()] == [(1, 0), (1, 0)]


def test_an_event_goes_on_without_a_team_that_forfeits(season, organiser):
    a, b, c, d = teams(season, "ABCD")
    lay_up(a, organiser, 1, 2, 3)
    event = played(a, b, c, d, game="rings")
    assert fielded(event) == [["B 1"], ["C 1"], ["D 1"]]
    assert [score.lineup for _, score in event.lines] == [None, 0, 1, 2]
    assert [score.score for _, score in event.lines] == [None, *event.result.record.data["result"]["scores"]]


def test_a_fixture_that_keeps_raising_is_parked_with_nothing_half_saved(season):
    a, b, c = teams(season, "ABC")
    broken, later = fixture(a, b), fixture(b, c)

    def failing(news):
        results = write_results(news)
        if news[0].fixture == broken:
            raise ValueError("the anvil fell")
        return results

    before = present_state(a)
    with patch("matches.worker.resolving.write_results", failing):
        assert list(resolve_all_due()) == [later.pk]
    broken = reread(broken)
    assert (broken.parked, broken.status, broken.failures) == (True, "unplayed", 3)
    assert "the anvil fell" in broken.error
    assert (present_state(a), Cause.objects.filter(kind="result").count()) == (before, 1)
    unpark(fixture=broken)
    assert list(resolve_all_due()) == [broken.pk]


def test_a_database_fault_is_not_held_against_the_fixture(season):
    match = fixture(*teams(season, "AB"))
    with (
        patch("matches.worker.resolving.write_results", side_effect=OperationalError),
        pytest.raises(OperationalError),
    ):
        resolve_fixture(fixture_id=match.pk)
    assert reread(match).failures == 0


def test_a_dead_knight_never_rides_again(season, organiser):
    a, b = teams(season, "AB")
    enter_injury(knight=knight_of(a), harm=by_result("dead"), reason="Plague", by=organiser)
    assert fielded(played(a, b))[0] == ["A 2"]


@pytest.mark.slow
@pytest.mark.both_databases
def test_the_same_seed_gives_the_same_season_in_whatever_order_it_is_played(db):
    def final(slug, seed, choose):
        war = [("joust", {"war": True, "style": "tilean"})]
        season = create_demo(
            slug=slug, teams=6, first=timezone.now(), interval=timedelta(0), seed=seed, programme=war
        )
        while ready := ready_fixtures():
            resolve_fixture(fixture_id=choose(ready))
        assert not Fixture.objects.filter(status="unplayed").exists()
        return [{**row, "team": (name, row["team"]["rating"])} for name, row in table(season).items()]

    assert final("one", 1, min) == final("two", 1, max) != final("three", 2, min)


@pytest.fixture
def backlog(season, monkeypatch):
    """Three fixtures that are ready, in a season where that counts as a backlog."""
    monkeypatch.setattr(due, "BACKLOG", 0)
    sides = teams(season, "ABCDEF")
    return [fixture(*sides[at : at + 2]).pk for at in (0, 2, 4)]


def test_a_backlog_is_played_in_one_transaction_with_the_results_that_each_would_have_alone(season, backlog):
    assert due.ready_batches() == [backlog]
    with transaction.atomic():
        assert all(resolve_fixture(fixture_id=each) for each in backlog)
        alone = present_state(*season.teams.all()), table(season)
        transaction.set_rollback(True)
    assert resolving.resolve_fixtures(backlog) == backlog
    assert (present_state(*season.teams.all()), table(season)) == alone


def test_a_backlog_is_shared_out_evenly(season, backlog):
    backlog.append(fixture(*teams(season, "GH")).pk)
    assert due.ready_batches(most=3) == [backlog[:2], backlog[2:]]


def test_a_fixture_of_which_only_some_sides_are_read_does_not_jump_the_queue(season, monkeypatch):
    monkeypatch.setattr(due, "SIDES_READ", 3)
    a, b, c = teams(season, "ABC")
    first, _ = fixture(a, b), fixture(c, a)
    assert ready_fixtures() == [first.pk]


def test_one_bad_fixture_in_a_backlog_is_parked_alone(backlog):
    def failing(news):
        results = write_results(news)
        if any(new.fixture.pk == backlog[1] for new in news):
            raise ValueError("the anvil fell")
        return results

    with patch("matches.worker.resolving.write_results", failing):
        assert list(resolve_all_due()) == [backlog[0], backlog[2]]
    rows = Fixture.objects.values_list("status", "parked", "failures")
    assert list(rows) == [("played", False, 0), ("unplayed", True, 3), ("played", False, 0)]


def test_a_backlog_that_is_stuck_parks_nothing_and_is_tried_again_a_fixture_at_a_time(backlog):
    with patch("matches.worker.resolving.play", side_effect=SoftTimeLimitExceeded):
        assert resolving.resolve_fixtures(backlog) == []
    assert resolving.resolve_fixtures(backlog) == []
    assert due.ready_batches() == [[each] for each in backlog]


def test_only_the_fixture_whose_team_changed_in_mid_match_is_played_again(season, backlog):
    played = []

    def interrupted(game, setup, seed):
        played.append(setup.lineups[0].name)
        if len(played) == 3:
            outdate_teams(season.teams.filter(name="A"))
        return play(game, setup, seed)

    with patch("matches.worker.resolving.play", interrupted):
        assert resolving.resolve_fixtures(backlog) == [*backlog[1:], backlog[0]]
    assert played == ["A", "C", "E", "A"]
