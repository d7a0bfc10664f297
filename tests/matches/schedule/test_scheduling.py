from collections import Counter
from datetime import UTC, date, datetime, time
from itertools import combinations, permutations
from unittest.mock import patch

import pytest

from league.errors import LeagueError
from matches.models import Bye, Fixture
from matches.results.voiding import void_result
from matches.schedule.pairing import calendar, round_robin
from matches.schedule.scheduling import draw_round_robin
from matches.worker.resolving import resolve_all_due
from tests.factories import SeasonFactory, StepFactory, approved, draft, fixture, table, teams


def draw(season, first=date(2026, 3, 22), at=time(19), **options):
    return draw_round_robin(season=season, times=calendar(first, 7, at, season.zone), **options)


@pytest.mark.parametrize("size", range(2, 14))
def test_each_pair_meets_once_and_nobody_plays_twice_in_a_round(size):
    rounds = round_robin(range(size))
    pairs = [pair for pairs in rounds for pair in pairs]
    assert sorted(tuple(sorted(pair)) for pair in pairs) == list(combinations(range(size), 2))
    assert all(len({team for pair in pairs for team in pair}) == size - size % 2 for pairs in rounds)
    first = Counter(pair[0] for pair in pairs)
    assert all(abs(2 * first[team] - (size - 1)) <= 1 for team in range(size))


def test_a_double_round_robin_changes_sides():
    assert sorted(pair for pairs in round_robin("ABCDE", double=True) for pair in pairs) == list(
        permutations("ABCDE", 2)
    )


def test_five_teams_have_ten_fixtures_one_bye_each_and_no_invented_score(season):
    StepFactory(season=season, game="rings")
    sides = teams(season, "ABCDE")
    draft(season, "Not approved")
    draw(season)
    assert Fixture.objects.count() == 10
    assert Counter(bye.team for bye in Bye.objects.all()) == Counter(sides)
    assert {(row["played"], row["points"], row["score_for"]) for row in table(season).values()} == {(0, 0, 0)}
    list(resolve_all_due())
    assert [row["played"] for row in table(season).values()] == [4] * 5


def test_rounds_take_the_programme_in_turn_and_an_event_is_an_extra_round(season):
    StepFactory(season=season, options={"style": "empire"})
    StepFactory(season=season, game="rings", all_teams=True)
    teams(season, "ABCD")
    rounds = draw(season)
    assert [(each.title, [f.sides.count() for f in each.fixtures.all()]) for each in rounds] == [
        ("Joust (Empire style)", [2, 2]),
        ("Lance at the ring", [4]),
    ] * 3
    assert not season.open_for_rosters


def test_a_programme_of_events_alone_has_as_many_rounds_as_a_round_robin(season):
    StepFactory(season=season, game="rings", all_teams=True)
    teams(season, "ABCD")
    assert len(draw(season)) == 3


def test_weekly_rounds_keep_their_local_time_across_the_change_of_clocks(season, client):
    StepFactory(season=season)
    teams(season, "AB")
    draw(season, double=True)
    assert [each.local_time.strftime("%d %H:%M") for each in Fixture.objects.all()] == [
        "22 19:00",
        "29 19:00",
    ]
    draw(season, date(2026, 7, 1))
    (july,) = client.get("/api/v1/fixtures/").json()["results"]
    assert july["due_at"] == "2026-07-01T18:00:00Z"


def test_a_match_in_the_repeated_autumn_hour_resolves_once_and_never_early(season):
    StepFactory(season=season)
    teams(season, "AB")
    draw(season, date(2026, 10, 25), time(1, 30))

    def played_at(*clock):
        with patch("django.utils.timezone.now", return_value=datetime(2026, 10, *clock, tzinfo=UTC)):
            return len(list(resolve_all_due()))

    assert [played_at(25, 0, 30), played_at(25, 1, 29), played_at(28, 9), played_at(28, 10)] == [0, 0, 1, 0]


def test_a_time_that_the_spring_change_skips_falls_after_it(season):
    assert next(calendar(date(2026, 3, 29), 7, time(1, 30), season.zone)) == datetime(
        2026, 3, 29, 1, 30, tzinfo=UTC
    )


def test_a_fixture_that_names_a_team_from_elsewhere_is_refused(season):
    home = approved(season, "Home")
    for other in (approved(SeasonFactory(), "Stranger"), draft(season, "Draft"), home):
        with pytest.raises(LeagueError, match=f"{other} is not in"):
            fixture(home, other)
    assert not season.rounds.exists()


def test_a_draw_needs_teams_and_a_programme_and_cannot_replace_results(season, organiser):
    with pytest.raises(LeagueError, match="there are 0"):
        draw(season)
    teams(season, "AB")
    with pytest.raises(LeagueError, match="programme"):
        draw(season)
    StepFactory(season=season)
    draw(season)
    list(resolve_all_due())
    with pytest.raises(LeagueError, match="has results"):
        draw(season)
    void_result(fixture=Fixture.objects.get(), by=organiser, reason="Wrong year")
    assert draw(season, date(2031, 1, 1))[0].starts_at.year == 2031
