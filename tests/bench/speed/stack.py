"""PostgreSQL and Redis on loopback, and a new database for each measurement."""

import os
import sys
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import django
import psycopg
import redis
from django.db import connection

from tests.installation import get_json
from tests.servers import free_port, postgres_server, postgres_url, redis_server, running, wait_for

ROOT = Path(__file__).parents[3]
# Unlike the tests' server, it keeps fsync and autovacuum, as a real one does.
POSTGRES_FLAGS = ("-k", "")


class Stack(ExitStack):
    """This process and those that it starts all use the database of the moment."""

    def __enter__(self):
        self.folder = Path(self.enter_context(TemporaryDirectory(prefix="tiltyard-bench-")))
        self.numbers = count()
        for name in list(os.environ):
            if name.startswith(("TILTYARD_", "EMAIL_")) or name in ("DATABASE_URL", "REDIS_URL"):
                del os.environ[name]
        os.environ |= {
            "TILTYARD_DATA": str(self.folder),
            "TILTYARD_BACKUPS_KEPT": "0",
            "DJANGO_SETTINGS_MODULE": "tests.bench.speed.settings",
        }
        return self

    def start_servers(self):
        self.port = free_port()
        self.enter_context(postgres_server(self.port, POSTGRES_FLAGS))
        os.environ["DATABASE_URL"] = postgres_url(self.port, "postgres")
        os.environ["REDIS_URL"] = self.enter_context(redis_server())
        self.broker = self.enter_context(redis.Redis.from_url(os.environ["REDIS_URL"]))
        django.setup()
        self.callback(connection.close)
        # It can be imported only once Django is set up.
        from league.management.base import migrate

        migrate()

    def new_database(self):
        self.use(self.copy_database("postgres"))
        self.broker.flushall()

    def copy_database(self, original=None):
        """The name of a copy, by default of the present one."""
        name, original = f"bench_{next(self.numbers)}", original or connection.settings_dict["NAME"]
        connection.close()
        with psycopg.connect(postgres_url(self.port, "template1"), autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name} TEMPLATE {original}")
        return name

    def use(self, name):
        connection.close()
        connection.settings_dict["NAME"] = name
        os.environ["DATABASE_URL"] = postgres_url(self.port, name)

    def in_turns(self, earlier, turns, measure):
        """The medians of what `measure` gives on a copy of an earlier database, and on the present one.

        They take turns, since a shared machine's speed drifts. A first call warms each new connection.
        """
        figures = {earlier: [], connection.settings_dict["NAME"]: []}
        for _ in range(turns):
            for name, found in figures.items():
                self.use(name)
                measure()
                found.append(measure())
        return [[median(each) for each in zip(*found, strict=True)] for found in figures.values()]

    @contextmanager
    def command(self, *arguments, **env):
        """One of Tiltyard's commands, in a process of its own. An error in its log spoils the figure."""
        path = self.folder / f"process-{next(self.numbers)}.log"
        command = [sys.executable, "-m", "django", *map(str, arguments)]
        try:
            with (
                path.open("w") as log,
                running(command, cwd=ROOT, env=os.environ | env, stdout=log, stderr=log) as process,
            ):
                yield process
                assert "Traceback" not in path.read_text()
        except BaseException as error:
            error.add_note(f"`{arguments[0]}` wrote:\n{path.read_text()}")
            raise

    @contextmanager
    def serving(self, processes, **env):
        """The production server's address."""
        port = free_port()
        address = f"http://127.0.0.1:{port}"
        with self.command("serve", "--port", port, "--processes", processes, **env) as server:
            wait_for(lambda: server.poll() or get_json(f"{address}/healthz"), "the server", [OSError])
            assert server.poll() is None, "The server did not start."
            yield address
