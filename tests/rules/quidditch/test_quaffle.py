"""Passes, tackles, shots, fouls and lost balls."""

import pytest

from rules.engine.result import Feat
from rules.quidditch.grid import Cell, pass_armour_class, where_a_pass_drops
from rules.quidditch.quaffle import goal_chance
from tests.rules.helpers import events
from tests.rules.quidditch.boards import END, ID, begin_turn, board, do, last, offered, piece, turn

GO, STAY = "go_for_it", "leave_it"
SHOOT = ("shoot",)


def cell(text):
    return Cell(*text.split())


@pytest.mark.clause("Q7")
@pytest.mark.parametrize(
    ("origin", "to", "armour_class"),
    [
        ("west_goal mid", "west_goal mid", 8),
        ("west_goal left", "east_goal left", 17),
        ("west_goal mid", "west_field left", 13),
        ("west_goal right", "west_goal mid", 10),
        ("west_goal left", "west_goal right", 11),
        ("west_goal mid", "west_goal high", 11),
        ("west_goal left", "west_goal high", 11),
        ("west_goal high", "west_field high", 11),
        ("west_goal high", "west_goal right", 8),
    ],
)
def test_a_pass_is_harder_by_zones_and_lanes(origin, to, armour_class):
    assert pass_armour_class(cell(origin), cell(to)) == armour_class


@pytest.mark.clause("Q7", "Q19")
@pytest.mark.parametrize(("passer", "receiver"), [("C1", "K"), ("K", "S"), ("B1", "C1"), ("S", "B1")])
def test_anyone_may_pass_to_anyone_with_a_ranged_attack(passer, receiver):
    pitch = board(f"mid | {passer}* | {receiver} | | k |", traits={passer: {"BS": 5}})
    turn(pitch, passer, do("pass", receiver), 8, END)
    assert pitch.carrier.id == ID[receiver]


@pytest.mark.clause("Q8")
@pytest.mark.parametrize(
    ("origin", "to", "drop"),
    [
        ("west_goal mid", "west_field high", "west_field high"),
        ("west_goal mid", "east_field left", "west_field left"),
        ("west_goal mid", "east_goal mid", "east_field mid"),
        ("east_goal mid", "west_goal mid", "west_field mid"),
        ("west_goal left", "west_field right", "west_field mid"),
        ("east_goal right", "west_field left", "east_field mid"),
    ],
)
def test_a_failed_pass_drops_at_the_receiver_or_half_way(origin, to, drop):
    assert where_a_pass_drops(cell(origin), cell(to)) == cell(drop)


@pytest.mark.clause("Q8", "Q19")
def test_a_ball_that_nobody_can_reach_lies_for_the_first_to_arrive():
    pitch = board("""
        left  |    | | | C1* |
        right | C2 | | | k   |
    """)
    piece(pitch, "C2").stalled = True
    turn(pitch, "C1", do("pass", "C2"), 2, END)
    assert (pitch.carrier, pitch.lying) == (None, cell("west_field mid"))
    turn(pitch, "k", ("move", "east_field", "mid"))
    assert pitch.carrier is None
    turn(pitch, "k", ("move", "west_field", "mid"))
    assert (pitch.carrier.id, pitch.lying) == (ID["k"], None)


@pytest.mark.clause("Q19")
def test_one_who_was_already_by_a_lying_ball_takes_it_when_he_next_plays():
    pitch = board("mid | C1 Q | | | k |")
    piece(pitch, "C1").stalled = True
    turn(pitch, "C1")
    assert pitch.carrier is None
    turn(pitch, "C1", END)
    assert pitch.carrier.id == ID["C1"]


SCRAMBLE = """
    left  | K | C1* | C2 |   |
    mid   |   | c1  |    |   |
    right |   |     | c2 | k |
"""


@pytest.mark.clause("Q19")
def test_the_highest_within_one_move_wins_a_lost_ball_and_moves_to_it():
    pitch = board(SCRAMBLE, traits={"c1": {"I": 6}})
    turn(pitch, "C1", do("pass", "C2"), 2, GO, GO, GO, 12, 10, 10, END)
    assert [(bid.piece, bid.total) for bid in last(pitch, "scramble").bids] == [
        (ID["C1"], 12),
        (ID["C2"], 12),
        (ID["c1"], 13),
    ]
    assert (pitch.carrier.id, pitch.carrier.cell) == (ID["c1"], cell("east_field left"))


@pytest.mark.clause("Q19")
def test_only_those_who_tie_for_a_lost_ball_roll_again():
    pitch = board(SCRAMBLE)
    turn(pitch, "C1", do("pass", "C2"), 2, GO, GO, GO, 12, 10, 11, 9, 6, END)
    assert [len(event.bids) for event in events(pitch, "scramble")] == [3, 2]
    assert pitch.carrier.id == ID["C1"]


@pytest.mark.clause("Q19")
def test_neither_one_who_declines_nor_one_who_is_to_lose_his_turn_rolls():
    pitch = board(SCRAMBLE)
    piece(pitch, "C2").stalled = True
    turn(pitch, "C1", do("pass", "C2"), 2, STAY, GO, END)
    assert pitch.carrier.id == ID["c1"]


TACKLE = "mid | | C1 c1* | | k |"


@pytest.mark.clause("Q11", "Q19")
@pytest.mark.parametrize("carrier", ["c1", "b1", "s", "k"])
def test_a_tackle_above_the_ac_steals_the_quaffle(carrier):
    pitch = board(f"mid | | C1 {carrier}* | | |", traits={"C1": {"WS": 4}, carrier: {"I": 5}})
    turn(pitch, "C1", do("tackle", carrier), 11, END)
    assert pitch.carrier.id == ID["C1"]
    assert not events(pitch, "hurt")


@pytest.mark.clause("Q11")
def test_a_tackle_exactly_at_the_ac_loses_the_quaffle_for_both():
    pitch = board(TACKLE)
    turn(pitch, "C1", do("tackle", "c1"), 9, STAY, STAY, END)
    assert (pitch.carrier, pitch.lying) == (None, cell("west_field mid"))


@pytest.mark.clause("Q11")
def test_a_missed_tackle_costs_the_next_turn_only():
    pitch = board(TACKLE)
    turn(pitch, "C1", do("tackle", "c1"), 8, END)
    turn(pitch, "C1")
    assert (pitch.carrier.id, last(pitch, "turn_lost").piece) == (ID["c1"], ID["C1"])
    assert offered(pitch, "C1", "tackle") == {do("tackle", "c1")}


@pytest.mark.clause("Q11")
@pytest.mark.parametrize(
    ("player", "drawing"), [("B1", "mid | B1 c1* | | | |"), ("C1", "mid | C1 | c1* | | |")]
)
def test_only_a_chaser_in_the_carriers_cell_may_tackle(player, drawing):
    assert not offered(board(drawing), player, "tackle")


@pytest.mark.clause("Q11", "Q2")
def test_a_natural_1_misses_even_when_it_totals_the_ac():
    pitch = board(TACKLE, traits={"C1": {"WS": 10}, "c1": {"I": 2}})
    turn(pitch, "C1", do("tackle", "c1"), 1, END)
    assert last(pitch, "tackle").result == "miss"


@pytest.mark.clause("Q12")
def test_a_natural_20_steals_and_does_a_d6_of_damage():
    pitch = board(TACKLE)
    turn(pitch, "C1", do("tackle", "c1"), 20, 5, END)
    assert (pitch.carrier.id, piece(pitch, "c1").hit_points) == (ID["C1"], 27)
    assert pitch.feats == [Feat(ID["C1"], "vicious_tackle", ID["c1"])]


SHOT = """
    left |   | | | C1* |
    mid  | K | | | k   |
"""


@pytest.mark.clause("Q13")
@pytest.mark.parametrize(
    ("guard", "face", "points"), [("left", 14, 10), ("left", 13, 0), ("right", 9, 10), ("middle", 8, 0)]
)
def test_a_shot_needs_15_at_the_keepers_hoop_and_10_at_another_and_he_then_has_the_ball(guard, face, points):
    pitch = board(SHOT)
    turn(pitch, "C1", SHOOT, "left", guard, face, END)
    assert (pitch.scores, pitch.carrier.id) == ([points, 0], ID["k"])


@pytest.mark.clause("Q1", "Q13")
def test_both_pick_one_of_three_hoops_in_secret():
    pitch = board(SHOT)
    match = begin_turn(pitch, "C1", SHOOT)
    assert [(each.who, len(each.options)) for each in match.waiting] == [(ID["C1"], 3), (ID["k"], 3)]
    match.answer(1, "middle")
    assert not pitch.events


@pytest.mark.clause("Q13")
@pytest.mark.parametrize(
    ("player", "drawing"),
    [("C1", "mid | | | C1* | k |"), ("C1", "mid | C1* | | | k |"), ("B1", "mid | | | | B1* k |")],
)
def test_only_a_chaser_in_the_enemy_goal_zone_may_shoot(player, drawing):
    assert not offered(board(drawing), player, "shoot")


@pytest.mark.clause("Q13")
@pytest.mark.parametrize(("drawing", "stalled"), [("mid | k | | | C1* |", False), (SHOT, True)])
def test_an_unguarded_shot_needs_10_and_the_ball_is_then_lost(drawing, stalled):
    pitch = board(drawing)
    piece(pitch, "k").stalled = stalled
    turn(pitch, "C1", SHOOT, 9, STAY, END)
    assert (pitch.scores, pitch.lying) == ([10, 0], piece(pitch, "C1").cell)


def test_the_chance_of_a_goal_allows_for_the_keepers_guess():
    assert goal_chance(1, True) == pytest.approx((0.35 + 0.6 + 0.6) / 3)
    assert goal_chance(1, False) == 0.6


def test_a_scorer_has_one_feat_however_many_goals():
    pitch = board("mid | k | | | C1* |")
    for _ in range(2):
        turn(pitch, "C1", SHOOT, 20, GO, END)
    assert (pitch.scores, pitch.feats) == ([20, 0], [Feat(ID["C1"], "goal")])


FOUL = "mid | K | B1 b1 | C1* | c1 c2 |"


@pytest.mark.clause("Q14")
def test_an_unseen_foul_costs_the_victim_his_turn():
    pitch = board(FOUL)
    assert offered(pitch, "B1", "foul") == {do("foul", "b1")}
    turn(pitch, "B1", do("foul", "b1"), 10, END)
    assert (piece(pitch, "b1").stalled, piece(pitch, "B1").stalled) == (True, False)


@pytest.mark.clause("Q14")
def test_a_caught_cheat_loses_his_turn_and_gives_a_free_shot_that_leaves_possession_alone():
    pitch = board(FOUL)
    turn(pitch, "B1", do("foul", "b1"), 11, ID["c2"], "left", "right", 9, END)
    assert (piece(pitch, "b1").stalled, piece(pitch, "B1").stalled) == (False, True)
    assert (pitch.scores, last(pitch, "goal").player, pitch.carrier.id) == ([0, 10], ID["c2"], ID["C1"])


@pytest.mark.clause("Q14")
def test_a_keeper_caught_cheating_cannot_guard_the_free_shot():
    pitch = board("mid | K c1 | | C1* | |")
    turn(pitch, "K", do("foul", "c1"), 11, 9, END)
    assert (last(pitch, "shot").keeper, pitch.scores, pitch.carrier.id) == (None, [0, 10], ID["C1"])


@pytest.mark.clause("Q14")
def test_a_side_with_no_chaser_gets_no_free_shot():
    pitch = board("mid | K* | B1 b1 | | |")
    turn(pitch, "B1", do("foul", "b1"), 11, END)
    assert not events(pitch, "shot")


@pytest.mark.clause("Q14")
def test_nobody_may_foul_when_cheating_is_off():
    assert not offered(board(FOUL, cheating=False), "B1", "foul")
