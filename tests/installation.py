"""A Tiltyard installation in a folder of its own, run as real processes."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psycopg

from tests.databases import copy_migrated_sqlite
from tests.servers import PATIENCE_SECONDS, free_port, running, wait_for

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


def get_json(url):
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return json.load(response)


class Installation(ExitStack):
    # What `start` and `serve` run.
    launcher = MANAGE

    def __init__(self, folder, **settings):
        super().__init__()
        self.folder = folder
        self.env = {
            key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "REDIS_URL")
        }
        # Django's test client, which `python` may use, calls the site by that name.
        self.env |= {"TILTYARD_DATA": str(folder), "TILTYARD_HOSTS": "testserver", **settings}
        self.logs = []

    def migrated(self):
        """As after `migrate`, on SQLite."""
        self.folder.mkdir(exist_ok=True)
        copy_migrated_sqlite(self.folder / "tiltyard.sqlite3")
        return self

    def attempt(self, *arguments):
        command = [*MANAGE, *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=PATIENCE_SECONDS)

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        return self.run("shell", "--no-imports", "-c", code)

    def start(self, *arguments):
        self.folder.mkdir(exist_ok=True)
        self.logs.append(self.folder / f"process-{len(self.logs)}.log")
        log = self.enter_context(self.logs[-1].open("w"))
        return self.enter_context(
            running([*self.launcher, *map(str, arguments)], env=self.env, stdout=log, stderr=log)
        )

    def serve(self, *arguments):
        """Start `serve`, and return its address."""
        port = free_port()
        self.server = self.start("serve", "--port", port, *arguments)
        wait_for(lambda: "Ctrl+C" in self.logs[-1].read_text() or self.server.poll() is not None, "serve")
        assert self.server.poll() is None, self.output
        return f"http://127.0.0.1:{port}"

    @property
    def output(self):
        return "".join(log.read_text() for log in self.logs)

    def connect(self):
        if "DATABASE_URL" in self.env:
            return psycopg.connect(self.env["DATABASE_URL"])
        return sqlite3.connect(self.folder / "tiltyard.sqlite3", timeout=20)

    def execute(self, sql):
        with closing(self.connect()) as connection:
            connection.execute(sql)
            connection.commit()

    def rows(self, sql):
        with closing(self.connect()) as connection:
            return connection.execute(sql).fetchall()

    def count(self, rows):
        return self.rows(f"SELECT count(*) FROM {rows}")[0][0]
