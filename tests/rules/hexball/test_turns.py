import pytest

from rules.engine.dice import Dice
from rules.engine.driver import Match
from rules.engine.prompts import Roll
from rules.engine.result import Outcome
from rules.hexball import GAME
from rules.hexball.state import EXTRA_TIME, SECOND_HALF
from tests.rules.helpers import events
from tests.rules.hexball.boards import (
    CLEAN,
    DONE,
    END_TURN,
    FAST,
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

OPEN_FIELD = """
    20  . b . . . c .
    30  . . . A . . .
    35   . . . t . . .
    44  . u . . . . .
"""
LOOSE_BALL = """
    20  . b . . . . .
    27   . . . a . . .
    30  . . . * . . .
    35   . . . t . . .
"""


@pytest.mark.clause("H9")
@pytest.mark.parametrize(
    ("answers", "minutes", "first_question"),
    [((QUICK,), 1, "action"), ((FAST, 3), 3, "action"), ((NORMAL, 2), 5, "move"), ((SLOW, 6), 10, "move")],
)
def test_each_kind_of_turn_takes_its_minutes(answers, minutes, first_question):
    board = Board(OPEN_FIELD).play(*answers)
    assert (board.pitch.clock, board.asks) == (minutes, (first_question, 0))


@pytest.mark.clause("H9", "H20")
def test_a_quick_snap_allows_six_hexes_and_a_fast_play_any_but_each_only_one_action():
    assert "6 hexes at most" in Board(OPEN_FIELD).play(QUICK).refusal(run_down(15, 31, 37))
    board = Board(OPEN_FIELD).play(FAST, 1, run_down(15, 31, 47), DONE)
    assert (board["a"].at, board.asks) == ((15, 47), ("turn", 0))


@pytest.mark.clause("H9")
def test_a_move_off_the_ball_is_twenty_hexes_at_most_except_in_a_slow_play():
    normal, slow = (Board(OPEN_FIELD).play(pace, 1) for pace in (NORMAL, SLOW))
    assert normal.refusal(act("move", "b", (13, 40))) is None
    assert normal.refusal(act("move", "b", (13, 41))) == "That is 21 hexes, and this move may be 20 at most."
    assert slow.play(act("move", "b", (13, 55)))["b"].at == (13, 55)


@pytest.mark.clause("H9")
@pytest.mark.parametrize(("row", "dice"), [(40, 8), (32, 1)])
def test_a_slow_play_rolls_two_dice_fewer_but_at_least_one(row, dice):
    board = Board(OPEN_FIELD).play(SLOW, 1, DONE, DONE, act("kick", at=(15, row)), sixes(0, of=dice))
    assert board.pitch.ball == (15, row)


@pytest.mark.clause("H10")
@pytest.mark.parametrize(
    ("period", "clock", "played"),
    [(None, 37, True), (None, 38, False), (SECOND_HALF, 76, True), (SECOND_HALF, 77, False)],
)
def test_a_turn_may_reach_minute_40_but_not_minute_80(period, clock, played):
    board = Board(OPEN_FIELD, clock=clock, period=period).play(FAST, 3)
    assert (len(board.events("turn_begun")), board.ended) == ((1, None) if played else (0, "time"))


def play_idly(match, *roll_offs):
    """A whole match of slow plays in which nobody plays the ball. Every die but a roll-off's is a 5."""
    faces = list(roll_offs)
    while match.waiting:
        prompt = match.waiting[0]
        if isinstance(prompt, Roll):
            answer = (faces.pop(0),) if prompt.question == "roll-off" else (5,) * prompt.count
        else:
            idling = {"turn": SLOW, "move": DONE, "reply": DONE, "action": END_TURN}
            answer = idling.get(prompt.question) or GAME.bot("default")(match.state, prompt, Dice(0))
        match.answer(prompt.side, answer)
    return match


@pytest.mark.clause("H10", "H32")
def test_the_second_half_starts_at_40_with_the_kickers_swapped_and_may_end_level():
    match = play_idly(Match(GAME, hexball()), 6, 1)
    assert [(each.clock, each.kickers) for each in events(match, "period_begun")] == [(0, 1), (40, 0)]
    assert [each.clock for each in events(match, "turn_begun")] == [9, 18, 27, 36, 49, 58, 67, 76]
    assert (match.result.outcomes, match.result.length) == ((Outcome.DRAW, Outcome.DRAW), 8)


@pytest.mark.clause("H32")
def test_where_a_winner_is_needed_a_new_toss_starts_extra_time_and_a_roll_off_ends_it():
    match = play_idly(Match(GAME, hexball(needs_winner=True)), 6, 1, 1, 6, 2, 3)
    assert [(each.clock, each.kickers) for each in events(match, "period_begun")][2] == (80, 0)
    assert events(match, "period_ended")[2].clock == 120
    assert (match.result.scores, match.result.outcomes) == ((0, 0), (Outcome.LOSS, Outcome.WIN))


@pytest.mark.clause("H32")
def test_extra_time_ends_at_the_next_score():
    board = Board(OPEN_FIELD, clock=80, period=EXTRA_TIME)
    assert board.play(QUICK, act("field goal", at=(15, 50)), sixes(0, of=20)).ended == "score"


@pytest.mark.clause("H32")
@pytest.mark.parametrize(("scores", "winner"), [([7, 5], 0), ([2, 5], 1)])
def test_the_higher_score_wins(scores, winner):
    match = Match(GAME, hexball())
    match.state.scores = scores
    assert play_idly(match, 6, 1).result.outcomes[winner] == Outcome.WIN


@pytest.mark.clause("H32")
def test_a_side_with_nobody_left_and_nobody_due_back_loses_whatever_the_score():
    match = Match(GAME, hexball())
    match.state.scores, match.state.sides[1] = [0, 9], []
    assert play_idly(match, 6, 1).result.outcomes == (Outcome.WIN, Outcome.LOSS)


@pytest.mark.clause("H11")
def test_a_model_moves_once_a_turn():
    board = Board(OPEN_FIELD).play(NORMAL, 1, act("move", "b", (13, 22)), DONE)
    assert "Choose from 0.3" in board.refusal(act("move", "b", (13, 24)))
    board.play(DONE, DONE, run_down(15, 31, 32), DONE)
    assert board.offers == ["throw", "kick", "field goal", "end turn"]


@pytest.mark.clause("H11")
def test_models_block_no_route_and_the_later_of_two_takes_the_nearest_free_hex():
    assert Board(OPEN_FIELD).play(QUICK, run_down(15, 31, 36), DONE)["a"].at == (15, 36)
    assert (
        Board(OPEN_FIELD)
        .play(QUICK, run_down(15, 31, 35), DONE)
        .shows("""
        20  . b . . . c .
        34  . . . A . . .
        35   . . . t . . .
        44  . u . . . . .
    """)
    )


@pytest.mark.clause("H11")
def test_whoever_kicks_has_moved_and_cannot_run_to_catch():
    board = Board(OPEN_FIELD).play(QUICK, act("kick", at=(15, 32)), sixes(0, of=2))
    assert board.prompt.options == ["0.2", "0.3", "nobody"]


@pytest.mark.clause("H11")
def test_a_side_that_takes_no_action_on_the_ball_loses_the_initiative():
    assert Board(OPEN_FIELD).play(QUICK, END_TURN).asks == ("turn", 1)
    assert Board(OPEN_FIELD).play(NORMAL, 1, DONE, DONE, run_down(15, 31, 31), DONE, END_TURN).asks == (
        "turn",
        0,
    )


@pytest.mark.clause("H11")
@pytest.mark.parametrize(("scores", "next_to_choose"), [([2, 0], 1), ([2, 2], 0), ([0, 2], 0)])
def test_a_leader_whose_open_turn_comes_to_nothing_loses_the_initiative(scores, next_to_choose):
    board = Board(OPEN_FIELD)
    board.pitch.scores = scores
    assert board.play(QUICK, run_down(15, 31, 31), DONE).asks == ("turn", 0)
    board.play(NORMAL, 1, DONE, DONE, run_down(15, 32, 32), DONE, END_TURN)
    assert board.asks == ("turn", next_to_choose)


@pytest.mark.clause("H11", "H8")
def test_in_a_normal_play_whichever_side_wins_the_initiative_acts_on():
    board = Board(LOOSE_BALL).play(
        NORMAL, 1, DONE, DONE, act("pick up", "a"), "t", sixes(1, of=3), sixes(0, of=5)
    )
    assert board.asks == ("action", 1)
    assert board.play(END_TURN).asks == ("turn", 1)


@pytest.mark.clause("H12")
def test_neither_side_moves_to_within_five_hexes_of_the_ball_and_the_reply_goes_no_further():
    board = Board(OPEN_FIELD).play(NORMAL, 1)
    assert "within 5 hexes" in board.refusal(act("move", "b", (13, 25)))
    assert "Choose from 0.2 and 0.3" in board.refusal(act("move", "a", (15, 20)))
    board.play(act("move", "b", (13, 24)))
    assert "within 5 hexes" in board.refusal(act("move", "t", (15, 34)))
    assert "may be 4 at most" in board.refusal(act("move", "u", (13, 39)))
    assert board.play(act("move", "u", (13, 40))).asks == ("move", 0)


@pytest.mark.clause("H12")
def test_when_the_acting_side_declines_the_other_may_only_go_for_the_ball():
    assert Board(OPEN_FIELD).play(NORMAL, 1, DONE).offers == ["tackle", "done"]
    assert Board(LOOSE_BALL).play(NORMAL, 1, DONE).offers == ["pick up", "done"]


@pytest.mark.clause("H12")
def test_a_missed_tackle_ends_the_moves_and_the_carrier_must_run():
    board = Board(OPEN_FIELD).play(NORMAL, 1, act("move", "b", (13, 24)))
    board.play(act("tackle", "t"), CLEAN, sixes(2, of=5), RIGHT)
    assert (board.asks, board.offers) == (("action", 0), ["run"])


@pytest.mark.clause("H12")
def test_a_tackle_that_only_pushes_the_carrier_must_be_followed_by_another():
    board = Board(OPEN_FIELD).play(NORMAL, 1, DONE, act("tackle", "t"), CLEAN, sixes(0, of=5), 1, RIGHT)
    assert (board.asks, board.offers) == (("action", 1), ["tackle"])


@pytest.mark.clause("H12")
def test_whoever_wins_a_loose_ball_that_ended_the_moves_must_run_with_it():
    board = Board(LOOSE_BALL).play(NORMAL, 1, DONE, act("pick up", "t"), "nobody")
    assert (board.asks, board.offers) == (("action", 1), ["run"])


@pytest.mark.clause("H13", "H8")
def test_the_lower_margin_picks_up_and_the_loser_stands_back_by_the_difference():
    board = Board(LOOSE_BALL).play(QUICK, act("pick up", "a"), "t", sixes(3, of=3), sixes(1, of=5))
    assert board.shows("""
        20  . b . . . . .
        28  . . . a . . .
        30  . . . T . . .
    """)
    assert board.asks == ("turn", 1)


@pytest.mark.clause("H13")
def test_a_tie_is_rolled_again_with_half_the_dice_rounded_up():
    board = Board(LOOSE_BALL).play(QUICK, act("pick up", "a"), "t", sixes(1, of=3), sixes(1, of=5))
    board.play(sixes(0, of=2), sixes(0, of=3), sixes(0, of=1), sixes(1, of=2))
    assert (board.pitch.carrier, board["t"].at) == (board["a"], (15, 31))


@pytest.mark.clause("H13")
def test_only_unmoved_models_go_for_the_ball_and_an_unopposed_one_needs_no_roll():
    board = Board(LOOSE_BALL).play(NORMAL, 1, act("move", "b", (13, 22)), act("move", "t", (15, 37)), DONE)
    assert "Choose from 0.1" in board.refusal(act("pick up", "b"))
    assert board.play(act("pick up", "a")).pitch.carrier is board["a"]


@pytest.mark.clause("H13")
def test_the_turn_ends_when_neither_side_has_a_model_left_for_the_ball():
    board = Board(LOOSE_BALL).play(NORMAL, 1, act("move", "b", (13, 22)), act("move", "t", (15, 37)))
    assert board.play(act("move", "a", (15, 20))).asks == ("turn", 1)
