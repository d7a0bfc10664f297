import pytest

from rules.hexball import GAME
from rules.hexball.state import Restart
from tests.rules.helpers import events, scripted
from tests.rules.hexball.boards import (
    DONE,
    LEFT,
    QUICK,
    RIGHT,
    UP_LEFT,
    Board,
    act,
    hexball,
    sixes,
)

TWO_A_SIDE = "30  a b t u"
FIVE_A_SIDE = "30  a b c d e t u v w x"
KICK_OFF = Restart("kick-off", 0, (15, 30))


def lined_up():
    board = Board(TWO_A_SIDE, restart=KICK_OFF).play(
        act("place", "t", (15, 40)),
        act("place with ball", "a", (15, 20)),
        act("place", "u", (13, 48)),
        act("place", "b", (13, 12)),
    )
    assert board.shows("""
        12  . b . . . . .
        20  . . . A . . .
        40  . . . t . . .
        48  . u . . . . .
    """)
    return board


@pytest.mark.clause("H5")
@pytest.mark.parametrize(("call", "kickers"), [("kick", 1), ("receive", 0)])
def test_the_winner_of_the_toss_chooses_and_the_receivers_place_first(call, kickers):
    match = scripted(GAME, hexball(), 2, 5, call)
    assert events(match, "period_begun")[0].kickers == kickers
    assert (match.waiting[0].question, match.waiting[0].side) == ("place", 1 - kickers)


@pytest.mark.clause("H5")
def test_models_are_placed_on_free_hexes_at_least_ten_back_in_their_own_half():
    board = Board(TWO_A_SIDE, restart=KICK_OFF)
    assert board.refusal(act("place", "t", (15, 39))) == "This model must be placed on rows 40 to 55."
    assert "off the pitch" in board.refusal(act("place", "t", (4, 45)))
    assert "Choose from 1.1 and 1.2" in board.refusal(act("place", "a", (15, 45)))
    board.play(act("place", "t", (15, 40)))
    assert board.refusal(act("place", "a", (15, 21))) == "This model must be placed on rows 5 to 20."
    board.play(act("place", "a", (15, 20)))
    assert board.refusal(act("place", "u", (15, 40))) == "Another model stands there."


@pytest.mark.clause("H5")
def test_the_last_kicker_must_take_the_ball_if_nobody_has():
    board = Board(TWO_A_SIDE, restart=KICK_OFF)
    board.play(act("place", "t", (15, 40)), act("place", "a", (15, 20)), act("place", "u", (13, 48)))
    assert board.offers == ["place with ball"]


@pytest.mark.clause("H6")
def test_a_kick_off_is_aimed_at_least_ten_hexes_into_the_receivers_half():
    board = lined_up()
    assert all("at least 10" in board.refusal(act("kick", at=at)) for at in [(15, 25), (15, 39), (15, 56)])
    assert board.play(act("kick", at=(15, 44)), sixes(2, of=14), RIGHT).pitch.ball == (17, 44)


@pytest.mark.clause("H7", "H8")
def test_a_receiver_catches_on_a_margin_of_one_with_a_die_for_each_hex():
    board = lined_up().play(act("kick", at=(15, 48)), sixes(0, of=18), "t", sixes(1, of=8))
    assert (board.pitch.carrier, board.pitch.ball, board.asks) == (board["t"], (15, 48), ("turn", 1))


@pytest.mark.clause("H7", "H8")
def test_a_dropped_kick_off_lies_beside_the_receiver_and_the_kickers_have_the_initiative():
    board = lined_up().play(act("kick", at=(15, 44)), sixes(0, of=14), "t", sixes(2, of=4), LEFT)
    assert board.shows("""
        12  . b . . . . .
        20  . . . a . . .
        44  . . * t . . .
        48  . u . . . . .
    """)
    assert board.asks == ("turn", 0)


@pytest.mark.clause("H7", "H23")
def test_a_kick_off_that_nobody_is_sent_for_may_still_land_in_a_models_hands():
    board = lined_up().play(act("kick", at=(15, 40)), sixes(0, of=10), "nobody", sixes(0, of=34))
    assert (board.pitch.carrier, board.asks) == (board["t"], ("turn", 1))


@pytest.mark.clause("H28")
def test_a_kick_off_that_lands_out_is_the_receivers_line_out():
    board = lined_up().play(act("kick", at=(25, 40)), sixes(1, of=10), RIGHT)
    assert board.mark()[:2] == ("line-out", 1)


@pytest.mark.clause("H28")
def test_a_kick_off_that_is_fumbled_out_is_the_kickers_line_out():
    board = lined_up().play(act("kick", at=(25, 40)), sixes(0, of=10), "t", sixes(2, of=10), RIGHT)
    assert board.mark() == ("line-out", 0, (25, 40))


@pytest.mark.clause("H27")
def test_a_penalty_is_placed_in_four_ranks_about_its_line():
    board = Board(FIVE_A_SIDE, restart=Restart("penalty", 0, (15, 30)))
    assert board.refusal(act("place", "t", (12, 34))) == "This model must be placed on row 33."
    board.play(*(act("place", letter, (column, 33)) for column, letter in enumerate("tuv", 12)))
    assert (board.asks, board.offers) == (("place", 0), ["place with ball"])
    board.play(act("place with ball", "a", (18, 30)), act("place", "b", (16, 30)), DONE)
    assert "rows 35 to 55" in board.refusal(act("place", "w", (12, 34)))
    board.play(act("place", "w", (12, 35)), act("place", "x", (15, 50)))
    assert "rows 5 to 27" in board.refusal(act("place", "c", (12, 28)))
    board.play(*(act("place", letter, (column, 27)) for column, letter in enumerate("cde", 12)))
    assert board.shows("""
        27   c d e . . . .
        30  . . . . b . A
        33   t u v . . . .
        35   w . . . . . .
        50  . . . x . . .
    """)
    assert board.asks == ("turn", 0)


@pytest.mark.clause("H28")
@pytest.mark.parametrize(
    ("start", "target", "dice", "mark"),
    [
        ("30  . . . A . t", (28, 30), 14, (25, 30)),
        ("48  . . . A . t", (2, 48), 14, (5, 45)),
        ("12  . . . A . t", (2, 12), 14, (5, 15)),
        ("48  . . . . . A t", (17, 58), 10, (25, 40)),
        ("12  . A . . . t", (13, 2), 10, (5, 20)),
    ],
)
def test_a_line_out_is_where_the_ball_crossed_but_clear_of_the_try_lines(start, target, dice, mark):
    board = Board(start).play(QUICK, act("kick", at=target), sixes(0, of=dice))
    assert board.mark() == ("line-out", 1, mark)
    assert (board.pitch.carrier, board.pitch.ball) == (board["t"], mark)


@pytest.mark.clause("H28")
def test_a_slanting_kick_goes_out_where_it_crosses_and_not_where_it_lands():
    board = Board("30  . A . t", left=22).play(QUICK, act("kick", at=(28, 40)), sixes(0, of=10))
    assert board.mark() == ("line-out", 1, (25, 35))


@pytest.mark.clause("H28")
def test_a_line_out_has_at_least_three_a_side_two_back_and_the_rest_ten_back():
    board = Board(FIVE_A_SIDE, left=5, restart=Restart("line-out", 0, (5, 30))).play("a")
    board.play(act("place", "t", (5, 32)), act("place", "u", (6, 32)))
    assert board.offers == ["place"]
    board.play(act("place", "v", (7, 32)), act("place", "w", (8, 32)), DONE)
    assert "row 28" in board.refusal(act("place", "b", (6, 27)))
    board.play(*(act("place", letter, (column, 28)) for column, letter in enumerate("bcd", 6)), DONE)
    assert "rows 40 to 55" in board.refusal(act("place", "x", (6, 39)))
    board.play(act("place", "x", (6, 40)), act("place", "e", (6, 20)))
    assert board.shows("""
        20  . e . . .
        28  . b c d .
        30  A . . . .
        32  t u v w .
        40  . x . . .
    """)
    assert board.asks == ("turn", 0)


@pytest.mark.clause("H28")
def test_a_short_side_places_what_it_has_and_a_short_pitch_lends_its_last_row():
    board = Board("30  a b t", restart=Restart("penalty", 0, (15, 6)))
    board.play(act("place", "t", (15, 9)), act("place with ball", "a", (15, 6)), DONE)
    assert board.refusal(act("place", "b", (12, 6))) == "This model must be placed on row 5."


@pytest.mark.clause("H28")
def test_a_carrier_pushed_off_the_pitch_takes_the_ball_out():
    board = Board("30  A t", left=5, initiative=1).play(QUICK, act("tackle", "t"), 1, 1, UP_LEFT)
    assert board.mark() == ("line-out", 1, (5, 29))


def test_the_ball_lies_on_the_mark_when_the_whole_side_that_should_take_it_is_in_the_sin_bin():
    board = Board("30  A . . .", left=22)
    board.pitch.sin_bin["1.1"] = 10
    board.play(QUICK, act("kick", at=(28, 30)), sixes(0, of=6), act("place", "a", (24, 28)))
    assert board.shows("""
        28  . . a .
        30  . . . *
    """)
    assert board.play(QUICK, "a").pitch.carrier is board["a"]
