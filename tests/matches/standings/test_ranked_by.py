"""Counting and ranking by each figure, without a database."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.models.seasons import RankedBy
from matches.standings.counting import Meeting, Part, Scale, count_games
from matches.standings.ranking import FIGURES, TIEBREAKERS, Method, Row, Unplaced, rank_teams

SCALE = Scale(win=3, shared_win=2, draw=1, loss=0, forfeit=0, bye=0, turning_up=0)
OUTCOMES = {"+": "win", "=": "draw", "-": "loss", "!": "forfeit"}


def ranked(games, method, *, teams="ABCD", scale=SCALE, struck="", cap=None, **traits):
    """A game such as "A+ B-" is A's win over B, by 1 to 0. All are in one round of open play."""
    meetings = [
        Meeting(at, 1, "", at, "rings", True, [Part(t, OUTCOMES[o], int(o == "+")) for t, o in game.split()])
        for at, game in enumerate(games)
    ]
    counted = count_games(meetings, {"rings": scale}, struck=struck, games_a_round=cap)
    rows = [
        Row(team, team, **{name: of[team] for name, of in traits.items() if team in of}) for team in teams
    ]
    return {row.team: row for row in rank_teams(rows, [each.parts for each in counted], method)}


def test_every_choice_of_a_season_has_a_figure():
    assert set(FIGURES) == set(RankedBy.values)


@pytest.mark.parametrize(
    ("game", "points"),
    [
        ("A+ B+ C-", [12, 12, 10]),
        ("A+ B- C-", [13, 10, 10]),
        ("A= B= C=", [11, 11, 11]),
        ("A+ B- C!", [13, 10, -1]),
    ],
)
def test_each_outcome_earns_its_points_and_all_but_a_forfeit_earn_those_for_turning_up(game, points):
    rows = ranked([game], Method(), scale=SCALE._replace(turning_up=10, forfeit=-1))
    assert [rows[team].points for team in "ABC"] == points


def test_an_average_takes_in_bonuses_and_leaves_out_byes():
    rows = ranked(["A+ B-", "A= B=", "A- B+"], Method("average"), bonus={"A": 1}, byes={"B": [3]})
    assert [(rows[team].figure, rows[team].points) for team in "ABC"] == [
        (Fraction(5, 3), 5),
        (Fraction(4, 3), 7),
        (0, 0),
    ]


def test_a_team_short_of_games_is_listed_last_whatever_its_average():
    rows = ranked(["A+ B-", "B+ C-", "B= C="], Method("average", min_games=2), teams="ABC")
    assert [(team, row.rank, row.unplaced) for team, row in rows.items()] == [
        ("B", 1, None),
        ("C", 2, None),
        ("A", None, Unplaced.TOO_FEW_GAMES),
    ]


def test_a_bye_competes_for_a_place_among_the_best_games_and_a_bonus_is_added_in_full():
    games = ["A+ B-", "A+ B-", "A+ C-", "B= C=", "B+ C-"]
    rows = ranked(games, Method("best", best_games=2), byes={"A": [2], "B": [2]}, bonus={"C": -2})
    assert {team: row.figure for team, row in rows.items()} == {"A": 6, "B": 5, "D": 0, "C": -1}


@pytest.mark.parametrize("figure", ["rating", "wyrdstone"])
def test_points_and_bonuses_do_not_rank_where_rating_or_wyrdstone_does(figure):
    rows = ranked(["A+ B-"], Method(figure), teams="AB", bonus={"A": 50}, **{figure: {"B": 1}})
    assert [(team, row.points) for team, row in rows.items()] == [("B", 0), ("A", 53)]


@pytest.mark.parametrize("tiebreaker", ["head_to_head", "head_to_head_difference"])
@pytest.mark.parametrize(
    ("method", "games", "traits"),
    [
        (Method("average"), ["B+ A-", "B- C+", "A+ D-", "A+ D-", "A- C+"], {}),
        (Method("best", best_games=1), ["B+ A-", "A+ C-", "A+ D-"], {}),
        (Method("rating"), ["B+ A-", "A+ C-", "A+ D-"], {"rating": {"A": 9, "B": 9}}),
        (Method("wyrdstone"), ["B+ A-", "A+ C-", "A+ D-"], {"wyrdstone": {"A": 9, "B": 9}}),
    ],
)
def test_head_to_head_is_among_the_teams_level_on_the_figure_that_ranks(tiebreaker, method, games, traits):
    rows = ranked(games, method._replace(tiebreakers=[tiebreaker]), **traits)
    assert rows["A"].points > rows["B"].points
    assert (rows["A"].rank - rows["B"].rank, rows["B"].decided_by) == (1, tiebreaker)


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize("tiebreaker", ["difference", "score_for", "wins", "buchholz", "lot"])
def test_the_other_tiebreakers_work_under_every_figure(figure, tiebreaker):
    level = SCALE._replace(win=1, loss=1)
    method = Method(figure, [tiebreaker])
    rows = ranked(["B+ C-", "A- D+"], method, scale=level, bonus={"C": 5}, lot={"B": 1})
    assert rows["A"].figure == rows["B"].figure
    assert rows["B"].rank < rows["A"].rank


def test_a_team_without_a_place_is_no_part_of_a_tie_but_its_games_count():
    rows = ranked(
        ["A+ B-", "B+ C-", "C+ A-"], Method("points", ["head_to_head"]), unplaced={"C": Unplaced.NPC}
    )
    assert [(team, row.rank, row.points, row.decided_by) for team, row in rows.items()] == [
        ("A", 1, 3, "head_to_head"),
        ("B", 2, 3, "head_to_head"),
        ("D", 3, 0, None),
        ("C", None, 3, None),
    ]


def test_a_game_over_one_sides_cap_is_left_out_of_head_to_head():
    rows = ranked(["A- C+", "A+ B-"], Method("points", ["head_to_head"]), cap=1, scale=SCALE._replace(loss=1))
    assert [(rows[team].points, rows[team].rank) for team in "AB"] == [(1, 2), (1, 2)]


def test_striking_a_team_from_a_many_sided_game_leaves_the_others_parts():
    rows = ranked(["A+ D+ B-", "C+ D-"], Method(), struck="D")
    assert [(rows[team].played, rows[team].points) for team in "ABCD"] == [(1, 2), (1, 0), (0, 0), (0, 0)]


def test_a_struck_game_does_not_use_up_the_cap():
    row = ranked(["A- D+", "A+ B-"], Method(), struck="D", cap=1)["A"]
    assert (row.points, row.uncounted) == (3, 0)


SIDES = st.dictionaries(st.sampled_from("ABCD"), st.sampled_from("+=-!"), min_size=2)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(SIDES, max_size=8), st.sampled_from(list(FIGURES)), st.permutations(list(TIEBREAKERS)))
def test_places_follow_the_figure_and_not_the_order_of_entry(games, figure, tiebreakers):
    games = [" ".join(map("".join, game.items())) for game in games]
    method = Method(figure, tiebreakers, min_games=2, best_games=2)
    rows, others = (ranked(games, method, teams=teams, cap=3) for teams in ("ABCD", "DCBA"))
    assert list(rows.items()) == list(others.items())
    order = [(row.rank is None, -row.figure) for row in rows.values()]
    assert order == sorted(order)
