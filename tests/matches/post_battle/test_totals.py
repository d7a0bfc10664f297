import pytest

from league.admin.base import admin_url
from league.models import Injury
from matches.post_battle.steps import how
from tests.battles import Sequence, column, corrected, now, report, side
from tests.factories import knight_of, present_state

PAPER = {
    "injury_2": "Leg Wound (−1 M)",
    "further_2": ["Deep Wound (misses 2 games)"],
    "injury_3": "Dead",
    "xp_1": 4,
    "xp_2": 1,
    "xp_3": 2,
    "advances_1": "+1 ws, Dodge",
    "advances_3": "I",
    "found": 4,
    "sold": 3,
    "spent": 20,
    "items": "Axe, Rope",
    "finish": "on",
}


@pytest.fixture
def send(battle, reds, owner, signed_in):
    report(battle, side("win", (2, 1, 1), (3, 1)), side("", (2, 0, 1)), by=owner)
    client, url = signed_in(owner), admin_url(Sequence(battle, reds).row, "totals")
    return lambda **changes: client.post(url, PAPER | changes)


def test_a_whole_sequence_is_entered_on_one_screen(send, battle, reds):
    assert send().status_code == 302
    assert (column(reds, "xp_now"), column(reds, "raised")) == ([4, 1, 0, 2], [["WS"], [], [], ["I"]])
    assert (knight_of(reds).skills_now, knight_of(reds, 2).misses, knight_of(reds, 2).profile_now[0]) == (
        ["Dodge"],
        2,
        3,
    )
    assert (now(reds).gold, reds.shards, reds.stash_now) == (500 + 75 - 20, 1, ["Axe", "Rope"])
    after = Sequence(battle, reds)
    assert (after.row.finished, how(after.step("exploration"))) == (True, "entered as a total")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"advances_1": "WS, Dodge, BS"}, "earned no advance for “BS”"),
        ({"advances_3": "Dodge"}, "learn no skills"),
        ({"advances_1": "hero, WS"}, "only a henchman"),
        ({"advances_1": "Dodge, dodge"}, "has dodge already"),
        ({"sold": 5}, "4 wyrdstone"),
        ({"spent": 9999}, "only 575 gold"),
        ({"found": ""}, "no wyrdstone to sell"),
        ({"further_2": ["Dead"]}, "no other injury"),
        ({"advances_1": "WS"}, "Advances must be dealt with"),
    ],
)
def test_one_bad_total_is_named_and_nothing_is_saved(send, reds, mistake, cause):
    before = present_state(reds)
    assert cause in send(**mistake).text
    assert present_state(reds) == before


def test_a_total_cannot_replace_dice_that_were_thrown(send, battle, reds):
    Sequence(battle, reds).answer([2, 3])
    send(injury_2="Full Recovery", further_2=[], xp_1=3, xp_3=1, advances_1="", advances_3="", finish="")
    assert [injury.knight.number for injury in Injury.objects.standing()] == [3]
    assert Sequence(battle, reds).stage == "Injuries"


def test_a_henchman_becomes_a_hero_by_totals(send, reds):
    send(injury_3="Full Recovery", advances_3="hero, Dodge, BS")
    assert (column(reds, "role_now")[2:], column(reds, "raised")[3]) == (["hero", "henchman"], ["BS"])


def test_a_corrected_report_still_moves_experience_that_was_given_as_a_total(send, battle, reds, organiser):
    send()
    corrected(battle, side("win", (2, 1, 1), (3, 1)), side("", (2, 0, 2)), by=organiser)
    assert column(reds, "xp_now")[:2] == [3, 2]
