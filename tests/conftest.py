import gc
import os
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib import admin
from django.db import connection
from django.test import Client
from hypothesis.internal.conjecture import providers

from league.project.launcher import collect_garbage_seldom
from matches.schedule import final_places
from tests.databases import copy_migrated_sqlite, create_database, create_migrated_database, made_once
from tests.factories import SeasonFactory, UserFactory
from tests.installation import Installation
from tests.servers import postgres_server

collect_garbage_seldom()
admin.autodiscover()

# Every test in these is slow. Any other says so with `@pytest.mark.slow`.
SLOW_FOLDERS = [Path(__file__).with_name(name) for name in ("browser", "deploy", "drills", "processes")]

# Hypothesis mixes in constants from whichever of our modules are loaded, which would unsettle a seeded test.
assert providers._get_local_constants
providers._get_local_constants = lambda: providers._local_constants


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TILTYARD_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here: {report.longrepr}"
    return report


def pytest_addoption(parser):
    parser.addoption(
        "--slow", action="store_true", help="add the slow tests, as naming a path, -k or -m does"
    )


def is_everyday_run(config):
    chosen = (
        config.args_source is pytest.Config.ArgsSource.ARGS or config.option.keyword or config.option.markexpr
    )
    return not chosen and not config.option.slow


def in_slow_folder(path):
    return any(folder in path.parents for folder in SLOW_FOLDERS)


def pytest_ignore_collect(collection_path, config):
    """Collecting takes seconds in each process, so what would only be deselected is not read."""
    if config.option.markexpr == "real_processes":
        return (collection_path.match("test_*.py") and not in_slow_folder(collection_path)) or None
    unwanted = is_everyday_run(config) or config.option.markexpr == "not real_processes"
    return (unwanted and collection_path in SLOW_FOLDERS) or None


def pytest_itemcollected(item):
    if in_slow_folder(item.path):
        item.add_marker("slow")
        item.add_marker("real_processes")
    database = item.get_closest_marker("django_db")
    # One that commits is about locks or races, in which the two databases differ most.
    commits = "transactional_db" in item.fixturenames or (database and database.kwargs.get("transaction"))
    uses_database = database or "django_db_setup" in item.fixturenames
    if commits or (uses_database and not item.get_closest_marker("slow")):
        item.add_marker("both_databases")


def pytest_collection_modifyitems(config, items):
    if is_everyday_run(config):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    # What has been imported is never garbage, so no collection need look through it.
    gc.freeze()


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """`shared_folder(name, make)` is a folder that `make` fills once in a run, for all its processes."""
    own = tmp_path_factory.getbasetemp()
    return lambda name, make: made_once((own if worker_id == "master" else own.parent) / name, make)


@pytest.fixture(scope="session")
def shared_postgres():
    with postgres_server(settings.POSTGRES_PORT) as server:
        yield server


@pytest.fixture(scope="session")
def django_db_setup(request):
    """In place of pytest-django's, which migrates. A real worker in another process can share it."""
    if connection.vendor == "sqlite":
        copy_migrated_sqlite(connection.settings_dict["NAME"])
    else:
        create_migrated_database(request.getfixturevalue("shared_postgres"), connection.settings_dict["NAME"])
    yield
    connection.close()


@pytest.fixture(autouse=True)
def _forget_final_places():
    """They are kept by a season's id, which tests reuse, so a count of queries would depend on the order."""
    final_places._judged.clear()


@pytest.fixture
def season(db):
    return SeasonFactory()


@pytest.fixture
def organiser(db):
    return UserFactory(username="organiser", is_superuser=True)


@pytest.fixture
def owner(db):
    return UserFactory(username="owner")


@pytest.fixture
def rival(db):
    return UserFactory(username="rival")


@pytest.fixture
def signed_in():
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def coach(owner, signed_in):
    return signed_in(owner)


@pytest.fixture
def desk(organiser, signed_in):
    return signed_in(organiser)


@pytest.fixture
def empty_installation(tmp_path):
    """Not even its folder is there."""
    with Installation(tmp_path / "data") as installation:
        yield installation


@pytest.fixture
def installation(empty_installation):
    return empty_installation.migrated()


@pytest.fixture
def empty_on_postgres(shared_postgres, tmp_path):
    with Installation(tmp_path / "large", DATABASE_URL=create_database(shared_postgres)) as installation:
        yield installation


@pytest.fixture
def on_postgres(shared_postgres, tmp_path):
    url = create_migrated_database(shared_postgres)
    with Installation(tmp_path / "large", DATABASE_URL=url) as installation:
        yield installation
