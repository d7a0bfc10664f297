from datetime import timedelta

import pytest
from django.utils import timezone

from league.models import Drink
from matches.demo import create_demo
from matches.models import MatchRecord
from matches.results.voiding import void_result
from matches.standings.leaderboards import leaders_of
from matches.worker.resolving import resolve_all_due
from tests.factories import SeasonFactory, knight_of, reread, score, teams, unhorse

UNHURT, DEAD = (4, 4), (1, 1)


def board(season, key, limit=10):
    return next(each for each in leaders_of(season, limit) if each.key == key)


def places(season, key):
    return [(place.rank, place.knight.name, place.count) for place in board(season, key).places]


def test_knights_who_are_level_share_a_rank_and_those_left_off_are_counted(season):
    a, b, c, d = teams(season, "ABCD")
    for winner in (c, b, a, c):
        unhorse(winner, d, UNHURT)
    assert places(season, "unhorsings") == [(1, "C 1", 2), (2, "A 1", 1), (2, "B 1", 1)]
    assert [board(season, "unhorsings", limit).more_level for limit in (1, 2, 3)] == [0, 1, 0]
    assert places(SeasonFactory(), "unhorsings") == []


def test_a_voided_result_leaves_the_boards_even_if_the_knight_plays_it_again(season, organiser):
    a, b = teams(season, "AB")
    killing = unhorse(a, b, DEAD)
    assert places(season, "kills") == places(season, "unhorsings") == [(1, "A 1", 1)]
    void_result(fixture=killing, by=organiser, reason="Wrong riders")
    assert not any(each.places for each in leaders_of(season))
    score(reread(killing), 1, 0, by=organiser, fielded=[knight_of(a)])
    assert not any(each.places for each in leaders_of(season))


def test_an_amended_score_keeps_the_feats_of_those_who_still_played(season, organiser):
    a, b = teams(season, "AB")
    joust = unhorse(a, b, UNHURT)
    score(joust, 4, 0, by=organiser, fielded=[knight_of(a), knight_of(b)])
    assert places(season, "unhorsings") == [(1, "A 1", 1)]
    score(joust, 4, 0, by=organiser, fielded=[knight_of(a, 2), knight_of(b)])
    assert places(season, "unhorsings") == []


@pytest.mark.slow
def test_every_goal_try_and_horn_of_a_played_season_is_credited_to_its_side(db):
    programme = [(game, {}) for game in ("quidditch", "hexball", "slam", "rings", "battle")]
    season = create_demo(
        slug="s", teams=6, first=timezone.now(), interval=timedelta(0), programme=programme, seed=1
    )
    list(resolve_all_due())
    boards = {each.key: each.places for each in leaders_of(season, 100)}
    assert all(boards[key] for key in ("skewers", "catches", "takedowns"))
    assert {place.knight.pk for place in boards["horns"]} >= set(
        Drink.objects.values_list("knight", flat=True)
    )
    for key, kind, doer in (
        ("goals", "goal", "player"),
        ("tries", "try", "player"),
        ("horns", "horn", "knight"),
    ):
        told = [
            record.result.scores.get(lineup=event[doer].partition(".")[0]).team_id
            for record in MatchRecord.objects.all()
            for event in record.data["events"]
            if event["kind"] == kind
        ]
        assert told
        assert sorted(told) == sorted(p.knight.team_id for p in boards[key] for _ in range(p.count))
