"""The admin's smaller pages around a battle, as their forms are really sent."""

import pytest

from league.admin.base import admin_url
from tests.admin_forms import said
from tests.battles import Sequence, agreed, column, now, report, side
from tests.factories import knight_of, present_state, reread


@pytest.fixture
def trade(battle, reds, owner, signed_in):
    agreed(battle, side(), side("win"))
    row, coach = Sequence(battle, reds).answer([1, 2], 0).answer([1, 1], key="veterans").row, signed_in(owner)
    return lambda page, query, **data: coach.post(f"{admin_url(row, page)}?{query}", data)


def test_a_coach_adds_to_a_group_buys_moves_sells_and_takes_back(trade, reds):
    trade("deal", "kind=group", group=3, count=2, cost=25)
    assert (column(reds, "name")[2:], column(reds, "xp_now")[2:]) == (["Spears"] * 4, [1] * 4)
    trade("deal", "kind=buy", items="Axe, Rope", gold=10, knight=knight_of(reds, 2).pk)
    trade("deal", "kind=move", item="2 Axe")
    trade("deal", "kind=move", item="2 Rope", sold_for=2)
    trade("deal", "kind=entry", reason="A tome", knight=knight_of(reds).pk, value="WS +1")
    assert (now(reds).gold, reds.stash_now, knight_of(reds).profile_now[1]) == (442, ["Axe"], 4)
    trade("undo", "step=deal+5")
    assert knight_of(reds).profile_now[1] == 3


def test_a_deal_with_another_teams_knight_or_a_missing_item_is_refused(trade, reds, blues):
    before = present_state(reds, blues)
    for kind, data in (
        ("buy", {"items": "Axe", "gold": 1, "knight": knight_of(blues).pk}),
        ("move", {"item": "1 Crown"}),
    ):
        assert "valid choice" in trade("deal", f"kind={kind}", **data).text
    assert (trade("deal", "kind=theft").status_code, present_state(reds, blues)) == (404, before)


@pytest.mark.parametrize("typed", ["", "two", "1e3", "9" * 300])
def test_dice_that_cannot_be_read_are_asked_for_again(trade, typed):
    assert "Type the total" in said(trade("answer", "", key="search 1", answered=0, dice=typed))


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
