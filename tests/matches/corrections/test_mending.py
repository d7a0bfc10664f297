"""What the rules derived follows a correction, and a choice that no longer fits has a button to mend it."""

import html
import re

import pytest

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, Hiring, enter_deal
from league.models import Advance
from matches.corrections.entries import undo_entry
from matches.corrections.mending import mends_of
from matches.worker.resolving import resolve_all_due
from rules.catalogue.market.equipment import Move
from tests.admin_forms import said
from tests.battles import (
    DEAD,
    VETERANS,
    AnyTime,
    Sequence,
    agreed,
    band,
    bought,
    column,
    corrected,
    now,
    side,
)
from tests.factories import fixture, knight_of, reread
from tests.rules.helpers import knight


def offered(client, page):
    """By its words, the address of each button that mends a conflict."""
    found = re.findall(r'href="([^"]*/mend/[^"]*)">([^<]*)<', client.get(page).text)
    return {html.unescape(words): html.unescape(url) for url, words in found}


def press(desk, team, words):
    url = offered(desk, admin_url(team))[words]
    desk.post(url, {"button": words})
    assert now(team).conflicts == []


@pytest.fixture
def underdogs(season, owner, rival):
    """The Reds lose their captain in round 1, and so are the underdogs in round 2."""
    reds, blues = (
        band(season, name, coach=coach, knights=VETERANS)
        for name, coach in (("Reds", owner), ("Blues", rival))
    )
    agreed(
        first := fixture(reds, blues, game="battle"), side("", (1, 1), fielded=[1]), side("win", fielded=[2])
    )
    Sequence(first, reds).answer(DEAD)
    agreed(second := fixture(reds, blues, game="battle"), side(fielded=[2, 3, 4]), side("win"))
    assert column(reds, "xp_now")[1:] == [3, 3, 3]
    return reds, first, second


@pytest.mark.slow
def test_voiding_a_death_takes_back_the_underdog_xp_that_it_earned_later(underdogs, organiser):
    reds, first, second = underdogs
    preview = corrected(first, by=organiser)
    assert "Reds 2 of Reds: XP 3 → 1" in preview.changes["Knights"]
    assert (column(reds, "xp_now")[1:], Sequence(second, reds).stage) == ([1, 1, 1], "Exploration")


@pytest.mark.slow
@pytest.mark.both_databases
def test_an_advance_that_is_no_longer_earned_is_taken_back_by_its_button(underdogs, organiser, desk):
    reds, first, second = underdogs
    Sequence(second, reds).answer([3, 4], "WS")
    corrected(first, by=organiser)
    assert list(offered(desk, admin_url(first))) == ["Take back “Advance for Reds 2: +1 WS”"]
    press(desk, reds, "Take back “Advance for Reds 2: +1 WS”")
    assert knight_of(reds, 2).raised == []
    enter_deal(team=reds, deal=FreeEntry("Study", knight=knight_of(reds, 2), xp=1), by=organiser)
    assert Sequence(second, reds).stage == "Advances"


@pytest.mark.slow
def test_amending_the_winner_moves_the_find_and_the_sale(battle, reds, blues, organiser, client):
    agreed(battle, side("win"), side())
    Sequence(battle, reds).until("Exploration").answer([1, 4, 6], 2)
    Sequence(battle, blues).answer([2, 3], 1)
    assert (now(reds).gold, now(blues).gold) == (555, 540)
    preview = corrected(battle, side(), side("win"), by=organiser)
    assert any(line.startswith("Reds: gold 555 → 540") for line in preview.changes["Gold and ratings"])
    Sequence(battle, blues).until("Exploration").answer([6])
    assert [(now(team).gold, team.shards) for team in (reds, blues)] == [(540, 0), (555, 0)]


def test_an_npc_team_gives_back_the_advance_that_it_had_not_earned(season, reds, organiser):
    greys = band(season, "Greys", npc=True)
    agreed(match := fixture(reds, greys, game="battle"), side(), side("win"))
    assert Advance.objects.standing().count() == 1
    corrected(match, side("win"), side(), by=organiser)
    assert (Advance.objects.standing().count(), now(greys).conflicts, greys.shards) == (0, [], 0)


@pytest.mark.slow
def test_an_overdraft_takes_back_the_latest_purchases_that_cover_it(battle, reds, organiser, desk):
    agreed(battle, side(), side("win"))
    after = Sequence(battle, reds).answer([6, 6], [4], 3)
    for item, gold in (("Crown", 490), ("Cape", 40), ("Boots", 30)):
        after.deal(bought([item], gold))
    corrected(battle, by=organiser)
    press(
        desk,
        reds,
        "Take back “Bought Boots: -30 gold; Boots to the stash” and "
        "“Bought Cape: -40 gold; Cape to the stash”",
    )
    assert (reds.gold, reds.stash_now) == (10, ["Crown"])


@pytest.mark.slow
def test_an_overdraft_for_a_recruit_who_has_played_is_written_off(battle, reds, blues, organiser, desk):
    agreed(battle, side(), side("win"))
    Sequence(battle, reds).answer([6, 6], [4], 3).deal(Hiring(knight("Dear", cost=560)))
    agreed(fixture(reds, blues, game="battle"), side(fielded=[5]), side("win"))
    corrected(battle, by=organiser)
    press(desk, reds, "Write off the debt")
    assert (reds.gold, knight_of(reds, 5).status) == (0, "active")


@pytest.mark.slow
def test_a_dead_man_is_taken_out_of_the_later_game(battle, reds, blues, organiser, desk):
    agreed(battle, side("win"), side())
    agreed(second := fixture(reds, blues, game="battle"), side("win", (3, 1, 2)), side())
    corrected(battle, side("win"), side("", (2, 0, 1)), injuries={(1, 2): ("dead", 1)}, by=organiser)
    press(desk, blues, f"Take Blues 2 out of {second}")
    assert (knight_of(blues, 2).games, knight_of(blues, 2).xp_now, reread(second).status) == (1, 0, "played")


@pytest.mark.slow
def test_a_simulated_game_with_a_dead_man_in_it_is_played_again(battle, reds, blues, organiser, desk):
    agreed(battle, side("win"), side())
    joust = fixture(reds, blues)
    list(resolve_all_due())
    rider = blues.knights.get(games=2).number
    corrected(battle, side("win"), side("", (rider, 0, 1)), injuries={(1, rider): ("dead", 1)}, by=organiser)
    press(desk, blues, f"Simulate {joust} again")
    assert reread(joust).status == "unplayed"


def test_an_item_that_was_never_held_is_not_handed_on(reds, organiser, desk):
    purchase = enter_deal(team=reds, deal=bought(["Axe"], 5), by=organiser)
    enter_deal(team=reds, deal=AnyTime(Move("Axe", to=1)), by=organiser)
    undo_entry(cause=purchase, by=organiser, reason="A slip")
    press(desk, reds, "Take back “Moved Axe from the stash to Reds 1”")
    assert knight_of(reds).equipment_now == ["Sword"]


def test_a_recruit_who_was_never_hired_leaves(battle, reds, organiser, desk):
    hired = enter_deal(team=reds, deal=Hiring(knight("Stray")), by=organiser)
    agreed(battle, side("win", fielded=[1, 5]), side())
    undo_entry(cause=hired, by=organiser, reason="A slip")
    press(desk, reds, "Take Stray off the roster")
    assert knight_of(reds, 5).status == "left"


def test_only_an_organiser_mends_and_only_once(battle, reds, owner, organiser, desk, signed_in):
    found = enter_deal(team=reds, deal=FreeEntry("Found", shards=2), by=organiser)
    enter_deal(team=reds, deal=FreeEntry("Traded", shards=-2, gold=9), by=organiser)
    undo_entry(cause=found, by=organiser, reason="A slip")
    (url,), coach = offered(desk, admin_url(reds)).values(), signed_in(owner)
    given = {"button": mends_of(now(reds))[0].button}
    assert (offered(coach, admin_url(reds)), coach.post(url, given).status_code) == ({}, 403)
    assert "has changed" in desk.post(url, {"button": "Write off the debt"}).text
    desk.post(url, given)
    assert "mended already" in said(desk.post(url, given))
    assert (now(reds).shards, reds.gold) == (0, 500)


@pytest.mark.slow
@pytest.mark.parametrize("amended", [True, False])
def test_an_npc_replacement_who_has_played_leaves_by_himself_when_the_death_is_undone(
    season, reds, organiser, amended
):
    greys = band(season, "Greys", npc=True)
    agreed(first := fixture(reds, greys, game="battle"), side("win"), side())
    corrected(first, side("win"), side("", (2, None)), injuries={(1, 2): ("dead", 1)}, by=organiser)
    agreed(fixture(reds, greys, game="battle"), side("win"), side(fielded=[1, 5]))
    corrected(first, *[side("win"), side()] * amended, by=organiser)
    assert (column(greys, "status"), now(greys).conflicts) == (["active"] * 4 + ["left"], [])
    assert not greys.ledger.filter(cause__void=False, gold__lt=0).exists()
