"""The admin's smaller pages around a battle, as their forms are really sent."""

import pytest

from league.admin.base import admin_url
from tests.admin_forms import said
from tests.battles import Sequence, agreed, report, side
from tests.factories import knight_of, present_state, reread


@pytest.fixture
def trade(battle, reds, owner, signed_in):
    agreed(battle, side(), side("win"))
    row, coach = Sequence(battle, reds).answer([1, 2], 0).answer([1, 1], key="veterans").row, signed_in(owner)
    return lambda page, query, **data: coach.post(f"{admin_url(row, page)}?{query}", data)


def test_a_coach_makes_a_free_entry_and_takes_it_back(trade, reds):
    trade("deal", "kind=entry", reason="A tome", knight=knight_of(reds).pk, value="WS +1")
    assert knight_of(reds).profile_now[1] == 4
    trade("undo", "step=deal+1")
    assert knight_of(reds).profile_now[1] == 3


def test_an_entry_for_another_teams_knight_is_refused(trade, reds, blues):
    before = present_state(reds, blues)
    refused = trade("deal", "kind=entry", reason="A gift", items="Axe", knight=knight_of(blues).pk)
    assert "valid choice" in refused.text
    assert (trade("deal", "kind=theft").status_code, present_state(reds, blues)) == (404, before)


@pytest.mark.parametrize("typed", ["", "two", "1e3", "9" * 300])
def test_dice_that_cannot_be_read_are_asked_for_again(trade, typed):
    trade("answer", "", key="search 1", answered=0, choice="Pistol")
    assert "Type the total" in said(trade("answer", "", key="search 1", answered=1, dice=typed))


def test_a_dispute_reaches_the_organisers_desk_and_is_upheld_there(
    battle, owner, rival, organiser, signed_in
):
    filed, desk = report(battle, side("win"), side(), by=owner), signed_in(organiser)
    signed_in(rival).post(admin_url(battle, "dispute"), {"report": filed.pk, "reason": "We won"})
    assert "Disputes" in desk.get("/admin/").text
    assert "Blues disputes it: We won" in desk.get(admin_url(battle)).text
    assert signed_in(owner).post(admin_url(battle, "uphold"), {"report": filed.pk}).status_code == 403
    desk.post(admin_url(battle, "uphold"), {"report": filed.pk})
    assert reread(battle).status == "played"


def test_a_coach_withdraws_their_report(battle, owner, signed_in):
    filed = report(battle, side("win"), side(), by=owner)
    signed_in(owner).post(admin_url(battle, "withdraw"), {"report": filed.pk})
    assert not reread(battle).reported
