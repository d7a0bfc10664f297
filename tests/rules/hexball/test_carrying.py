import pytest

from rules.engine.result import Feat
from tests.rules.hexball.boards import (
    CLEAN,
    DODGE,
    DONE,
    DOWN_RIGHT,
    LEFT,
    NORMAL,
    QUICK,
    RIGHT,
    Board,
    act,
    run_down,
    sixes,
)

SUPPORTED = """
    30  . . . A . . . . .
    34  . . . . t . . . b
"""
UPFIELD = """
    30  . . . A . . .
    34  . . . . . . t
    40  . . . . . . b
"""
AT_THE_LINE = """
    48  . . . A . . .
    50  . . . . t . .
    54  . . . u . . .
"""


def passed(*answers, tackled, pace=(QUICK,)):
    """A pass of four hexes from (15, 34), to one short of the supporter."""
    board = Board(SUPPORTED).play(
        *pace, run_down(15, 31, 36), act("tackle", "t", (15, 34)), act("pass", at=(19, 34))
    )
    rolls = (sixes(0, of=1), sixes(1, of=4)) if tackled else (sixes(1, of=1), sixes(0, of=4), RIGHT)
    return board.play(*rolls, *answers)


@pytest.mark.clause("H18", "H19", "H8")
def test_a_perfect_pass_arrives_even_from_a_tackle_that_is_made():
    board = passed(sixes(0, of=4), "b", sixes(1, of=1), tackled=True)
    assert board.shows("34  . . . a . . . B . \n 35  . . . t")
    assert (board.asks, board.events("tackle_table")) == (("turn", 0), [])


@pytest.mark.clause("H18")
@pytest.mark.parametrize(
    ("tackled", "margin", "question"),
    [(False, 1, "catch"), (False, 2, "catch"), (False, 3, "spoiled pass"), (True, 1, "spoiled pass")],
)
def test_a_pass_with_a_margin_of_one_or_two_arrives_only_if_the_tackle_failed(tackled, margin, question):
    assert passed(sixes(margin, of=4), tackled=tackled).asks == (question, 0)


@pytest.mark.clause("H18")
@pytest.mark.parametrize(
    ("rolls", "after", "initiative"),
    [
        ((2, 3), "34  . . . a t . * . b", 0),
        ((3, 2, LEFT), "34  . * . a t . . . b", 0),
        ((5,), "34  . . . a T . . . b", 1),
    ],
)
def test_a_spoiled_pass_falls_short_scatters_or_goes_to_the_tackler(rolls, after, initiative):
    board = passed(sixes(3, of=4), *rolls, tackled=False)
    assert board.shows(after)
    assert board.asks == ("turn", initiative)


@pytest.mark.clause("H18")
@pytest.mark.parametrize(("rolls", "question"), [((1, 3), "action"), ((4, 2, LEFT), "turn")])
def test_a_scattered_pass_waits_for_the_next_turn_but_a_short_one_does_not(rolls, question):
    board = passed(sixes(3, of=4), *rolls, tackled=False, pace=(NORMAL, 1, DONE, DONE))
    assert board.asks == (question, 0)


def thrown(*answers, action="throw"):
    """Ten hexes straight down the pitch, to three short of the supporter."""
    return Board(UPFIELD).play(QUICK, act(action, at=(15, 40)), *answers)


@pytest.mark.clause("H19", "H20")
def test_a_catch_missed_by_two_scatters_from_the_catcher():
    assert thrown(DONE, sixes(0, of=5), "b", sixes(2, of=3), 2, LEFT).shows("""
        30  . . . a . . .
        34  . . . . . . t
        40  . * . b . . .
    """)


@pytest.mark.clause("H20")
def test_a_throw_that_is_two_out_may_be_caught_but_not_one_that_is_three_out():
    near = thrown(DONE, sixes(2, of=5), RIGHT, "b", sixes(0, of=1))
    assert (near.pitch.carrier, near.pitch.ball) == (near["b"], (17, 40))
    wild = thrown(DONE, sixes(3, of=5), LEFT)
    assert (wild.pitch.carrier, wild.pitch.ball, wild.asks) == (None, (12, 40), ("turn", 0))


@pytest.mark.clause("H20")
def test_in_a_normal_play_a_throw_may_follow_a_run():
    board = Board(UPFIELD).play(NORMAL, 1, DONE, DONE, run_down(15, 31, 36), DONE)
    board.play(act("throw", at=(18, 40)), DONE, sixes(0, of=3), "b")
    assert board.pitch.carrier is board["b"]
    assert "run" in board.offers


@pytest.mark.clause("H21", "H8")
def test_an_interception_on_the_path_is_rolled_first_and_needs_a_margin_of_nothing():
    assert "not on the throw's path" in thrown().refusal(act("intercept", "t", (16, 34)))
    stolen = thrown(act("intercept", "t", (15, 34)), sixes(0, of=3))
    assert (stolen.pitch.carrier, stolen.pitch.ball, stolen.asks) == (stolen["t"], (15, 34), ("turn", 1))
    assert thrown(act("intercept", "t", (15, 34)), sixes(1, of=3)).prompt.label == "throw 5d6"


@pytest.mark.clause("H21")
def test_a_model_who_has_moved_cannot_intercept():
    board = Board(UPFIELD).play(NORMAL, 1, act("move", "b", (18, 44)), act("move", "t", (18, 36)))
    assert board.play(act("throw", at=(15, 40))).prompt.label == "throw 5d6"


@pytest.mark.clause("H22")
def test_a_kick_cannot_be_intercepted_but_its_catcher_may_be_tackled():
    board = thrown(sixes(0, of=10), "b", sixes(0, of=3), action="kick")
    assert board.asks == ("tackle catcher", 1)
    assert board.play("t", CLEAN, sixes(1, of=6), 6, 1).pitch.carrier is board["t"]


@pytest.mark.clause("H23", "H8")
@pytest.mark.parametrize(("margin", "question"), [(0, ("turn", 1)), (1, ("catch", 0))])
def test_an_opponent_under_the_ball_catches_on_nothing_with_dice_for_its_flight(margin, question):
    board = Board(UPFIELD).play(QUICK, act("kick", at=(18, 34)), sixes(0, of=6), sixes(margin, of=5))
    assert board.asks == question


@pytest.mark.clause("H23")
def test_a_team_mate_under_a_wild_throw_may_catch_it_without_running():
    board = thrown(DONE, sixes(3, of=5), RIGHT, sixes(0, of=14))
    assert board.pitch.carrier is board["b"]


def shot(row, *answers, column=15):
    board = Board(f"{row}  . . . A . . . \n 8  t")
    return board.play(QUICK, act("field goal", at=(column, 50)), *answers)


@pytest.mark.clause("H30", "H32")
def test_a_field_goal_scores_two_on_a_margin_of_one_and_the_scorers_kick_off():
    board = shot(40, sixes(1, of=10))
    assert (board.pitch.scores, board.pitch.feats) == ([2, 0], [Feat("0.1", "field_goal")])
    assert (board.mark(), board.asks) == (("kick-off", 0, (15, 30)), ("place", 1))


@pytest.mark.clause("H30")
@pytest.mark.parametrize("at", [(19, 50), (15, 51), (15, 10)])
def test_a_field_goal_is_aimed_between_the_opponents_posts(at):
    assert "between the posts" in Board(UPFIELD).play(QUICK).refusal(act("field goal", at=at))


@pytest.mark.clause("H30")
@pytest.mark.parametrize(("face", "column"), [(2, 18), (3, 12)])
def test_a_shot_that_drifts_to_the_kickers_left_or_right_scores_between_the_posts(face, column):
    assert shot(40, sixes(3, of=10), face).events("field_goal")[0].at == (column, 50)


@pytest.mark.clause("H30")
def test_a_shot_that_drifts_wide_lands_d6_plus_three_behind_the_line():
    board = shot(40, sixes(2, of=10), 1, 2, column=17)
    assert (board.pitch.scores, board.pitch.ball, board.asks) == ([0, 0], (19, 55), ("turn", 0))
    assert shot(40, sixes(4, of=10), 4, 3).mark() == ("line-out", 1, (5, 40))


@pytest.mark.clause("H30")
def test_on_a_five_or_six_a_shot_falls_short_from_over_ten_inches_and_otherwise_goes_out():
    assert shot(29, sixes(2, of=22), 5, 6, LEFT).pitch.ball == (9, 50)
    assert shot(30, sixes(2, of=20), 6).mark() == ("line-out", 1, (5, 40))


def over_the_line():
    return Board(AT_THE_LINE).play(QUICK, run_down(15, 49, 51), DONE)


@pytest.mark.clause("H31")
def test_a_try_scores_five_once_the_last_ditch_tackle_is_beaten():
    board = over_the_line().play("u", CLEAN, sixes(1, of=3), sixes(0, of=3), LEFT)
    assert (board.pitch.scores, board.pitch.feats) == ([5, 0], [Feat("0.1", "try")])
    assert board.mark()[:2] == ("kick-off", 0)


@pytest.mark.clause("H31")
def test_a_second_tackler_gets_the_last_ditch_against_the_dice_of_the_whole_run():
    board = Board(AT_THE_LINE).play(QUICK, run_down(15, 49, 51), act("tackle", "t", (15, 50)), DODGE)
    board.play(sixes(1, of=1), sixes(0, of=2), RIGHT)
    assert board.events("challenged")[-1].tackler == "1.2"
    assert board.play(CLEAN, sixes(0, of=3)).prompt.label == "dodge 3d6"


@pytest.mark.clause("H31")
def test_a_model_who_has_moved_makes_the_last_ditch_tackle_when_no_other_can():
    board = Board("48  . . . A . . . \n 50  . . . . t . .").play(QUICK, run_down(15, 49, 51))
    board.play(act("tackle", "t", (15, 50)), DODGE, sixes(1, of=1), sixes(0, of=2), RIGHT)
    assert [(each.tackler, each.how) for each in board.events("challenged")][-1] == ("1.1", "last ditch")


@pytest.mark.clause("H31")
def test_a_last_ditch_tackle_leaves_the_carrier_outside_even_if_pushed_forward():
    board = over_the_line().play("t", sixes(0, of=1), sixes(1, of=3), 1, DOWN_RIGHT)
    assert board.shows("""
        50  . . . A . . .
        51   . . . t . . .
        54  . . . u . . .
    """)
    assert (board.pitch.scores, board.asks) == ([0, 0], ("turn", 1))


@pytest.mark.clause("H31")
def test_a_last_ditch_tackle_that_sends_the_ball_out_is_no_try():
    board = Board("50  A t", left=5).play(QUICK, run_down(5, 51, 51), DONE)
    board.play(sixes(0, of=1), sixes(1, of=1), 1, LEFT)
    assert (board.pitch.scores, board.mark()) == ([0, 0], ("line-out", 1, (5, 45)))


@pytest.mark.clause("H31")
def test_a_ball_gained_inside_the_area_faces_the_last_ditch_tackle_too():
    board = Board("48  . . . a . . . \n 52  . . . * . t .").play(QUICK, act("pick up", "a"), "nobody")
    assert board.play(CLEAN, sixes(1, of=2), sixes(0, of=4), LEFT).pitch.scores == [5, 0]


@pytest.mark.clause("H31", "H11")
def test_standing_on_the_hex_where_a_run_enters_does_not_keep_it_out():
    board = Board("50  . . . A . . . \n 51  . . . t . . .").play(QUICK, run_down(15, 51, 51), DONE)
    assert board.play(sixes(1, of=1), sixes(0, of=1), LEFT).pitch.scores == [5, 0]


@pytest.mark.clause("H31", "H26")
def test_a_foul_seen_in_a_last_ditch_tackle_concedes_the_try_and_the_penalty():
    board = over_the_line().play("u", 1, sixes(0, of=2), sixes(1, of=3), sixes(1, of=1))
    assert (board.pitch.scores, board.mark()) == ([5, 0], ("penalty", 0, (15, 45)))
