from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import RosterError
from rules.roster_json import read_roster

VALUES = {"M": 4, "WS": 4, "BS": 3, "S": 4, "T": 3, "W": 1, "I": 4, "A": 1, "Ld": 8}


def read(**fields):
    return read_roster(
        {"name": "Reds", "knights": [{"name": "Al", **VALUES}, {"name": "Bo", **VALUES, **fields}]}
    )


def test_names_and_the_nine_values_are_enough():
    knight = read().knights[0]
    assert (knight.role, knight.xp, tuple(knight.profile)) == ("hero", 0, (4, 4, 3, 4, 3, 1, 4, 1, 8))


@pytest.mark.clause("C1")
def test_a_group_is_one_knight_for_each_model_and_a_rolled_value_is_kept_as_typed():
    knights = read(role="Henchman", count=3, xp=2, M="2D6").knights
    assert [(k.number, k.name, k.xp) for k in knights[1:]] == [(2, "Bo", 2), (3, "Bo", 2), (4, "Bo", 2)]
    assert (knights[3].typed, knights[3].profile.M) == ({"M": "2D6"}, 7)


def test_injuries_bring_their_conditions_but_do_not_lower_the_profile_again():
    knight = read(injuries=["Chest Wound", "old battle wound", "Frenzy", "Gout"], misses=1).knights[1]
    assert (knight.profile.T, knight.conditions, knight.fit) == (3, ("old_battle_wound", "frenzy"), False)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"WS": None}, r"Knight 2 \(Bo\): WS is missing"),
        ({"T": 11}, r"Knight 2 \(Bo\): T is wrong: “11”"),
        ({"name": " "}, "Knight 2: name is missing"),
        ({"name": "x" * 81}, "longer than 80"),
        ({"name": "\x1b[2J"}, "cannot be printed"),
        ({"role": "king"}, "role must be one of"),
        ({"count": 0}, "count must be a whole number from 1 to 200"),
        ({"count": 200}, "more than 200 models"),
        ({"xp": "1.000"}, "xp must be a whole number"),
        ({"skills": [{"a": 1}]}, "skills must be text"),
        ({"large": "huge"}, "true or false"),
    ],
)
def test_a_mistake_names_the_knight_and_the_cause(fields, message):
    with pytest.raises(RosterError, match=message):
        read(**fields)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)
KEYS = [*VALUES, "name", "role", "count", "xp", "skills", "injuries", "deeds", "rating", "leader"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(st.sampled_from(KEYS), JSON, max_size=2))
def test_any_value_is_read_or_refused_with_our_own_error(fields):
    with suppress(RosterError):
        assert all(0 <= value <= 10 for value in read(**fields).knights[-1].profile)
