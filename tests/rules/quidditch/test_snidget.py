"""The Seekers, and the end of the game."""

import pytest

from rules.engine.commentary import Cast
from rules.engine.result import Feat, Outcome
from rules.knights import Role
from rules.quidditch import GAME
from rules.quidditch.play import finish
from tests.rules.helpers import events, run, scripted
from tests.rules.quidditch.boards import END, ID, begin_turn, board, do, last, piece, teams, turn

WIN, DRAW, LOSS = Outcome
SEEKERS = "mid | | S | s | |"
TO_THE_LEFT = ("move", "west_field", "left")
WEST = 1


def pursuing(drawing=SEEKERS, marks=("S",), **settings):
    pitch = board(drawing, **settings)
    for mark in marks:
        piece(pitch, mark).pursuing = True
    return pitch


@pytest.mark.clause("Q20")
@pytest.mark.parametrize(
    ("answers", "pursues"), [((1, "pursue"), True), ((1, "hold_off"), False), ((2,), False), ((6,), False)]
)
def test_a_seeker_who_moved_glimpses_on_1_in_6_and_may_pursue(answers, pursues):
    pitch = board(SEEKERS)
    turn(pitch, "S", TO_THE_LEFT, *answers)
    assert piece(pitch, "S").pursuing is pursues


@pytest.mark.clause("Q20")
def test_a_seeker_who_stayed_put_this_round_sees_nothing():
    pitch = board(SEEKERS)
    turn(pitch, "S", TO_THE_LEFT, 2)
    pitch.round += 1
    turn(pitch, "S", END)
    assert len(events(pitch, "search")) == 1


@pytest.mark.clause("Q21")
def test_a_1_ends_only_his_own_pursuit():
    pitch = pursuing(marks=("S", "s"))
    turn(pitch, "S", "pursue", 1, WEST)
    assert (piece(pitch, "S").pursuing, piece(pitch, "s").pursuing) == (False, True)


@pytest.mark.clause("Q21")
@pytest.mark.parametrize(
    ("way", "to"), [(1, ("west_goal", "mid")), (2, ("east_field", "mid")), (5, ("west_field", "high"))]
)
def test_a_pursuer_is_carried_in_a_random_direction(way, to):
    pitch = pursuing()
    turn(pitch, "S", "pursue", 6, way)
    assert piece(pitch, "S").cell == to


@pytest.mark.clause("Q21")
@pytest.mark.parametrize(("dice", "ability"), [((2,), "WIS"), ((3,), "CON"), ((4, WEST), "CHA")])
@pytest.mark.parametrize(("face", "keeps_up"), [(15, True), (16, False)])
def test_grass_climb_and_crowd_each_need_their_own_check(dice, ability, face, keeps_up):
    pitch = pursuing(traits={"S": {"scores": {ability: 15}}})
    turn(pitch, "S", "pursue", *dice, face)
    assert piece(pitch, "S").pursuing is keeps_up


@pytest.mark.clause("Q22")
def test_a_3_takes_him_to_high_and_a_2_out_of_it():
    pitch = pursuing("left | | S | s | |")
    turn(pitch, "S", "pursue", 3, 1)
    turn(pitch, "S", "pursue", 2, 1)
    assert [event.to for event in events(pitch, "moved")] == [("west_field", "high"), ("west_field", "mid")]


@pytest.mark.clause("Q26")
def test_on_foot_a_3_is_a_long_run():
    pitch = pursuing(variant="low")
    turn(pitch, "S", "pursue", 3, WEST, 11)
    assert (piece(pitch, "S").cell, last(pitch, "pursuit").check.ability) == (("west_goal", "mid"), "CON")


@pytest.mark.clause("Q21", "Q22")
def test_6_to_9_add_1_to_the_next_roll_only_and_a_failed_catch_runs_on():
    pitch = pursuing()
    for dice in ((6, WEST), (8, WEST), (9, WEST, 11), (9, WEST), (10, WEST, 11)):
        turn(pitch, "S", "pursue", *dice)
    assert [(event.bonus, event.result) for event in events(pitch, "pursuit")] == [
        (0, "gaining"),
        (1, "gaining"),
        (1, "grab"),
        (0, "gaining"),
        (1, "grab"),
    ]
    assert (piece(pitch, "S").pursuing, pitch.over) == (True, False)


@pytest.mark.clause("Q21", "Q22")
def test_a_5_ends_every_pursuit_and_makes_every_later_catch_dex_less_4():
    pitch = pursuing(marks=("S", "s"))
    turn(pitch, "S", "pursue", 5, WEST)
    assert [event.seeker for event in events(pitch, "pursuit_ended")] == [ID["S"], ID["s"]]
    piece(pitch, "s").pursuing = True
    turn(pitch, "s", "pursue", 10, WEST, 7)
    assert not pitch.over
    turn(pitch, "s", "pursue", 10, WEST, 6)
    assert pitch.catcher.id == ID["s"]


def test_a_pursuer_who_holds_off_has_an_ordinary_turn_and_loses_his_bonus():
    pitch = pursuing()
    turn(pitch, "S", "pursue", 6, WEST)
    turn(pitch, "S", "hold_off", TO_THE_LEFT, 2)
    assert (piece(pitch, "S").pursuing, piece(pitch, "S").gaining) == (False, False)


@pytest.mark.parametrize(("dice", "pursues"), [((9,), True), ((12, (1, 1)), False)])
def test_a_fall_ends_a_pursuit_and_a_lost_turn_only_delays_it(dice, pursues):
    pitch = pursuing("mid | | S @1 | s | |")
    turn(pitch, "@1", 20, *dice, WEST)
    assert piece(pitch, "S").pursuing is pursues


def test_a_pursuer_who_flies_off_for_a_lost_ball_gives_up_the_pursuit():
    pitch = pursuing("mid | C1* C2 | S | | s |")
    turn(pitch, "C1", do("pass", "C2"), 1, "go_for_it", "leave_it", "leave_it", END, 2)
    assert (pitch.carrier.id, pitch.carrier.pursuing) == (ID["S"], False)


@pytest.mark.clause("Q23")
def test_the_other_seeker_joins_in_the_pursuers_cell_and_rolls_for_himself():
    pitch = pursuing()
    turn(pitch, "s", ("move", "west_field", "mid"), END)
    assert last(pitch, "pursuit_begun").joined
    turn(pitch, "s", "pursue", 10, WEST, 10)
    assert pitch.catcher.id == ID["s"]


@pytest.mark.clause("Q23")
def test_there_is_nothing_to_join_when_the_other_seeker_is_not_pursuing():
    pitch = board(SEEKERS)
    turn(pitch, "s", ("move", "west_field", "mid"), END, 2)
    assert not piece(pitch, "s").pursuing


@pytest.mark.clause("Q23")
def test_a_side_that_loses_its_seeker_names_another_who_gives_up_his_role():
    pitch = board("mid | K c1* | S @1 | s | C1 |")
    piece(pitch, "S").hit_points = 1
    turn(pitch, "@1", 20, 1, ID["K"], 2)
    assert (last(pitch, "seeker_named").was, piece(pitch, "K").position) == ("keeper", "seeker")
    assert begin_turn(pitch, "c1", ("shoot",)).waiting[0].question == "shot"


def caught(scores, **settings):
    pitch = pursuing(**settings)
    pitch.scores = list(scores)
    turn(pitch, "S", "pursue", 10, WEST, 10)
    return pitch


@pytest.mark.clause("Q24", "Q25")
@pytest.mark.parametrize(
    ("behind", "needs_winner", "outcomes", "words"),
    [
        (20, False, (WIN, LOSS), "S bites off the Snidget's head"),
        (40, False, (LOSS, WIN), "S offers the Snidget to s"),
        (40, True, (LOSS, WIN), "S offers the Snidget to s"),
        (30, False, (DRAW, DRAW), "S lets the Snidget go"),
        (30, True, (WIN, LOSS), "S bites off the Snidget's head"),
    ],
)
def test_the_catch_is_30_and_the_higher_score_wins_with_due_custom(behind, needs_winner, outcomes, words):
    pitch = caught((0, behind), needs_winner=needs_winner)
    result = run(finish(pitch))
    assert (result.scores, result.outcomes, result.feats) == (
        (30, behind),
        outcomes,
        (Feat(ID["S"], "catch"),),
    )
    assert words in GAME.commentary.narrators["custom"](last(pitch, "custom").as_json(), Cast(pitch.setup))


# Lanes, the roll-off, a carrier, and initiative in the order of the line-ups.
START = (*["left"] * 14, 5, 2, ID["C1"], *range(20, 4, -1))


@pytest.mark.clause("Q24")
def test_the_catch_ends_the_game_in_mid_round():
    first_round = (("move", "west_field", "mid"), *[END] * 13, 1, 1, 1, "pursue")
    match = scripted(GAME, teams(), *START, *first_round, "pursue", 10, WEST, 10)
    assert (match.result.scores, match.result.length) == ((30, 0), 2)


@pytest.mark.clause("Q24")
@pytest.mark.parametrize(("roll_off", "outcomes"), [((), (DRAW, DRAW)), ((3, 3, 1, 2), (LOSS, WIN))])
def test_a_tie_at_max_rounds_is_a_draw_or_a_roll_off(roll_off, outcomes):
    setup = teams(max_rounds=1, needs_winner=bool(roll_off))
    match = scripted(GAME, setup, *START, *[END] * 14, 1, 1, *roll_off)
    assert (match.result.outcomes, last(match, "game_ended").why) == (outcomes, "time")


@pytest.mark.clause("Q24")
def test_a_side_with_nobody_left_loses_whatever_the_score():
    pitch = board("mid | | S* @1 | s | |")
    pitch.scores = [90, 0]
    piece(pitch, "S").hit_points = 1
    turn(pitch, "@1", 20, 1)
    assert run(finish(pitch)).outcomes == (LOSS, WIN)


@pytest.mark.clause("Q24")
def test_the_score_decides_when_neither_side_has_anybody():
    pitch = board("mid | | | | |")
    pitch.scores = [10, 0]
    assert run(finish(pitch)).outcomes == (WIN, LOSS)


@pytest.mark.clause("Q12", "Q18", "C7")
@pytest.mark.parametrize(
    ("role", "injury", "died"),
    [
        (Role.HERO, (1, 3), True),
        (Role.HERO, (4, 4), False),
        (Role.HENCHMAN, 2, True),
        (Role.HENCHMAN, 3, False),
    ],
)
def test_one_put_out_by_a_vicious_tackle_rolls_for_injury_after_the_game(role, injury, died):
    pitch = board("mid | | C1 c1* | | k |", traits={"c1": {"role": role}})
    piece(pitch, "c1").hit_points = 6
    turn(pitch, "C1", do("tackle", "c1"), 20, 6, END)
    (casualty,) = run(finish(pitch), injury).casualties
    assert (casualty.knight, casualty.by, casualty.died) == (ID["c1"], ID["C1"], died)
