import codecs
import csv

import pytest
from django.db import connection

from api.serializers import StandingsSerializer
from league.rosters.approval import update_team
from tests.factories import approved, fixture, score, teams


@pytest.fixture
def url(season):
    return f"/api/v1/seasons/{season.slug}/standings/"


@pytest.fixture
def match(season, owner, organiser):
    match = fixture(
        approved(season, "The Reds", coach=owner, kind="Undead"), approved(season, "Blues", npc=True)
    )
    score(match, 14, 9, by=organiser)
    return match


def test_the_table_has_the_contracts_shape_and_the_schemas(client, url, match, season):
    body = client.get(url).json()
    assert (body["season"], body["tiebreakers"]) == (season.slug, ["head_to_head", "difference"])
    assert body["standings"][0] == {
        "rank": 1,
        "team": {
            "slug": "the-reds",
            "name": "The Reds",
            "coach": "owner",
            "kind": "Undead",
            "rating": 15,
            "npc": False,
        },
        **{"played": 1, "won": 1, "drawn": 0, "lost": 0, "forfeited": 0, "points": 3},
        **{"score_for": 14, "score_against": 9, "decided_by": None, "form": "W"},
        **{"placed": True, "unplaced_because": None, "left": False, "figure": 3, "bonuses": []},
        **{"shared_wins": 0, "byes": 0, "uncounted": 0},
    }
    assert StandingsSerializer(body).data == body


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}'])
def test_an_unchanged_table_is_304_after_one_query(client, url, match, django_assert_num_queries, form):
    etag = client.get(url)["ETag"]
    with django_assert_num_queries(1):
        response = client.get(url, headers={"If-None-Match": form.format(etag)})
    assert (response.status_code, response["ETag"], response.content) == (304, etag, b"")


@pytest.mark.parametrize("as_coach", [False, True])
def test_a_table_that_is_kept_is_answered_as_one_that_is_computed(
    client, url, match, owner, signed_in, as_coach
):
    reader = signed_in(owner) if as_coach else client
    computed, kept = (reader.get(url, headers={"Origin": "https://club.example"}) for _ in range(2))
    assert (kept.status_code, kept.content, dict(kept.headers)) == (
        200,
        computed.content,
        dict(computed.headers),
    )
    assert reader.post(url).status_code == 405
    assert reader.get(url, headers={"Authorization": "Bearer wrong"}).status_code == 401


@pytest.mark.django_db(transaction=True)
def test_a_poll_outlives_the_loss_of_its_connection(client, url, match):
    before = client.get(url).content
    connection.connection.close()
    assert client.get(url).content == before


def test_an_old_etag_gets_the_new_table_at_once_after_a_correction(client, url, match, organiser):
    etag = client.get(url)["ETag"]
    score(match, 9, 14, by=organiser)
    response = client.get(url, headers={"If-None-Match": etag})
    assert (response.status_code, response.json()["standings"][0]["team"]["name"]) == (200, "Blues")


def test_a_rename_a_new_team_and_a_new_setting_each_change_the_etag(client, url, match, season):
    etags = [client.get(url)["ETag"]]
    team = season.teams.get(slug="blues")
    team.name = "Greens"
    update_team(team=team, fields=["name"])
    etags.append(client.get(url)["ETag"])
    teams(season, "C")
    etags.append(client.get(url)["ETag"])
    season.points_win = 2
    season.save(update_fields=["points_win"])
    etags.append(client.get(url)["ETag"])
    assert len(set(etags)) == 4


def test_a_parameter_that_the_table_does_not_take_is_refused(client, url):
    assert [client.get(url + query).status_code for query in ("?team=blues", "?_=123")] == [400, 200]


def test_a_browser_gets_json_too(client, url, match):
    assert client.get(url, headers={"Accept": "text/html"})["Content-Type"] == "application/json"


def test_a_private_table_is_for_its_members_even_when_cached(
    client, url, match, season, owner, rival, signed_in
):
    season.public = False
    season.save()
    response = signed_in(owner).get(url)
    assert "private" in response["Cache-Control"]
    for stranger in (client, signed_in(rival)):
        refused = stranger.get(url, headers={"If-None-Match": response["ETag"]})
        assert (refused.status_code, refused.json()) == (
            404,
            client.get("/api/v1/seasons/none/standings/").json(),
        )


def csv_rows(response):
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))


def test_the_csv_keeps_names_as_text_and_negative_points_as_numbers(client, url, season, organiser):
    season.points_loss = -2
    season.save()
    first, second, _, _ = teams(season, ["=1+1", "Sigmar's Öath & <Sons>", 'Ночь, "стража"', "@SUM(A1)"])
    score(fixture(first, second), 3, 1, by=organiser)
    response = client.get(url, {"format": "csv"})
    assert {row["team"]: row["points"] for row in csv_rows(response)} == {
        "'=1+1": "3",
        "'@SUM(A1)": "0",
        'Ночь, "стража"': "0",
        "Sigmar's Öath & <Sons>": "-2",
    }
    assert (response.content[:3], response["Content-Type"]) == (codecs.BOM_UTF8, "text/csv; charset=utf-8")
    assert response["ETag"] != client.get(url)["ETag"]


def test_the_csv_of_a_round_is_named_for_it_and_its_errors_are_json(client, url, match, season, organiser):
    score(fixture(*season.teams.all()), 1, 1, by=organiser)
    response = client.get(url, {"format": "csv", "round": 1})
    assert [(row["rank"], row["played"]) for row in csv_rows(response)] == [("1", "1"), ("2", "1")]
    assert response["Content-Disposition"] == f'attachment; filename="{season.slug}-standings-round-1.csv"'
    assert list(client.get(url, {"format": "csv", "round": 9}).json()["errors"]) == ["round"]


def test_the_csv_of_an_empty_season_is_its_header(client, url):
    (header,) = client.get(url, {"format": "csv"}).content.decode("utf-8-sig").splitlines()
    assert header.startswith("rank,team,played,")
