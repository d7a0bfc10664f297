"""A scenario's deeds, from the organiser's page and the tally to the report and what it gives."""

import re

import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import ClubScenario, Season
from matches.companion.beginning import begin_fixture
from matches.post_battle.simulated import battle_report_of
from matches.reports.filing import rule_on
from matches.schedule.rollover import end_season, roll_over
from rules.catalogue.scenarios import Deed
from tests.admin_forms import inline
from tests.battles import column, filing, now, report, side
from tests.browsing import Tab
from tests.companion import deed_field, noted, out, tap
from tests.factories import fixture, reread, resolve_fixture, teams
from tests.pages import words

pytestmark = pytest.mark.clause("W18")
HUNT, COUNTER, INSIDE = "Wyrdstone Hunt", "Carrying a counter", "Inside the building at the end"


def test_deeds_that_do_not_fit_are_refused_by_name(battle, owner):
    for scenario, deeds, cause in (
        ("Our own", [(COUNTER, 1)], "no deed “Carrying a counter”"),
        (HUNT, [(COUNTER, 0)], "done by a warrior"),
        (HUNT, [(COUNTER, 1, 3), (COUNTER, 3, 2)], "Reds can claim .* 4 times at most"),
        (HUNT, [(COUNTER, 1), (COUNTER, 1)], "given twice"),
        (HUNT, [(COUNTER, 2)], "Reds 2 was put out of action"),
        (HUNT, [(COUNTER, 4)], "Spears #4 is named, but did not play"),
        ("Defend the Find", [(INSIDE, 3)], "done by a hero"),
        ("Defend the Find", [(INSIDE, 1, 2)], "Reds 1 can claim .* 1 time at most"),
        ("Hidden Treasure", [("The chest", 0)], "comes of winning"),
        ("Occupy", [("Holding a building", 1)], "done by a whole warband"),
    ):
        ours = side("win", (2,), fielded=[1, 2, 3], deeds=tuple(Deed(*each) for each in deeds))
        with pytest.raises(LeagueError, match=cause):
            report(battle, ours, side(), by=owner, scenario=scenario)
    assert not reread(battle).reported


@pytest.mark.slow
def test_the_form_asks_only_about_the_fallen_and_then_about_the_scenarios_deeds(battle, reds, coach, client):
    tab = Tab(coach, admin_url(battle, "report"))
    assert tab.text.count("<select") - tab.text.count('<select name="__prefix__"') == 2
    assert not tab.save(claim_0="win", out_1="2", absent_0="4", scenario="wyrdstone hunt")
    assert all(asked in tab.text for asked in ("Say who put him out", "This scenario has deeds", COUNTER))
    counter = deed_field(0, COUNTER)
    assert tab.save(out_1_2="0.1", **{counter: "2", f"{counter}_2": 3})
    assert (column(reds, "xp_now"), now(reds).shards) == ([3, 4, 1, 1], 3)
    page = words(client, f"/fixtures/{battle.pk}/")
    for told in ("Carrying a counter × 3 (Reds 2)", "Blues 2, by Reds 1", "Did not take part: Spears #4"):
        assert told in page
    again = Tab(coach, admin_url(battle, "report"))
    assert not again.save()
    assert "That is what the present report says" in again.text


@pytest.mark.slow
def test_the_form_starts_from_the_tally_and_says_when_that_has_moved_on(battle, owner, rival, coach):
    begun = begin_fixture(fixture=battle, by=owner)
    held = tap("deed", "blues", name="Holding a building", value=2)
    taps = tap("scenario", name="Occupy"), tap("sits_out", "reds", 4), out("reds", 2, "blues"), held
    noted(begun, *taps, tap("routed", "reds"), by=owner)
    tab = Tab(coach, admin_url(battle, "report"))
    told = noted(begun, tap("end", winners=["blues"]), by=rival).battle_report
    noted(begun, out("reds", 1), by=rival)
    assert not tab.save()
    assert "The tally has changed" in tab.text
    assert tab.save()
    assert battle_report_of(battle, []) == told
    assert (told.parts[0].fielded, told.parts[1].deeds) == ((1, 2, 3), (Deed("Holding a building", 0, 2),))


@pytest.mark.slow
@pytest.mark.clause("W19")
def test_the_organiser_writes_a_scenario_whose_later_changes_rewrite_no_report(
    season, battle, reds, owner, organiser, desk, client
):
    bell = {"name": "Rang the <bell>", "earner": "hero", "most": 1, "xp": 2, "gold": "12", "shards": "lots"}
    hoard = {"name": "The hoard", "earner": "winner", "most": 1, "xp": 0, "gold": "2d6 × 5", "chest": "on"}
    written = {
        "name": "Bell Tower",
        "text": "Ring it.",
        "min_players": 2,
        "max_players": 2,
        "attacker": "chosen",
    }
    add = "/admin/league/clubscenario/add/"
    assert "dice such as D3" in desk.post(add, written | inline("awards", [bell, hoard])).text
    assert "duplicate" in desk.post(add, written | inline("awards", [hoard, hoard])).text
    desk.post(add, written | inline("awards", [bell | {"shards": ""}, hoard]))
    assert Tab(desk, admin_url(season, "house_rules")).save(scenario_7="Bell Tower")

    parts = side(deeds=(Deed("Rang the <bell>", 2),)), side("win")
    report(battle, *parts, by=owner, scenario="Bell Tower")
    assert (column(reds, "xp_now")[1], now(reds).gold) == (3, 512)
    assert Tab(desk, admin_url(ClubScenario.objects.get())).save(name="Belfry", **{"awards-0-gold": "99"})
    amending = Tab(desk, admin_url(battle, "score"))
    amending.save(story="It rained", reason="Colour")
    assert amending.save(seen=re.search(r'name="seen" value="(\w+)"', amending.text)[1])
    assert (column(reds, "xp_now")[1], now(reds).gold, reread(battle).status) == (3, 512, "played")

    end_season(season=season, by=organiser)
    later = roll_over(season=Season.objects.get(), teams=[], name="Later", by=organiser)
    assert "6, Occupy; 7, Belfry; 8" in words(client, f"/seasons/{later.slug}/rules/")
    page = words(client, f"/seasons/{later.slug}/catalogue/scenarios/")
    assert "Rang the <bell>, for a hero: 2 XP and 99 gold" in page
    assert "The hoard, for the winner: 2D6x5 gold, 3D6 gold, D3 wyrdstone on 5+" in page
    assert client.get(f"/api/v1/seasons/{later.slug}/catalogue/").json()["scenarios"][-1]["name"] == "Belfry"
    assert "Belfry" not in words(client, "/catalogue/scenarios/")


@pytest.mark.slow
def test_an_unknown_scenario_and_a_simulated_game_have_no_awards(season, battle, owner, organiser):
    filed = report(battle, side("win"), side(), by=owner, scenario="Our own")
    assert (filed.scenario, filed.awards) == ("Our own", [])
    assert len(report(battle, side("win"), side(), by=owner, scenario="Hidden Treasure").awards) == 2
    simulated = fixture(*teams(season, "XY", npc=True), game="battle")
    resolve_fixture(fixture_id=simulated.pk)
    for scenario in (HUNT, "Hidden Treasure"):
        told = filing(side("win", fielded=[1]), side(fielded=[1]), scenario=scenario)
        assert rule_on(fixture=reread(simulated), filing=told, by=organiser).report.awards == []
