"""Reporting and answering through the API, with a coach's rights and no more."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.admin.base import admin_url
from league.models import LogLine, Team
from matches.models import Fixture, Report, Round
from tests.api_clients import Bot, roster
from tests.battles import band, report, side
from tests.factories import SeasonFactory, UserFactory, fixture, reread, table

FALL = {"knight": 2, "by_team": "reds", "by_knight": 1}
WON = {"sides": [{"team": "blues", "out": [FALL]}, {"team": "reds", "outcome": "win"}]}
LOST = {"sides": [{"team": "reds"}, {"team": "blues", "outcome": "win"}]}


@pytest.fixture
def club(season, owner, rival):
    season.table_games = ["battle", "joust", "slam"]
    season.save()
    teams = band(season, "Reds", coach=owner), band(season, "Blues", coach=rival)
    return SimpleNamespace(teams=teams, reds=Bot(owner), blues=Bot(rival))


@pytest.fixture
def battle(club):
    return fixture(*club.teams, game="battle")


@pytest.fixture
def open_play(season):
    return Round.objects.create(
        season=season, number=1, game="battle", starts_at=timezone.now(), open_play=True
    )


def route(fixture):
    return f"fixtures/{fixture.pk}/report/"


@pytest.mark.slow
def test_a_report_is_disputed_corrected_and_confirmed(club, battle, season, owner, rival):
    filed = club.reds.post(route(battle), WON | {"story": "Ян & <Sons>"}).json()
    assert club.blues.get("me/").json()["to_answer"] == [filed] == [club.blues.get(route(battle)).json()]
    assert (
        "does not wait for your answer" in club.reds.post(f"reports/{filed['id']}/confirm/").json()["detail"]
    )
    disputes = [club.blues.post(f"reports/{filed['id']}/dispute/", {"reason": "No"}) for _ in range(2)]
    assert (disputes[0].json()["status"], disputes[1].status_code) == ("disputed", 409)

    filed["sides"][1]["out"] = []
    mended = club.blues.post(route(battle), {"sides": filed["sides"], "replaces": filed["id"]}).json()
    assert club.reds.post(route(battle), WON).status_code == 409
    assert club.reds.post(f"reports/{filed['id']}/confirm/").status_code == 409
    assert table(season)["Reds"]["won"] == 0
    assert club.reds.post(f"reports/{mended['id']}/confirm/").json()["status"] == "confirmed"
    assert table(season)["Reds"]["won"] == 1
    assert club.reds.post(f"reports/{mended['id']}/confirm/").status_code == 409
    assert club.blues.post(route(battle), LOST | {"replaces": mended["id"]}).status_code == 409
    lines = LogLine.objects.filter(what__contains="Battle:").order_by("id")
    assert [(line.by, line.via) for line in lines][:4] == [(by, "api") for by in (owner, rival, rival, owner)]


def test_the_api_and_the_form_make_the_same_account(club, battle, owner, signed_in):
    won = {"team": "reds", "outcome": "win", "played": [3, 1], "awards": [{"knight": 1, "xp": 2}]}
    club.reds.post(route(battle), {"sides": [WON["sides"][0], won]})
    form = {"absent_0": [2, 4], "out_1": 2, "out_1_2": "0.1", "xp_0_1": 2}
    page = signed_in(owner).post(
        admin_url(battle, "report"), form | {"claim_0": "win", "stamp": reread(battle).stamp}
    )
    assert "That is what the present report says" in page.text


def test_a_report_that_the_form_could_not_make_is_refused(club, battle):
    lines = LogLine.objects.count()
    for reds, cause in (
        ({"outcome": "win", "score": 9}, "sides.0.score: A report of this game has no such thing."),
        ({"outcome": "win", "drinks": [{"knight": 1, "left_with": 0}]}, "sides.0.drinks"),
        ({"outcome": "win", "awards": [{"knight": 1, "xp": 21}]}, "sides.0.awards.0.xp"),
        ({"outcome": "win", "awards": [{"knight": 1, "xp": 20}] * 2}, "named twice"),
        ({"outcome": "win", "out": [{"knight": 1, "by_team": "greens"}]}, "must be a side"),
        ({"outcome": "win", "out": [{"knight": 1, "injury": "dead"}]}, 'no key "injury"'),
        ({"outcome": "win", "played": [9]}, "Reds has no knight 9"),
        ({"outcome": "forfeit", "played": [1]}, "did not play"),
        ({"team": "greens"}, "one side for each of: reds, blues"),
        ({"team": "blues"}, "named twice"),
        ({}, "Say who won"),
    ):
        response = club.reds.post(route(battle), {"sides": [{"team": "reds"} | reds, {"team": "blues"}]})
        assert response.status_code == 400, cause
        assert cause in response.json()["detail"]
    assert (Report.objects.count(), LogLine.objects.count()) == (0, lines)
    assert "is simulated" in club.reds.post(route(fixture(*club.teams, game="rings")), LOST).json()["detail"]


def test_a_slam_has_scores_and_drinks_and_a_side_can_concede(club):
    slam, battle = fixture(*club.teams, game="slam"), fixture(*club.teams, game="battle")
    drunk = {"team": "reds", "score": 5, "drinks": [{"knight": 2, "left_with": -1}]}
    told = club.reds.post(route(slam), {"sides": [drunk, {"team": "blues", "score": 7}]}).json()["sides"]
    assert [(each["outcome"], each["played"]) for each in told] == [("loss", [2]), ("win", [])]
    filed = club.reds.post(
        route(battle), {"sides": [{"team": "reds", "outcome": "forfeit"}, {"team": "blues"}]}
    )
    club.blues.post(f"reports/{filed.json()['id']}/confirm/")
    assert reread(battle).status == "forfeit"


def test_only_its_reporter_withdraws_a_report(club, battle):
    withdraw = f"reports/{club.reds.post(route(battle), WON).json()['id']}/withdraw/"
    assert club.blues.post(withdraw).status_code == 400
    assert club.reds.post(withdraw).json()["status"] == "void"
    assert club.reds.post(withdraw).status_code == 409
    assert club.reds.get(route(battle)).status_code == 404


def test_a_coach_of_no_side_reads_reports_and_answers_nothing(club, battle, season):
    id, third = club.reds.post(route(battle), WON).json()["id"], Bot(UserFactory())
    lines, reason = LogLine.objects.count(), {"reason": "No"}

    def statuses():
        asked = [third.get(route(battle)), third.get(f"reports/{id}/"), third.post(route(battle), LOST)]
        asked += [third.post(f"reports/{id}/{act}/", reason) for act in ("confirm", "dispute", "withdraw")]
        return {each.status_code for each in asked}, third.post("reports/", LOST).status_code

    assert statuses() == ({403}, 403)
    assert club.reds.post(f"reports/{id}/confirm/", {"for_team": "blues"}).status_code == 403
    season.public = False
    season.save()
    assert statuses() == ({404}, 400)
    assert LogLine.objects.count() == lines


def test_an_organiser_names_the_side_that_they_act_for(club, battle, organiser):
    desk = Bot(organiser)
    assert "for_team" in desk.post(route(battle), WON).json()["detail"]
    filed = desk.post(route(battle), WON | {"for_team": "reds"}).json()
    assert desk.post(f"reports/{filed['id']}/confirm/", {"for_team": "blues"}).json()["status"] == "confirmed"
    assert LogLine.objects.filter(by=organiser, via="api", why="Acting for Reds").exists()


@pytest.mark.slow
@pytest.mark.parametrize("scheduled", [False, True])
def test_a_game_reported_by_its_teams_is_not_taken_for_the_next_unless_that_is_said(club, request, scheduled):
    if scheduled:
        for _ in range(2):
            fixture(*club.teams, game="battle")
    else:
        request.getfixturevalue("open_play")
    first = club.reds.post("reports/", WON).json()
    for bot in (club.reds, club.blues):
        assert f"report {first['id']}" in bot.post("reports/", WON).json()["detail"]
    mended = club.blues.post("reports/", LOST | {"replaces": first["id"]}).json()
    second = [club.reds.post("reports/", WON | {"another_than": mended["id"]}) for _ in range(2)]
    assert [each.status_code for each in second] == [201, 409]
    assert first["fixture"] == mended["fixture"] != second[0].json()["fixture"]
    assert Fixture.objects.count() == 2


def test_open_play_takes_only_the_seasons_teams_and_table_games(club, open_play):
    band(SeasonFactory(), "Greens")
    away = {"sides": [{"team": "reds", "outcome": "win"}, {"team": "greens"}]}
    assert "Every side must be playing" in club.reds.post("reports/", away).json()["detail"]
    assert "on the table" in club.reds.post("reports/", LOST | {"game": "hexball"}).json()["detail"]
    assert not Fixture.objects.exists()


def test_what_waits_for_a_coach_costs_no_more_queries_as_it_grows(club, owner):
    counts = []
    for _ in range(3):
        report(fixture(*club.teams, game="battle"), side("win"), side(), by=owner)
        with CaptureQueriesContext(connection) as queries:
            waiting = club.blues.get("me/").json()["to_answer"]
        counts.append(len([query for query in queries if query["sql"].startswith("SELECT")]))
    assert (len(waiting), len(set(counts))) == (3, 1)


@pytest.mark.slow
def test_of_two_writes_at_once_one_happens_with_a_key_or_without(
    transactional_db, club, open_play, owner, season
):
    bots = club.reds, Bot(owner)

    def together(path, body, key):
        gate = Barrier(2)

        def send(bot):
            try:
                gate.wait()
                return bot.post(path, body, key=key and path)
            finally:
                connection.close()

        with ThreadPoolExecutor(2) as pool:
            replies = sorted(pool.map(send, bots), key=lambda reply: reply.status_code)
        assert [each.status_code for each in replies] == [201, 201 if key else 409], path
        assert (replies[0].content == replies[1].content) == key

    for key, game in ((True, "battle"), (False, "joust")):
        together("rosters/", {"season": season.slug, "roster": roster(game)}, key)
        together("teams/reds/revision/", {"roster": roster("Reds", *game)}, key)
        together("reports/", LOST | {"game": game}, key)
    assert (Team.objects.count(), club.teams[0].revisions.count(), Report.objects.count()) == (4, 2, 2)
