"""An installation with a season due, and what a drill does to it and asks of it."""

import json
import re
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import redis
import requests

from tests.installation import Installation
from tests.servers import PATIENCE_SECONDS, free_port, redis_server, wait_for

# With this seed there is a killing, and NPC teams arrange a settlement match in mid-season.
DEMO = ("demo", "--teams", 8, "--seed", 4, "--due")
FIXTURES = 28
MIDDLE_ROUND = 4
ORGANISER = {"username": "organiser", "password": "a drill's password"}
UNPLAYED = "matches_fixture WHERE status = 'unplayed'"
WAITING_FOR_A_LOCK = "pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
HISTORY = {
    "injuries": "SELECT c.round, c.slot, k.name, i.result FROM league_injury i"
    " JOIN league_cause c ON c.id = i.cause_id JOIN league_knight k ON k.id = i.knight_id",
    "teams": "SELECT name, gold, rating FROM league_team",
    "knights": "SELECT name, number, status, xp_now, games, misses FROM league_knight",
    "results": "SELECT round, slot, version FROM matches_result JOIN league_cause c ON c.id = cause_id",
    "records": "SELECT count(*) FROM matches_matchrecord",
    "grievances": "SELECT round, slot, worth FROM league_grievance JOIN league_cause c ON c.id = cause_id",
    "feed": "SELECT type, text FROM league_event"
    " WHERE type NOT IN ('standings.changed', 'announcement.posted')",
    "failures": "SELECT sum(failures) FROM matches_fixture",
}


class Club(Installation):
    launcher = [sys.executable, str(Path(__file__).with_name("tripwire.py"))]

    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        self.env["PYTHONPATH"] = str(Path(__file__).parents[2])
        self.redis_port, self.redis_running = free_port(), self.enter_context(ExitStack())

    def create_season(self):
        self.run(*DEMO)
        self.python(f"from league.models import User; User.objects.create_superuser(**{ORGANISER!r})")

    def start_redis(self):
        self.env["REDIS_URL"] = self.redis_running.enter_context(redis_server(self.redis_port))
        self.broker = self.redis_running.enter_context(redis.Redis("127.0.0.1", self.redis_port))

    def kill_redis(self):
        self.redis_running.close()

    def put_off_second_half(self):
        later = f"SELECT id FROM matches_round WHERE number >= {MIDDLE_ROUND}"
        self.execute(f"UPDATE matches_fixture SET due_at = '2999-01-01 00:00:00' WHERE round_id IN ({later})")

    def fall_due_now(self):
        """The season is made once in a run, and ten minutes later `/healthz` would call it stalled."""
        self.execute("UPDATE matches_fixture SET due_at = CURRENT_TIMESTAMP WHERE due_at < CURRENT_TIMESTAMP")

    def make_all_due(self):
        first = "SELECT min(due_at) FROM matches_fixture"
        self.execute(f"UPDATE matches_fixture SET due_at = ({first}) WHERE due_at > ({first})")

    def make_all_overdue(self):
        self.execute("UPDATE matches_fixture SET due_at = '2020-01-01 00:00:00'")

    def drain(self):
        def unhandled():
            return sum(self.broker.pipeline().llen("celery").hlen("unacked").execute())

        wait_for(lambda: unhandled() == 0, "every message to be handled")

    def lay_wire(self, action):
        """Across a fixture in the middle of the season; see `tripwire.py`."""
        ((self.wired,),) = self.rows(
            "SELECT f.id FROM matches_fixture f JOIN matches_round r ON r.id = round_id"
            f" WHERE number = {MIDDLE_ROUND} AND slot = 1"
        )
        (self.folder / "tripwire").write_text(f"{action} {self.wired}")

    @property
    def tripped(self):
        """The ids of the processes that have reached the wire."""
        return [int(pid) for pid in (self.folder / "tripped").read_text().split()]

    def held_process(self):
        """Wait until a process stands at the wire, show that this is in mid-season, and return its id."""
        wait_for((self.folder / "held").exists, "a process to reach the wire")
        assert self.count(f"matches_result WHERE fixture_id = {self.wired}") == 0
        assert self.count("matches_result") >= MIDDLE_ROUND - 1
        assert self.count(UNPLAYED) > MIDDLE_ROUND
        assert self.teams_are_locked()
        (pid,) = self.tripped
        return pid

    def release(self):
        (self.folder / "held").unlink()

    def teams_are_locked(self):
        """Whether a transaction is open on the wired fixture's teams."""
        if "DATABASE_URL" in self.env:
            sides = f"SELECT team_id FROM matches_side WHERE fixture_id = {self.wired}"
            return not self.rows(f"SELECT 1 FROM league_team WHERE id IN ({sides}) FOR UPDATE SKIP LOCKED")
        with closing(sqlite3.connect(self.folder / "tiltyard.sqlite3", timeout=0)) as connection:
            try:
                connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False

    def finish(self):
        wait_for(lambda: self.count(UNPLAYED) == 0, "the season to end")

    def history(self):
        rows = {name: sorted(self.rows(sql)) for name, sql in HISTORY.items()}
        return {**rows, "table": json.loads(self.run("standings", "demo", "--json"))}

    def finishes_as(self, undisturbed):
        self.finish()
        assert self.history() == undisturbed
        self.verify()

    def verify(self):
        assert "found no difference" in self.run("verify")

    def add_a_game(self):
        """A fixture that only a sweep can find. Returns once a worker has played it."""
        self.run("demo", "--slug", "after", "--teams", 2, "--games", "rings", "--due")
        self.finish()


class Visitor(requests.Session):
    def __init__(self, address):
        super().__init__()
        self.address, self.trust_env = address, False

    def request(self, method, url, **options):
        return super().request(method, self.address + url, timeout=PATIENCE_SECONDS, **options)

    def page(self, path):
        response = self.get(path)
        assert (response.status_code, response.history) == (200, []), path
        return response.text

    def submit(self, path, **fields):
        """Fill in the form at the path, which must be accepted, and return the page that follows."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.page(path))[1]
        response = self.post(path, data={"csrfmiddlewaretoken": token, **fields})
        assert (response.status_code, len(response.history)) == (200, 1), path
        return response.text

    def sign_in(self):
        self.submit("/admin/login/", **ORGANISER)
        return self

    def health(self):
        response = self.get("/healthz")
        return response.status_code, response.json()
