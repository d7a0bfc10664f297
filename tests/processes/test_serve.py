"""`serve` with its embedded worker, as a real process."""

import json
import re
import signal
import socket
import stat
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError

import pytest

from tests.installation import get_json
from tests.servers import redis_server, wait_for


def test_serve_plays_what_another_process_scheduled_and_stops_cleanly(installation):
    address = installation.serve()
    installation.run("demo", "--teams", 3, "--games", "joust", "--due")
    wait_for(lambda: installation.count("matches_result") == 3, "the season to end")
    table = json.loads(installation.run("standings", "demo", "--json"))
    assert get_json(f"{address}/api/v1/seasons/demo/standings/") == table
    installation.server.terminate()
    assert installation.server.wait(30) == 0
    assert "Traceback" not in installation.output


def test_the_demo_has_rounds_played_logins_that_last_and_no_debug_pages(installation):
    address = installation.serve("--demo")
    logins = re.findall(r"username: (\w+) +password: (\w{12})", installation.output)
    assert [name for name, _ in logins] == ["organiser", "coach"]
    assert address in installation.output
    assert all(
        row["played"] >= 3 for row in get_json(f"{address}/api/v1/seasons/demo/standings/")["standings"]
    )
    with pytest.raises(HTTPError) as missing:
        get_json(f"{address}/nowhere/")
    assert b"No such page" in missing.value.read()
    key = installation.folder / "secret-key"
    secret = key.read_text()
    installation.serve("--demo")
    assert re.findall(r"username: (\w+) +password: (\w{12})", installation.output) == logins * 2
    assert (key.read_text(), stat.S_IMODE(key.stat().st_mode), installation.count("league_season")) == (
        secret,
        0o600,
        4,
    )


def status_of(connection, **headers):
    connection.request("GET", "/api/v1/seasons/", headers=headers)
    with connection.getresponse() as response:
        response.read()
        return response.status


def connect(installation, address):
    # Less than either server waits before it drops an idle connection in any case.
    return installation.enter_context(closing(HTTPConnection(address.removeprefix("http://"), timeout=25)))


@pytest.mark.parametrize("processes", [(), ("--processes", 4)])
def test_idle_connections_keep_nobody_waiting(installation, processes):
    installation.env["TILTYARD_READ_LIMIT"] = "0"
    if processes:
        installation.env["REDIS_URL"] = installation.enter_context(redis_server())
    address = installation.serve(*processes)
    wait_for(lambda: get_json(f"{address}/healthz"), "an answer", [OSError])
    for _ in range(250):
        assert status_of(connect(installation, address)) == 200
        (unfinished := connect(installation, address)).connect()
        unfinished.sock.sendall(b"GET / HTTP/1.1\r\n")


@pytest.mark.parametrize("processes", [(), ("--processes", 1)])
def test_an_answer_to_head_leaves_no_body_in_the_way_of_the_next_answer(installation, processes):
    if processes:
        installation.env["REDIS_URL"] = installation.enter_context(redis_server())
    address = installation.serve(*processes)
    wait_for(lambda: get_json(f"{address}/healthz"), "an answer", [OSError])
    statuses = {"/": 200, "/api/v1/seasons/": 200, "/nowhere/": 404, "/static/site/live.js": 200}
    for path, status in statuses.items():
        (connection := connect(installation, address)).connect()
        request = f"{path} HTTP/1.1\r\nHost: localhost\r\n"
        connection.sock.sendall(f"HEAD {request}\r\nGET {request}Connection: close\r\n\r\n".encode())
        with connection.sock.makefile("rb") as answers:
            head, get, _ = answers.read().split(b"\r\n\r\n", 2)
        assert head[:12] == get[:12] == b"HTTP/1.1 %d" % status, path


def test_with_no_setting_it_answers_only_to_this_machine_and_stops_at_ctrl_c(installation):
    del installation.env["TILTYARD_HOSTS"]
    address, name = installation.serve(), socket.gethostname()
    own = ("localhost:8000", "127.0.0.1", "127.0.0.9:8000", "[::1]", name, f"{name.partition('.')[0]}.local")
    for host in (*own, "rebound.example.org", f"{name}.example.org", "203.0.113.7", "[2001:db8::7]"):
        assert status_of(connect(installation, address), Host=host) == (200 if host in own else 400), host
    installation.server.send_signal(signal.SIGINT)
    assert installation.server.wait(30) == 0
    assert "Traceback" not in installation.output


def test_it_answers_to_the_public_address_and_to_names_that_it_is_given(installation):
    installation.env |= {
        "TILTYARD_URL": "http://league.example.org:8000",
        "TILTYARD_HOSTS": "old.example.org",
    }
    address = installation.serve()
    hosts = ("league.example.org:8000", "old.example.org", "localhost", "other.example.org")
    assert [status_of(connect(installation, address), Host=host) for host in hosts] == [200, 200, 200, 400]
