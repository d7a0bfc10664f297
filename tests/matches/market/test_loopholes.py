"""Orders and take-backs that are each allowed, and together would give something for nothing."""

import pytest

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry
from league.errors import LeagueError
from league.rosters.legality import problems_of
from matches.companion.beginning import abandon_battle, begin_fixture
from matches.post_battle import sequence
from rules.catalogue.market.equipment import Buy, Move, Sell
from rules.catalogue.market.recruiting import Dismiss, Hire
from tests.admin_forms import said
from tests.battles import RECOVERS, bought, column, now
from tests.companion import noted, out, tap
from tests.factories import fixture, knight_of
from tests.listed_teams import fought, listed_team


@pytest.mark.clause("W9")
def test_a_dismissal_is_not_taken_back_once_his_place_is_filled(after, band):
    after.order(Hire("Champion"), Dismiss(2), Hire("Champion"))
    with pytest.raises(LeagueError, match=r"Otherwise: It may have 2 Champions, and has 3\.$"):
        after.undo("deal 2")
    assert problems_of(after.undo("deal 3").undo("deal 2").team) == []


@pytest.mark.clause("W6", "W9")
def test_a_warband_over_a_limit_may_shrink_and_go_back_to_its_exception(season, owner, blues):
    team = listed_team(season, "reiklanders", "Mercenary Captain", *["Champion"] * 4, coach=owner)
    after = fought(team, blues).answer([1, 2, 3, 4, 5], 0).order(Dismiss(2)).undo("deal 1")
    assert knight_of(after.team, 2).status == "active"


@pytest.mark.clause("W6")
def test_an_item_that_no_list_knows_can_be_handed_out(after, band):
    after.deal(bought(["Odd Idol"], 0)).order(Move("Odd Idol", to=1))
    assert "Odd Idol" in knight_of(band, 1).equipment_now


@pytest.mark.clause("W4")
def test_a_group_is_equipped_together_even_if_its_models_differ_in_xp(after, band):
    after.deal(FreeEntry("A slip", knight=knight_of(band, 4), xp=-1)).order(Buy("Axe", 3))
    assert column(band, "equipment_now")[2:] == [["Dagger", "Axe"]] * 2


@pytest.mark.clause("W8", "W9")
def test_a_recruit_keeps_the_gear_that_came_with_his_fee_until_he_has_fought(season, owner, blues):
    team = listed_team(season, "lustrian-reavers", "Conqueror", coach=owner)
    after = fought(team, blues).answer([1], 0).order(Hire("Trapmaster"), Sell("Helmet", 1))
    for order in (Sell("Hunting Rifle", 2), Move("Heavy Armour", 2)):
        with pytest.raises(LeagueError, match="keeps it until he has fought"):
            after.order(order)


@pytest.mark.slow
@pytest.mark.clause("W11")
def test_a_sequence_left_open_does_not_reach_into_the_next_battle(after, band, blues, owner, coach):
    after.order(Buy("Heavy Armour", 2))
    second = fought(band, blues, (2, 1))
    with pytest.raises(LeagueError, match="must first work through"):
        after.order(Move("Heavy Armour", 2))
    second.answer(RECOVERS).until("Trading")
    with pytest.raises(LeagueError, match="a game has come since"):
        after.undo("deal 1")
    sequence.finish(post_battle=after.row, by=owner)
    gold = now(second.order(Buy("Axe")).team).gold
    stale = coach.post(admin_url(band, "market") + "?for=0", {"tap": "undo|deal 1", "sequence": after.row.pk})
    assert ("from before your last battle" in said(stale), now(band).gold) == (True, gold)


@pytest.mark.clause("W11")
def test_the_post_is_shut_while_a_battle_is_fought_and_not_while_it_is_set_up(after, band, blues, owner):
    begun = begin_fixture(fixture=fixture(band, blues, game="battle"), by=owner)
    noted(begun, slip := tap("turn", value=1), tap("undo", taps=[slip["id"]]), by=owner)
    after.order(Buy("Axe", 2))
    noted(begun, out(band.slug, 2), by=owner)
    with pytest.raises(LeagueError, match="reported or abandoned"):
        after.order(Move("Axe", 2))
    abandon_battle(battle=begun, by=owner)
    assert now(after.order(Move("Axe", 2)).team).stash_now == ["Axe"]
