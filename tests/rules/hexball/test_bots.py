from collections import Counter
from dataclasses import replace

import pytest

from rules.engine.dice import Dice
from rules.engine.driver import Autopilot, Match, autopilot
from rules.engine.game import random_bot
from rules.engine.simulation import Simulation
from rules.hexball import GAME
from rules.hexball.bot import TRICKS
from rules.hexball.state import SECOND_HALF
from tests.rules.helpers import knight
from tests.rules.hexball.boards import (
    DONE,
    FAST,
    NORMAL,
    QUICK,
    SLOW,
    Board,
    act,
    hexball,
    run_down,
)
from tests.rules.test_contract import any_setup

MARKED = """
    30  . . . A . . .
    31   . . . t . . .
    50  . . . u . . .
"""


def suggestion(board, bot="default"):
    return GAME.bot(bot)(board.pitch, board.prompt, Dice(0))


def with_side(setup, side, **changes):
    lineups = list(setup.lineups)
    lineups[side] = replace(lineups[side], **changes)
    return replace(setup, lineups=tuple(lineups))


def ordered(side=0, **orders):
    setup = hexball()
    return with_side(setup, side, orders={**setup.lineups[side].orders, **orders})


def test_it_kicks_at_goal_when_marked_within_range():
    board = Board("40  . . . A t \n 46  . . . u").play(QUICK)
    assert suggestion(board) == act("field goal", at=(15, 50))


def test_it_runs_for_a_try_when_the_way_is_clear():
    board = Board("49  . . . A \n 30  t u").play(QUICK)
    assert suggestion(board)["route"][-1][1] == 51


def test_it_goes_for_a_try_at_the_death_when_a_field_goal_is_too_little():
    actions = []
    for behind in (1, 4):
        board = Board("46  . . . A t \n 51  . . u v", clock=78, period=SECOND_HALF)
        board.pitch.scores = [0, behind]
        actions.append(suggestion(board.play(QUICK))["action"])
    assert actions == ["field goal", "run"]


def test_it_throws_to_a_free_team_mate_rather_than_shoot_from_afar():
    board = Board("24  . . . A \n 36  . . . b \n 52  . . . t").play(QUICK)
    assert suggestion(board) == act("throw", at=(15, 39))


def test_it_meets_a_run_late_and_within_a_step_of_the_tackler():
    board = Board("30  . . . A \n 36  . . . . t \n 44  u").play(QUICK, run_down(15, 31, 36))
    assert suggestion(board) in [act("tackle", "t", (15, row)) for row in (35, 36)]


def test_it_passes_out_of_a_tackle_that_it_is_unlikely_to_dodge():
    board = Board("24  . . . A \n 40  . . . t \n 42  . . . . b").play(FAST, 1, run_down(15, 25, 42))
    assert suggestion(board.play(act("tackle", "t", (15, 40))))["action"] == "pass"


def test_it_sends_chasers_upfield_when_unpressed_and_the_other_side_marks_them():
    board = Board("12  . b . A . c . \n 20  . . . d . . . \n 40  t . u . v")
    assert suggestion(board) == SLOW
    chase = suggestion(board.play(SLOW, 1))
    assert chase == act("move", "d", (11, 51))
    assert suggestion(board.play(chase))["at"] == (11, 52)


@pytest.mark.parametrize(
    ("scores", "clock", "pace"),
    [([2, 0], 75, SLOW), ([2, 0], 60, FAST), ([0, 2], 75, QUICK), ([0, 0], 60, QUICK)],
)
def test_it_uses_up_the_clock_only_when_ahead(scores, clock, pace):
    board = Board(MARKED, clock=clock, period=SECOND_HALF)
    board.pitch.scores = scores
    assert suggestion(board) == pace


@pytest.mark.parametrize(("order", "pace"), [("fast", QUICK), ("by the score", NORMAL), ("slow", SLOW)])
def test_the_tempo_order_picks_the_kind_of_turn(order, pace):
    assert suggestion(Board("30  . . . A \n 54  t", setup=ordered(tempo=order))) == pace


@pytest.mark.parametrize(("order", "action"), [("tries", "run"), ("field goals", "field goal")])
def test_the_scoring_order_settles_a_close_call(order, action):
    board = Board("47  . . . A . t \n 53  . u", setup=ordered(scoring=order)).play(QUICK)
    assert suggestion(board)["action"] == action


@pytest.mark.parametrize(("order", "rows"), [("short", {40}), ("deep", {45, 48, 50})])
def test_the_kick_off_order_sets_the_depth(order, rows):
    match = Match(GAME, ordered(kick_off=order))
    for side, answer in ((0, [6]), (1, [1]), (0, "kick")):
        match.answer(side, answer)
    pilot = autopilot(GAME, match.state.setup, "kick-off")
    while match.waiting[0].question != "kick-off":
        pilot.step(match)
    assert GAME.bot("default")(match.state, match.waiting[0], Dice(0))["at"][1] in rows


@pytest.mark.parametrize(("order", "fouls"), [("when it pays", True), ("never", False)])
def test_it_gives_away_a_penalty_to_stop_a_likely_try_unless_told_not_to(order, fouls):
    board = Board("49  . . . A \n 43  . . . t \n 20  u v w x y z", setup=ordered(1, fouls=order))
    board.play(QUICK, run_down(15, 50, 51), act("tackle", "t", (15, 50)), {"action": "dodge"})
    assert (suggestion(board) > 0) == fouls


@pytest.mark.clause("C24")
@pytest.mark.parametrize(("npc", "grudge", "pile"), [(True, True, 3), (True, False, 0), (False, True, 0)])
def test_only_an_npc_side_in_a_grudge_match_fouls_to_injure(npc, grudge, pile):
    setup = with_side(hexball(grudge=grudge), 1, npc=npc)
    board = Board("20  . . . A \n 25  . . . t", initiative=1, setup=setup).play(QUICK, act("tackle", "t"))
    assert suggestion(board) == pile


def test_each_one_trick_bot_plays_its_trick():
    drawing = "14  . . . A \n 24  . . . b \n 50  t"
    assert suggestion(Board(drawing).play(QUICK), "goal")["action"] == "field goal"
    assert suggestion(Board(drawing).play(QUICK), "relay") == act("kick", at=(15, 27))
    assert suggestion(Board(drawing), "quick") == QUICK
    assert suggestion(Board("20  A . . . t", initiative=1).play(QUICK, act("tackle", "t")), "foul") == 1
    ahead = Board(drawing)
    ahead.pitch.scores = [2, 0]
    ahead.play(SLOW, 1, DONE, DONE, run_down(15, 15, 16), DONE)
    assert suggestion(ahead, "stall") == {"action": "end turn"}


@pytest.mark.parametrize("name", ["default", *TRICKS])
def test_a_bot_takes_over_at_any_prompt_from_random_play(name):
    asked = Counter()

    def now_and_then(pitch, choice, dice):
        bot = GAME.bot(name) if dice.die(2) == 1 else random_bot
        asked[choice.question] += bot is not random_bot
        return bot(pitch, choice, dice)

    for seed in range(12):
        setup = any_setup(GAME, f"{name} {seed}", at_table=seed == 0)
        Autopilot(str(seed), [now_and_then] * 2).finish(Match(GAME, setup))
    assert all(asked[question] for question in ("place", "turn", "move", "reply", "action", "tackle run"))


@pytest.mark.slow
def test_the_default_bot_beats_the_random_one():
    assert Simulation(GAME, hexball(), "strength", ["default", "random"]).run(40).summary()["wins"][0] >= 36


@pytest.mark.slow
def test_plain_humans_score_sanely_by_both_tries_and_field_goals():
    summary = Simulation(GAME, hexball(), "sanity").run(60).summary()
    # The rulebook's wider bounds: its estimate of 15 to 45 is for the long run in tests/bench.
    assert 8 < sum(summary["mean_scores"]) < 60
    assert min(summary["events"]["try"], summary["events"]["field_goal"]) > 60


def test_a_fast_knight_is_picked_before_a_tough_one():
    assert GAME.aptitude(knight(M=5), "player") > GAME.aptitude(knight(T=5), "player")
