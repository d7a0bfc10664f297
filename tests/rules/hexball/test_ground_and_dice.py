from itertools import product

import pytest

from rules.errors import IllegalAnswerError, SetupError
from rules.hexball.ground import marked_out
from rules.hexball.hexes import DIRECTIONS, distance, inches, line, ring, step
from rules.hexball.margins import kick_dice, kick_off_dice, pass_dice, running_dice, tackling_dice, throw_dice
from rules.hexball.odds import at_most, scores_goal, wins
from tests.rules.hexball.boards import CLEAN, DODGE, QUICK, Board, act, hexball, run_down, sixes

FACING = """
    30  . . . A . . .
    35   . . . t . . .
"""


@pytest.mark.clause("H1")
def test_the_default_pitch_is_21_by_51_inside_a_margin_of_five():
    ground = Board(FACING).pitch.ground
    assert (ground.left, ground.right, ground.top, ground.bottom) == (5, 25, 5, 55)
    assert [row for row in range(5, 56) if ground.scores_at(0, (15, row))] == [51, 52, 53, 54, 55]
    assert [row for row in range(5, 56) if ground.scores_at(1, (15, row))] == [5, 6, 7, 8, 9]
    assert (ground.centre, ground.mouth) == ((15, 30), (12, 13, 14, 15, 16, 17, 18))


@pytest.mark.clause("H1")
@pytest.mark.parametrize(
    "size", [{"width": 30}, {"width": 23}, {"width": 43}, {"length": 60}, {"length": 83}]
)
def test_a_board_must_be_odd_and_within_the_limits(size):
    with pytest.raises(SetupError, match="in steps of 2"):
        hexball(**size)


@pytest.mark.clause("H1")
def test_odd_rows_are_shifted_right_and_inches_round_up():
    assert sorted(ring((4, 4), 1)) == [(3, 3), (3, 4), (3, 5), (4, 3), (4, 5), (5, 4)]
    assert sorted(ring((4, 5), 1)) == [(3, 5), (4, 4), (4, 6), (5, 4), (5, 5), (5, 6)]
    assert [inches(hexes) for hexes in (0, 1, 2, 3, 17)] == [0, 1, 1, 2, 9]


def test_a_line_is_a_shortest_path_and_the_same_from_either_end_of_the_pitch():
    last_row = marked_out(31, 61).length - 1
    for start, end in product([(15, 30), (8, 13)], product(range(0, 31, 3), range(0, 61, 7))):
        path = line(start, end)
        assert [distance(*pair) for pair in zip((start, *path), path, strict=False)] == [1] * distance(
            start, end
        )
        assert path[-1] == end
        mirrored = line((start[0], last_row - start[1]), (end[0], last_row - end[1]))
        assert [(column, last_row - row) for column, row in mirrored] == list(path)


@pytest.mark.clause("H2")
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_ball_strays_by_its_sixes_in_the_direction_of_a_d6(direction):
    board = Board(FACING).play(QUICK, act("kick", at=(15, 40)), (6, 5, 4, 6, 3, 2, 1, 6, 5, 5), direction)
    assert board.pitch.ball == step((15, 40), direction, 3)
    assert distance(board.pitch.ball, (15, 40)) == 3


@pytest.mark.clause("H2")
def test_at_the_table_a_margin_is_reported_as_a_count_of_sixes():
    board = Board(FACING, setup=hexball(at_table=True)).play(QUICK, act("kick", at=(15, 40)))
    assert (type(board.prompt).__name__, board.prompt.about) == ("Report", 10)
    with pytest.raises(IllegalAnswerError):
        board.play(11)
    margin = board.play(3).events("launched")[0].margin
    assert (margin.dice, margin.faces, margin.sixes) == (10, (), 3)


@pytest.mark.clause("H3")
@pytest.mark.parametrize(
    ("count", "dice_by_hexes"),
    [
        (running_dice, {5: 5, 6: 6, 7: 8, 10: 14}),
        (tackling_dice, {5: 5, 7: 8, 10: 14}),
        (pass_dice, {1: 2, 4: 4, 6: 6, 8: 10}),
        (throw_dice, {1: 1, 12: 6, 16: 10}),
        (kick_dice, {1: 2, 9: 10, 30: 30}),
        (lambda pitch, player, hexes: kick_off_dice(hexes), {17: 9, 20: 10, 24: 14}),
    ],
)
def test_the_dice_grow_with_the_distance(count, dice_by_hexes):
    board = Board(FACING)
    assert {hexes: count(board.pitch, board["a"], hexes) for hexes in dice_by_hexes} == dice_by_hexes


@pytest.mark.clause("H3", "H4")
@pytest.mark.parametrize(
    ("tackler", "profiles", "dice"),
    [({}, True, 5), ({"M": 5, "WS": 5}, True, 2), ({"M": 3, "WS": 2}, True, 7), ({"M": 9}, False, 5)],
)
def test_a_tacklers_movement_and_weapon_skill_change_the_dice(tackler, profiles, dice):
    board = Board(FACING, initiative=1, setup=hexball({"t": tackler}, profiles=profiles))
    board.play(QUICK, act("tackle", "t"), CLEAN, sixes(0, of=dice))
    assert board.events("standing_tackle")[0].made


@pytest.mark.clause("H4")
def test_a_profile_leaves_at_least_one_die_but_no_distance_rolls_none():
    board = Board(FACING, setup=hexball({"a": {"M": 10, "BS": 5}, "t": {"M": 2, "WS": 9}}))
    pitch, star, plodder = board.pitch, board["a"], board["t"]
    assert [count(pitch, star, 8) for count in (pass_dice, throw_dice, kick_dice)] == [8, 2, 6]
    assert [running_dice(pitch, star, 3), running_dice(pitch, plodder, 3)] == [1, 5]
    assert running_dice(pitch, plodder, 0) == 0


@pytest.mark.clause("H4")
def test_in_an_opposed_roll_no_distance_still_rolls_one_die():
    board = Board(FACING).play(QUICK, run_down(15, 31, 36), act("tackle", "t", (15, 35)), DODGE)
    assert board.play(sixes(0, of=1), sixes(1, of=5)).events("contest")[0].winner == "1.1"


@pytest.mark.clause("H4")
@pytest.mark.parametrize(("tackler", "carrier", "roll", "result"), [(5, 3, 2, 4), (5, 3, 6, 6), (3, 6, 2, 1)])
def test_strength_moves_the_tackle_table_within_one_to_six(tackler, carrier, roll, result):
    board = Board(FACING, initiative=1, setup=hexball({"t": {"S": tackler}, "a": {"S": carrier}}))
    board.play(QUICK, act("tackle", "t"), CLEAN, sixes(0, of=5), roll)
    assert board.events("tackle_table")[0].result == result


@pytest.mark.clause("H30")
def test_the_odds_of_a_field_goal_are_the_rulebooks():
    assert [round(100 * scores_goal(dice)) for dice in (10, 20, 30)] == [78, 42, 17]


def test_the_odds_of_an_opposed_roll_count_its_ties():
    assert at_most(2, 0) == pytest.approx(25 / 36)
    # One die against two: lower in 56 rolls of 216, and level in 135, which become one against one.
    assert wins(1, 2) == pytest.approx((56 + 135 / 2) / 216)
    assert wins(9, 4) + wins(4, 9) == pytest.approx(1)
