"""The table as of a round, and the figure that ranks, in the API, on the page and from the command."""

import json
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from api.serializers import StandingsSerializer
from matches.standings import cache
from matches.standings.points import give_bonus
from tests.factories import score, teams
from tests.tables import beat, configure, new_round


@pytest.fixture
def url(season):
    return f"/api/v1/seasons/{season.slug}/standings/"


@pytest.fixture
def opener(season):
    """A wins round 1, and B rounds 2 and 3."""
    a, b, _ = teams(season, "ABC")
    opener = beat(new_round(season, 1), a, b).fixture
    beat(new_round(season, 2), b, a)
    beat(new_round(season, 3), b, a)
    return opener


def printed(*arguments):
    out = StringIO()
    call_command("standings", *arguments, stdout=out)
    return out.getvalue()


@pytest.mark.slow
def test_the_api_the_command_and_the_page_give_the_same_round(client, season, url, opener):
    body = client.get(f"{url}?round=1").json()
    assert (body["round"], body["standings"][0]["team"]["name"]) == (1, "A")
    assert json.loads(printed(season.slug, "--round", "1", "--json")) == body
    page = client.get(f"/seasons/{season.slug}/?round=1")
    assert [row["points"] for row in page.context["rows"]] == [3, 0, 0]
    assert '<option value="1" selected>' in page.text
    assert "data-watch" not in page.text


def test_a_rounds_etag_outlasts_later_results_but_not_a_correction(
    client, season, url, opener, organiser, django_assert_num_queries
):
    def ask():
        return client.get(f"{url}?round=1", headers={"If-None-Match": etag}).status_code

    etag = client.get(f"{url}?round=1")["ETag"]
    with django_assert_num_queries(1):
        assert ask() == 304
    beat(new_round(season, 4), *season.teams.all()[:2])
    assert ask() == 304
    score(opener, 0, 1, by=organiser)
    assert ask() == 200


@pytest.mark.parametrize(
    "text", ["0", "-1", "4", "x", "1.5", "²", "9" * 5000], ids=lambda text: ascii(text[:5])
)
def test_a_round_that_the_season_lacks_is_refused_everywhere(client, season, url, opener, text):
    response = client.get(url, {"round": text})
    (message,) = response.json()["errors"]["round"]
    assert response.status_code == 400
    assert (
        f"{message} This is the present table."
        in client.get(f"/seasons/{season.slug}/", {"round": text}).text
    )
    with pytest.raises(CommandError, match=message):
        printed(season.slug, f"--round={text}")


def test_the_cache_of_past_tables_is_bounded_and_spares_the_present_one(season, opener):
    season.refresh_from_db()
    with patch.object(cache, "STANDINGS_KEPT", 2), patch.object(cache, "_past", cache.Cache()):
        present = cache.standings_of(season)
        first, _, third = (cache.standings_of(season, round) for round in (1, 2, 3))
        assert cache.standings_of(season, 3) is third
        assert cache.standings_of(season, 1) is not first
        assert cache.standings_of(season) is present


@pytest.mark.parametrize(
    ("ranked_by", "heading", "shown", "line"),
    [
        ("average", "Avg", "2.33", "Ranked by average points a game"),
        ("best", "Best 1", "4", "best 1 game, plus bonuses"),
        ("rating", "Rating", "15", "Ranked by team rating."),
        ("wyrdstone", "Shards", "0", "wyrdstone found this season"),
    ],
)
def test_the_figure_that_ranks_is_shown_and_explained(
    client, season, url, opener, organiser, ranked_by, heading, shown, line
):
    configure(season, ranked_by=ranked_by, best_games=1)
    give_bonus(season=season, team=season.teams.get(name="B"), points=1, reason="[red]Paint", by=organiser)
    for text in (client.get(f"/seasons/{season.slug}/").text, printed(season.slug)):
        assert [each in text for each in (heading, line, "+1 in round 3: [red]Paint")] == [True] * 3
    assert f"<strong>{shown}</strong>" in client.get("/").text
    body = client.get(url).json()
    assert StandingsSerializer(body).data == body


def test_a_team_short_of_games_is_told_how_many(client, season, opener):
    configure(season, ranked_by="average")
    assert "3 games short of a place" in client.get(f"/seasons/{season.slug}/").text
