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


def made_once(folder, make):
    """The folder, which `make` fills unless it has before. Other processes that want it wait."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.made", "ab") as mark:
        locks.lock(mark, locks.LOCK_EX)
        if not os.path.getsize(mark.name):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            mark.write(b"yes")
    return folder


def _migrate(folder, url=""):
    env = os.environ | {"TILTYARD_DATA": str(folder), "DATABASE_URL": url}
    subprocess.run([sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0"], env=env, check=True)


def copy_migrated_sqlite(target):
    shutil.copyfile(made_once(TEMPLATES / f"sqlite-{_digest()}", _migrate) / "tiltyard.sqlite3", target)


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

    dump = made_once(TEMPLATES / f"postgresql-{_digest()}", make) / "dump"
    url = create_database(server, name)
    load = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file", dump]
    subprocess.run([server.initdb.with_name("psql"), *load, url], check=True, stdout=subprocess.DEVNULL)
    return url
