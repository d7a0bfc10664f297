"""Refused addresses. The resolver is a dictionary, and any attempt to connect fails the test."""

import socket
from threading import Event

import pytest

from league.errors import LeagueError
from league.models import Webhook
from league.notify.webhooks import targets
from league.notify.webhooks.posting import post
from league.notify.webhooks.targets import allowed_addresses, read_target
from tests.receiver import send

pytestmark = pytest.mark.usefixtures("no_connections")

PUBLIC = "93.184.215.14"
PRIVATE_HOSTS = """
    127.0.0.1 127.8.8.8:8000 localhost LOCALHOST. bot.localhost 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1
    169.254.0.7 100.64.0.1 192.0.0.8 224.0.0.1 255.255.255.255 2130706433 0x7f.1 0177.0.0.1 127.1 127.0.0.1.
    [::1] [::] [fe80::1] [fe80::1%25eth0] [fd00::1] [ff02::1] [::ffff:10.0.0.1] [::127.0.0.1]
    [64:ff9b::a00:1] [2002:7f00:1::]
"""


def test_a_connection_would_fail_these_tests(dns):
    dns["bot.test"] = [PUBLIC]
    with pytest.raises(pytest.fail.Exception, match=f"{PUBLIC}', 443"):
        post("https://bot.test/", b"", {})
    assert dns.asked == ["bot.test"]


@pytest.mark.parametrize("host", PRIVATE_HOSTS.split())
def test_a_private_address_is_refused_however_it_is_spelt(host, dns):
    with pytest.raises(LeagueError, match="TILTYARD_PRIVATE_WEBHOOKS"):
        post(f"http://{host}/", b"", {})
    assert dns.asked == []


@pytest.mark.parametrize("answers", [["10.0.0.1"], [PUBLIC, "127.0.0.1"], [PUBLIC, "::ffff:192.168.0.1"]])
def test_a_name_with_any_private_answer_is_refused(answers, dns):
    dns["bot.test"] = answers
    with pytest.raises(LeagueError, match="private network"):
        post("https://bot.test/", b"", {})


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:21f::1", "64:ff9b::5db8:d70e"])
def test_a_public_answer_is_allowed(address, dns):
    dns["xn--bt-fka.test"] = [address]
    assert [str(each) for each in allowed_addresses(read_target("https://xn--bt-fka.test/"))] == [address]


def test_the_setting_allows_private_addresses(settings):
    settings.PRIVATE_WEBHOOKS = True
    assert [str(each) for each in allowed_addresses(read_target("http://10.0.0.1/"))] == ["10.0.0.1"]


@pytest.mark.parametrize(
    "url",
    [
        "",
        "bot.test/s3cret",
        "ftp://bot.test/s3cret",
        "file:///s3cret",
        "https:///s3cret",
        "https://bot.test:0/s3cret",
        "https://bot.test:99999/s3cret",
        "https://bot.test/s3cret x",
        "https://bot.test/s3cret\r\nHost: other",
        "https://bot.test\\@127.0.0.1/s3cret",
        "https://name:s3cret@bot.test/",
        "https://[::1/s3cret",
        f"https://{'a' * 64}.test/s3cret",
    ],
)
def test_what_is_no_web_address_is_refused_without_being_repeated(url, dns):
    with pytest.raises(LeagueError, match="address") as refusal:
        post(url, b"", {})
    assert "s3cret" not in str(refusal.value)
    assert dns.asked == []


def test_a_resolver_that_hangs_is_not_waited_for(monkeypatch):
    over = Event()
    monkeypatch.setattr(targets, "LOOK_UP_SECONDS", 0.01)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: over.wait() and [])
    with pytest.raises(LeagueError, match="No server of that name"):
        post("https://bot.test/", b"", {})
    over.set()


def test_a_name_that_turns_private_after_it_was_saved_is_refused_at_sending(dns, news, organiser, signed_in):
    form = {"name": "Bot", "url": "https://bot.test/", "format": "json", "active": "on", "results": "on"}
    dns["bot.test"] = ["192.168.0.9"]
    assert "private network" in signed_in(organiser).post("/admin/league/webhook/add/", form).text
    dns["bot.test"] = [PUBLIC]
    signed_in(organiser).post("/admin/league/webhook/add/", form)
    hook = Webhook.objects.get()
    dns["bot.test"] = ["192.168.0.9"]
    news("One")
    assert send(hook) == ["waiting"]
    assert "private network" in hook.error
