from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matches.standings.counting import Part
from matches.standings.ranking import TIEBREAKERS, Method, Row, rank_teams
from rules.engine.result import by_score

POINTS = {"win": 3, "draw": 1, "loss": 0, "forfeit": 0}


def game(**scores):
    sides = zip(scores, by_score(list(scores.values())), scores.values(), strict=True)
    return [Part(team, outcome, score, points=POINTS[outcome]) for team, outcome, score in sides]


def places(games, *tiebreakers, teams="ABCD", **traits):
    rows = [
        Row(team, team, **{name: values.get(team, 0) for name, values in traits.items()}) for team in teams
    ]
    return [
        (row.rank, row.team, row.decided_by) for row in rank_teams(rows, games, Method("points", tiebreakers))
    ]


def test_the_order_of_the_tiebreakers_decides_and_is_named():
    games = [game(A=1, B=0), game(B=9, C=0)]
    assert places(games, "head_to_head", "difference")[:2] == [
        (1, "A", "head_to_head"),
        (2, "B", "head_to_head"),
    ]
    assert places(games, "difference", "head_to_head")[:2] == [(1, "B", "difference"), (2, "A", "difference")]


@pytest.mark.parametrize("entered", ["".join(order) for order in permutations("ABC")])
def test_a_circle_of_wins_is_settled_by_the_next_rule(entered):
    games = [game(A=1, B=0), game(B=5, C=0), game(C=2, A=0)]
    assert places(games, "head_to_head", "difference", teams=entered) == [
        (1, "B", "difference"),
        (2, "A", "difference"),
        (3, "C", "difference"),
    ]


def test_teams_that_nothing_separates_share_a_rank():
    assert places([game(A=1, B=0), game(C=1, D=0)], "head_to_head", "difference") == [
        (1, "A", None),
        (1, "C", None),
        (3, "B", None),
        (3, "D", None),
    ]


def test_head_to_head_counts_all_the_teams_level_on_points_even_after_one_is_placed():
    games = [game(A=1, B=0), game(B=1, C=0), game(C=5, A=4)]
    assert places(games, "wins", "rating", "head_to_head", "score_for", teams="ABC", rating={"C": 9}) == [
        (1, "C", "rating"),
        (2, "A", "score_for"),
        (3, "B", "score_for"),
    ]
    games = [game(A=1, B=0), game(B=9, C=0), game(C=1, A=0)]
    assert places(games, "rating", "head_to_head_difference", teams="ABC", rating={"C": 9})[1][1] == "B"


@pytest.mark.parametrize(
    ("name", "games", "traits"),
    [
        ("head_to_head_difference", [game(A=1, B=0), game(B=3, A=0), game(A=9, C=0), game(B=1, D=0)], {}),
        ("score_for", [game(A=1, C=0), game(B=5, D=4)], {}),
        ("wins", [game(A=0, C=0), game(A=0, C=1), game(A=0, D=0), game(A=0, D=0), game(B=1, D=0)], {}),
        ("buchholz", [game(A=1, C=0), game(B=1, D=0), game(D=1, E=1)], {}),
        ("casualties", [[Part("A", "draw", 0, 1), Part("B", "draw", 0, 2)]], {}),
        ("rating", [game(A=1, B=1)], {"rating": {"B": 90}}),
        ("lot", [game(A=1, B=1)], {"lot": {"B": 7}}),
    ],
)
def test_each_tiebreaker_puts_the_better_team_first(name, games, traits):
    table = [place[1:] for place in places(games, name, teams="ABCDE", **traits) if place[1] in "AB"]
    assert table == [("B", name), ("A", name)]


def test_in_an_event_the_score_against_a_team_is_the_best_of_the_others():
    rows = rank_teams([Row(team, team) for team in "ABC"], [game(A=7, B=5, C=1)], Method())
    assert [(row.points, row.score_for, row.score_against) for row in rows] == [
        (3, 7, 5),
        (0, 5, 7),
        (0, 1, 7),
    ]


def test_form_is_the_last_five_results_with_the_latest_last():
    games = [game(A=score, B=1) for score in (0, 2, 2, 1, 0, 2)]
    assert rank_teams([Row("A", "A"), Row("B", "B")], games, Method())[0].form == "WWDLW"


GAMES = st.lists(st.dictionaries(st.sampled_from("ABCDE"), st.integers(0, 3), min_size=2), max_size=10)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(GAMES, st.permutations("ABCDE"), st.permutations(list(TIEBREAKERS)))
def test_the_table_does_not_depend_on_the_order_of_entry(scores, entered, tiebreakers):
    games = [game(**each) for each in scores]
    assert places(games, *tiebreakers, teams="ABCDE") == places(games[::-1], *tiebreakers, teams=entered)
