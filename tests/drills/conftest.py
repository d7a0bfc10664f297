import shutil

import psycopg
import pytest

from tests.drills.club import FIXTURES, Club
from tests.servers import free_port, postgres_server, postgres_url


@pytest.fixture(scope="session")
def unplayed_folder(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("unplayed"))
    club.create_season()
    return club.folder


@pytest.fixture(scope="session")
def undisturbed(unplayed_folder, tmp_path_factory):
    """The season as one process plays it, with no worker."""
    club = Club(shutil.copytree(unplayed_folder, tmp_path_factory.mktemp("undisturbed") / "data"))
    club.run("resolve")
    played = club.history()
    assert len(played["results"]) > FIXTURES
    assert played["grievances"]
    assert {"result.recorded", "death.recorded", "feud.opened"} <= {kind for kind, _ in played["feed"]}
    return played


@pytest.fixture
def small(unplayed_folder, tmp_path):
    """On SQLite, with the season due and nothing running."""
    with Club(shutil.copytree(unplayed_folder, tmp_path / "data")) as club:
        yield club
    assert "Traceback" not in club.output


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """With the unplayed season in its template, so that each new database has a copy."""
    with postgres_server(port := free_port()) as server:
        Club(
            tmp_path_factory.mktemp("template"), DATABASE_URL=postgres_url(port, "template1")
        ).create_season()
        yield server


@pytest.fixture
def large(postgres, tmp_path):
    """On PostgreSQL and Redis, with the season due and nothing else running."""
    with psycopg.connect(postgres_url(postgres.port, "postgres"), autocommit=True) as connection:
        connection.execute(f'CREATE DATABASE "{tmp_path.name}"')
        # Until a checkpoint, a crash puts a copied database's sequences back, and ids are given twice.
        connection.execute("CHECKPOINT")
    with Club(tmp_path, DATABASE_URL=postgres_url(postgres.port, tmp_path.name)) as club:
        club.start_redis()
        yield club
    # pytest shows it if the drill has failed.
    print(club.output)
