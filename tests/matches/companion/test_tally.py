"""Setting a battle up, and keeping its tally."""

from datetime import timedelta

import pytest
from django.utils import timezone

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Knight, Season
from matches.companion.beginning import abandon_battle, begin_battle, begin_fixture
from matches.lineups.battle_report import Fall
from matches.models import Battle, Fixture, Round
from matches.reports.answering import withdraw_report
from matches.reports.fixtures import report_open_game
from matches.results.voiding import void_result
from matches.schedule.leavers import leave_season
from matches.schedule.rescheduling import call_off_fixture, move_fixture
from matches.worker.timed_jobs import run_timed_jobs
from rules.catalogue.scenarios import Deed
from tests.battles import BAND, VETERANS, band, filing, report, side
from tests.companion import noted, out, status, tap
from tests.factories import UserFactory, fixture, reread
from tests.pages import words

COUNTER = "Carrying a counter"


@pytest.fixture
def begun(battle, owner):
    return begin_fixture(fixture=battle, by=owner)


@pytest.mark.clause("W19")
def test_a_scenario_is_set_or_rolled_or_chosen_and_the_servers_roll_is_final(
    battle, begun, owner, rival, client
):
    Round.objects.update(scenario="skirmish")
    assert noted(begun, by=owner).scenario_name == "Skirmish"
    assert noted(begun, tap("scenario_roll", value=4), by=owner).scenario_name == "Hidden Treasure"
    assert client.get(f"/api/v1/fixtures/{battle.pk}/").json()["scenario"] == "Hidden Treasure"
    choosing = noted(begun, tap("scenario_roll", value=12), by=rival)
    assert (choosing.scenario, choosing.lowest_rated) == (None, ["reds", "blues"])
    chosen = noted(begun, tap("scenario", name="breakthrough"), tap("defends", "blues"), by=rival)
    assert (chosen.scenario_name, chosen.defender.name) == ("Breakthrough", "Blues")
    rolls = set()
    for _ in range(4):
        rolls.add(noted(begun, tap("scenario_roll"), by=owner).choice["value"])
        abandon_battle(battle=begun, by=owner)
        begun = begin_fixture(fixture=battle, by=rival)
    assert (len(rolls), Battle.objects.count()) == (1, 5)


@pytest.mark.clause("C6", "C11", "W19")
def test_followers_see_the_underdog_and_who_sits_out(season, blues, owner, client):
    wounded = (VETERANS[0], BAND[1] | {"old_injuries": ["old_battle_wound"]}, BAND[2])
    reds = band(season, "Reds", coach=owner, knights=wounded)
    Knight.objects.filter(team=blues, number=2).update(misses=1)
    begun = begin_fixture(fixture=fixture(reds, blues, game="battle"), by=owner)
    assert [each.has_old_wound for each in noted(begun, by=owner).sides[0].fighters] == [
        False,
        True,
        False,
        False,
    ]
    assert list(noted(begun, tap("old_wound", "reds", 2, value=2), by=owner).sides[0].fielded) == [1, 2, 3, 4]
    noted(
        begun, tap("old_wound", "reds", 2, value=1), tap("scenario", name="Occupy"), out("blues", 1), by=owner
    )
    page = words(client, f"/fixtures/{begun.fixture_id}/")
    for told in (
        "holds most after eight turns",
        "gains 2 more XP",
        "Sitting out: Reds 2",
        "Sitting out: Blues 2",
    ):
        assert told in page
    assert ("Blues 1, by mishap" in page, "tests for rout, on" in page) == (True, False)
    rolled = noted(begun, tap("old_wound", "reds", 2), tap("plays", "blues", 2), by=owner)
    assert (rolled.log[-2]["by_server"], rolled.sides[0].fighters[1].old_wound_roll in range(1, 7)) == (
        True,
        True,
    )
    assert list(rolled.sides[1].fielded) == [1, 2, 3, 4]


@pytest.mark.clause("W18", "W20")
def test_phones_that_note_the_same_make_one_tally_in_the_order_in_which_they_tapped(begun, owner, rival):
    ours, theirs = out("blues", 3, "reds", 1, at=10), out("blues", 3, "reds", 1, at=11)
    carrying = [tap("deed", "blues", number, name=COUNTER, value=2, at=5) for number in (2, 3)]
    noted(
        begun, tap("scenario", name="Wyrdstone Hunt"), ours, *carrying, tap("turn", value=3, at=30), by=owner
    )
    tally = noted(begun, ours, theirs, tap("turn", value=2, at=20), tap("stunned", "blues", 1), by=rival)
    blues = tally.sides[1]
    assert (len(tally.log), tally.turn) == (8, 3)
    assert (blues.falls, blues.deeds) == ([Fall(3, 0, 1)], [Deed(COUNTER, 2, 2)])
    assert (blues.must_test, blues.rout.knight.number) == (True, 2)
    assert noted(begun, tap("undo", taps=[ours["id"]]), by=owner).sides[1].falls == [Fall(3, 0, 1)]
    blues = noted(begun, tap("undo", taps=[theirs["id"]]), by=owner).sides[1]
    assert (blues.falls, len(blues.deeds), blues.must_test) == ([], 2, False)
    noted(begun, tap("turn", value=9, at=2**52), by=rival)
    assert noted(begun, tap("turn", value=4), by=owner).turn == 4


def test_a_battle_is_decided_by_routs_or_by_its_ending(season, reds, blues, owner):
    begun = begin_fixture(
        fixture=fixture(reds, blues, band(season, "Greys", npc=True), game="battle"), by=owner
    )
    assert noted(begun, tap("routed", "greys"), by=owner).claims == ["", "", ""]
    assert noted(begun, draw := tap("end", winners=[]), by=owner).claims == ["draw", "draw", "loss"]
    wiped_out = [out("reds", number, "blues") for number in (1, 2, 3, 4)]
    assert noted(begun, tap("undo", taps=[draw["id"]]), *wiped_out, by=owner).claims == [
        "loss",
        "win",
        "loss",
    ]
    assert noted(begun, tap("end", winners=["reds", "blues"]), by=owner).claims == ["win", "win", "loss"]


def test_a_battle_follows_its_fixture_and_a_void_starts_afresh(battle, begun, owner, rival, organiser):
    noted(begun, out("blues", 1), by=owner)
    assert begin_fixture(fixture=battle, by=rival) == begun
    call_off_fixture(fixture=battle, by=organiser, reason="Snow")
    assert status(begun) == "over"
    move_fixture(fixture=battle, starts_at=timezone.now(), deadline=None, by=organiser)
    assert status(begun) == "under_way"
    filed = report(battle, side("win"), side(), by=owner)
    assert (noted(begun, out("blues", 2), by=rival).log[-1]["late"], status(begun)) == (True, "reported")
    with pytest.raises(LeagueError, match="not a battle that is still to be played"):
        begin_fixture(fixture=battle, by=owner)
    withdraw_report(report=filed, by=owner)
    assert status(begun) == "under_way"
    report(battle, side("win"), side(), by=owner)
    void_result(fixture=reread(battle), by=organiser, reason="Play it again")
    again = begin_fixture(fixture=battle, by=owner)
    assert (status(begun), again.log(), again.seed == begun.seed) == ("over", [], False)


def test_a_battle_under_way_has_a_day_past_its_deadline_and_no_more(battle, begun):
    Season.objects.update(at_deadline="forfeit")
    for hours, wanted in ((23, "unplayed"), (25, "double_forfeit")):
        Fixture.objects.update(deadline=timezone.now() - timedelta(hours=hours))
        run_timed_jobs()
        assert reread(battle).status == wanted
    assert status(begun) == "over"


@pytest.mark.parametrize("scheduled", [False, True])
def test_three_sides_go_on_without_a_leaver(scheduled, season, reds, blues, owner, organiser, open_play):
    greys = band(season, "Greys", coach=UserFactory())
    if scheduled:
        open_play.delete()
        fixture(reds, blues, greys, game="battle")
    begun = begin_battle(teams=[reds, blues, greys], by=owner)
    noted(begun, out("reds", 1, "greys", 1), out("greys", 2, "reds", 1), by=owner)
    leave_season(season=season, team=greys, by=organiser, reason="Moved away")
    assert {each.team.name: each.falls for each in noted(begun, by=owner).sides} == {
        "Reds": [Fall(1)],
        "Blues": [],
    }
    leave_season(season=season, team=blues, by=organiser, reason="Moved too")
    assert status(begun) == "over"


@pytest.mark.slow
def test_open_play_has_no_fixture_until_the_report_which_lands_in_the_period_begun_in(
    season, reds, blues, open_play, owner, rival, coach, signed_in, client
):
    start = "/admin/matches/fixture/start/?team=reds"
    assert start in coach.get("/admin/").text
    table = coach.post(start, {"against": "blues"}).url
    begun = begin_battle(teams=[blues, reds], by=rival)
    assert (table, Fixture.objects.count()) == (begun.companion_url, 0)
    assert table in signed_in(rival).get("/admin/").text
    assert signed_in(UserFactory()).get(table).url == begun.get_absolute_url()
    assert begun.get_absolute_url() in client.get(f"/seasons/{season.slug}/").text
    assert "Reds: 0 of 4 out" in words(client, begun.get_absolute_url())

    Round.objects.update(deadline=timezone.now())
    Round.objects.create(season=season, number=2, game="battle", starts_at=timezone.now(), open_play=True)
    filed = report_open_game(teams=[reds, blues], game="battle", filing=filing(side("win"), side()), by=owner)
    assert (filed.fixture.round.number, status(begun)) == (1, "reported")
    assert table not in coach.get("/admin/").text
    assert begin_battle(teams=[reds, blues], by=owner).round.number == 2


@pytest.mark.slow
def test_the_desk_leads_to_the_table_and_only_a_battle_has_one(battle, reds, blues, coach):
    assert admin_url(battle, "table") in coach.get("/admin/").text
    table = coach.post(admin_url(battle, "table")).url
    assert (coach.get(admin_url(battle, "table")).url, coach.get(table).status_code) == (table, 200)
    joust = fixture(reds, blues)
    assert "not a battle" in coach.post(admin_url(joust, "table"), follow=True).text
    assert Battle.objects.count() == 1
