from datetime import timedelta

import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from league.rosters.approval import set_orders
from matches.corrections.entries import enter_drink
from matches.lineups.fielding import muster_sides
from matches.results.voiding import void_result
from rules.engine.lineups import Orders
from tests.factories import (
    approved,
    fixture,
    knight_of,
    load_dice,
    present_state,
    reread,
    resolve_fixture,
    score,
    teams,
)

pytestmark = pytest.mark.clause("C22")


def rider(a, b, game="rings"):
    """The first knight that A fields in a new round, as frozen in its record."""
    match = fixture(a, b, game=game)
    resolve_fixture(fixture_id=match.pk)
    return reread(match).result.record.data["lineups"][0]["knights"][0]


@pytest.fixture
def sides(season):
    a, b = teams(season, "AB")
    for game, position in (("rings", "rider"), ("slam", "poet")):
        set_orders(team=a, game=game, orders=Orders([(1, position)]))
    return a, b


def drink(team, left_with, by):
    enter_drink(knight=knight_of(team), left_with=left_with, reason="Club night", by=by)


def test_drink_wears_off_by_rounds_and_each_two_points_short_cost_one(sides, season, organiser):
    season.sobering = 1
    season.save()
    drink(sides[0], -1, organiser)
    seen = [rider(*sides) for _ in range(6)]
    assert [knight["sobriety"] for knight in seen] == [0, 1, 2, 3, None, None]
    assert [knight["profile"] for knight in seen[:4]] == [
        [4, 1, 1, 3, 3, 1, 1, 1, 7],
        [4, 2, 2, 3, 3, 1, 2, 1, 7],
        [4, 2, 2, 3, 3, 1, 2, 1, 7],
        [4, 3, 3, 3, 3, 1, 3, 1, 7],
    ]


def test_a_bye_sobers_a_knight_too(sides, season, organiser):
    drink(sides[0], -1, organiser)
    assert knight_of(sides[0]).state == "Dead drunk"
    resolve_fixture(fixture_id=fixture(sides[1], approved(season, "C")).pk)
    assert knight_of(sides[0]).drink_note == "SV 1 of 4, −1 WS, BS and I. Next round: SV 3 of 4."
    assert rider(*sides)["sobriety"] == 3


def test_below_nought_he_cannot_be_fielded(sides, season, organiser):
    season.sobering = 0
    season.save()
    drink(sides[0], -1, organiser)
    assert rider(*sides)["name"] == "A 2"


def test_an_npc_team_that_is_all_under_the_table_takes_a_recruit(season, organiser):
    season.sobering = 0
    season.save()
    a, b = teams(season, "AB", npc=True)
    for knight in a.knights.all():
        enter_drink(knight=knight, left_with=-1, reason="Feast", by=organiser)
    assert rider(a, b)["type"] == "Raw Recruit"


@pytest.mark.clause("S5")
def test_he_brings_his_present_sobriety_to_the_next_slam(sides, organiser):
    drink(sides[0], 0, organiser)
    assert rider(*sides, "slam")["sobriety"] == 2
    assert knight_of(sides[0]).drinks.last().left_with <= 2


@pytest.mark.slow
def test_a_slams_drink_is_stored_shown_everywhere_and_voided_with_it(sides, organiser, client, signed_in):
    before = present_state(*sides)
    slam = fixture(*sides, game="slam")
    load_dice(slam, lambda record: record.result.sobriety["0.1"] == 0)
    resolve_fixture(fixture_id=slam.pk)
    poet = knight_of(sides[0])
    knight = client.get(f"/api/v1/knights/{poet.pk}/").json()
    assert (knight["profile"]["WS"], knight["submitted_profile"]["WS"]) == (1, "3")
    assert knight["sobriety"] == {
        **{"value": 0, "next_round": 2, "full": 4, "penalty": 2},
        "history": [
            {
                "season": slam.season.slug,
                "round": 1,
                "fixture": slam.pk,
                "left_with": 0,
                "full": 4,
                "sobering": 2,
            }
        ],
    }
    note = "SV 0 of 4, −2 WS, BS and I. Next round: SV 2 of 4, −1 WS, BS and I."
    for url in ("/teams/a/", f"/knights/{poet.pk}/", admin_url(poet), admin_url(sides[0])):
        assert note in signed_in(organiser).get(url).text
    void_result(fixture=reread(slam), by=organiser, reason="Dry county")
    assert present_state(*sides) == before


def test_the_organiser_enters_a_drink_within_the_knights_range(sides, organiser, signed_in):
    url, desk = admin_url(knight_of(sides[0]), "drink"), signed_in(organiser)
    assert "from −1 to 4" in desk.post(url, {"left_with": 5, "reason": "x"}).text
    desk.post(url, {"left_with": 2, "reason": "Table slam"})
    assert knight_of(sides[0]).state == "Hung over"


def test_a_table_slams_drink_is_dated_to_its_round_even_before_its_score(sides, organiser, signed_in):
    fixture(*sides, game="slam")
    url, desk = admin_url(knight_of(sides[0]), "drink"), signed_in(organiser)
    assert desk.get(url).context["form"]["round"].initial == 1
    desk.post(url, {"left_with": -1, "round": 1, "reason": "Table slam"})
    assert knight_of(sides[0]).in_round(2).sobriety == 1


def test_a_dead_drunk_knight_cannot_be_said_to_have_played_on_the_table(sides, season, organiser):
    season.sobering = 0
    season.save()
    drink(sides[0], -1, organiser)
    with pytest.raises(LeagueError, match="dead drunk"):
        score(fixture(*sides), 1, 0, fielded=[knight_of(sides[0])], by=organiser)


@pytest.mark.parametrize("played", ["late", "early"])
def test_a_game_played_out_of_its_round_meets_a_knight_as_drunk_as_he_now_is(sides, organiser, played):
    postponed = fixture(*sides, game="rings")
    score(fixture(*sides, game="rings"), 1, 0, by=organiser)
    drink(sides[0], 0, organiser)
    match = postponed if played == "late" else fixture(*sides, game="rings", due=timedelta(days=7))
    _, setup = muster_sides(reread(match), sides)
    assert setup.lineups[0].knights[0].sobriety == 0
