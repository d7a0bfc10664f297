"""The chart of places by round, and that it agrees with the table as of each round."""

from datetime import timedelta

import pytest
from django.utils import timezone

from league.ledger.histories import knights_as_of, rating_of
from league.ledger.history_rows import Until
from league.ledger.ratings import ratings_as_of
from matches.demo import create_demo
from matches.site.places import places_of
from matches.site.places_chart import spread
from matches.standings.cache import standings_of
from matches.standings.points import give_bonus
from matches.worker.resolving import resolve_all_due
from tests.factories import score, teams
from tests.tables import beat, configure, mark_entry, new_round


def lines(client, season, query=""):
    chart = client.get(f"/seasons/{season.slug}/{query}").context["chart"]
    return chart and {line.team.name: line for line in chart.lines}


@pytest.mark.slow
def test_the_places_of_a_played_season_are_those_of_the_table_as_of_each_round(organiser):
    programme = [("battle", {}), ("joust", {"war": True})]
    now, at_once = timezone.now(), timedelta(0)
    season = create_demo(slug="s", teams=5, first=now, interval=at_once, programme=programme, seed=1)
    list(resolve_all_due())
    sides = list(season.teams.order_by("slug"))
    points = [Until(season.pk, round) for round in range(6)]
    ratings = ratings_as_of(sides, points)
    assert ratings == [
        {pk: rating_of(then) for pk, then in knights_as_of(sides, at).items()} for at in points
    ]
    assert ratings[1] != ratings[5]

    give_bonus(season=season, team=sides[0], points=9, reason="Paint", round=3, by=organiser)
    mark_entry(sides[1], struck=True)
    for ranked_by in ("points", "average", "best", "rating", "wyrdstone"):
        configure(season, ranked_by=ranked_by, points_bye=2, best_games=2, tiebreakers=["rating", "lot"])
        season.refresh_from_db()
        places = places_of(season)
        assert places.rounds == [1, 2, 3, 4, 5]
        for round in places.rounds:
            table = standings_of(season, round).data["standings"]
            assert [
                (slug, place.rank, round_off(place.figure)) for slug, place in places.after(round).items()
            ] == [(row["team"]["slug"], row["rank"], row["figure"]) for row in table], (ranked_by, round)


def round_off(figure):
    return round(float(figure), 4)


def test_the_chart_begins_with_the_second_round_and_follows_a_correction(season, client, organiser):
    a, b, c = teams(season, "ABC")
    opener = beat(new_round(season, 1), a, b).fixture
    assert lines(client, season) is None
    beat(new_round(season, 2), c, a)
    assert lines(client, season)["A"].story == "1st after round 1, 2nd after round 2"
    score(opener, 0, 1, by=organiser)
    assert lines(client, season)["A"].story == "3rd after round 1, 3rd after round 2"


def test_a_large_season_draws_its_leaders_and_the_team_that_is_followed(season, client):
    first, *_, last = teams(season, "ABCDEFGHIJKLMNOPQ")
    for number in (1, 2):
        beat(new_round(season, number), first, last)
    assert len(lines(client, season)) == len(lines(client, season, "?follow=nobody")) == 12
    followed = lines(client, season, "?follow=q")
    assert [name for name, line in followed.items() if line.followed] == ["Q"]
    assert followed["Q"].y == max(line.y for line in followed.values())


@pytest.mark.parametrize("count", [1, 2, 12, 13, 23, 24, 199])
def test_a_long_season_is_drawn_at_a_few_rounds_with_the_first_and_last(count):
    shown = spread(range(1, count + 1), 12)
    assert (shown[0], shown[-1]) == (1, count)
    assert min(count, 7) <= len(shown) <= 12
