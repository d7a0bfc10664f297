"""The bracket, what the organiser writes, and what holds for every page of a season."""

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext

from league.admin.base import admin_url
from league.models import Announcement
from matches.consequences.feuds import end_feud
from matches.demo import create_past_cup
from matches.schedule.playoffs import champion, send_on
from matches.schedule.rollover import copy_season
from matches.worker.timed_jobs import run_timed_jobs
from tests.factories import SeasonFactory, approved, feud_between, fixture, score, teams
from tests.formats import begin, club, last_round, names, play_round, weekly, win
from tests.tables import configure

PAGES = ("", "chronicle/", "rules/", "announcements/", "changes/")
WORDS = "Sigmar's Öath & <Sons>\nЧёрные: https://example.org/rules"
SHOWN = 'Sigmar&#x27;s Öath &amp; &lt;Sons&gt;<br>Чёрные: <a href="https://example.org/rules"'


def bracket(client, season):
    """Each column's ties, by their seeds. A seat that waits is "?"."""
    (drawn,) = client.get(f"/seasons/{season.slug}/").context["brackets"]
    return {
        column.name: ["".join(str(seat.seed or "?") for seat in slot.seats) for slot in column.slots]
        for column in drawn.columns
    }


@pytest.mark.slow
def test_the_bracket_shows_byes_and_fills_as_ties_are_decided(season, organiser, client):
    club(season, "ABCDEF")
    stage = begin(season, "knock_out", count=6)
    assert bracket(client, season) == {
        "Quarter-finals": ["1", "45", "2", "36"],
        "Semi-finals": ["1?", "2?"],
        "Final": ["??"],
    }
    upset, void = last_round(season).fixtures.all()
    win(upset, stage.seeds.get(number=5).team.name, organiser)
    assert bracket(client, season)["Semi-finals"] == ["15", "2?"]
    score(void, None, None, by=organiser)
    assert "The organiser is to say who goes on" in client.get(f"/seasons/{season.slug}/").text
    send_on(fixture=void, team=None, by=organiser, reason="Neither came")
    foreseen = bracket(client, season)
    assert (foreseen["Semi-finals"], foreseen["Final"]) == (["15", "2"], ["?2"])
    run_timed_jobs()
    assert bracket(client, season) == foreseen
    final = play_round(season, organiser).fixtures.get()
    play_round(season, organiser)
    assert (
        f'Champion: <a href="/teams/{min(names(final)).lower()}/">'
        in client.get(f"/seasons/{season.slug}/").text
    )


@pytest.mark.slow
def test_the_demos_past_cup_has_a_full_bracket_and_a_champion(db, client):
    cup = create_past_cup()
    assert champion(cup)
    assert "?" not in str(bracket(client, cup))


def test_an_announcement_is_posted_mended_and_removed_in_the_admin(season, organiser, signed_in, client):
    desk, root = signed_in(organiser), f"/seasons/{season.slug}/"
    etags = [client.get(f"{root}changes/")["ETag"]]

    def post(url, **data):
        assert desk.post(url, data).status_code == 302
        assert client.get(f"{root}changes/", headers={"If-None-Match": etags[-1]}).status_code == 200
        etags.append(client.get(f"{root}changes/")["ETag"])
        return [client.get(page).text for page in ("/", root, f"{root}announcements/")]

    assert client.get(f"{root}changes/", headers={"If-None-Match": etags[0]}).status_code == 304
    add = "/admin/league/announcement/add/"
    assert "at most 5000" in desk.post(add, {"season": season.pk, "title": "Long", "text": "x" * 5001}).text
    assert all(SHOWN in page for page in post(add, season=season.pk, title="Club night", text=WORDS))
    announcement = Announcement.objects.get()
    assert all("No club night" in page for page in post(admin_url(announcement), title="No club night"))
    assert not any("club night" in page for page in post(admin_url(announcement, "delete"), post="yes"))


def test_house_rules_are_shown_as_text_and_go_on_to_the_next_season(season, organiser, signed_in, client):
    assert 'name="house_rules"' in signed_in(organiser).get(admin_url(season)).text
    assert "no house rules" in client.get(f"/seasons/{season.slug}/rules/").text
    configure(season, house_rules=WORDS)
    for each in (season, copy_season(season=season, name="Next", by=organiser)):
        assert SHOWN in client.get(f"/seasons/{each.slug}/rules/").text


def test_a_venue_can_serve_the_later_rounds_and_a_scenario_only_its_own(season, organiser, signed_in, client):
    club(season, "ABCD")
    second = weekly(season)[1]
    scene = admin_url(second, "scene")
    desk = signed_in(organiser)
    assert "at most 120" in desk.post(scene, {"venue": "x" * 121}).text
    desk.post(scene, {"scenario": "Street Fight", "venue": "The <Pit>", "later_too": "on"})
    assert list(season.rounds.values_list("scenario", "venue")) == [
        ("", ""),
        ("Street Fight", "The <Pit>"),
        ("", "The <Pit>"),
    ]
    assert "Scenario: Street Fight · Venue: The &lt;Pit&gt;" in client.get(f"/seasons/{season.slug}/").text
    assert 'value="Street Fight"' in desk.get(admin_url(second.fixtures.first(), "report")).text


def test_a_link_to_a_rounds_fixtures_opens_that_round(season, client):
    club(season, "ABCD")
    third = weekly(season)[2]
    opened = f'id="round-{third.pk}" open'
    assert opened not in client.get(f"/seasons/{season.slug}/?fixtures=x").text
    assert opened in client.get(f"/seasons/{season.slug}/?fixtures=3").text


@pytest.mark.parametrize("page", PAGES)
def test_a_private_seasons_page_is_for_its_members_alone(season, owner, rival, signed_in, client, page):
    private = SeasonFactory(public=False, house_rules="Hush")
    approved(private, "Hush", coach=owner)
    private.announcements.create(title="Hush")
    visitors = (client, signed_in(rival), signed_in(owner))
    assert [each.get(f"/seasons/{private.slug}/{page}").status_code for each in visitors] == [404, 404, 200]
    assert "Hush" not in client.get("/").text + client.get(f"/seasons/{season.slug}/{page}").text


def test_the_home_page_is_not_stirred_by_a_private_season(season, organiser, client):
    sides = teams(SeasonFactory(public=False), "AB")
    before = client.get("/changes/")["ETag"]
    score(fixture(*sides), 1, 0, by=organiser)
    assert client.get("/changes/")["ETag"] == before


@pytest.mark.slow
def test_no_page_of_a_season_asks_more_queries_as_it_grows(organiser, client):
    def queries(letters):
        season, size = SeasonFactory(), len(letters)
        a, b, *_ = club(season, letters, table_games=[])
        for _ in range(2):
            end_feud(feud=feud_between(a, b), reason="Enough", by=organiser)
        begin(season, "swiss", count=size // 2)
        for _ in range(size // 2):
            play_round(season, organiser)
            season.announcements.create(title="News")
        season.stages.create(position=2, format="knock_out", count=size, state="running")
        run_timed_jobs()
        play_round(season, organiser)
        configure(season, tiebreakers=["rating"])
        counts = []
        for url in ("/", *(f"/seasons/{season.slug}/{page}" for page in (*PAGES, "chronicle/?round=1"))):
            with CaptureQueriesContext(connection) as captured:
                assert client.get(url).status_code == 200
            counts.append(len(captured))
        return counts

    small, large = queries("ABC"), queries("DEFGHIJ")
    assert all(more <= few for few, more in zip(small, large, strict=True)), (small, large)


def test_the_error_pages_have_the_sites_look_and_say_what_is_wrong(db, client, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    assert 'class="ruin"' in render_to_string("500.html")
    for response, status, words in (
        (client.get("/no/such/page"), 404, "No such page"),
        (client.get("/", headers={"Host": "misspelt"}), 400, "a name that the server has not been given"),
        (Client(enforce_csrf_checks=True).post("/admin/login/"), 403, "form is out of date"),
    ):
        assert (response.status_code, 'class="ruin"' in response.text) == (status, True)
        assert words in response.text
