import gc
import os

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from hypothesis.internal.conjecture import providers

from league.project.launcher import collect_garbage_seldom
from tests.databases import copy_migrated_sqlite, create_database, create_migrated_database
from tests.factories import SeasonFactory, UserFactory
from tests.installation import Installation
from tests.servers import postgres_server

collect_garbage_seldom()

# Hypothesis mixes in constants from whichever of our modules are loaded, which would unsettle a seeded test.
assert providers._get_local_constants
providers._get_local_constants = lambda: providers._local_constants


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TILTYARD_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here: {report.longrepr}"
    return report


def pytest_collection_finish():
    # What has been imported is never garbage, so no collection need look through it.
    gc.freeze()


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
