"""Deliveries to a receiver on loopback: signatures, order, retries and limits."""

import re
import time
from datetime import timedelta
from pathlib import Path

import pytest
import standardwebhooks
from django.db import transaction
from django.utils import timezone

from league.models import Delivery, Event, Webhook
from league.notify.webhooks import posting, targets
from league.notify.webhooks.managing import queue_test, try_again
from league.notify.webhooks.messages import sign
from league.notify.webhooks.sending import in_trouble, prune, send_in_background
from tests.factories import SeasonFactory, feud_between, fixture, score, teams
from tests.receiver import receiving, send
from tests.servers import home_made_tls

DOCS = Path(__file__).parents[4] / "docs" / "webhooks.md"


def hurry(hook):
    Webhook.objects.update(next_try=timezone.now())
    return send(hook)


def wait_of(hook):
    return (
        hook.next_try - hook.deliveries.exclude(tried_at=None).latest("tried_at").tried_at
    ).total_seconds()


def test_a_webhook_sends_what_the_feed_lists(receiver, season, client, settings):
    settings.PUBLIC_URL = "https://league.example.org"
    hook = receiver.hook()
    feud_between(*teams(season, ["Sigmar's Öath & <Sons>", "Витязи"]))
    assert send(hook) == ["sent"] * 3
    assert receiver.events == client.get("/api/v1/events/").json()["results"]
    assert {each.path for each in receiver.received} == {"/hook/s3cret?wait=true"}
    assert send(hook) == ["sent"] * len(receiver.received)


def test_the_standards_library_and_the_manuals_check_accept_only_a_genuine_message(receiver, news):
    hook, manual = receiver.hook(), {}
    exec(re.search(r"```python\n(.*?)```", DOCS.read_text(), re.S)[1], manual)
    news("Öath beat Витязи")
    send(hook)
    (got,) = receiver.received
    assert standardwebhooks.Webhook(hook.secret).verify(got.body, dict(got.headers)) == got.json
    genuine, headers = manual["is_genuine"], dict(got.headers)
    assert genuine(hook.secret, got.headers, got.body)
    old = int(headers["webhook-timestamp"]) - 301
    recorded = {
        "webhook-timestamp": str(old),
        "webhook-signature": sign(hook.secret, headers["webhook-id"], old, got.body),
    }
    for change in (
        recorded,
        {"webhook-id": "x"},
        {"webhook-signature": "é"},
        {"webhook-timestamp": "9" * 5000},
    ):
        assert not genuine(hook.secret, headers | change, got.body)
    assert not genuine(hook.secret, {}, got.body)
    assert not genuine(hook.secret, headers, got.body + b" ")
    assert not genuine(Webhook().secret, headers, got.body)


def test_a_result_that_is_rolled_back_queues_nothing(receiver, season, organiser):
    hook, match = receiver.hook(), fixture(*teams(season, "AB"))
    with transaction.atomic():
        score(match, 1, 0, by=organiser)
        assert hook.deliveries.count() == 1
        transaction.set_rollback(True)
    assert (send(hook), Event.objects.count()) == ([], 0)


def test_a_webhook_gets_only_its_own_kinds_and_seasons(receiver, season):
    private = SeasonFactory(public=False)
    hooks = {
        "public": receiver.hook(),
        "all": receiver.hook(private_seasons=True),
        "deaths": receiver.hook(results=False, feuds=False),
        "another": receiver.hook(season=SeasonFactory()),
        "unticked": receiver.hook(season=private),
        "off": receiver.hook(active=False),
    }
    feud_between(*teams(season, "AB"))
    feud_between(*teams(private, "CD"))
    counts = {name: hook.deliveries.count() for name, hook in hooks.items()}
    assert counts == {"public": 3, "all": 6, "deaths": 1, "another": 0, "unticked": 0, "off": 0}


def test_what_waits_is_not_sent_once_its_season_is_private(receiver, news, season):
    hook = receiver.hook()
    news("One")
    season.public = False
    season.save()
    assert (send(hook), receiver.received) == (["skipped"], [])


def test_a_failure_is_retried_later_and_later_and_keeps_the_order(receiver, news):
    hook, receiver.answers = receiver.hook(), [500] * 12
    news("One", "Two")
    assert send(hook) == send(hook) == ["waiting", "waiting"]
    assert (len(receiver.received), list(in_trouble())) == (1, [])
    for least in (5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600):
        assert least <= wait_of(hook) <= min(least * 1.2, 3600)
        troubled = list(in_trouble())
        statuses = hurry(hook)
    assert (statuses, troubled, list(in_trouble())) == (["sent", "sent"], [hook], [])
    assert [each["text"] for each in receiver.events] == ["One"] * 13 + ["Two"]
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 2


def test_a_message_is_given_up_after_a_day_and_can_be_queued_again(receiver, news):
    hook, receiver.answers = receiver.hook(), [503]
    news("One", "Two")
    Delivery.objects.update(queued_at=timezone.now() - timedelta(days=1))
    news("Three")
    assert send(hook) == ["failed", "failed", "waiting"]
    try_again(hook=hook)
    assert send(hook) == ["sent"] * 3


@pytest.mark.parametrize(("asked", "wait"), [("90", 90), ("1.5", 1.5), ("0", 1), ("1e99", 86400)])
def test_a_receiver_that_asks_for_a_pause_gets_it(receiver, news, asked, wait, monkeypatch):
    hook, receiver.answers = receiver.hook(), [(429, {"Retry-After": asked})]
    news("One")
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert (send(hook), wait_of(hook)) == (["waiting"], wait)


def test_a_refused_message_holds_up_no_other_and_a_receiver_that_is_gone_is_turned_off(receiver, news):
    hook, receiver.answers = receiver.hook(), [400, 200, 410]
    news("One", "Two", "Three", "Four")
    assert send(hook) == hurry(hook) == ["failed", "sent", "waiting", "waiting"]
    assert (hook.active, list(in_trouble())) == (False, [hook])


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_to_a_private_address_is_not_followed(receiver, news, status, settings, monkeypatch, dns):
    settings.PRIVATE_WEBHOOKS = False
    with receiving() as inner:
        hook = receiver.hook(url=receiver.url.replace("127.0.0.1", "bot.test"))
        receiver.answers = [(status, {"Location": inner.url})]
        # The first receiver passes for a public one.
        monkeypatch.setattr(targets, "is_public", lambda _: not receiver.received)
        dns["bot.test"] = ["127.0.0.1"]
        news("One")
        assert (send(hook), len(receiver.received), inner.received) == (["waiting"], 1, [])
    assert "points to another address" in hook.error
    assert (dns.asked, receiver.received[0].headers["Host"]) == (["bot.test"], hook.url.split("/")[2])


def trickle(handler):
    while True:
        handler.wfile.write(b"z")
        time.sleep(0.02)


def babble(handler):
    handler.wfile.write(b"s3cret\r\n")


@pytest.mark.parametrize(
    ("answer", "seconds", "words"),
    [(trickle, 0.2, "in time"), (babble, 60, "not that of a web server"), (None, 60, "hung up")],
)
def test_a_receiver_that_gives_no_proper_answer_is_a_failure(
    receiver, news, answer, seconds, words, monkeypatch, caplog
):
    monkeypatch.setattr(posting, "TOTAL_SECONDS", seconds)
    hook, receiver.answers = receiver.hook(), [answer]
    news("One")
    assert send(hook) == ["waiting"]
    assert words in hook.error
    assert "s3cret" not in hook.error + caplog.text


def test_https_needs_a_trusted_certificate_for_the_name(news, dns, settings, tmp_path, monkeypatch):
    tls, pem = home_made_tls(tmp_path, "DNS:bot.test")
    settings.PRIVATE_WEBHOOKS = True
    dns["bot.test"] = dns["other.test"] = ["127.0.0.1"]
    with receiving(tls) as receiver:
        right, wrong = (receiver.hook(url=f"https://{name}:{receiver.server_port}/") for name in dns)
        news("One")
        assert send(right) == ["waiting"]
        assert "certificate" in right.error
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert (hurry(right), send(wrong)) == (["sent"], ["waiting"])
        assert "certificate" in wrong.error


@pytest.mark.django_db(transaction=True)
def test_three_senders_at_once_send_each_message_once_and_in_order(receiver, news):
    receiver.hook()
    news(*"ABCDEFGH")
    for thread in [thread for _ in range(3) for thread in send_in_background()]:
        thread.join()
    assert "".join(each["text"] for each in receiver.events) == "ABCDEFGH"


def test_the_claim_of_a_sender_that_died_runs_out(receiver, news):
    hook = receiver.hook(claimed_until=timezone.now() + timedelta(hours=1))
    news("One")
    assert send(hook) == ["waiting"]
    Webhook.objects.update(claimed_until=timezone.now())
    assert send(hook) == ["sent"]


def test_old_messages_are_pruned_and_the_feed_is_kept(receiver, news):
    hook = receiver.hook()
    queue_test(hook=hook)
    news("Old")
    send(hook)
    Delivery.objects.update(queued_at=timezone.now() - timedelta(days=31))
    news("New")
    prune()
    assert [each.event.text for each in hook.deliveries.all()] == ["New"]
    assert [each.text for each in Event.objects.all()] == ["Old", "New"]
