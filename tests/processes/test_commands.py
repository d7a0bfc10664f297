"""The commands, as a user runs them."""

import json
import socket

import pytest

from league.rosters.files import SAMPLES
from tests.installation import Installation
from tests.servers import free_port

HERONS, KITES = SAMPLES / "brass-herons.json", SAMPLES / "crag-kites.json"


def test_play_tells_the_same_match_for_the_same_seed_without_a_database(empty_installation):
    arguments = ("play", "joust", HERONS, KITES, "-o", "style=empire", "-o", "war=true", "--seed", 7)
    report, record = (
        empty_installation.run(*arguments),
        json.loads(empty_installation.run(*arguments, "--json")),
    )
    assert "A Joust of War in the Empire style. Dame Oriel Vantry (JV 10)" in report
    assert (
        "Final score: The Brass Herons {}, The Crag Kites {}.".format(*record["result"]["scores"]) in report
    )
    assert not (empty_installation.folder / "tiltyard.sqlite3").exists()


def test_simulate_prints_the_contracts_json(empty_installation):
    summary = json.loads(
        empty_installation.run("simulate", "rings", HERONS, KITES, HERONS, "-n", 200, "--json")
    )
    assert list(summary) == [
        "games",
        "wins",
        "draws",
        "mean_scores",
        "mean_length",
        "casualties",
        "deaths",
        "events",
        "seconds",
    ]
    assert (sum(summary["wins"]) + summary["draws"], summary["events"]["ring"]) == (200, 200 * 18)
    assert "The Crag Kites" in empty_installation.run(
        "simulate", "joust", HERONS, KITES, "-n", 9, "--bots", "default,random"
    )


def test_a_demo_is_made_unplayed_then_resolved_and_printed(installation):
    installation.run("demo", "--slug", "cup", "--teams", 14, "--games", "rings,joust", "--due")
    assert installation.count("matches_result") == 0
    assert installation.rows("SELECT game FROM matches_round ORDER BY number LIMIT 3") == [
        ("rings",),
        ("joust",),
        ("rings",),
    ]
    assert installation.run("resolve") == "Resolved 91 fixtures.\n"
    rows = json.loads(installation.run("standings", "cup", "--json"))["standings"]
    assert [row["played"] for row in rows] == [13] * 14
    assert rows[0]["team"]["name"] in installation.run("standings", "cup")
    assert "already" in installation.attempt("demo", "--slug", "cup").stderr
    assert "Seasons: cup" in installation.attempt("standings", "cub").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("play", "chess", HERONS, KITES), "There is no game “chess”"),
        (("play", "joust", HERONS), "Joust is for two sides, not 1"),
        (("play", "joust", HERONS, "nowhere.json"), "nowhere.json: No such file"),
        (("play", "joust", HERONS, KITES, "-o", "war"), "name=value"),
        (("simulate", "joust", HERONS, KITES, "-n", 0), "from 1 to"),
        (("simulate", "joust", HERONS, KITES, "--bots", "clever"), "There is no bot “clever”"),
        (("demo", "--teams", 1), "from 2 to 200"),
        (("demo", "--games", "joust,chess"), "There is no game “chess”"),
        (("demo", "--slug", "a b"), "A slug is"),
        (("standings", "demo"), "The database is empty"),
        (("worker",), "Set REDIS_URL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_a_short_message_and_no_traceback(empty_installation, arguments, message):
    done = empty_installation.attempt(*arguments)
    assert (done.returncode > 0, done.stdout, "Traceback" in done.stderr) == (True, "", False)
    assert message in done.stderr


def test_help_says_what_each_command_does_and_leaves_out_those_that_harm(empty_installation):
    listed = empty_installation.run()
    assert listed == empty_installation.run("help")
    assert "  standings       Print a season's table.\n" in listed
    assert "changepassword" in listed
    assert "flush" not in listed


def test_the_first_organiser_can_be_made_on_a_new_installation(empty_installation):
    empty_installation.run("createsuperuser", "--noinput", "--username", "chief", "--email", "")
    assert empty_installation.rows("SELECT username, is_superuser FROM league_user") == [("chief", 1)]


def test_a_wrong_setting_or_a_busy_port_is_named(tmp_path, empty_installation):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refusals = {
            "Cannot listen": empty_installation.attempt("serve", "--port", busy.getsockname()[1]),
            "TILTYARD_DATA": Installation(tmp_path / "file" / "data").attempt("resolve"),
            "DATABASE_URL must": Installation(tmp_path, DATABASE_URL="nonsense").attempt("resolve"),
            "database cannot be used": Installation(
                tmp_path, DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/x"
            ).attempt("resolve"),
        }
    for message, done in refusals.items():
        assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (1, True, False), (
            done.stderr
        )
