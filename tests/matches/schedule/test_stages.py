from collections import Counter
from datetime import date, time
from unittest.mock import patch

import pytest

from league.errors import LeagueError
from league.models import LogLine
from league.rosters.approval import generate_npc_teams
from matches import tasks
from matches.admin.desk.questions import questions_for_organiser
from matches.models import Bye, Fixture, Report, Result, Round
from matches.results.voiding import void_result
from matches.schedule import advancing, draws
from matches.schedule.playoffs import champion
from matches.schedule.rescheduling import end_round
from matches.schedule.rounds import create_fixtures
from matches.schedule.stages import (
    change_stage,
    end_stage,
    remove_stage,
    rounds_drawn_from,
    start_stage,
    take_back,
)
from matches.worker.timed_jobs import run_timed_jobs, work_until_idle
from tests.factories import (
    SeasonFactory,
    StepFactory,
    approved,
    fixture,
    ready_fixtures,
    reread,
    resolve_fixture,
    teams,
)
from tests.formats import (
    FIRST,
    begin,
    clock,
    club,
    last_round,
    mark_reported,
    moment,
    names,
    pairs,
    plan,
    play_out,
    play_round,
    weekly,
    win,
)

LONG_AGO = date(2020, 1, 6)


def states(season):
    return [stage.state for stage in season.stages.all()]


def test_seven_teams_play_five_swiss_rounds_with_no_second_bye_and_no_rematch(season):
    StepFactory(season=season, game="rings")
    teams(season, "ABCDEFG")
    begin(season, "swiss", LONG_AGO, count=5)
    assert len(list(work_until_idle())) == 15
    assert len({frozenset(names(each)) for each in Fixture.objects.all()}) == 15
    assert list(Counter(bye.team for bye in Bye.objects.all()).values()) == [1] * 5
    assert (states(season), season.rounds.last().starts_at.date()) == (["over"], date(2020, 2, 3))


def test_the_next_swiss_round_waits_for_the_last_result_and_pairs_the_winners(season, organiser):
    club(season, "ABCD")
    begin(season, "swiss", count=2)
    one, other = Fixture.objects.all()
    win(one, min(names(one)), organiser)
    assert run_timed_jobs() == 0
    second = play_round(season, organiser)
    assert {min(names(one)), min(names(other))} in [set(pair) for pair in pairs(second)]
    assert (second.number, second.starts_at, run_timed_jobs()) == (2, moment(15), 0)


def test_a_worker_that_was_overtaken_draws_nothing(season, organiser):
    club(season, "ABCD")
    stage = begin(season, "swiss", count=3)
    for each in Fixture.objects.all():
        win(each, min(names(each)), organiser)
    lock = advancing.lock_season

    def overtaken(season):
        with patch("matches.schedule.advancing.lock_season", lock):
            assert run_timed_jobs() == 1
        return lock(season)

    with patch("matches.schedule.advancing.lock_season", overtaken):
        assert not advancing.advance(stage=stage)
    assert season.rounds.count() == 2


@pytest.mark.slow
def test_stages_come_out_the_same_in_whatever_order_fixtures_and_timed_jobs_are_taken(db):
    def played(eager):
        season = SeasonFactory(tiebreakers=["rating"], max_models=3)
        StepFactory(season=season, options={"war": True})
        generate_npc_teams(season=season, count=6)
        begin(season, "swiss", LONG_AGO, count=3)
        plan(season, "knock_out", count=3)
        while eager and (ready := ready_fixtures()):
            resolve_fixture(fixture_id=ready[-1])
            run_timed_jobs()
        list(work_until_idle())
        return [(str(each), pairs(each)) for each in season.rounds.all()], champion(season).name

    assert played(eager=True) == played(eager=False)


def test_a_draw_waits_for_a_simulated_game_outside_the_table(season, organiser):
    club(season, "AB")
    begin(season, "swiss", count=2)
    with patch("matches.schedule.advancing.due.queue", lambda season: Fixture.objects.all()):
        assert play_round(season, organiser).number == 1
    assert run_timed_jobs() == 1


def test_the_sweep_draws_the_next_stage_and_sends_its_fixtures(season):
    StepFactory(season=season, game="rings")
    teams(season, "AB")
    weekly(season, LONG_AGO)
    plan(season, "knock_out", count=2)
    tasks.resolve(Fixture.objects.get().pk)
    with patch("matches.tasks.resolve.delay") as send:
        tasks.sweep()
    send.assert_called_once_with(Fixture.objects.get(round__name="Final").pk)
    assert LogLine.objects.filter(what__contains="drew Final", via="worker").count() == 1


def test_swiss_rounds_take_the_programme_in_turn_with_its_events(season):
    StepFactory(season=season, game="rings")
    StepFactory(season=season, game="rings", all_teams=True)
    teams(season, "ABCD")
    begin(season, "swiss", LONG_AGO, count=2)
    list(work_until_idle())
    assert [[len(pair) for pair in pairs(each)] for each in season.rounds.all()] == [[2, 2], [4]] * 2


def test_a_stage_can_keep_to_one_game_of_the_programme(season):
    club(season, "AB")
    StepFactory(season=season, game="rings")
    assert begin(season, "knock_out", count=2, game="rings").rounds.get().game == "rings"


def test_a_round_that_people_play_is_not_drawn_onto_a_day_that_has_passed(season, organiser):
    club(season, "ABCD")
    begin(season, "swiss", count=2, days_to_play=6)
    with clock(17):
        second = play_round(season, organiser)
    assert (second.starts_at, second.deadline) == (moment(22), moment(28))


def test_a_one_day_event_draws_each_round_for_the_same_day(season, organiser):
    club(season, "ABCD")
    begin(season, "swiss", count=2, every_days=0, at=time(10))
    with clock(8, 12):
        assert play_round(season, organiser).starts_at == moment(8, 10)


def test_open_play_has_periods_without_fixtures_and_the_next_stage_waits_for_their_reports(season, organiser):
    sides = club(season, "ABC")
    begin(season, "open_play", count=2, every_days=7)
    plan(season, "knock_out", count=2)
    with clock(15, 18, 59):
        assert (run_timed_jobs(), season.rounds.open_now().get().number) == (0, 1)
    with clock(15):
        run_timed_jobs()
        period = season.rounds.open_now().get()
    assert (period.number, period.starts_at, period.deadline) == (2, moment(15), moment(22))
    assert not Fixture.objects.exists()
    assert not Bye.objects.exists()

    (game,) = create_fixtures(period, [sides[1:]], due_at=moment(16), deadline=None)
    mark_reported(game)
    with clock(22):
        assert (run_timed_jobs(), season.rounds.open_now().exists()) == (0, False)
        win(game, "C", organiser)
        run_timed_jobs()
    assert (str(final := last_round(season)), pairs(final)[0][0], final.starts_at) == (
        "Final",
        "C",
        moment(22),
    )


def test_ending_a_period_opens_the_next_at_once(season, organiser):
    club(season, "AB")
    begin(season, "open_play", count=2, every_days=7)
    with clock(10, 12):
        end_round(round=last_round(season), by=organiser, reason="Everyone has played")
        run_timed_jobs()
        period = season.rounds.open_now().get()
    assert (period.starts_at, period.deadline) == (moment(10, 12), moment(17))


def test_ending_a_round_calls_off_what_is_unplayed_and_leaves_a_report_to_be_confirmed(season, organiser):
    club(season, "ABCD")
    begin(season, "swiss", count=2)
    reported, forgotten = Fixture.objects.all()
    mark_reported(reported)
    end_round(round=reported.round, by=organiser, reason="Time")
    assert (reread(reported).status, reread(forgotten).status, run_timed_jobs()) == ("unplayed", "void", 0)
    assert reread(forgotten).changes == forgotten.changes + 1
    with pytest.raises(LeagueError, match="nothing left"):
        end_round(round=reported.round, by=organiser, reason="Time")
    assert play_round(season, organiser).number == 2


def test_ending_a_stage_starts_the_next_on_the_first_free_date(season, organiser):
    club(season, "ABCDE")
    first, *_ = weekly(season)
    plan(season, "knock_out", count=2)
    with clock(9):
        play_out(first.fixtures, organiser)
        end_stage(stage=first.stage, by=organiser, reason="The hall is closing")
        run_timed_jobs()
    assert Counter(Fixture.objects.values_list("status", flat=True)) == {
        "played": 2,
        "void": 8,
        "unplayed": 1,
    }
    assert (states(season), last_round(season).starts_at) == (["stopped", "running"], moment(15))
    assert Bye.objects.get().round == first


def test_a_failing_draw_is_shown_stops_no_other_season_and_is_tried_again_after_a_change(organiser):
    broken, sound = seasons = SeasonFactory.create_batch(2)
    for season in seasons:
        club(season, "AB")
        begin(season, "swiss", count=2)
        win(last_round(season).fixtures.get(), "A", organiser)
    table = draws.compute_standings
    with patch(
        "matches.schedule.draws.compute_standings",
        lambda season: 1 / 0 if season == broken else table(season),
    ):
        assert run_timed_jobs() == 1
    assert (broken.rounds.count(), sound.rounds.count(), run_timed_jobs()) == (1, 2, 0)
    assert "cannot be drawn" in questions_for_organiser()[0].text
    broken.save()
    assert (run_timed_jobs(), questions_for_organiser()) == (1, [])


def test_idle_timed_jobs_cost_the_same_few_queries_however_many_seasons_run(db, django_assert_num_queries):
    for format in ("swiss", "open_play", "round_robin"):
        club(season := SeasonFactory(), "AB")
        begin(season, format, count=2, days_to_play=3)
    with django_assert_num_queries(7):
        assert run_timed_jobs() == 0


@pytest.mark.parametrize(
    ("format", "settings", "message"),
    [
        ("swiss", {"count": 0}, "1 to 50 rounds"),
        ("knock_out", {"count": 1}, "2 to 1000 teams"),
        ("open_play", {"count": 2, "every_days": 0}, "at least one day"),
        ("round_robin", {"game": "slam"}, "not in the season's programme"),
        ("ladder", {}, "no format"),
    ],
)
def test_a_stage_that_makes_no_sense_is_refused(season, format, settings, message):
    with pytest.raises(LeagueError, match=message):
        plan(season, format, **settings)


def test_a_stage_starts_once_and_only_with_teams_and_a_settled_table(season, organiser):
    (one,) = club(season, "A")
    stage, later = plan(season, "swiss", count=2), plan(season, "knock_out", count=2)
    with pytest.raises(LeagueError, match="there are 1"):
        start_stage(stage=stage, first=FIRST, by=organiser)
    earlier = fixture(one, approved(season, "B"))
    with pytest.raises(LeagueError, match="1 unplayed fixture"):
        start_stage(stage=stage, first=FIRST, by=organiser)
    win(earlier, "A", organiser)
    assert start_stage(stage=stage, first=FIRST, by=organiser)[0].number == 2
    for refused in (stage, later):
        with pytest.raises(LeagueError, match="started already"):
            start_stage(stage=refused, first=FIRST, by=organiser)


def test_a_running_stage_can_be_lengthened_and_only_an_unplayed_one_removed(season, organiser):
    club(season, "ABCD")
    stage, later = begin(season, "swiss", count=1), plan(season, "knock_out", count=2)
    change_stage(stage=stage, count=3, by=organiser)
    assert play_round(season, organiser).stage == stage
    for settings, message in (({"count": 1}, "2 rounds"), ({"first": FIRST}, "no longer")):
        with pytest.raises(LeagueError, match=message):
            change_stage(stage=stage, by=organiser, **settings)
    with pytest.raises(LeagueError, match="played in"):
        remove_stage(stage=stage, by=organiser)
    remove_stage(stage=later, by=organiser)
    assert states(season) == ["running"]


def test_only_swiss_and_play_off_rounds_rely_on_an_earlier_result(season, organiser):
    club(season, "ABCD")
    rounds = weekly(season)
    plan(season, "knock_out", count=4)
    early = rounds[0].fixtures.first()
    assert rounds_drawn_from(early) == []
    play_out(Fixture.objects, organiser)
    semis, final = last_round(season), play_round(season, organiser)
    assert rounds_drawn_from(early) == [semis, final]
    assert rounds_drawn_from(semis.fixtures.first()) == [final]
    assert rounds_drawn_from(final.fixtures.get()) == []


def test_rounds_taken_back_are_drawn_again_from_the_corrected_table(season, organiser):
    club(season, "ABC")
    begin(season, "swiss", count=1)
    plan(season, "knock_out", count=2)
    game = Fixture.objects.get()
    before = play_round(season, organiser)
    void_result(fixture=reread(game), by=organiser, reason="Wrong way round")
    take_back(rounds=rounds_drawn_from(game), by=organiser)
    assert (run_timed_jobs(), Round.objects.count()) == (0, 1)
    win(game, max(names(game)), organiser)
    run_timed_jobs()
    after = last_round(season)
    assert (after.number, after.starts_at, pairs(after)[0][0]) == (2, before.starts_at, max(names(game)))


def test_taking_back_refuses_a_round_in_play_and_keeps_what_was_voided(season, organiser, client):
    club(season, "ABCD")
    begin(season, "swiss", count=2)
    plan(season, "knock_out", count=2)
    second = play_round(season, organiser)
    final = play_round(season, organiser)
    with pytest.raises(LeagueError, match="after it"):
        take_back(rounds=[second], by=organiser)
    with pytest.raises(LeagueError, match="has a result"):
        take_back(rounds=[second, final], by=organiser)
    old = list(second.fixtures.all())
    for each in old:
        void_result(fixture=reread(each), by=organiser, reason="Redrawn")
    mark_reported(final.fixtures.get())
    with pytest.raises(LeagueError, match="Final cannot be drawn again"):
        take_back(rounds=[second, final], by=organiser)
    mark_reported(final.fixtures.get(), False)

    take_back(rounds=[second, final], by=organiser)
    with pytest.raises(LeagueError, match="taken back already"):
        take_back(rounds=[second, final], by=organiser)
    run_timed_jobs()
    again = last_round(season)
    assert (states(season), again.number, pairs(again)) == (["running", "planned"], 2, pairs(second))
    assert Result.objects.filter(standing=False, fixture__status="void").count() == 2
    assert not {each.seed("match") for each in old} & {each.seed("match") for each in again.fixtures.all()}
    assert client.get(f"/seasons/{season.slug}/").text.count("Round 2") == 1


def test_a_redraw_is_refused_over_a_report_and_keeps_a_withdrawn_one_and_the_planned_stages(season):
    club(season, "AB")
    weekly(season)
    plan(season, "knock_out", count=2)
    report = Report.objects.create(fixture=Fixture.objects.get(), battle_report={}, confirm_by=moment(9))
    with pytest.raises(LeagueError, match="results or reports"):
        weekly(season)
    Report.objects.update(status="void")
    assert [each.number for each in weekly(season, double=True)] == [1, 2]
    assert [str(stage) for stage in season.stages.all()] == ["Double round robin", "Play-offs for the top 2"]
    assert Report.objects.get() == report


def test_a_stage_that_was_ended_early_stays_short_when_its_last_round_is_drawn_again(season, organiser):
    club(season, "ABCD")
    stage = begin(season, "swiss", count=3)
    second = play_round(season, organiser)
    end_stage(stage=stage, by=organiser, reason="Time")
    take_back(rounds=[second], by=organiser)
    run_timed_jobs()
    assert (play_round(season, organiser).number, states(season)) == (2, ["over"])
