"""The worker's backups, and the organiser's page of them."""

import os
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.backups import nightly
from league.backups.files import check_file
from league.backups.folder import kept_backups
from league.backups.nightly import ask_for_backup, back_up_if_due, back_up_in_background
from league.models import Backups, LogLine

PAGE = "/admin/league/backups/"


@pytest.fixture
def clock(season):
    """It is noon on 1 July, when London is an hour ahead of UTC, and last night's backup is not owed."""
    with patch("django.utils.timezone.now") as now:

        def set_to(day, hour, minute=0):
            now.return_value = datetime(2027, 7, 1, hour, minute, tzinfo=UTC) + timedelta(days=day - 1)

        set_to(1, 12)
        assert back_up_in_background() is None
        yield set_to


def kinds():
    return [(each.made_at.day, each.kind) for each in kept_backups()]


def test_one_is_made_each_night_at_four_in_the_clubs_time_or_when_the_server_is_next_on(clock):
    made = []
    for moment in ((2, 2, 59), (2, 3), (2, 3, 1), (2, 23), (9, 19), (9, 20), (10, 3)):
        clock(*moment)
        made.append(back_up_if_due())
    assert made == [False, True, False, False, True, False, True]
    assert kinds() == [(10, "nightly"), (9, "nightly"), (2, "nightly")]


def test_a_second_worker_leaves_it_to_the_first_unless_that_has_died(clock):
    clock(2, 3)
    answers = []

    def die(**_):
        answers.append(back_up_if_due())
        raise SystemExit

    with patch.object(nightly, "back_up", die), pytest.raises(SystemExit):
        back_up_if_due()
    clock(2, 3, 11)
    assert [*answers, back_up_if_due()] == [False, True]


def test_only_the_oldest_of_its_own_kind_and_abandoned_drafts_are_deleted(clock, settings, folder):
    settings.BACKUPS_KEPT = 2
    ask_for_backup()
    assert back_up_if_due()
    others = [folder / "notes.txt", folder / "tiltyard-2020-01-01-000000-before-restore.backup"]
    for path in (*others, draft := folder / ".tiltyard-abc.partial"):
        path.touch()
        os.utime(path, (0, 0))
    for day in (2, 3, 4):
        clock(day, 3)
        assert back_up_if_due()
    assert kinds() == [(4, "nightly"), (3, "nightly"), (1, "by-hand"), (1, "before-restore")]
    assert all(path.exists() for path in others)
    assert not draft.exists()


def test_a_clock_that_was_far_ahead_stops_no_backups(clock, settings):
    settings.BACKUPS_KEPT = 1
    for day in (400, 2):
        clock(day, 3)
        assert back_up_if_due()
    assert kinds() == [(2, "nightly")]


def test_turned_off_it_makes_only_those_that_are_asked_for(clock, settings):
    settings.BACKUPS_KEPT = 0
    clock(5, 3)
    assert not back_up_if_due()
    ask_for_backup()
    assert [back_up_if_due(), back_up_if_due()] == [True, False]
    assert kinds() == [(5, "by-hand")]


def test_a_failure_is_on_the_organisers_desk_until_a_later_try_works(
    clock, folder, organiser, owner, signed_in
):
    folder.write_text("A file is in the folder's place")
    clock(2, 3)
    assert not back_up_if_due()
    client = signed_in(organiser)
    for page in ("/admin/", PAGE):
        assert "cannot be written" in client.get(page).text
    assert "Backups" not in signed_in(owner).get("/admin/").text
    folder.unlink()
    assert not back_up_if_due()
    clock(2, 3, 31)
    assert back_up_if_due()
    desk = client.get("/admin/").text
    assert "failed" not in desk
    assert "Last made on 02 Jul 2027 at 04:31" in desk


def test_the_organiser_asks_for_one_and_downloads_it(transactional_db, organiser, signed_in, tmp_path):
    client = signed_in(organiser)
    assert "no backup yet" in client.get(PAGE).text
    with CaptureQueriesContext(connection) as none:
        client.get(PAGE)
    queries = len(none)
    assert "in a moment" in client.post(PAGE, follow=True).text
    back_up_in_background().join()
    name = kept_backups()[0].path.name
    with CaptureQueriesContext(connection) as some:
        assert f'href="{PAGE}files/{name}"' in client.get(PAGE).text
    assert len(some) == queries
    reply = client.get(f"{PAGE}files/{name}")
    assert reply["Content-Disposition"] == f'attachment; filename="{name}"'
    assert "no-store" in reply["Cache-Control"]
    (tmp_path / "mine").write_bytes(reply.getvalue())
    assert check_file(tmp_path / "mine").rows
    assert LogLine.objects.get().what == f"Downloaded the backup {name}"


def test_nobody_else_sees_them_and_no_other_file_is_served(folder, organiser, owner, signed_in, client):
    ask_for_backup()
    back_up_if_due()
    file = f"{PAGE}files/{kept_backups()[0].path.name}"
    for who, status in ((signed_in(owner), 403), (client, 302)):
        assert [who.get(PAGE).status_code, who.post(PAGE).status_code, who.get(file).status_code] == [
            status
        ] * 3
    assert not Backups.objects.get().asked
    (folder / "notes.txt").touch()
    for name in ("notes.txt", "..", "tiltyard-2020-01-01-000000-nightly.backup"):
        assert signed_in(organiser).get(f"{PAGE}files/{name}").status_code == 404
