"""Players, the pitch and the start of a game."""

from collections import Counter
from dataclasses import replace

import pytest

from rules.campaign.d20 import Scores, modifier, scores
from rules.engine.driver import Match
from rules.errors import IllegalAnswerError, SetupError
from rules.quidditch import GAME
from rules.quidditch.brooms import can_fly
from rules.quidditch.rolls import attack, check, hit_chance
from rules.quidditch.state import Pitch
from tests.rules.helpers import events, knight, plain_roster, roster, run, scripted, set_up
from tests.rules.quidditch.boards import (
    END,
    ID,
    begin_turn,
    board,
    do,
    last,
    offered,
    piece,
    teams,
    turn,
)

# Fourteen lanes, a roll-off that the Blues win, and their first carrier.
OPENING = (*["left", "right"] * 7, 2, 5, ID["c2"])
# The Blues, the Reds and the Bludgers, in the order of their rolls.
DESCENDING = range(20, 4, -1)


def order_of(match):
    return [bid.piece for bid in last(match, "initiative").order]


@pytest.mark.clause("Q1")
def test_a_game_has_seven_a_side_two_bludgers_and_one_quaffle():
    match = scripted(GAME, teams(), *OPENING)
    for team in match.state.teams:
        assert Counter(each.position for each in team) == {"keeper": 1, "chaser": 3, "beater": 2, "seeker": 1}
    assert len(events(match, "placed")) == 14 + 2
    assert len(events(match, "quaffle_held")) == 1


@pytest.mark.clause("Q1")
def test_six_knights_are_too_few():
    with pytest.raises(SetupError, match="needs 7"):
        set_up(GAME, plain_roster("Reds", size=6), plain_roster("Blues"))


def test_a_line_up_without_every_position_is_refused():
    setup = teams()
    all_chasers = replace(setup.lineups[0], positions=("chaser",) * 7)
    with pytest.raises(SetupError, match="Reds must field a Keeper"):
        Match(GAME, replace(setup, lineups=(all_chasers, setup.lineups[1])))


@pytest.mark.clause("Q2")
@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        ({}, Scores(10, 10, 10, 10, 10)),
        ({"S": 4, "I": 5, "T": 2, "Ld": 8}, Scores(12, 14, 8, 12, 12)),
        ({"S": 10, "I": 8, "T": 0, "Ld": 3}, Scores(18, 18, 4, 3, 3)),
        ({"scores": {"DEX": 17}}, Scores(10, 17, 10, 10, 10)),
    ],
)
def test_scores_come_from_the_profile_within_3_to_18_unless_overridden(traits, expected):
    assert scores(knight(**traits)) == expected


@pytest.mark.clause("Q2")
def test_a_modifier_is_rounded_down():
    assert [modifier(score) for score in (3, 8, 9, 10, 11, 12, 18)] == [-4, -1, -1, 0, 0, 1, 4]


@pytest.mark.clause("Q2")
def test_bonuses_ac_and_hit_points_come_from_the_profile_and_not_from_armour():
    traits = {"WS": 5, "BS": 1, "I": 5, "T": 4, "W": 2, "equipment": ("Gromril Armour", "Shield")}
    player = piece(Pitch(teams({"C1": traits})), "C1")
    assert (player.melee, player.ranged, player.armour_class, player.hit_points) == (3, -1, 12, 48)


def test_a_knight_with_no_toughness_or_wounds_has_one_hit_point():
    assert piece(Pitch(teams({"C1": {"T": 0, "W": 0}})), "C1").hit_points == 1


@pytest.mark.clause("Q2")
@pytest.mark.parametrize(
    ("face", "bonus", "armour_class", "hit"),
    [(9, 1, 10, True), (8, 1, 10, False), (20, -2, 23, True), (1, 8, 6, False)],
)
def test_an_attack_hits_at_the_ac_and_naturals_always_stand(face, bonus, armour_class, hit):
    assert run(attack(None, "test", bonus, armour_class), face).hit is hit


def test_the_chance_of_a_hit_allows_for_naturals():
    assert [hit_chance(1, 10), hit_chance(-2, 23), hit_chance(8, 6)] == [0.6, 0.05, 0.95]


@pytest.mark.clause("Q2")
def test_a_check_passes_at_or_under_the_score():
    player = piece(Pitch(teams()), "S")
    assert [run(check(player, "DEX", 10), face).passed for face in (10, 11)] == [True, False]


@pytest.mark.clause("Q3")
def test_initiative_adds_dex_for_players_and_nothing_for_bludgers():
    rolls = [*[2] * 7, 15, *[3] * 6, 16, 18]
    match = scripted(GAME, teams({"S": {"I": 5}}), *OPENING, *rolls)
    assert order_of(match)[:3] == [ID["@2"], ID["S"], ID["@1"]]
    assert [bid.total for bid in last(match, "initiative").order[:3]] == [18, 17, 16]


@pytest.mark.clause("Q3")
def test_tied_initiative_goes_to_the_deft_then_the_side_with_the_quaffle():
    rolls = [*[10] * 13, 9, 10, 10]
    order = order_of(scripted(GAME, teams({"K": {"I": 4}}), *OPENING, *rolls))
    assert [order[at] for at in (0, 1, 8, 15)] == [ID["K"], ID["s"], ID["S"], ID["@2"]]


@pytest.mark.clause("Q3")
@pytest.mark.parametrize(("initiative", "asked"), [("once", "turn"), ("each_round", "initiative")])
def test_initiative_is_rolled_once_or_each_round(initiative, asked):
    idle_round = (*[END] * 14, 1, 1)
    match = scripted(GAME, teams(initiative=initiative), *OPENING, *DESCENDING, *idle_round)
    assert (match.state.round, match.waiting[0].question) == (2, asked)


@pytest.mark.clause("Q4", "Q6")
def test_keepers_start_in_goal_the_others_in_the_rear_and_the_bludgers_high():
    match = scripted(GAME, teams(), *OPENING)
    begun, cells = last(match, "game_begun"), {event.piece: event.cell for event in events(match, "placed")}
    assert (len(begun.zones), begun.lanes) == (4, ("left", "mid", "right", "high"))
    assert {mark: cells[ID[mark]] for mark in ("K", "C1", "s", "k", "@1", "@2")} == {
        "K": ("west_goal", "left"),
        "C1": ("west_field", "left"),
        "s": ("east_field", "right"),
        "k": ("east_goal", "right"),
        "@1": ("west_field", "high"),
        "@2": ("east_field", "high"),
    }


@pytest.mark.clause("Q6")
def test_the_roll_off_gives_the_quaffle_to_a_chaser_of_the_winners():
    match = scripted(GAME, teams(), *OPENING[:-1])
    assert list(match.waiting[0].options) == [ID["c1"], ID["c2"], ID["c3"]]
    match.answer(1, ID["c3"])
    assert match.state.carrier.id == ID["c3"]


@pytest.mark.clause("Q6", "Q26")
def test_on_foot_there_is_no_high_lane_and_the_goats_start_in_mid():
    match = scripted(GAME, teams(variant="low"))
    assert match.waiting[0].options == ("left", "mid", "right")
    assert [event.cell.lane for event in events(match, "placed")] == ["mid", "mid"]


@pytest.mark.clause("Q5")
def test_a_move_is_one_zone_and_a_lane_but_never_from_wing_to_wing():
    pitch = board("left | C1 | | | k |")
    assert offered(pitch, "C1", "move") == {
        ("move", "west_goal", "mid"),
        ("move", "west_goal", "high"),
        ("move", "west_field", "left"),
        ("move", "west_field", "mid"),
        ("move", "west_field", "high"),
    }


@pytest.mark.clause("Q5")
@pytest.mark.parametrize(
    "answers",
    [
        (("move", "east_field", "mid"), do("pass", "C2"), 20),
        (do("pass", "C2"), 20, ("move", "east_field", "mid")),
    ],
)
def test_a_turn_is_one_move_and_one_action_in_either_order(answers):
    pitch = board("mid | | C1* | C2 c1 | |")
    turn(pitch, "C1", *answers)
    assert (piece(pitch, "C1").cell.zone, pitch.carrier.id) == ("east_field", ID["C2"])


@pytest.mark.clause("Q5")
def test_neither_a_move_nor_an_action_comes_twice():
    drawing = "mid | | C1* c1 | C2 | |"
    assert not offered(board(drawing), "C1", "move", ("move", "east_field", "mid"))
    assert not offered(board(drawing), "C1", "foul", do("pass", "C2"), 20)


def test_a_step_is_taken_as_json_and_refused_if_not_listed():
    pitch = board("left | C1 | | | k |")
    match = begin_turn(pitch, "C1")
    for step in (["move", "west_goal", "right"], ("move", "east_goal", "left"), ("shoot",)):
        with pytest.raises(IllegalAnswerError):
            match.answer(0, step)
    match.answer(0, ["move", "west_field", "mid"])
    assert piece(pitch, "C1").cell == ("west_field", "mid")


@pytest.mark.clause("Q27")
@pytest.mark.parametrize(
    ("station", "items", "flies"),
    [
        ("gentry", [], True),
        ("hill_tribe", [], True),
        ("", ["Broom"] * 5 + ["broom", " BROOM"], True),
        ("", ["Broom"] * 6 + ["Sword", "Broom Handle"], False),
    ],
)
def test_only_gentry_hill_tribes_and_owners_of_seven_brooms_fly(station, items, flies):
    team = roster(knight(equipment=tuple(items[:1])), stash=tuple(items[1:]), station=station or "commoners")
    assert can_fly(team) is flies
