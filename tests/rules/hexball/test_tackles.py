import pytest

from rules.hexball.state import SECOND_HALF
from rules.knights import Role
from tests.rules.hexball.boards import (
    CLEAN,
    DODGE,
    DONE,
    END_TURN,
    FAST,
    LEFT,
    NORMAL,
    QUICK,
    RIGHT,
    SLOW,
    Board,
    act,
    hexball,
    run_down,
    sixes,
)

FACING = """
    30  . . . A . . .
    35   . . . t . . .
"""
WITH_MATES = """
    20  . . . b . . .
    30  . . . A . . .
    35   . . . t . . .
    44  . . . u . . .
"""


def tackled(*answers, drawing=FACING, **settings):
    """The Blues go for the standing carrier from five hexes."""
    return Board(drawing, initiative=1, **settings).play(QUICK, act("tackle", "t"), *answers)


def fouled(margin, *answers, **settings):
    """A tackle that is made with two dice, and a foul pile of three."""
    return tackled(3, sixes(0, of=2), sixes(margin, of=3), *answers, drawing=WITH_MATES, **settings)


def take_penalty(board):
    """The Reds take it from (15, 30), and everybody else stands as near to the line as is allowed."""
    board.play(DONE, act("place with ball", "a", (15, 30)), DONE)
    while board.asks[0] == "place":
        player = board.prompt.about.offers["place"].players[0]
        board.play(
            {
                "action": "place",
                "player": player,
                "at": (10 + int(player[-1]), board.prompt.about.facts.rows[0]),
            }
        )
    return board


@pytest.mark.clause("H14", "H8")
def test_a_standing_tackle_missed_by_two_leaves_the_tackler_beside_a_carrier_with_the_initiative():
    board = tackled(CLEAN, sixes(2, of=5), LEFT)
    assert board.shows("30  . . t A . . .")
    assert board.asks == ("turn", 0)


@pytest.mark.clause("H14", "H17", "H8")
@pytest.mark.parametrize(
    ("rolls", "after"),
    [
        ((1, RIGHT), "30  . . . t A . ."),
        ((2, LEFT), "30  . . a* t . . ."),
        ((3, 2), "27  . . . a* . . . \n 30  . . . t . . ."),
        ((4, 1, 3, RIGHT), "28  . . . a . . * \n 30  . . . t . . ."),
        ((5, 3, 1, LEFT, "stay"), "26  . . * a . . . \n 30  . . . t . . ."),
        ((5, 3, 1, LEFT, "chase", sixes(0, of=4)), "26  . . T a . . ."),
        ((5, 3, 1, LEFT, "chase", sixes(1, of=4)), "26  . . t* a . . ."),
        ((6, 1), "28  . . . a . . . \n 30  . . . T . . ."),
    ],
)
def test_each_result_of_the_tackle_table_gives_the_tacklers_side_the_initiative(rolls, after):
    board = tackled(CLEAN, sixes(1, of=5), *rolls)
    assert board.shows(after)
    assert board.asks == ("turn", 1)


@pytest.mark.clause("H17")
def test_back_is_toward_the_carriers_own_try_line():
    board = Board("30  . . a T", initiative=0).play(QUICK, act("tackle", "a"), 1, 3, 3)
    assert board["t"].at == (15, 34)


@pytest.mark.clause("H17")
def test_a_model_who_is_knocked_down_has_moved():
    board = Board(WITH_MATES, initiative=1).play(
        NORMAL, 1, DONE, act("tackle", "t"), CLEAN, sixes(0, of=5), 2, LEFT
    )
    assert board.play(act("pick up", "u")).prompt.options == ["0.2", "nobody"]


@pytest.mark.clause("H15")
@pytest.mark.parametrize(
    ("route", "reason"),
    [
        ([], "at least one hex"),
        ([[15, 30], [15, 31]], "leaves out the hex where it starts"),
        ([[15, 31], [15, 32], [15, 31]], "repeats none"),
        ([[15, 32]], "must adjoin"),
        ([[column, 30] for column in range(16, 27)], "stay on the pitch"),
        (run_down(15, 31, 52)["route"], "enters the try area"),
        ([[15, 31.0]], "whole numbers"),
        ("north", "whole numbers"),
    ],
)
def test_an_illegal_route_is_refused_with_the_reason(route, reason):
    assert reason in Board(FACING).play(FAST, 1).refusal({"action": "run", "route": route})


@pytest.mark.clause("H15")
def test_one_unmoved_model_may_meet_a_run_on_its_route_and_then_the_carrier_chooses():
    board = Board(WITH_MATES).play(NORMAL, 1, act("move", "b", (15, 22)), act("move", "u", (15, 42)), DONE)
    board.play(run_down(15, 31, 40))
    assert "Choose from 1.1" in board.refusal(act("tackle", "u", (15, 40)))
    assert "on the route" in board.refusal(act("tackle", "t", (16, 33)))
    board.play(act("tackle", "t", (15, 33)))
    assert (board.asks, board.offers) == (("dodge or pass", 0), ["dodge", "pass"])


def met():
    return Board(FACING).play(QUICK, run_down(15, 31, 36), act("tackle", "t", (15, 33)), DODGE, CLEAN)


@pytest.mark.clause("H16")
def test_a_carrier_with_the_lower_margin_runs_on_past_the_tackler():
    board = met().play(sixes(1, of=2), sixes(0, of=3), RIGHT)
    assert board.shows("""
        33   . . . . t . .
        36  . . . A . . .
    """)
    assert board.asks == ("turn", 0)


@pytest.mark.clause("H16", "H8")
def test_a_tackler_with_the_lower_margin_after_a_tie_stops_the_run_short():
    board = met().play(sixes(1, of=2), sixes(1, of=3), sixes(0, of=1), sixes(1, of=2), 1, LEFT)
    assert board.shows("33   . . A t . . .")
    assert board.asks == ("turn", 1)


@pytest.mark.clause("H24")
def test_each_pile_of_a_dirty_tackle_has_at_least_one_die():
    assert list(tackled().prompt.options) == [0, 1, 2, 3, 4]
    assert tackled(drawing="30  . . . A t").prompt.label == "tackle 1d6"


@pytest.mark.clause("H24")
def test_an_unseen_foul_leaves_the_tackle_to_stand():
    board = fouled(0, 1, LEFT)
    assert (board["a"].at, board.asks, board.events("restart_begun")) == ((14, 30), ("turn", 1), [])


@pytest.mark.clause("H24", "H26")
@pytest.mark.parametrize(("margin", "cards"), [(1, []), (2, [("yellow", 11)]), (3, [("red", None)])])
def test_a_seen_foul_cancels_the_tackle_for_a_penalty_and_perhaps_a_card(margin, cards):
    board = fouled(margin, 3)
    assert board.mark() == ("penalty", 0, (15, 30))
    assert [(card.colour, card.back_at) for card in board.events("card")] == cards
    assert ("1.1" in board.prompt.about.offers["place"].players) == (not cards)
    assert take_penalty(board).asks == ("turn", 0)


@pytest.mark.clause("H24", "H32")
@pytest.mark.parametrize(("margin", "ended"), [(4, "no players"), (2, None)])
def test_the_last_model_ends_the_match_by_a_red_card_but_not_by_a_yellow(margin, ended):
    assert tackled(4, sixes(0, of=1), sixes(margin, of=4), 1).ended == ended


@pytest.mark.clause("H25")
def test_a_yellow_card_returns_in_the_turn_when_ten_minutes_run_out():
    board = take_penalty(fouled(2, 1)).play(SLOW, 5, DONE, END_TURN)
    assert (board.pitch.clock, board.events("returned")) == (10, [])
    # The half-way hex of the Blues' right-hand edge is exactly ten from the ball.
    assert board.play(QUICK).events("returned")[0].at == (25, 31)


@pytest.mark.clause("H25")
@pytest.mark.parametrize(
    ("letter", "drawing", "at"),
    [("b", "44  . . . A t", (5, 30)), ("u", "44  . . . A t", (25, 30)), ("b", "32  A t", (5, 21))],
)
def test_a_model_returns_at_the_sides_own_right_hand_edge_clear_of_the_ball(letter, drawing, at):
    board = Board(drawing, left=7)
    board.pitch.sin_bin[board[letter].id] = 1
    assert board.play(QUICK)[letter].at == at


@pytest.mark.clause("H26")
@pytest.mark.parametrize(("period", "clock", "end"), [(None, 38, 40), (SECOND_HALF, 78, 80)])
def test_the_turn_after_a_penalty_is_played_past_time_and_a_slow_play_becomes_normal(period, clock, end):
    board = take_penalty(fouled(1, 1, clock=clock, period=period)).play(SLOW, 6)
    turn = board.events("turn_begun")[-1]
    assert (turn.pace, turn.clock, turn.overtime) == (NORMAL, end, True)
    assert board.play(DONE, act("field goal", at=(15, 50)), sixes(0, of=20)).ended == "time"


@pytest.mark.clause("H26")
def test_the_offenders_count_as_having_moved_for_the_one_turn_after_a_penalty():
    board = take_penalty(fouled(1, 1)).play(QUICK, run_down(15, 31, 35))
    assert (board["a"].at, board.asks) == ((15, 35), ("turn", 0))
    assert board.play(QUICK, run_down(15, 36, 37)).asks == ("tackle run", 1)


@pytest.mark.clause("H26")
def test_another_penalty_past_time_brings_another_turn():
    board = take_penalty(fouled(1, 1, clock=39)).play(FAST, 1, run_down(15, 31, 51))
    board.play("u", 1, sixes(0, of=25), sixes(1, of=36), sixes(1, of=1))
    assert (board.ended, board.mark()) == (None, ("penalty", 0, (15, 45)))


@pytest.mark.clause("H27")
def test_the_penalty_line_is_at_least_five_hexes_from_the_offenders_try_line():
    board = tackled(1, 1, 6, drawing="48  . . . A . t")
    assert board.mark() == ("penalty", 0, (15, 45))


@pytest.mark.clause("H29", "H26")
@pytest.mark.parametrize("margin", [0, 1])
def test_a_hard_foul_puts_a_victim_who_fails_a_toughness_test_out_of_action(margin):
    board = fouled(margin, 4, 4, (2, 2))
    (casualty,) = board.pitch.casualties
    assert (casualty.knight, casualty.by, casualty.harms[0].result) == ("0.1", "1.1", "leg_wound")
    assert board["a"] not in board.pitch.sides[0]
    assert len(board.events("restart_begun")) == margin


@pytest.mark.clause("H29")
def test_the_ball_of_a_carrier_who_is_carried_off_still_follows_the_tackle_table():
    assert fouled(0, 4, 4, (4, 4), 1, 2, RIGHT).shows("""
        20  . . . b . . .
        28  . . . . . * .
        30  . . . t . . .
        44  . . . u . . .
    """)


@pytest.mark.clause("H29", "C7")
def test_a_henchman_who_is_put_out_rolls_one_die():
    board = fouled(0, 6, 5, 2, setup=hexball({"a": {"role": Role.HENCHMAN}}))
    assert board.pitch.casualties[0].died


@pytest.mark.clause("H29")
def test_nobody_is_hurt_by_a_small_pile_a_low_result_a_passed_test_or_without_injuries():
    unhurt = [
        tackled(2, sixes(0, of=3), sixes(0, of=2), 6, 1),
        fouled(0, 3, 1),
        fouled(0, 6, 3, 1),
        fouled(0, 6, 1, setup=hexball(injuries=False)),
    ]
    assert [(board.asks[0], board.pitch.casualties) for board in unhurt] == [("turn", [])] * 4
