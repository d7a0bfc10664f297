"""No upload holds the database, or takes more than its share of time and memory."""

import os
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from league.admin.base import admin_url
from league.models import Team
from league.rosters.files import read_roster_upload
from league.sheets import resource_limits
from league.sheets.resource_limits import TooHeavyError, run_limited
from rules.errors import RosterError
from tests.api_clients import Bot, roster
from tests.factories import approved, draft
from tests.roster_files import HEADER, HOB
from tests.roster_pages import NEW_UPLOAD, preview, roster_file, send
from tests.sheets import heavy_files

HEAVY = heavy_files(HEADER, HOB)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory")


@linux_only
@pytest.mark.parametrize(
    "call", [(bytearray, 200 * 1024**2), (sum, range(10**12)), (os.abort,)], ids=["memory", "time", "abort"]
)
def test_a_reader_that_takes_too_much_or_dies_is_a_refusal(call):
    with pytest.raises(TooHeavyError, match="too much time or memory"):
        run_limited(*call)


def test_a_readers_own_error_is_raised_as_it_is():
    with pytest.raises(ValueError, match="four"):
        run_limited(int, "four")


@linux_only
@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("styles", "too much time or memory"),
        ("one long row", "more than 2,000,000 cells"),
        ("far corner", "more than 2,000,000 cells"),
        ("separators", "too much time or memory"),
    ],
)
def test_a_heavy_file_is_refused_with_its_cause(kind, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster_upload(HEAVY[kind]())


@pytest.mark.slow
def test_a_sheet_with_many_formatted_empty_rows_is_read():
    assert read_roster_upload(HEAVY["formatted empty rows"]()).roster.knights[0].name == HOB[0]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_no_route_reads_a_file_within_a_transaction(monkeypatch, season, owner, organiser, signed_in):
    within, run = [], resource_limits.subprocess.run

    def watched(*args, **kwargs):
        within.append(connection.in_atomic_block)
        return run(*args, **kwargs)

    monkeypatch.setattr(resource_limits.subprocess, "run", watched)
    team, unfinished = approved(season, "Reds", coach=owner), draft(season, "Blues", coach=owner)
    unfinished.knights.all().delete()
    desk, bot, form = signed_in(organiser), Bot(owner), {"csrfmiddlewaretoken": "as a browser sends"}
    content = roster_file({"name": "Hob"})
    for page in (NEW_UPLOAD, admin_url(team, "upload")):
        assert "Hob" in desk.post(page, form | {"file": SimpleUploadedFile("a.json", content)}).text
        assert "Hob" in desk.post(page, form | {"text": content.decode()}).text
    assert (
        bot.post("rosters/", {"season": season.slug, "roster": roster("Golds")}, key="a").status_code == 201
    )
    assert bot.post(f"rosters/{unfinished.pk}/", {"roster": roster("Blues")}, method="put").status_code == 200
    assert bot.post(f"teams/{team.slug}/revision/", {"roster": roster("Reds")}).status_code == 201
    assert within == [False] * 7


def test_a_body_of_countless_small_objects_is_refused_unread(owner, season):
    refusal = Bot(owner).post("rosters/", {"season": season.slug, "roster": {"knights": [{}] * 200_000}})
    assert refusal.status_code == 400
    assert "more than 200,000 objects and lists" in refusal.text


def test_a_roster_with_a_large_stash_can_be_uploaded_and_submitted(season, owner, signed_in):
    coach, stash = signed_in(owner), [f"Trinket {number}" for number in range(120)]
    content = roster_file({"name": "A"}, {"name": "B"}, {"name": "C"}, stash=stash)
    send(coach, preview(coach, None, content), "_accept")
    send(coach, coach.get(admin_url(Team.objects.get())), "_submit")
    assert Team.objects.values_list("status", "stash").get() == ("submitted", stash)
