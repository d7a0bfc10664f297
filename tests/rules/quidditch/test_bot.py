"""How the default bot plays each position, and what a coach's orders change."""

import pytest

from rules.engine.dice import Dice
from rules.engine.lineups import field_side
from rules.quidditch import GAME
from tests.rules.helpers import knight, roster
from tests.rules.quidditch.boards import END, ID, begin_turn, board, do, piece


def suggestion(pitch, mark, *answers, seed=0):
    choice = begin_turn(pitch, mark, *answers).waiting[0]
    return GAME.bot("default")(pitch, choice, Dice(seed))


def test_each_knight_is_picked_for_what_he_does_best():
    squad = roster(
        knight("Frail", T=2),
        knight("Brute", WS=4, BS=1, T=5),
        knight("Bruiser", WS=4, BS=2, W=2),
        *(knight("Archer", BS=5) for _ in range(3)),
        knight("Quick", I=6),
        knight("Hopeless", WS=1, BS=1, I=1),
    )
    lineup = field_side(GAME, squad, GAME.read_options({}), 2)
    assert {each.name: position for each, position in zip(lineup.knights, lineup.positions, strict=True)} == {
        "Quick": "seeker",
        "Archer": "chaser",
        "Brute": "beater",
        "Bruiser": "beater",
        "Frail": "keeper",
    }


def test_a_chaser_flies_in_and_shoots_when_he_can():
    pitch = board("mid | | C2 | C1* | k |")
    step = suggestion(pitch, "C1")
    assert step[:2] == ("move", "east_goal")
    assert suggestion(pitch, "C1", step) == ("shoot",)


def test_an_unmarked_chaser_carries_rather_than_risk_a_pass():
    pitch = board("mid | C2 | C1* | | k |")
    step = suggestion(pitch, "C1")
    assert step[:2] == ("move", "east_field")
    assert suggestion(pitch, "C1", step) == END


def test_a_marked_chaser_passes_to_one_who_is_free():
    pitch = board("mid | | C1* c1 c2 c3 | | C2 k |")
    assert suggestion(pitch, "C1", suggestion(pitch, "C1")) == do("pass", "C2")


def test_a_chaser_closes_on_the_carrier_and_tackles():
    pitch = board("mid | K | C1 | c1* | |")
    assert suggestion(pitch, "C1") == ("move", "east_field", "mid")
    assert suggestion(pitch, "C1", ("move", "east_field", "mid")) == do("tackle", "c1")


def test_a_keeper_passes_out_without_leaving_his_goal():
    assert suggestion(board("mid | K* | C1 | | k |"), "K") == do("pass", "C1")


def test_a_beater_aims_at_the_wounded():
    pitch = board("mid | | B1 @1 | c1 c2 c3 | |")
    piece(pitch, "c2").hit_points = 5
    assert suggestion(pitch, "B1") == do("beat_at", "@1", "c2")


def test_a_beater_guards_a_wounded_carrier_rather_than_aim():
    pitch = board("mid | | B1 C1* @1 | c1 | |")
    piece(pitch, "C1").hit_points = 5
    assert suggestion(pitch, "B1") == do("beat_back", "@1")


@pytest.mark.parametrize(("behind", "answer"), [(0, "pursue"), (30, "pursue"), (40, "hold_off")])
def test_a_seeker_holds_off_when_the_catch_would_lose(behind, answer):
    pitch = board("mid | | S | s | |")
    pitch.scores = [0, behind]
    assert suggestion(pitch, "S", ("move", "west_field", "left"), 1) == answer


@pytest.mark.parametrize(("behind", "joins"), [(0, True), (40, False)])
def test_a_seeker_joins_a_pursuit_only_if_he_wants_the_catch(behind, joins):
    pitch = board("mid | | S | s | |")
    pitch.scores, piece(pitch, "s").pursuing = [0, behind], True
    steps = {suggestion(pitch, "S", seed=seed) for seed in range(30)}
    assert {step == ("move", "east_field", "mid") for step in steps} == {joins}


@pytest.mark.parametrize("drawing", ["mid | | | | S* s |", "mid | C1 | | | S* s |"])
def test_a_seeker_with_the_quaffle_and_no_good_pass_keeps_moving(drawing):
    assert suggestion(board(drawing), "S")[0] == "move"


def test_a_shooter_has_no_favourite_hoop():
    pitch = board("mid | | | | C1* k |")
    hoops = {suggestion(pitch, "C1", ("shoot",), seed=seed) for seed in range(20)}
    assert hoops == {"left", "middle", "right"}


def test_a_deft_beater_is_named_seeker_before_the_keeper():
    pitch = board("mid | K | S @1 | B1 | B2 s |", traits={"B2": {"I": 4}, "K": {"I": 4}})
    piece(pitch, "S").hit_points = 1
    assert suggestion(pitch, "@1", 20, 1) == ID["B2"]


@pytest.mark.parametrize(
    ("caution", "toughness", "answer"),
    [
        ("reckless", 3, "hang_on"),
        ("steady", 3, "climb_up"),
        ("steady", 6, "hang_on"),
        ("careful", 7, "climb_up"),
    ],
)
def test_caution_sets_the_odds_at_which_a_player_hangs_on(caution, toughness, answer):
    pitch = board("mid | | C1 | | k |", orders={"caution": caution}, traits={"C1": {"T": toughness}})
    piece(pitch, "C1").hanging = True
    assert suggestion(pitch, "C1") == answer


@pytest.mark.parametrize(("caution", "goes_in"), [("reckless", True), ("careful", False)])
def test_a_careful_beater_who_is_hurt_keeps_out_of_a_bludgers_cell(caution, goes_in):
    pitch = board("mid | B1 | @1 | c1 | |", orders={"caution": caution})
    piece(pitch, "B1").hit_points = 8
    assert (suggestion(pitch, "B1") == ("move", "west_field", "mid")) is goes_in


@pytest.mark.clause("C24")
@pytest.mark.parametrize(
    ("settings", "fouls"),
    [
        ({}, False),
        ({"orders": {"foul_play": "dirty"}}, True),
        ({"traits": {"B1": {"I": 6}}}, True),
        ({"traits": {"B1": {"I": 6}}, "orders": {"foul_play": "clean"}}, False),
        ({"npc": True, "grudge": True, "orders": {"foul_play": "clean"}}, True),
        ({"npc": True}, False),
        ({"grudge": True}, False),
    ],
)
def test_a_foul_at_poor_odds_takes_dirty_orders_or_an_npcs_grudge(settings, fouls):
    pitch = board("mid | K | B1 c1* | | @1 |", **settings)
    assert (suggestion(pitch, "B1") == do("foul", "c1")) is fouls
