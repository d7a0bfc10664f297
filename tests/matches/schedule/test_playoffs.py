from unittest.mock import patch

import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from matches.admin.desk.questions import questions_for_organiser
from matches.models import Fixture
from matches.results.voiding import void_result
from matches.schedule import draws
from matches.schedule.leavers import leave_season
from matches.schedule.playoffs import champion, send_on
from matches.schedule.rescheduling import end_round
from matches.standings.points import give_bonus
from matches.worker.timed_jobs import run_timed_jobs
from tests.factories import reread, score
from tests.formats import begin, between, club, last_round, pairs, plan, play_out, play_round, weekly, win


@pytest.fixture
def seeded(season, organiser):
    """Play-offs of teams that the table lists in the order of their names."""

    def start(names, top):
        sides = club(season, names)
        for points, team in enumerate(reversed(sides), 1):
            give_bonus(season=season, team=team, points=points, reason="Seeding", by=organiser)
        begin(season, "knock_out", count=top)
        return sides

    return start


def test_six_of_seven_play_a_bracket_with_byes_for_the_top_two(season, seeded, organiser, client):
    seeded("ABCDEFG", 6)
    quarters = last_round(season)
    assert (str(quarters), pairs(quarters), quarters.needs_winner) == ("Quarter-finals", ["DE", "CF"], True)
    assert {bye.team.name for bye in quarters.byes.all()} == {"A", "B"}
    win(quarters.fixtures.last(), "F", organiser)
    semis = play_round(season, organiser)
    assert (str(semis), pairs(semis)) == ("Semi-finals", ["AD", "BF"])
    final = play_round(season, organiser)
    assert (str(final), pairs(final), champion(season)) == ("Final", ["AB"], None)
    assert play_round(season, organiser) == final
    assert 'Champion: <a href="/teams/a/">A</a>' in client.get(f"/seasons/{season.slug}/").text


def test_the_team_that_tops_the_table_on_head_to_head_is_top_seed_and_can_lose_the_final(season, organiser):
    a, b, c, d = club(season, "ABCD")
    weekly(season)
    plan(season, "knock_out", count=2)
    for winner, loser, margin in ((b, a, 1), (b, c, 1), (d, b, 1), (a, c, 9), (a, d, 9), (c, d, 1)):
        win(between(winner, loser), winner.name, organiser, margin)
    run_timed_jobs()
    final = last_round(season)
    assert (pairs(final), final.playoff) == (["BA"], True)
    play_round(season, organiser)
    assert champion(season) == a
    assert [seed.team for seed in final.stage.seeds.all()] == [b, a]


def test_neither_finalist_turns_up_so_both_stay_listed_and_the_organiser_is_asked(
    season, seeded, organiser, signed_in, client
):
    _, b = seeded("AB", 2)
    final = Fixture.objects.get()
    score(final, None, None, by=organiser)
    assert (run_timed_jobs(), champion(season), pairs(final.round)) == (0, None, ["AB"])
    assert "Nobody won A v B" in client.get(f"/seasons/{season.slug}/").text
    (question,) = questions_for_organiser()
    text, url = question.text, question.url
    assert "Nobody won A v B (Final)" in text
    desk = signed_in(organiser)
    assert url in desk.get(admin_url(season)).text
    assert "Choose who goes on" in desk.post(url, {"reason": "None"}).text
    desk.post(url, {f"tie_{final.pk}": b.pk, "reason": "B sent word"})
    assert (champion(season), questions_for_organiser(), reread(final).status) == (b, [], "double_forfeit")


def test_the_organisers_word_lapses_with_the_result_that_it_was_about(season, seeded, organiser):
    a, _ = seeded("AB", 2)
    final = Fixture.objects.get()
    score(final, None, None, by=organiser)
    send_on(fixture=final, team=a, by=organiser, reason="Toss")
    run_timed_jobs()
    void_result(fixture=reread(final), by=organiser, reason="Another night")
    assert (champion(season), questions_for_organiser()) == (None, [])
    score(final, None, None, by=organiser)
    assert (champion(season), len(questions_for_organiser())) == (None, 1)


def test_if_neither_goes_on_from_a_semi_final_the_other_winner_has_a_bye(season, seeded, organiser):
    a, b, _, d = seeded("ABCD", 4)
    semis = last_round(season)
    win(semis.fixtures.last(), "B", organiser)
    end_round(round=semis, by=organiser, reason="Time")
    with pytest.raises(LeagueError, match="not a side"):
        send_on(fixture=between(a, d), team=b, by=organiser, reason="Slip")
    with pytest.raises(LeagueError, match="without a winner"):
        send_on(fixture=semis.fixtures.last(), team=None, by=organiser, reason="Slip")
    send_on(fixture=between(a, d), team=None, by=organiser, reason="Both have moved away")
    run_timed_jobs()
    assert (pairs(last_round(season)), champion(season)) == ([], b)
    with pytest.raises(LeagueError, match="drawn already"):
        send_on(fixture=between(a, d), team=a, by=organiser, reason="Too late")


def test_if_nobody_goes_on_the_play_offs_end_without_a_champion(season, seeded, organiser):
    seeded("ABCD", 4)
    end_round(round=last_round(season), by=organiser, reason="Snow")
    for semi in Fixture.objects.all():
        send_on(fixture=semi, team=None, by=organiser, reason="Snow")
    run_timed_jobs()
    assert (season.stages.get().state, season.rounds.count(), champion(season)) == ("over", 1, None)


def test_leavers_and_teams_without_a_place_are_not_seeded(season, organiser):
    a, *_ = club(season, "ABCD")
    leave_season(season=season, team=a, by=organiser, reason="Moved")
    table = draws.compute_standings(season)
    for row in table["standings"]:
        row["placed"] = row["team"]["name"] != "B"
    with patch("matches.schedule.draws.compute_standings", return_value=table):
        begin(season, "knock_out", count=8)
    assert (str(last_round(season)), sorted(*pairs(last_round(season)))) == ("Final", ["C", "D"])


def test_a_leaver_forfeits_its_play_off_under_either_policy_and_is_in_no_later_one(season, seeded, organiser):
    season.on_leaving = "strike"
    a, b, c, d = seeded("ABCD", 4)
    win(between(b, c), "B", organiser)
    for team in (a, b):
        leave_season(season=season, team=team, by=organiser, reason="Moved")
    play_out(Fixture.objects, organiser)
    assert (between(a, d).status, champion(season)) == ("forfeit", d)
