"""The same tasks under real workers: embedded on SQLite, and on Redis with PostgreSQL."""

import json
import re
import stat
from contextlib import closing
from urllib.error import HTTPError

import psycopg
import pytest
import redis

from tests.installation import Installation, get_json
from tests.servers import free_port, postgres_server, postgres_url, redis_server, wait_for

# With this seed there is a killing, and NPC teams arrange a settlement match in mid-season.
DEMO = ("demo", "--teams", 8, "--seed", 4, "--due")
FIXTURES = 28
UNPLAYED = "matches_fixture WHERE status = 'unplayed'"
HISTORY = {
    "injuries": "SELECT c.round, c.slot, k.name, i.result FROM league_injury i"
    " JOIN league_cause c ON c.id = i.cause_id JOIN league_knight k ON k.id = i.knight_id",
    "teams": "SELECT name, gold, rating FROM league_team",
    "knights": "SELECT name, number, status, xp_now, games, misses FROM league_knight",
    "results": "SELECT round, slot, version FROM matches_result JOIN league_cause c ON c.id = cause_id",
    "grievances": "SELECT round, slot, worth FROM league_grievance JOIN league_cause c ON c.id = cause_id",
    "failures": "SELECT sum(failures) FROM matches_fixture",
}
THREE_TIMES_EACH = """
from matches.models import Fixture
from matches.tasks import resolve
for fixture in Fixture.objects.all():
    for _ in range(3):
        resolve.delay(fixture.pk)
"""


def history(installation):
    rows = {name: sorted(installation.rows(sql)) for name, sql in HISTORY.items()}
    return {**rows, "table": json.loads(installation.run("standings", "demo", "--json"))}


def finish(installation):
    wait_for(lambda: installation.count(UNPLAYED) == 0, "the season to end")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """The season as one process plays it, with no worker."""
    installation = Installation(tmp_path_factory.mktemp("undisturbed"))
    installation.run(*DEMO)
    installation.run("resolve")
    played = history(installation)
    assert len(played["results"]) > FIXTURES
    assert played["grievances"]
    return played


@pytest.fixture(scope="module")
def postgres_port():
    port = free_port()
    with postgres_server(port):
        yield port


@pytest.fixture
def large(postgres_port, tmp_path):
    """An installation on PostgreSQL and Redis, with the season due."""
    name = f"league_{free_port()}"
    with psycopg.connect(postgres_url(postgres_port, "postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    with (
        redis_server() as url,
        Installation(tmp_path, DATABASE_URL=postgres_url(postgres_port, name), REDIS_URL=url) as installation,
    ):
        installation.run(*DEMO)
        yield installation
    assert "Traceback" not in installation.output


def drain(installation):
    with redis.Redis.from_url(installation.env["REDIS_URL"]) as broker:
        wait_for(lambda: broker.llen("celery") + broker.hlen("unacked") == 0, "every message to be handled")


def test_serve_plays_what_another_process_scheduled(installation, undisturbed):
    address = installation.serve()
    installation.run(*DEMO)
    finish(installation)
    assert get_json(f"{address}/api/v1/seasons/demo/standings/") == undisturbed["table"]
    installation.server.terminate()
    assert installation.server.wait(30) == 0
    assert "Traceback" not in installation.output


def test_two_embedded_workers_racing_on_one_file_play_each_fixture_once(installation, undisturbed):
    installation.serve()
    installation.serve()
    installation.run(*DEMO)
    installation.run("resolve")
    finish(installation)
    assert history(installation) == undisturbed
    assert "Traceback" not in installation.output


def test_the_embedded_worker_given_each_task_three_times_plays_it_once(installation, undisturbed):
    installation.run(*DEMO)
    until_all_are_handled = f"""
from threading import Semaphore
from celery.signals import task_success
from league.project.celery import embedded
handled = Semaphore(0)
task_success.connect(lambda **_: handled.release(), sender=resolve, weak=False)
with embedded():
    assert all(handled.acquire(timeout=60) for _ in range({3 * FIXTURES}))
    # A settlement match holds up the fixtures behind it, which are then sent again.
    while Fixture.objects.filter(status="unplayed").exists():
        assert handled.acquire(timeout=60)
"""
    installation.python(f"exec({THREE_TIMES_EACH + until_all_are_handled!r}, {{}})")
    assert history(installation) == undisturbed


def test_the_demo_has_rounds_played_logins_that_last_and_no_debug_pages(installation):
    address = installation.serve("--demo")
    logins = re.findall(r"username: (\w+) +password: (\w{12})", installation.output)
    assert [name for name, _ in logins] == ["organiser", "coach"]
    assert address in installation.output
    assert all(
        row["played"] >= 3 for row in get_json(f"{address}/api/v1/seasons/demo/standings/")["standings"]
    )
    with pytest.raises(HTTPError) as missing:
        get_json(f"{address}/nowhere/")
    assert b"No such page" in missing.value.read()
    key = installation.folder / "secret-key"
    secret = key.read_text()
    installation.serve("--demo")
    assert re.findall(r"username: (\w+) +password: (\w{12})", installation.output) == logins * 2
    assert (key.read_text(), stat.S_IMODE(key.stat().st_mode), installation.count("league_season")) == (
        secret,
        0o600,
        3,
    )


def test_beat_and_two_workers_on_redis_finish_the_season_while_serve_only_serves(large, undisturbed):
    address = large.serve()
    large.start("worker")
    large.start("worker", "--concurrency", 2)
    wait_for(lambda: large.output.count("[queues]") == 2, "the workers")
    assert large.count(UNPLAYED) == FIXTURES
    large.start("beat")
    finish(large)
    assert history(large) == undisturbed
    assert get_json(f"{address}/api/v1/seasons/demo/standings/") == undisturbed["table"]
    wait_for(lambda: large.count("matches_forecast WHERE made_at IS NOT NULL"), "the odds")
    favourite = get_json(f"{address}/api/v1/seasons/demo/forecast/")["teams"][0]
    assert (favourite["rank"], favourite["title"]) == (1, 1)


def test_two_workers_that_reach_the_commit_together_with_repeated_tasks_play_each_fixture_once(
    large, undisturbed
):
    with closing(large.connect()) as blocker:
        # Both workers play the first fixture, and then queue for its teams behind this lock.
        blocker.execute("SELECT id FROM league_team FOR UPDATE")
        large.python("from matches.tasks import resolve\nfor _ in range(20): resolve.delay(1)")
        large.python(THREE_TIMES_EACH)
        large.start("worker")
        large.start("worker")
        waiting = "pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        wait_for(lambda: large.count(waiting) == 2, "both workers to reach the lock")
    finish(large)
    drain(large)
    assert history(large) == undisturbed
