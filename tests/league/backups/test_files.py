"""Making a backup, and refusing a file that is not a whole one."""

import gzip
import random
import stat
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from league.accounts.invitations import first_organiser_link, invite, path_of
from league.accounts.passwords import reset_path
from league.accounts.tokens.issuing import issue_coach_token
from league.admin.base import admin_url
from league.backups.files import Table, check_file, read_file, write_file
from league.backups.saving import back_up
from league.errors import LeagueError
from league.models import Invitation, Team
from league.models.invitations import hashed_token
from league.project.data_folder import secret_key
from matches.verifying.checking import verify
from tests.factories import fixture, resolve_fixture, teams
from tests.servers import PATIENCE_SECONDS


@pytest.fixture
def backup(season, tmp_path):
    teams(season, ("Reds", "Blues"))
    back_up(path=(path := tmp_path / "club.backup"))
    return path


def rows_of(path):
    return [line for line in read_file(path) if isinstance(line, list)]


def test_it_is_private_and_has_every_column_of_every_model(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert {table.table: set(table.columns) for table in check_file(backup).tables} == {
        model._meta.db_table: {field.column for field in model._meta.local_concrete_fields}
        for model in apps.get_models(include_auto_created=True)
    }


def play_elsewhere(match):
    """On another connection. It would wait for ever, or fail, if this one held a lock."""

    def play():
        try:
            return resolve_fixture(fixture_id=match.pk)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert pool.submit(play).result(PATIENCE_SECONDS)


def test_backup_and_verify_see_one_moment_and_hold_up_no_worker(transactional_db, season, tmp_path):
    sides = teams(season, ("Reds", "Blues"))
    first, second = fixture(*sides, game="rings"), fixture(*sides, game="rings")

    def halfway(tables):
        for table in tables:
            if table == "league_knight":
                play_elsewhere(first)
            yield table

    back_up(path=tmp_path / "before")
    back_up(path=tmp_path / "during", watch=halfway)
    back_up(path=tmp_path / "after")
    assert rows_of(tmp_path / "before") == rows_of(tmp_path / "during") != rows_of(tmp_path / "after")
    assert verify(progress=lambda done, total: done == 1 and play_elsewhere(second)).differences == []
    assert Team.objects.update(motto="The connection writes again") == 2


def test_a_failure_leaves_the_older_file_and_no_other(backup):
    before = backup.read_bytes()
    with (
        patch("os.fsync", side_effect=OSError(28, "No space left on device")),
        pytest.raises(LeagueError, match="cannot be written: No space left"),
    ):
        back_up(path=backup, overwrite=True)
    assert [path.read_bytes() for path in backup.parent.iterdir()] == [before]


def test_it_replaces_only_a_backup_and_only_when_asked(backup):
    before = backup.read_bytes()
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("backup", backup)
    assert backup.read_bytes() == before
    call_command("backup", backup, "--overwrite")
    assert backup.read_bytes() != before
    backup.write_text("My notes")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", backup, "--overwrite")
    call_command("backup", backup.parent)
    assert check_file(next(backup.parent.glob("tiltyard-*"))).rows


def repacked(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new, 1))


def test_restore_names_what_is_wrong_with_a_file_and_asks_nothing_of_the_database(
    backup, subtests, django_assert_num_queries
):
    good = backup.read_bytes()
    for words, spoil in (
        ("is empty", lambda data: b""),
        ("cut short", lambda data: data[: len(data) // 2]),
        ("cut short", lambda data: data[:-4]),
        ("cut short", lambda data: gzip.decompress(data).rpartition(b'{"sha256"')[0]),
        ("cannot be read", lambda data: data + data),
        ("changed since it was made", repacked(b"Reds", b"Rods")),
        ("newer Tiltyard", repacked(b'"format":2', b'"format":3')),
        (r"newer Tiltyard \(99", repacked(b'"release":"', b'"release":"99')),
        ("not a Tiltyard backup", lambda data: b"Team,Score\n"),
        ("not a Tiltyard backup", lambda data: gzip.compress(b'[{"model": "auth.user"}]')),
        ("It is a database", lambda data: b"SQLite format 3\0" + data),
    ):
        backup.write_bytes(spoil(good))
        with subtests.test(words), django_assert_num_queries(0), pytest.raises(CommandError, match=words):
            call_command("restore", backup, "--overwrite")
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", backup.parent / "missing")


def test_no_changed_bit_gives_other_rows(backup):
    good, rows, dice, refused = backup.read_bytes(), rows_of(backup), random.Random(1), 0
    for _ in range(200):
        spoilt = bytearray(good)
        spoilt[dice.randrange(len(good))] ^= 1 << dice.randrange(8)
        backup.write_bytes(spoilt)
        try:
            assert rows_of(backup) == rows
        except LeagueError:
            refused += 1
    assert refused > 180


def test_a_backup_that_was_unpacked_is_as_good(backup):
    rows = rows_of(backup)
    backup.write_bytes(gzip.decompress(backup.read_bytes()))
    assert rows_of(backup) == rows


def test_tables_that_are_not_those_of_its_migrations_are_refused(backup):
    header, *contents = read_file(backup)
    write_file(backup, header, [*contents, Table("league_stranger", ["id"], None)])
    with pytest.raises(CommandError, match=r"differ in league_stranger\.id"):
        call_command("restore", backup, "--overwrite")


def test_it_holds_no_way_to_sign_in(organiser, signed_in, settings, tmp_path, client):
    link = invite(kind="organiser", by=organiser)
    held = [
        settings.SECRET_KEY,
        signed_in(organiser).cookies["sessionid"].value,
        link.token,
        issue_coach_token(user=organiser, name="Bot"),
        reset_path(organiser),
    ]
    back_up(path=(path := tmp_path / "club.backup"))
    text = gzip.decompress(path.read_bytes()).decode()
    assert [secret for secret in held if secret in text] == []

    # Nor does what stands in a link's place open it, here or where the backup is restored.
    stand_in = hashed_token(link.token)
    assert stand_in in text
    assert client.get(f"/join/{stand_in}/").status_code == 404
    Invitation.objects.update(token=stand_in)
    assert client.get(f"/join/{stand_in}/").status_code == 404
    assert client.get(path_of(link)).status_code == 200
    page = signed_in(organiser).get(admin_url(link)).text
    assert ("cannot be shown again" in page, "/join/" in page) == (True, False)


def test_a_restored_league_with_no_organiser_gets_a_first_link_that_can_be_printed(db, client):
    Invitation.objects.filter(pk=(old := first_organiser_link()).pk).update(token=hashed_token(old.token))
    assert client.get(path_of(first_organiser_link())).status_code == 200


def test_a_key_that_backups_of_format_1_hold_is_replaced_once_by_processes_that_start_together(tmp_path):
    (tmp_path / "secret-key").write_text(old := "k" * 64)
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(secret_key, [tmp_path] * 8))
    assert keys == {secret_key(tmp_path)} == {(tmp_path / "secret-key").read_text()}
    assert old not in keys.pop()
