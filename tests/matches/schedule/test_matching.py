from itertools import combinations

import pytest

from matches.schedule.matching import Entrant, club_night, swiss
from matches.schedule.pairing import bracket, knock_out, knock_out_names
from rules.engine.dice import Dice
from tests.matches.schedule.swiss_events import swiss_event


def unordered(draw):
    return sorted(tuple(sorted(meeting)) for meeting in draw.meetings)


def one_round(levels, met=(), rounds_left=1):
    field = [level if isinstance(level, Entrant) else Entrant(level) for level in levels]
    return swiss(field, dict.fromkeys(met, 1), rounds_left=rounds_left, dice=Dice(1))


@pytest.mark.parametrize(
    ("size", "rounds"), [(2, 1), (3, 3), (5, 5), (6, 4), (6, 5), (7, 5), (8, 7), (10, 9)]
)
def test_a_small_swiss_field_never_needs_a_rematch_or_a_second_bye(size, rounds):
    for seed in range(15):
        event = swiss_event(size, rounds, seed)
        assert (max(event.met.values()), max(event.byes)) == (1, size % 2), seed


def test_swiss_passes_over_the_natural_pairing_if_it_would_leave_two_triangles():
    met = [(0, 3), (1, 4), (2, 5), (0, 5), (1, 2), (3, 4)]
    levels = [0, 0, 1, 1, 2, 2]
    assert unordered(one_round(levels, met)) == [(0, 1), (2, 3), (4, 5)]
    assert unordered(one_round(levels, met, rounds_left=3)) != [(0, 1), (2, 3), (4, 5)]


def test_with_more_rounds_than_opponents_rematches_and_byes_are_shared_evenly():
    event = swiss_event(5, 8, seed=1)
    assert (len(event.met), max(event.met.values()), min(event.byes), max(event.byes)) == (10, 2, 1, 2)


def test_a_large_swiss_field_has_no_rematch_and_balanced_sides():
    event = swiss_event(201, 7, seed=1)
    assert (max(event.met.values()), max(event.byes), sum(event.byes)) == (1, 1, 7)
    assert max(map(abs, event.firsts)) <= 2


def test_swiss_pairs_score_groups_and_gives_the_bye_to_the_lowest_that_has_had_none():
    assert (unordered(draw := one_round([0, 0, 1, 1, 2])), draw.bye) == ([(0, 1), (2, 3)], 4)
    assert one_round([0, 0, 1, 1, Entrant(2, byes=1)]).bye == 3


def test_the_team_that_has_been_first_less_often_is_first():
    field = [Entrant(0, firsts=1), Entrant(0, firsts=1), Entrant(0, firsts=-1), Entrant(0, firsts=-1)]
    assert sorted(first for first, _ in one_round(field).meetings) == [2, 3]


def test_the_same_dice_give_the_same_draw_among_many_that_are_as_good():
    field = [Entrant(100)] * 31
    assert len({str(club_night(field, {}, three_way=False, dice=Dice(3))) for _ in range(10)}) == 1


def test_a_club_night_pairs_by_fewest_meetings_before_nearest_rating():
    field = [Entrant(rating) for rating in (100, 105, 200, 300)]
    assert unordered(club_night(field, {}, three_way=True, dice=Dice(1))) == [(0, 1), (2, 3)]
    assert unordered(club_night(field, {(0, 1): 1}, three_way=True, dice=Dice(1))) == [(0, 2), (1, 3)]


def test_an_odd_club_night_has_a_three_way_or_else_a_bye_for_one_that_has_had_fewest():
    field = [Entrant(rating, byes=int(rating != 110)) for rating in (100, 300, 105, 310, 110)]
    three = club_night(field, {}, three_way=True, dice=Dice(1))
    assert (unordered(three), three.bye) == ([(0, 2, 4), (1, 3)], None)
    two = club_night(field, {}, three_way=False, dice=Dice(1))
    assert (unordered(two), two.bye) == ([(0, 2), (1, 3)], 4)


def test_a_bracket_keeps_the_top_seeds_apart_and_gives_them_the_byes():
    assert bracket(8) == [1, 8, 4, 5, 2, 7, 3, 6]
    assert knock_out(6, range(1, 7), 0) == [[1], [4, 5], [2], [3, 6]]
    assert knock_out(6, {1, 5, 2, 6}, 1) == [[1, 5], [2, 6]]
    assert knock_out_names(9) == ["Round of 16", "Quarter-finals", "Semi-finals", "Final"]


@pytest.mark.parametrize("size", range(2, 20))
def test_if_the_better_seed_always_wins_the_top_two_meet_in_the_final(size):
    alive, games = set(range(1, size + 1)), []
    for played in range(len(knock_out_names(size))):
        ties = knock_out(size, alive, played)
        games += [pair for tie in ties for pair in combinations(tie, 2)]
        alive = {tie[0] for tie in ties}
    assert (alive, games[-1], len(games)) == ({1}, (1, 2), size - 1)
