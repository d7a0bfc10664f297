import shutil

import pytest

from tests.databases import create_database, create_migrated_database
from tests.drills.club import FIXTURES, Club
from tests.servers import free_port, postgres_server


@pytest.fixture(scope="session")
def unplayed_folder(shared_folder):
    return shared_folder("unplayed", lambda folder: Club(folder).migrated().create_season())


@pytest.fixture(scope="session")
def undisturbed(unplayed_folder, shared_folder):
    """The season as one process plays it, with no worker."""

    def play(folder):
        Club(shutil.copytree(unplayed_folder, folder, dirs_exist_ok=True)).run("resolve")

    played = Club(shared_folder("undisturbed", play)).history()
    assert len(played["results"]) > FIXTURES
    assert played["grievances"]
    assert {"result.recorded", "death.recorded", "feud.opened"} <= {kind for kind, _ in played["feed"]}
    return played


@pytest.fixture
def small(unplayed_folder, tmp_path):
    """On SQLite, with the season due and nothing running."""
    with Club(shutil.copytree(unplayed_folder, tmp_path / "data")) as club:
        club.fall_due_now()
        yield club
    assert "Traceback" not in club.output


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """A server that a drill may crash. Its database `unplayed` has the season, for each drill to copy."""
    with postgres_server(free_port()) as server:
        url = create_migrated_database(server, "unplayed")
        Club(tmp_path_factory.mktemp("template"), DATABASE_URL=url).create_season()
        yield server


@pytest.fixture
def large(postgres, tmp_path):
    """On PostgreSQL and Redis, with the season due and nothing else running."""
    with Club(tmp_path, DATABASE_URL=create_database(postgres, template="unplayed")) as club:
        club.fall_due_now()
        # Until a checkpoint, a crash puts a copied database's sequences back, and ids are given twice.
        club.execute("CHECKPOINT")
        club.start_redis()
        yield club
    # pytest shows it if the drill has failed.
    print(club.output)
