"""What the first release stored opens whole in this one."""

import gzip
import json
from pathlib import Path

import pytest

from matches.verifying.records import check_record
from rules.engine.commentary import tell
from rules.engine.record import Record
from rules.registry import GAMES
from tests.samples.reading import told
from tests.servers import redis_server

FOLDER = Path(__file__).parent / "1"
FIRST_GAMES = ("battle", "hexball", "joust", "quidditch", "rings", "slam")
WHY = """This release cannot open what version 1 stored, and so would fail the clubs that have such data.
A released migration must stay as it is: add a new one. A change to a game's rules needs a new revision,
and its old events must keep their narrators. Only while version 1 is unreleased may the samples be made
again, with `python -m tests.samples.make`. The cause:
"""
CHECK = f"from tests.samples.reading import check_club; check_club({str(FOLDER / 'club.json')!r})"


def check_all(installation, *first):
    for command in (*first, ("verify",), ("shell", "--no-imports", "-c", CHECK)):
        done = installation.attempt(*command)
        assert done.returncode == 0, WHY + done.stdout + done.stderr[-3000:]


@pytest.mark.slow
@pytest.mark.parametrize("place", ["empty_installation", "empty_on_postgres"])
def test_the_backup_is_restored_verified_shown_and_played_on(request, place):
    check_all(request.getfixturevalue(place), ("restore", FOLDER / "club.backup"))


@pytest.mark.slow
def test_serve_brings_the_database_up_to_date_with_nothing_lost(empty_installation):
    empty_installation.folder.mkdir()
    database = gzip.decompress((FOLDER / "club.sqlite3.gz").read_bytes())
    (empty_installation.folder / "tiltyard.sqlite3").write_bytes(database)
    # With Redis and no worker, the league stays as it was.
    with redis_server() as empty_installation.env["REDIS_URL"]:
        empty_installation.serve()
        check_all(empty_installation)


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_the_record_of_each_game_is_read_checked_and_told(game):
    sample = json.loads((FOLDER / f"{game}.json").read_text(encoding="utf-8"))
    try:
        record = Record.from_json(sample["record"])
        check_record(record, None)
    except Exception as error:
        pytest.fail(WHY + repr(error))
    assert set(told(record)) >= set(sample["told"]), WHY + "An event has lost its line."
    *_, verdict = tell(GAMES[game].commentary, record)
    for lineup, score in zip(sample["record"]["lineups"], sample["record"]["result"]["scores"], strict=True):
        assert f"{lineup['name']} {score}" in verdict.text, WHY + "The verdict lacks a score."
