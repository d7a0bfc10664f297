"""`backup` and `restore` as real processes, between SQLite and PostgreSQL and between releases."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from league.backups.files import Table, read_file, write_file
from tests.installation import Installation
from tests.servers import redis_server, wait_for

BUILD = """
import json
from django.test import Client
from league.notify.feed import number_events
from league.models import Announcement, Event, Season, User
from league.rosters.catalogue.club_lists import add_club_list
from tests.club import build_club
from tests.listed_teams import listed_team
from tests.photos import decoded, tale
from matches.reports.stories import tell_story
held = build_club()
reds = Season.objects.get(slug="old").teams.get(name="Reds")
held["face"] = tale(reds, "Old hands").picture.url
tell_story(fixture=reds.post_battles.last().fixture, team=reds, text="Fog", added=[decoded()], by=reds.coach)
key = add_club_list(name="Crypt", copy_of="undead", by=None).key
Season.objects.filter(slug="private").update(applied_rules={"prices": {"Sword": 7}})
listed_team(Season.objects.get(slug="private"), key, "Vampire", ("Zombie", 6), name="Crypt", coach=None)
odd = {"z": [0.1 + 0.2, 1.0, 2**70, 5e-324, None, True], "a": "\\u2028 \\\\ ' %s 🐎", "": {}}
Event.objects.create(type="webhook.test", data=odd)
number_events()
Season.objects.get(slug="old").announcements.create(title="Kept")
held["deleted"] = Season.objects.get(slug="old").announcements.create(title="Deleted").pk
Announcement.objects.filter(pk=held["deleted"]).delete()
client = Client()
client.force_login(User.objects.get(username="first"))
print(json.dumps(held | {"session": client.cookies["sessionid"].value}))
"""
# It leaves the database as it found it, but for the next ids.
USE = """
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from league.models import Season, Team
from tests.factories import resolve_fixture
from tests.club import check_access
from tests.factories import fixture
from tests.photos import decoded
call_command("verify")
crypt = Team.objects.get(name="Crypt")
assert (crypt.army_list.warband.name, crypt.army_list.item("Sword").price) == ("Crypt", 7)
assert (crypt.exceptions, crypt.knights.get(number=2).gains_xp) == (["group_size 2"], False)
with transaction.atomic():
    check_access(held)
    client = Client()
    assert client.get(held["face"]).content == decoded().large
    client.cookies["sessionid"] = held["session"]
    assert client.get("/admin/").status_code == 302
    season = Season.objects.get(slug="old")
    assert season.announcements.create(title="New").pk > held["deleted"]
    assert resolve_fixture(fixture_id=fixture(*season.teams.filter(npc=True), game="rings").pk)
    # A bot that had read a million events more than the backup has still hears of it.
    assert client.get("/api/v1/events/?after=1000000").json()["results"][0]["type"] == "result.recorded"
    transaction.set_rollback(True)
"""
CHANGED_BY_RESTORING = ("league_logline", "league_letter", "league_delivery", "league_webhook")
LATER = {
    "later_settings.py": """
from league.project.settings import *
MIGRATION_MODULES = {"league": "later_migrations"}
""",
    "later_migrations/__init__.py": """
import league.migrations
__path__ += league.migrations.__path__
""",
    "later_migrations/9998_data.py": """
import pkgutil
import league.migrations
from django.db import migrations

def write(apps, editor):
    for each in apps.get_model("league.Announcement").objects.all():
        each.pk, each.title = None, each.title + " twice"
        each.save()

class Migration(migrations.Migration):
    dependencies = [("league", max(each.name for each in pkgutil.iter_modules(league.migrations.__path__)))]
    operations = [migrations.RunPython(write)]
""",
    "later_migrations/9999_tables.py": """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("league", "9998_data")]
    operations = [
        migrations.RenameField("announcement", "title", "headline"),
        migrations.AddField("announcement", "size", models.IntegerField(default=7)),
        migrations.CreateModel("Banner", [("id", models.BigAutoField(primary_key=True))]),
    ]
""",
}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """An installation on SQLite, with `held`, and a backup at `file`."""
    club = Installation(tmp_path_factory.mktemp("club")).migrated()
    club.held, club.file = json.loads(club.python(BUILD)), club.folder / "club.backup"
    club.run("backup", club.file)
    return club


def contents(path):
    """By table. PostgreSQL writes JSON in its own way, so that is compared by its values."""
    tables = {}
    for line in read_file(path):
        if isinstance(line, Table):
            columns, rows = line.columns, tables.setdefault(line.table, [])
        elif isinstance(line, list):
            rows.append(dict(zip(columns, map(canonical, line), strict=True)))
    return tables


def canonical(value):
    try:
        return json.dumps(json.loads(value), sort_keys=True) if value[0] in '[{"' else value
    except (TypeError, ValueError, IndexError):
        return value


def dump(installation, name):
    installation.run("backup", path := installation.folder / name)
    return path


def test_a_club_moves_to_postgresql_and_back_with_nothing_lost_and_nothing_sent_again(
    club, empty_on_postgres, empty_installation
):
    file = club.file
    for place in (empty_on_postgres, empty_installation):
        assert "Restored 2 seasons, 7 teams and 3 accounts" in place.run("restore", file)
        place.python(f"held = {club.held!r}\n{USE}")
        file = dump(place, "moved")
    before, after = contents(club.file), contents(file)
    for table, rows in before.items():
        assert table in CHANGED_BY_RESTORING or after[table] == rows, table
    assert after["league_logline"][:-2] == before["league_logline"]
    assert any(row["at"][19] == "." for row in after["league_cause"])
    for tables, waiting in ((before, True), (after, False)):
        assert any(row["next_try"] for row in tables["league_letter"]) == waiting
        assert any(row["status"] == "waiting" for row in tables["league_delivery"]) == waiting
        assert tables["league_webhook"][0]["active"] == waiting
    assert empty_on_postgres.count("pg_stats WHERE tablename = 'league_knight'")
    assert empty_installation.count("sqlite_stat1")


def with_value(source, target, table, column, value):
    """A backup that is whole as a file, and whose first row of that table has this value."""
    header, *lines = read_file(source)
    at = next(at for at, line in enumerate(lines) if isinstance(line, Table) and line.table == table)
    lines[at + 1][lines[at].columns.index(column)] = value
    write_file(target, header, lines)
    return target


@pytest.mark.parametrize(
    ("place", "column", "value", "words"),
    [
        ("empty_installation", "team_id", 987654, "points at nothing"),
        ("empty_on_postgres", "outcome", "longer than its column", "cannot hold row 1 of matches_score"),
    ],
)
def test_a_later_release_opens_it_and_going_back_is_all_or_nothing(
    club, request, tmp_path, place, column, value, words
):
    place = request.getfixturevalue(place)
    for name, text in LATER.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    place.run("restore", club.file, "--settings=later_settings", f"--pythonpath={tmp_path}")
    news = "SELECT headline, size FROM league_announcement ORDER BY id"
    assert place.rows(news) == [("Kept", 7), ("Kept twice", 7)]

    assert "--overwrite" in place.attempt("restore", club.file).stderr
    failed = place.attempt(
        "restore", with_value(club.file, tmp_path / "bad", "matches_score", column, value), "--overwrite"
    )
    assert words in failed.stderr
    assert "Traceback" not in failed.stderr
    assert place.rows(news) == [("Kept", 7), ("Kept twice", 7)]

    said = place.run("restore", club.file, "--overwrite")
    assert place.rows("SELECT title FROM league_announcement") == [("Kept",)]
    first, last = sorted((place.folder / "backups").iterdir())
    assert str(last) in said
    assert contents(first) == contents(last)
    assert [row["headline"] for row in contents(last)["league_announcement"]] == ["Kept", "Kept twice"]
    assert "newer Tiltyard" in place.attempt("restore", last, "--overwrite").stderr


@pytest.mark.parametrize("place", ["installation", "on_postgres"])
def test_a_dry_run_verifies_the_backup_and_leaves_the_league_alone(club, request, tmp_path, place):
    place = request.getfixturevalue(place)
    place.run("demo", "--teams", 2)
    before = contents(dump(place, "before"))
    assert "found no difference" in place.run("restore", club.file, "--dry-run", "--overwrite")
    wrong = with_value(club.file, tmp_path / "wrong", "league_team", "gold", 987654)
    failed = place.attempt("restore", wrong, "--dry-run")
    assert (failed.returncode, "failed its trial" in failed.stderr) == (1, True)
    assert "987654" in failed.stderr
    assert contents(dump(place, "after")) == before
    assert (place.folder / "secret-key").read_text() != (club.folder / "secret-key").read_text()


@pytest.mark.parametrize("name", ["backups", "elsewhere/"])
def test_a_folder_that_is_not_there_yet_does_not_become_a_file(club, empty_installation, name):
    shutil.copytree(club.folder, empty_installation.folder)
    empty_installation.run("backup", f"{empty_installation.folder}/{name}")
    assert [path.suffix for path in (empty_installation.folder / name).iterdir()] == [".backup"]


def test_a_damaged_sqlite_file_is_named_and_then_set_aside(club, empty_installation):
    shutil.copytree(club.folder, empty_installation.folder)
    with closing(empty_installation.connect()) as connection, connection:
        connection.execute("DELETE FROM league_user WHERE username = 'second'")
    assert "points at a row of league_user that is missing" in empty_installation.attempt("verify").stdout
    file = empty_installation.folder / "tiltyard.sqlite3"
    file.write_bytes(damaged := file.read_bytes()[:50_000])
    for command in (("verify",), ("backup", empty_installation.folder / "new"), ("restore", club.file)):
        done = empty_installation.attempt(*command)
        assert done.returncode == 1
        assert "malformed" in done.stderr
        assert f"{file} is damaged" in done.stderr
        assert "Traceback" not in done.stderr
    empty_installation.run("restore", club.file, "--overwrite")
    assert empty_installation.count("league_user") == 3
    assert [each.read_bytes() for each in empty_installation.folder.glob("*.damaged-*[0-9]")] == [damaged]


def test_a_server_that_was_off_at_night_backs_up_when_it_starts(club, empty_installation):
    shutil.copytree(club.folder, empty_installation.folder)
    with closing(empty_installation.connect()) as connection, connection:
        connection.execute("DELETE FROM league_delivery")
        connection.execute("DELETE FROM league_webhook")
        connection.execute(
            "INSERT INTO league_backups (id, night, asked, error) VALUES (1, '2020-01-01', 0, '')"
        )
    empty_installation.serve()
    wait_for(lambda: empty_installation.count("league_backups WHERE night > '2020-01-01'"), "the backup")
    (made,) = Path(empty_installation.folder, "backups").iterdir()
    assert len(contents(made)["league_user"]) == 3


@pytest.mark.parametrize("place", ["installation", "on_postgres"])
@pytest.mark.parametrize("command", ["serve", "beat"])
def test_it_refuses_while_a_server_uses_the_database_and_not_once_that_has_died(
    club, request, tmp_path, place, command
):
    place = request.getfixturevalue(place)
    place.env["REDIS_URL"] = place.enter_context(redis_server())
    if command == "serve":
        place.serve()
    else:
        place.server = place.start(command)
        wait_for(lambda: "Configuration" in place.output, command)
    # The same database, from another data folder.
    url = place.env.get("DATABASE_URL", f"sqlite:///{place.folder / 'tiltyard.sqlite3'}")
    elsewhere = Installation(tmp_path / "elsewhere", DATABASE_URL=url)
    refused = elsewhere.attempt("restore", club.file, "--overwrite")
    assert (refused.returncode, "Tiltyard is running" in refused.stderr) == (1, True)
    assert place.count("league_user") == 0
    place.server.kill()
    place.server.wait()
    place.run("restore", club.file)
    assert place.count("league_user") == 3
