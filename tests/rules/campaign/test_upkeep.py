import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.campaign.advances import Advance, Lessons, advances_owed, group_advance, hero_advance
from rules.campaign.limits import Hire, Limits, breaches
from rules.campaign.muster import muster
from rules.campaign.upkeep import SKILLS, recruit, take_advances
from rules.engine.dice import Dice
from tests.rules.helpers import knight, roster, run


@pytest.mark.clause("C12")
def test_advances_are_owed_at_each_threshold_past_the_starting_experience():
    assert advances_owed(knight(xp=20, advanced_to=20)) == []
    assert advances_owed(knight(xp=14, advanced_to=7)) == [8, 11, 14]
    assert advances_owed(knight(xp=30, role="hired_sword")) == [2, 5, 9, 14]


@pytest.mark.clause("C13", "C14")
@pytest.mark.parametrize(
    ("traits", "answers", "taken"),
    [
        ({}, [(1, 4), "Resilient"], {"skill": "Resilient"}),
        ({"skills": SKILLS[1:]}, [(5, 5)], {"skill": "Mighty Blow"}),
        ({}, [(3, 3), 3], {"characteristic": "S"}),
        ({}, [(3, 3), 4], {"characteristic": "A"}),
        ({}, [(3, 4), "BS"], {"characteristic": "BS"}),
        ({}, [(4, 4), 6], {"characteristic": "Ld"}),
        ({}, [(4, 5), 1], {"characteristic": "W"}),
        ({"race": "Human", "S": 4}, [(3, 3)], {"characteristic": "A"}),
        ({"race": "human", "S": 4, "A": 4}, [(3, 3), "I"], {"characteristic": "I"}),
        ({"race": "troll", "S": 9}, [(3, 3), 1], {"characteristic": "S"}),
    ],
)
def test_a_hero_advances_by_the_table_within_his_maxima(traits, answers, taken):
    assert run(hero_advance(knight(**traits), 2, Lessons(SKILLS)), *answers) == Advance(1, 2, **taken)


@pytest.mark.clause("C13")
def test_a_group_rolls_once_and_raises_a_value_once():
    group = roster(*[knight(role="henchman", raised=("S",))] * 2).knights
    advances = run(group_advance(group, 5, Lessons(SKILLS), may_promote=False), (2, 3), (6, 6), (4, 4))
    assert advances == [Advance(1, 5, "A"), Advance(2, 5, "A")]


@pytest.mark.clause("C13")
def test_one_henchman_is_promoted_and_the_rest_roll_again():
    group = roster(*[knight(role="henchman")] * 2).knights
    advances = run(
        group_advance(group, 2, Lessons(SKILLS), may_promote=True), (5, 5), (3, 4), "WS", (6, 6), (1, 1)
    )
    assert advances == [Advance(1, 2, "WS", promoted=True), Advance(2, 2, "I")]


@pytest.mark.clause("C21")
def test_an_npc_team_takes_every_advance_that_it_is_owed():
    team = roster(knight(xp=90, race="halfling"), *[knight("Mob", role="henchman", xp=2)] * 2, knight())
    taken, _ = take_advances(team.knights, Limits(max_heroes=2), Dice(1))
    assert [sum(each.number == number for each in taken) for number in (1, 2, 3, 4)] == [21, 1, 1, 0]
    skills = [each.skill for each in taken if each.skill]
    assert len(skills) == len(set(skills))
    assert not any(each.promoted for each in taken)


def hired(team, *fallen, needed=1, **limits):
    recruits = recruit(team, fallen, Limits(**limits), needed=needed, next_number=9, dice=Dice(1))
    return [(each.knight.number, each.knight.type, each.knight.cost, each.replaces) for each in recruits]


@pytest.mark.clause("C21")
def test_an_npc_team_replaces_the_dead_that_it_can_afford_and_has_room_for():
    captain, squire = knight(number=2, type="Captain", cost=90), knight(number=3, type="Squire")
    assert hired(roster(knight(), gold=130), captain, squire) == [
        (9, "Captain", 90, 2),
        (10, "Squire", 40, 3),
    ]
    assert hired(roster(knight(), gold=89), captain, squire) == [(9, "Squire", 40, 3)]
    assert hired(roster(knight(), gold=500), captain, max_heroes=1) == []


@pytest.mark.clause("C21")
def test_raw_recruits_are_free_and_come_only_when_the_team_could_not_play():
    team = roster(knight(), knight(misses=1), knight(conditions=("old_battle_wound",)))
    assert hired(team, needed=1) == []
    assert hired(team, needed=3, max_models=3) == [(9, "Raw Recruit", 0, None), (10, "Raw Recruit", 0, None)]


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 900), st.integers(1, 20), st.integers(0, 10), st.integers(0, 8))
def test_a_generated_team_keeps_any_limits(gold, fewest, spare, heroes):
    limits = Limits(gold, fewest, fewest + spare, heroes)
    team = muster(Dice(gold), limits)
    assert breaches([Hire(each.role, each.cost) for each in team.knights], limits) == []
    assert team.gold == gold - sum(each.cost for each in team.knights)
