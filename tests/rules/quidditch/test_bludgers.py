"""Bludgers, Beaters and what a hit does, in the air and on foot."""

import pytest

from tests.rules.helpers import events
from tests.rules.quidditch.boards import END, ID, begin_turn, board, do, last, offered, piece, turn

HIT, MISS = 7, 6
AWAY = 1
BEAT = """
    left  | c2 | B1 @1 | c1 k | b1 |
    right |    | c3    |      |    |
"""
UNDER_IT = "mid | | C1 @1 | | k |"


@pytest.mark.clause("Q9")
def test_a_bludger_beaten_back_spends_one_turn_returning():
    pitch = board(BEAT)
    turn(pitch, "B1", do("beat_back", "@1"), 13, END)
    assert not offered(pitch, "B1", "beat_back")
    turn(pitch, "@1")
    assert not events(pitch, "bludger_attack")
    turn(pitch, "@1", MISS, AWAY)
    assert last(pitch, "bludger_attack").target == ID["B1"]


@pytest.mark.clause("Q9", "Q10")
@pytest.mark.parametrize(("step", "face"), [(do("beat_back", "@1"), 12), (do("beat_at", "@1", "c1"), 14)])
def test_a_missed_beat_leaves_the_bludger_as_it_was(step, face):
    pitch = board(BEAT)
    turn(pitch, "B1", step, face, END)
    assert [event.kind for event in pitch.events] == ["beat"]


@pytest.mark.clause("Q9")
@pytest.mark.parametrize(("player", "drawing"), [("C1", UNDER_IT), ("B1", "mid | B1 | @1 | | k |")])
def test_only_a_beater_in_its_cell_may_beat_a_bludger(player, drawing):
    assert not offered(board(drawing), player, "beat_back")


@pytest.mark.clause("Q10")
def test_a_beater_may_aim_at_any_opponent_within_one_move_but_the_keeper():
    assert offered(board(BEAT), "B1", "beat_at") == {do("beat_at", "@1", "c1"), do("beat_at", "@1", "c2")}


@pytest.mark.clause("Q10")
def test_an_aimed_bludger_flies_to_its_target_and_attacks_at_once():
    pitch = board(BEAT)
    turn(pitch, "B1", do("beat_at", "@1", "c1"), 15, HIT, 4, 2, END)
    assert [(event.why, event.to.zone) for event in events(pitch, "moved")] == [
        ("beaten", "east_field"),
        ("rebound", "east_goal"),
    ]
    assert (last(pitch, "hurt").by, piece(pitch, "c1").hit_points) == (ID["B1"], 28)


@pytest.mark.clause("Q15")
@pytest.mark.parametrize(
    ("dice", "to"),
    [
        ((1,), ("west_field", "left")),
        ((2,), ("west_field", "left")),
        ((3, 1), ("west_goal", "left")),
        ((3, 2), ("east_field", "left")),
        ((4, 1), ("west_field", "mid")),
        ((4, 2), ("west_field", "high")),
    ],
)
def test_a_bludger_stays_on_half_of_a_d4_and_else_changes_zone_or_lane(dice, to):
    pitch = board("left | K | @1 | | k |")
    turn(pitch, "@1", *dice)
    assert (piece(pitch, "@1").cell, last(pitch, "moved").dice) == (to, dice)


@pytest.mark.clause("Q15")
def test_a_bludger_picks_only_among_the_legal_ways():
    pitch = board("mid | @1 K | | | k |")
    assert begin_turn(pitch, "@1").waiting[0].sides == 4
    assert begin_turn(pitch, "@1", 4).waiting[0].sides == 3
    turn(pitch, "@1", 3)
    assert piece(pitch, "@1").cell == ("west_field", "mid")


@pytest.mark.clause("Q16")
@pytest.mark.parametrize(("answers", "hit"), [((MISS,), False), ((HIT, 1), True)])
def test_a_bludger_attacks_a_random_player_in_its_cell_at_plus_3_and_moves_on(answers, hit):
    pitch = board("mid | C2 | C1 K c1 @1 | | |")
    turn(pitch, "@1", 2, *answers, AWAY)
    (attack,) = events(pitch, "bludger_attack")
    assert (attack.target, attack.attack.hit) == (ID["c1"], hit)
    assert piece(pitch, "@1").cell == piece(pitch, "C2").cell


@pytest.mark.clause("Q16")
def test_a_bludger_attacks_in_the_cell_that_it_moves_into():
    pitch = board("mid | @1 | C1 | | k |")
    turn(pitch, "@1", 3, MISS, 2)
    assert last(pitch, "bludger_attack").target == ID["C1"]
    assert piece(pitch, "@1").cell == ("east_field", "mid")


@pytest.mark.clause("Q16")
def test_a_bludger_never_attacks_a_keeper():
    pitch = board("mid | K @1 | | | k |")
    turn(pitch, "@1", 1)
    assert not events(pitch, "bludger_attack")


@pytest.mark.clause("Q17")
@pytest.mark.parametrize("face", [1, 8])
def test_up_to_8_is_that_much_damage(face):
    pitch = board(UNDER_IT)
    turn(pitch, "@1", HIT, face, AWAY)
    assert (piece(pitch, "C1").hit_points, piece(pitch, "C1").stalled) == (32 - face, False)


@pytest.mark.clause("Q17", "Q18")
def test_a_carrier_brought_to_0_by_subdual_damage_retires_and_loses_the_quaffle():
    pitch = board("mid | | C1* @1 | | K k |")
    piece(pitch, "C1").hit_points = 5
    turn(pitch, "@1", HIT, 8, AWAY)
    assert (last(pitch, "player_left").out_of_action, pitch.fallen) == (False, [])
    assert (pitch.carrier, pitch.lying) == (None, ("west_field", "mid"))
    turn(pitch, "C1")


@pytest.mark.clause("Q17", "Q18")
def test_9_or_10_costs_a_turn_and_lost_turns_do_not_add_up():
    pitch = board("mid | | C1* @1 @2 | | k |")
    turn(pitch, "@1", HIT, 9, AWAY)
    turn(pitch, "@2", HIT, 10, AWAY)
    turn(pitch, "C1")
    turn(pitch, "C1", END)
    assert len(events(pitch, "turn_lost")) == 1
    assert (pitch.carrier.id, pitch.carrier.hit_points) == (ID["C1"], 32)


def hanging(**settings):
    pitch = board(UNDER_IT, **settings)
    turn(pitch, "@1", HIT, 11, AWAY)
    return pitch


@pytest.mark.clause("Q17")
def test_one_who_hangs_may_spend_a_turn_climbing_up():
    pitch = hanging()
    turn(pitch, "C1", "climb_up")
    turn(pitch, "C1", END)
    assert not piece(pitch, "C1").hanging


@pytest.mark.clause("Q17")
def test_one_who_flies_on_checks_con_each_turn_and_falls_on_failing():
    pitch = hanging(traits={"C1": {"T": 4}})
    turn(pitch, "C1", "hang_on", 12, ("move", "west_field", "high"))
    turn(pitch, "C1", "hang_on", 13, (2, 3))
    player = piece(pitch, "C1")
    assert (player.hit_points, player.hanging, player.stalled) == (40 - 10, False, True)


@pytest.mark.clause("Q17", "Q18")
@pytest.mark.parametrize(("lane", "damage", "lands"), [("left", 7, "left"), ("high", 14, "mid")])
def test_12_is_a_fall_doubled_from_high_that_costs_a_turn_and_the_quaffle(lane, damage, lands):
    pitch = board(f"{lane} | | C1* @1 | | k |")
    turn(pitch, "@1", HIT, 12, (3, 4), AWAY)
    player = piece(pitch, "C1")
    assert (player.hit_points, player.cell.lane, player.stalled) == (32 - damage, lands, True)
    assert (pitch.carrier, pitch.lying) == (None, ("west_field", lane))


@pytest.mark.clause("Q18")
def test_a_lethal_blow_to_a_bruised_player_puts_him_out_of_action_by_the_beater():
    pitch = board(BEAT)
    piece(pitch, "c1").hit_points = 10
    turn(pitch, "B1", do("beat_at", "@1", "c1"), 15, HIT, 8, AWAY, END)
    turn(pitch, "B1", do("beat_at", "@1", "c1"), 15, HIT, 12, (1, 1), AWAY, END)
    assert pitch.fallen == [(piece(pitch, "c1"), piece(pitch, "B1"))]


@pytest.mark.clause("Q18")
def test_the_beater_who_left_a_player_hanging_is_the_cause_of_his_fall():
    pitch = board(BEAT)
    piece(pitch, "c1").hit_points = 2
    turn(pitch, "B1", do("beat_at", "@1", "c1"), 15, HIT, 11, AWAY, END)
    turn(pitch, "c1", "hang_on", 20, (1, 1))
    assert pitch.fallen == [(piece(pitch, "c1"), piece(pitch, "B1"))]


@pytest.mark.clause("Q18")
def test_a_stray_bludger_is_nobodys_doing():
    pitch = board("mid | K | C1 @1 | | k |")
    piece(pitch, "C1").hit_points = 2
    turn(pitch, "@1", HIT, 12, (1, 1), AWAY)
    assert pitch.fallen == [(piece(pitch, "C1"), None)]


@pytest.mark.clause("Q26")
def test_a_goat_gores_for_2d6_and_unseats_nobody():
    pitch = board("mid | | C1* @1 | | k |", variant="low")
    turn(pitch, "@1", HIT, 12, (3, 4), AWAY)
    assert (last(pitch, "hurt").how, pitch.carrier.hit_points, pitch.carrier.stalled) == ("goring", 25, False)


@pytest.mark.clause("Q26")
def test_one_dragged_by_the_horns_is_gored_if_he_fails_to_hold_on():
    pitch = hanging(variant="low")
    piece(pitch, "C1").hit_points = 7
    turn(pitch, "C1", "hang_on", 11, (3, 4))
    assert (last(pitch, "hurt").how, last(pitch, "player_left").out_of_action) == ("goring", True)
