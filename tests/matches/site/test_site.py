from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from league.models import Feud
from matches.corrections.entries import enter_drink
from tests.factories import (
    SeasonFactory,
    approved,
    draft,
    fixture,
    knight_of,
    resolve_fixture,
    score,
    teams,
    unhorse,
)


def test_an_empty_installation_says_how_to_begin(db, client):
    assert "no season yet" in client.get("/").text


def test_the_season_page_names_the_rule_that_broke_a_tie_and_shows_local_times(season, organiser, client):
    a, b, c = teams(season, "ABC")
    score(fixture(a, b), 1, 0, by=organiser)
    score(fixture(b, c), 9, 0, by=organiser)
    season.time_zone = "Asia/Tokyo"
    season.save()
    page = client.get(f"/seasons/{season.slug}/").text
    assert page.count("placed by head-to-head points") == 2
    assert "C has a bye." in page
    assert " JST" in page


def test_a_match_report_shows_the_dice_from_stored_events_without_running_the_rules(season, client):
    match = unhorse(*teams(season, "AB"), (2, 6))
    with patch("rules.engine.driver.Match.__init__", side_effect=AssertionError):
        page = client.get(f"/fixtures/{match.pk}/").text
    assert 'B 1 rolls <span class="die">2</span><span class="die">6</span> for injury. Chest Wound' in page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("Sigmar's Öath & <Sons>", "sigmars-oath-sons"),
        ("=1+1", "11"),
        ("Чёрные Вороны", "chernye-vorony"),
        ("{{?}}", "team"),
    ],
)
def test_any_name_stays_text_and_has_a_usable_slug(season, organiser, signed_in, name, slug):
    team = approved(season, name)
    match, client = unhorse(team, approved(season, "B"), (1, 1)), signed_in(organiser)
    assert team.slug == slug
    admin_pages = (
        "/admin/league/team/",
        f"/admin/league/team/{team.pk}/change/",
        f"/admin/matches/fixture/{match.pk}/change/",
        f"/admin/matches/fixture/{match.pk}/score/",
    )
    for url in (
        "/",
        f"/seasons/{season.slug}/",
        f"/teams/{slug}/",
        "/feuds/",
        f"/knights/{knight_of(team).pk}/",
        f"/fixtures/{match.pk}/",
        *admin_pages,
    ):
        page = client.get(url).text
        assert escape(name) in page
        assert "<Sons>" not in page
    assert client.get(f"/api/v1/teams/{slug}/").json()["name"] == name


@pytest.mark.slow
def test_drafts_and_private_seasons_are_on_no_page_but_for_their_members(db, owner, rival, signed_in, client):
    private = SeasonFactory(name="Hush", public=False)
    match = unhorse(approved(private, "A", coach=owner), approved(private, "B"), (1, 1))
    unapproved = draft(SeasonFactory(), "Hush", coach=rival)
    for url in (
        f"/seasons/{private.slug}/",
        "/teams/a/",
        "/feuds/?team=a",
        f"/feuds/{Feud.objects.get().pk}/",
        f"/knights/{knight_of(match.lines[0][0]).pk}/",
        f"/fixtures/{match.pk}/",
    ):
        assert [each.get(url).status_code for each in (client, signed_in(rival), signed_in(owner))] == [
            404,
            404,
            200,
        ]
    assert client.get(f"/teams/{unapproved.slug}/").status_code == 404
    assert "A 1" not in client.get("/feuds/").text
    assert "Hush" not in client.get("/").text + client.get(f"/seasons/{unapproved.season.slug}/").text


@pytest.mark.slow
def test_no_page_asks_more_queries_as_the_league_grows(season, organiser, client):
    a, b, _ = teams(season, "ABC", knights=[{}] * 5)

    def queries():
        unhorse(a, b, (1, 1))
        enter_drink(
            knight=b.knights.filter(status="active").first(), left_with=1, reason="Wake", by=organiser
        )
        with CaptureQueriesContext(connection) as captured:
            for url in (
                "/",
                f"/seasons/{season.slug}/",
                "/teams/b/",
                "/feuds/",
                f"/knights/{knight_of(a).pk}/",
            ):
                client.get(url)
        return len(captured)

    few = queries()
    resolve_fixture(fixture_id=fixture(b, *teams(season, "DEFG"), game="rings").pk)
    assert queries() == few


def test_a_long_season_is_shown_some_rounds_at_a_time(season, organiser, client):
    sides = teams(season, "AB")
    matches = [fixture(*sides) for _ in range(5)]
    score(matches[2], 1, 0, by=organiser)
    with patch("matches.site.views.seasons.FIXTURES_A_PAGE", 2):
        assert [each.number for each in client.get(f"/seasons/{season.slug}/").context["page"]] == [3, 4]
        assert [each.number for each in client.get(f"/seasons/{season.slug}/?page=x").context["page"]] == [
            1,
            2,
        ]
