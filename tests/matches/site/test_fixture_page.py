"""A fixture's page. Its replay is tested in a browser."""

import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from matches.models import Round
from tests.battles import agreed, band, side
from tests.factories import UserFactory, approved, fixture, reread, resolve_fixture, teams


def page_of(client, match):
    return client.get(f"/fixtures/{match.pk}/")


def test_the_page_has_the_arms_the_time_the_scenario_and_the_venue(season, client):
    sides = teams(season, "AB")
    match = fixture(*sides, due=timedelta(days=1))
    Round.objects.update(scenario="Sigmar's Öath & <Sons>", venue="Трактир <b>")
    page = page_of(client, match).text
    assert all(team.arms_url in page for team in sides)
    assert f'<time datetime="{match.local_time.isoformat(timespec="seconds")}"' in page
    assert "Scenario:</strong> Sigmar&#x27;s Öath &amp; &lt;Sons&gt;<" in page
    assert "Venue: Трактир &lt;b&gt;" in page


def test_the_page_has_the_hash_from_the_start_and_the_seed_once_played(season, client):
    match = reread(fixture(*teams(season, "AB")))
    before = page_of(client, match).text
    resolve_fixture(fixture_id=match.pk)
    after = page_of(client, match).text
    assert [match.seed_hash in page for page in (before, after)] == [True, True]
    assert [match.seed("match") in page for page in (before, after)] == [False, True]


def test_every_die_in_the_text_report_is_drawn_even_in_a_heading(season, client):
    match = fixture(*teams(season, "AB", knights=[{}] + [{"role": "henchman"}] * 6), game="hexball")
    resolve_fixture(fixture_id=match.pk)
    headings = "".join(re.findall("<h3 data-moment.*?</h3>", page_of(client, match).text))
    assert '<span class="die">' in headings
    assert "[" not in headings


def test_a_replay_has_the_arms_of_those_who_took_the_field_and_the_winner_heads_a_crowd(season, client):
    absent, *present = teams(season, "ABCD")
    match = fixture(absent, *present, game="rings")
    absent.knights.update(status="dead")
    resolve_fixture(fixture_id=match.pk)
    context = page_of(client, match).context
    assert context["replay"].data["match"]["teams"] == [{"name": t.name, "arms": t.arms_url} for t in present]
    assert context["sides"][0][1].score == max(score.score or 0 for _, score in reread(match).lines)


def test_a_simulated_game_is_shown_without_reading_a_post_battle_scene(season, owner, client):
    match = fixture(approved(season, "A", coach=owner, npc=False), approved(season, "B", npc=True))
    resolve_fixture(fixture_id=match.pk)
    with patch("matches.reports.wording.Scene", side_effect=AssertionError):
        assert "Final score" in page_of(client, match).text


@pytest.mark.parametrize("state", ["coming", "simulated", "reported"])
def test_the_page_asks_no_more_queries_for_more_sides(season, client, state):
    def queries(names):
        sides = [band(season, name, coach=UserFactory()) for name in names]
        match = fixture(*sides, game="battle" if state == "reported" else "rings")
        if state == "simulated":
            assert resolve_fixture(fixture_id=match.pk)
        elif state == "reported":
            agreed(match, side("win"), *(side("", (3, 0, 1)) for _ in sides[1:]))
        # The first look also asks for the season's odds.
        page_of(client, match)
        with CaptureQueriesContext(connection) as captured:
            assert page_of(client, match).status_code == 200
        return len(captured)

    assert queries("AB") == queries("CDEFG")
