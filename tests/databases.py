"""Empty databases that are already migrated. Migrating takes seconds, and copying takes none.

Each template is made by the real `migrate`, and kept until a migration, the settings or Django changes.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import django
import psycopg
from django.core.files import locks

from tests.servers import postgres_url

ROOT = Path(__file__).parents[1]
TEMPLATES = ROOT / ".pytest_cache" / "databases"


@cache
def _digest():
    sources = [*sorted(ROOT.glob("*/migrations/*.py")), ROOT / "league/project/settings.py"]
    return hashlib.sha256(b"".join([django.__version__.encode(), *map(Path.read_bytes, sources)])).hexdigest()


def _template(suffix, make):
    """`make` is given an empty folder, and returns a file in it. Processes that want the same one wait."""
    TEMPLATES.mkdir(parents=True, exist_ok=True)
    path = TEMPLATES / f"{_digest()}.{suffix}"
    with (TEMPLATES / f"{suffix}-lock").open("wb") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not path.exists():
            with TemporaryDirectory(dir=TEMPLATES) as folder:
                make(Path(folder)).replace(path)
    return path


def _migrate(folder, url=""):
    env = os.environ | {"TILTYARD_DATA": str(folder), "DATABASE_URL": url}
    subprocess.run([sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0"], env=env, check=True)


def copy_migrated_sqlite(target):
    def make(folder):
        _migrate(folder)
        return folder / "tiltyard.sqlite3"

    shutil.copyfile(_template("sqlite3", make), target)


def create_database(server, name=None, template="template0"):
    """On a PostgreSQL server of the tests. Returns its URL."""
    name = name or f"league_{uuid4().hex}"
    with psycopg.connect(postgres_url(server.port, "postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return postgres_url(server.port, name)


def create_migrated_database(server, name=None):
    def make(folder):
        _migrate(folder, url := create_database(server))
        subprocess.run([server.initdb.with_name("pg_dump"), "--file", folder / "dump", url], check=True)
        return folder / "dump"

    url = create_database(server, name)
    load = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file", _template("sql", make)]
    subprocess.run([server.initdb.with_name("psql"), *load, url], check=True, stdout=subprocess.DEVNULL)
    return url
