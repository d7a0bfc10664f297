import pytest

from rules.campaign.advances import advanced_to, hero_advance
from rules.campaign.experience import battle_xp, underdog_bonus
from rules.campaign.exploration import Find, explore, searchers
from rules.campaign.kept import Answer, answer_to, run_on
from rules.campaign.leaders import heir
from rules.engine.dice import Dice
from rules.engine.prompts import Roll
from rules.errors import IllegalAnswerError
from rules.knights import Role
from tests.rules.helpers import knight, roster, run

BAND = roster(
    knight("Captain", leader=True),
    knight("Champion", Ld=8),
    knight("Ogre", role=Role.HIRED_SWORD),
    knight("Spears", role=Role.HENCHMAN, group=4),
    knight("Spears", role=Role.HENCHMAN, group=4),
    knight("Bows", role=Role.HENCHMAN),
).knights


def gains(**given):
    usual = {"fought": range(1, 7), "takedowns": {}, "won": False, "underdog": 0, "awards": {}}
    return battle_xp(BAND, **usual | given)


@pytest.mark.clause("C10")
def test_each_survivor_gains_one_and_the_winning_leader_another():
    assert gains() == dict.fromkeys(range(1, 7), 1)
    assert gains(won=True) == gains() | {1: 2}


@pytest.mark.clause("C10")
def test_only_a_hero_gains_for_each_enemy_put_out():
    assert gains(takedowns={2: 3, 3: 1, 4: 1}) == gains() | {2: 4}


@pytest.mark.clause("C10")
def test_a_group_shares_its_experience_and_the_absent_gain_none():
    assert gains(fought=[2, 4], won=True, awards={4: 2}) == {2: 2, 4: 3, 5: 3}


@pytest.mark.clause("C11")
@pytest.mark.parametrize(
    ("gap", "bonus"),
    [
        (-400, 0),
        (50, 0),
        (51, 1),
        (75, 1),
        (76, 2),
        (100, 2),
        (101, 3),
        (150, 3),
        (151, 4),
        (300, 4),
        (301, 5),
    ],
)
def test_an_underdog_gains_by_the_gap_in_ratings(gap, bonus):
    assert underdog_bonus([500, 500 + gap], [], 0) == bonus
    assert gains(underdog=bonus)[6] == 1 + bonus


@pytest.mark.clause("C11")
def test_an_ally_is_no_enemy_however_high_its_rating():
    assert [underdog_bonus([100, 500, 160], winners, 0) for winners in ([0, 1], [0], [1, 2])] == [1, 5, 5]


@pytest.mark.clause("C16")
def test_totals_find_one_to_seven_shards():
    def shards(total):
        return Find((total,)).shards

    assert [shards(total) for total in (1, 5, 6, 11, 12, 17, 18, 24, 25, 30, 31, 35, 36)] == [
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
        5,
        6,
        6,
        7,
    ]


@pytest.mark.clause("C16")
def test_each_standing_hero_rolls_a_die_and_a_winner_one_more():
    assert [each.name for each in searchers(BAND, range(1, 7), [1])] == ["Champion"]
    assert searchers(BAND, [3, 4], []) == []
    assert run(explore([knight()] * 2, won=True), (6, 1, 4)) == Find((1, 4, 6))
    assert run(explore([knight()] * 0, won=False)).shards == 0


@pytest.mark.clause("C16")
def test_six_dice_are_kept_at_most_and_the_coach_chooses_which():
    find = run(explore([knight()] * 6, won=True), (1, 1, 2, 3, 4, 5, 6), 2)
    assert (find.kept, find.shards, find.place) == ((1, 1, 3, 4, 5, 6), 4, "Double 1s")


@pytest.mark.clause("C16")
def test_the_place_is_the_largest_set_and_then_the_highest():
    sets = [(1, 2, 3), (2, 2, 5, 5), (1, 1, 1, 6, 6)]
    assert [Find(dice).place for dice in sets] == ["", "Double 5s", "Triple 1s"]


@pytest.mark.clause("C18")
def test_the_heir_has_the_highest_leadership_then_the_most_experience_then_the_luck():
    bold, old, young = knight("Bold", Ld=8), knight("Old", xp=9), knight("Young")
    assert heir([old, bold, knight(role=Role.HIRED_SWORD, Ld=10)], Dice(1)) == bold
    assert heir([young, old], Dice(1)) == old
    assert {heir([young, knight("Twin")], Dice(seed)).name for seed in range(20)} == {"Young", "Twin"}
    assert heir([knight(role=Role.HENCHMAN)], Dice(1)) is None


@pytest.mark.clause("C13")
def test_a_coach_names_any_skill_or_spell_but_none_twice():
    wizard = knight(skills=("Fireball",))
    assert run(hero_advance(wizard, 2, None), (1, 1), "Silver Arrows").skill == "Silver Arrows"
    for bad in ("FIREBALL", " ", "x" * 81, "a\0b", 7):
        with pytest.raises(IllegalAnswerError):
            run(hero_advance(wizard, 2, None), (1, 1), bad)


@pytest.mark.clause("C12")
def test_advances_are_counted_from_the_starting_experience_and_a_promotion_changes_the_steps():
    assert advanced_to(Role.HERO, 20, [False, False]) == 28
    assert advanced_to(Role.HENCHMAN, 0, [False, True, False]) == 6


def test_kept_dice_serve_a_smaller_roll_and_a_larger_one_asks_only_for_the_rest():
    kept = [Answer("exploration", [6, 2, 3], "server")]
    assert run_on(explore([knight()] * 2, won=False), kept).value == Find((2, 6))
    assert run_on(explore([knight()] * 4, won=True), kept).waiting.count == 2


def test_an_answer_says_who_rolled_it():
    roll = Roll("advance", None, None, 2)
    assert str(answer_to(roll, [3, 4], Dice(1))) == "advance [3][4], typed from real dice"
    assert str(answer_to(roll, None, Dice(1))).endswith("rolled by the server")
    with pytest.raises(IllegalAnswerError, match="2 face"):
        answer_to(roll, [7, 1], Dice(1))
