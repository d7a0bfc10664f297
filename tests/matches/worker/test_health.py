from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from matches.models import Fixture, WorkerHeartbeat
from tests.factories import approved, fixture, teams

LATE = -timedelta(minutes=11)


def health(client):
    response = client.get("/healthz")
    assert "no-store" in response["Cache-Control"]
    return response.status_code, *response.json().values()


def test_a_league_is_stalled_once_a_fixture_has_waited_ten_minutes(season, client):
    sides = teams(season, "AB")
    fixture(*sides, due=-timedelta(minutes=9))
    assert health(client) == (200, "ok")
    fixture(*sides, due=LATE)
    assert health(client) == (
        503,
        "stalled",
        "1 fixture fell due over ten minutes ago. Start Tiltyard again.",
    )


@pytest.mark.parametrize("flag", ["live", "parked", "reported", "imported"])
def test_a_fixture_that_no_worker_should_play_neither_is_a_stall_nor_hides_one(season, client, flag):
    sides = teams(season, "AB")
    fixture(*sides, due=2 * LATE)
    Fixture.objects.update(**{flag: True})
    assert health(client) == (200, "ok")
    fixture(*sides, due=LATE)
    assert health(client)[:2] == (503, "stalled")


def test_a_table_game_is_no_stall_until_it_is_left_to_the_dice(season, client, owner):
    season.table_games = ["joust"]
    season.save()
    fixture(approved(season, "Reds", coach=owner), approved(season, "Greys", npc=True), due=LATE)
    assert health(client) == (200, "ok")
    Fixture.objects.update(left_to_dice=True)
    assert health(client)[:2] == (503, "stalled")


def test_a_worker_that_has_stopped_is_a_stall_even_with_nothing_to_play(db, client):
    WorkerHeartbeat.objects.create(at=timezone.now() - timedelta(minutes=9))
    assert health(client) == (200, "ok")
    WorkerHeartbeat.objects.update(at=timezone.now() + LATE)
    assert health(client) == (503, "stalled", "No worker has run for over ten minutes. Start Tiltyard again.")


@pytest.mark.parametrize("error", [OperationalError, InterfaceError])
def test_a_lost_database_is_reported_without_its_own_words(db, client, error):
    with patch("matches.site.views.health.count_due", side_effect=error("password for tiltyard")):
        assert health(client) == (503, "down", "The database does not answer.")
