"""Where stages, reports, corrections and imports meet."""

from itertools import combinations

import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Team
from matches.admin.desk.questions import questions_for_organiser
from matches.importing.history import RowStatus
from matches.importing.teams import merge_teams
from matches.models import Fixture, MatchRecord
from matches.post_battle.sequence import finish
from matches.reports.answering import reply_to
from matches.reports.fixtures import report_open_game
from matches.schedule.leavers import leave_season
from matches.schedule.playoffs import champion
from matches.schedule.scheduling import insert_round
from matches.worker.timed_jobs import run_timed_jobs, work_until_idle
from tests.battles import Sequence, agreed, band, corrected, filing, report, side
from tests.factories import StepFactory, fixture, reread, table
from tests.formats import (
    begin,
    between,
    clock,
    club,
    last_round,
    moment,
    names,
    pairs,
    plan,
    play_round,
    weekly,
    win,
)
from tests.sheets import imported

HEADER = "Round,Date,Home,Away,Score\n"


def bring_in(season, rows):
    return [row.status for row in imported(HEADER + rows, slug=season.slug).rows]


def meetings():
    return sorted("".join(sorted(names(each))) for each in Fixture.objects.current())


def asked():
    return " ".join(each.text for each in questions_for_organiser())


@pytest.fixture
def rivals(season, owner, rival):
    StepFactory(season=season, game="battle")
    return band(season, "A", coach=owner), band(season, "B", coach=rival)


def set_up(season, **settings):
    vars(season).update(settings)
    season.save()


def test_a_round_robin_goes_on_from_imported_rounds_and_draws_only_what_is_owed(season):
    club(season, "ABCD")
    bring_in(season, "1,,A,B,1-0\n1,,C,D,1-0\n2,,A,C,\n")
    stage = begin(season, "round_robin")
    assert meetings() == ["".join(pair) for pair in combinations("ABCD", 2)]
    assert stage.rounds.count() == 2


def test_a_misspelling_that_was_taken_for_a_late_joiner_can_be_merged(season, organiser):
    _, b, _ = club(season, "ABC")
    weekly(season)
    bring_in(season, "1,,A,X,1-0\n")
    run_timed_jobs()
    merge_teams(team=Team.objects.get(name="X"), into=b, by=organiser)
    run_timed_jobs()
    assert (meetings(), table(season)["B"]["lost"]) == (["AB", "AC", "BC"], 1)


def test_swiss_counts_an_imported_bye(season):
    club(season, "ABCDE")
    bring_in(season, "1,,A,B,1-1\n1,,C,D,1-1\n1,,E,Bye,\n")
    begin(season, "swiss", count=2)
    assert last_round(season).byes.get().team.name != "E"


def test_a_tie_at_the_cut_goes_by_lot(season):
    club(season, "ABCDEFGH")
    begin(season, "knock_out", count=4)
    assert sorted("".join(pairs(last_round(season)))) != list("ABCD")


def test_a_row_of_a_play_off_or_of_a_leavers_fixture_is_not_imported(season, organiser):
    *_, c = club(season, "ABC")
    leave_season(season=season, team=c, by=organiser, reason="Gone")
    begin(season, "knock_out", count=2)
    assert bring_in(season, "1,,A,B,1-0\n2,,A,C,\n") == [RowStatus.HELD] * 2
    assert Fixture.objects.count() == 1


def test_imported_games_go_into_their_period_under_its_cap_and_rematches_are_new(
    season, rivals, owner, rival
):
    set_up(season, games_a_round=2)
    begin(season, "open_play", count=1, every_days=14)
    with clock(8, 21):
        filed = report_open_game(teams=rivals, game="battle", filing=filing(side("win"), side()), by=owner)
        reply_to(report=filed, agrees=True, by=rival)
    rows = "1,1 May 2130,A,B,1-0\n,8 Jan 2131,A,B,0-1\n,12 Jan 2131,A,B,1-0\n,13 Jan 2131,A,B,1-0\n"
    assert bring_in(season, rows) == [RowStatus.RESULT, RowStatus.HELD, RowStatus.RESULT, RowStatus.RESULT]
    assert (table(season)["A"]["points"], table(season)["A"]["uncounted"]) == (9, 1)
    assert bring_in(season, rows) == [RowStatus.THERE, RowStatus.HELD, RowStatus.THERE, RowStatus.THERE]


def test_wyrdstone_ranks_once_confirmed_and_play_offs_wait_for_the_sequences(season, rivals, owner, rival):
    set_up(season, ranked_by="wyrdstone")
    begin(season, "swiss", count=1)
    plan(season, "knock_out", count=2)
    match, (a, b) = Fixture.objects.get(), rivals
    filed = report(match, side("draw"), side("draw"), by=owner)
    Sequence(match, a).answer([6, 6], [4], 0)
    assert table(season)["A"]["figure"] == 0
    reply_to(report=filed, agrees=True, by=rival)
    finish(post_battle=Sequence(match, a).row, by=owner)
    run_timed_jobs()
    assert (table(season)["A"]["figure"], Fixture.objects.count()) == (3, 1)
    assert "waits for B to finish" in asked()
    finish(post_battle=Sequence(match, b).answer([1, 2], 0).row, by=rival)
    run_timed_jobs()
    assert pairs(last_round(season)) == ["AB"]


def test_voiding_a_dispute_after_the_deadline_forfeits_nobody(season, rivals, owner, organiser):
    set_up(season, at_deadline="forfeit")
    begin(season, "swiss", count=1, days_to_play=2)
    match = Fixture.objects.get()
    report(match, side("win"), side(), by=owner)
    with clock(20):
        corrected(match, by=organiser)
        run_timed_jobs()
    assert reread(match).status == "unplayed"


def test_a_casualty_is_left_out_of_simulated_games_until_his_injury_is_rolled(season, rivals):
    agreed(fixture(*rivals, game="battle"), side("win", (1, 1), (3, 1)), side())
    set_up(season, table_games=[])
    fixture(*rivals, game="battle")
    list(work_until_idle())
    assert [knight["number"] for knight in MatchRecord.objects.get().data["lineups"][0]["knights"]] == [2, 4]


def test_a_deadline_does_not_simulate_a_team_that_has_no_roster(season):
    club(season, "A", at_deadline="simulate")
    bring_in(season, "1,,A,B,1-0\n")
    begin(season, "swiss", count=1, days_to_play=2)
    with clock(20):
        list(work_until_idle())
        assert (Fixture.objects.last().status, "was to be played by" in asked()) == ("unplayed", True)


def test_a_corrected_semi_final_is_asked_about_until_the_final_is_drawn_again(season, organiser, signed_in):
    club(season, "ABCD")
    begin(season, "knock_out", count=4)
    semi = next(each for each in Fixture.objects.all() if "A" in names(each))
    final = play_round(season, organiser)
    loser = names(semi).replace("A", "")
    win(semi, loser, organiser)
    assert "A is in the draw of “Final”, but did not go through" in asked()
    win(final.fixtures.get(), "A", organiser)
    assert champion(season) is None
    corrected(final.fixtures.get(), by=organiser)
    signed_in(organiser).post(admin_url(final, "redraw"), {"reason": "Corrected"})
    run_timed_jobs()
    assert (loser in pairs(last_round(season))[0], asked()) == (True, "")


def test_a_correction_draws_a_round_again_despite_a_leavers_forfeit(season, organiser):
    *_, d = club(season, "ABCD")
    begin(season, "swiss", count=2)
    first = next(each for each in Fixture.objects.all() if "D" not in names(each))
    second = play_round(season, organiser)
    leave_season(season=season, team=d, by=organiser, reason="Gone")
    preview = corrected(
        first, side(fielded=[], score=0), side(fielded=[], score=0), by=organiser, redraw=True
    )
    run_timed_jobs()
    assert (preview.drawn, len(pairs(last_round(season))), "D" in pairs(last_round(season))[0]) == (
        [second],
        1,
        False,
    )


def test_a_leavers_voided_game_is_called_off(season, organiser):
    a, b, _ = club(season, "ABC")
    weekly(season)
    win(between(a, b), "A", organiser)
    leave_season(season=season, team=b, by=organiser, reason="Gone")
    corrected(between(a, b), by=organiser)
    assert between(a, b).status == "void"


def test_a_round_cannot_be_put_after_swiss_rounds_that_are_not_drawn(season):
    sides = club(season, "AB")
    begin(season, "swiss", count=3)
    with clock(9), pytest.raises(LeagueError, match="not drawn yet"):
        insert_round(season=season, game="joust", options={}, starts_at=moment(29), meetings=[sides], by=None)
