"""Tackles in the try area, and models who change places at the same moment."""

import pytest

from tests.rules.hexball.boards import DODGE, QUICK, Board, act, run_down, sixes


@pytest.mark.clause("H31", "H26")
def test_a_foul_seen_on_the_hex_where_a_run_enters_the_area_concedes_the_try():
    board = Board("50  . . . A . . . \n 53  . . . t . . .")
    board.play(QUICK, run_down(15, 51, 51), act("tackle", "t", (15, 51)), DODGE, 1)
    assert board.play(sixes(0, of=1), sixes(1, of=1), sixes(1, of=1)).pitch.scores == [5, 0]


@pytest.mark.clause("H17")
def test_a_carrier_can_be_pushed_into_the_hex_that_his_tackler_leaves():
    board = Board("20  . . . A t", initiative=1).play(QUICK, act("tackle", "t"), sixes(0, of=1), 1, 2)
    assert (board["a"].at, board["t"].at) == ((16, 20), (15, 20))


@pytest.mark.clause("H16")
def test_a_beaten_tackler_can_fall_into_the_hex_that_the_runner_leaves():
    board = Board("20  . . . A \n 22  . . . t").play(
        QUICK, run_down(15, 21, 21), act("tackle", "t", (15, 21))
    )
    board.play(DODGE, sixes(1, of=1), sixes(0, of=1), 6)
    assert (board["a"].at, board["t"].at) == ((15, 21), (15, 20))
