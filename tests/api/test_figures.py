"""The leaders and the odds, as programs and people get them."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import escape

from league.models import Season
from matches.models import Fixture, Forecast
from matches.site.templatetags.site_tags import percent
from tests.factories import fixture, knight_of, reread, score, teams, unhorse
from tests.forecasts import forecast

NAME = "Sigmar's Öath & <Sons>"
LATER = timedelta(days=1)
ROUTES = (
    "/api/v1/seasons/{}/leaders/",
    "/api/v1/seasons/{}/forecast/",
    "/seasons/{}/leaders/",
    "/seasons/{}/odds/",
)
LEADERS, FORECAST, LEADERS_PAGE, ODDS_PAGE = ROUTES


@pytest.fixture
def coming(season):
    sides = teams(season, [NAME, "B"])
    unhorse(*sides, (4, 4))
    return fixture(*sides, due=LATER)


@pytest.fixture
def get(client, season):
    return lambda route, **more: client.get(route.format(season.slug), **more)


def tag(fixture):
    return Template("{% load site_tags %}{% fixture_odds fixture %}").render(
        Context({"fixture": reread(fixture)})
    )


def test_a_request_never_computes_the_odds(get, coming):
    response = get(FORECAST)
    assert (response.status_code, response.json()) == (200, {"status": "pending"})
    assert "not ready yet" in get(ODDS_PAGE).text
    assert (tag(coming), Forecast.objects.get().odds) == ("", None)


@pytest.mark.parametrize("route", [FORECAST, ODDS_PAGE, "/fixtures/{fixture}/"])
def test_only_the_first_look_after_a_change_writes(get, season, coming, route):
    def writes():
        with CaptureQueriesContext(connection) as queries:
            assert get(route.replace("{fixture}", str(coming.pk))).status_code == 200
        return any(query["sql"].startswith(("INSERT", "UPDATE")) for query in queries)

    assert [writes(), writes()] == [True, False]
    forecast(season)
    assert not writes()
    season.save()
    assert [writes(), writes()] == [True, False]


def test_the_odds_are_served_although_nothing_can_be_written(get, season, coming):
    def read_only(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError("attempt to write a readonly database")
        return execute(sql, *rest)

    with connection.execute_wrapper(read_only):
        assert get(FORECAST).json() == {"status": "pending"}
    forecast(season)
    season.save()
    with connection.execute_wrapper(read_only):
        assert get(FORECAST).json()["outdated"]
        assert get(ODDS_PAGE).status_code == 200


def test_odds_have_their_age_and_sample_sizes_and_age_alone_keeps_the_etag(get, season, coming, organiser):
    forecast(season, games=7, runs=30)
    with patch("django.utils.timezone.now", return_value=Forecast.objects.get().made_at + timedelta(hours=2)):
        response = get(FORECAST)
        assert "2\xa0hours ago, by playing out the season 30 times" in get(ODDS_PAGE).text
    odds, seen = response.json(), {"If-None-Match": response["ETag"]}
    assert [odds[key] for key in ("status", "age_seconds", "samples", "outdated")] == [
        "ready",
        7200,
        30,
        False,
    ]
    assert [(row["id"], row["method"], row["samples"]) for row in odds["fixtures"]] == [
        (coming.pk, "engine", 7)
    ]
    assert [row["team"]["name"] for row in odds["teams"]] == [NAME, "B"]
    assert get(FORECAST, headers=seen).status_code == 304
    assert "From 7 trial games" in tag(coming)

    score(coming, 1, 0, by=organiser)
    odds = get(FORECAST, headers=seen).json()
    assert (odds["outdated"], odds["fixtures"], tag(coming)) == (True, [], "")
    assert "has changed since" in get(ODDS_PAGE).text


def test_leaders_name_the_knight_and_his_team(get, coming):
    team = coming.sides.first().team
    response = get(LEADERS)
    boards = {board["key"]: board["leaders"] for board in response.json()["boards"]}
    knight = {"id": knight_of(team).pk, "name": f"{NAME} 1", "team": {"slug": team.slug, "name": NAME}}
    assert boards["unhorsings"] == [{"rank": 1, "knight": knight, "count": 1}]
    assert [boards[key] for key in ("goals", "tries", "kills", "horns")] == [[]] * 4
    assert get(LEADERS, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_a_henchman_is_told_from_the_rest_of_his_group_by_his_number(get, coming):
    coming.sides.first().team.knights.update(name="Squires", role="henchman")
    assert get(LEADERS).json()["boards"][0]["leaders"][0]["knight"]["name"] == "Squires #1"
    assert ">Squires #1<" in get(LEADERS_PAGE).text


@pytest.mark.parametrize("limit", ["0", "101", "ten", "-1", "²", "9" * 5000], ids=range(6))
def test_a_bad_limit_is_refused(get, limit):
    response = get(LEADERS, data={"limit": limit})
    assert (response.status_code, response.json()["errors"]) == (
        400,
        {"limit": ["Give a number from 1 to 100."]},
    )


def test_names_stay_text(get, season, coming):
    forecast(season)
    for page in (get(LEADERS_PAGE).text, get(ODDS_PAGE).text, tag(coming)):
        assert escape(NAME) in page
        assert "<Sons>" not in page


def test_a_private_season_shows_its_figures_only_to_its_members(get, client, season, coming, organiser):
    forecast(season)
    Season.objects.update(public=False)
    assert [get(route).status_code for route in ROUTES] == [404] * 4
    client.force_login(organiser)
    assert [get(route).status_code for route in ROUTES] == [200] * 4


@pytest.mark.slow
def test_no_query_count_grows_with_the_league(get, season, coming):
    def counts():
        forecast(season, games=1, runs=1)
        for route in ROUTES:
            with CaptureQueriesContext(connection) as queries:
                assert get(route).status_code == 200
            yield len(queries)

    small = list(counts())
    for pair in ("CD", "EF", "GH"):
        sides = teams(season, pair)
        unhorse(*sides, (1, 1))
        fixture(*sides, due=LATER)
    assert list(counts()) == small
    assert len(get(FORECAST).json()["fixtures"]) == Fixture.objects.filter(due_at__gt=timezone.now()).count()


def test_rounding_never_shows_a_certainty():
    assert [percent(each) for each in (0, 0.0001, 0.426, 0.996, 1)] == ["0%", "<1%", "43%", ">99%", "100%"]
