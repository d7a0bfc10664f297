"""What the organiser does with webhooks and their log."""

from ipaddress import ip_address

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.admin.base import admin_url
from league.models import Delivery, LogLine, Webhook
from league.notify.webhooks import targets
from tests.admin_forms import said
from tests.factories import SeasonFactory
from tests.receiver import send

ADD = "/admin/league/webhook/add/"
FORM = {"name": "Bot", "format": "json", "active": "on", "results": "on"}


def test_the_organiser_adds_a_webhook_tests_it_and_sends_the_test_again(desk, receiver):
    page = desk.post(ADD, FORM | {"url": f" {receiver.url} "}, follow=True)
    hook, receiver.answers = Webhook.objects.get(), [404]
    assert hook.secret in page.text
    desk.get(admin_url(hook, "test"))
    assert not hook.deliveries.exists()
    assert "on its way" in desk.post(admin_url(hook, "test"), follow=True).text
    assert send(hook) == ["failed"]
    assert "given up" not in desk.get(admin_url(hook)).text
    message = hook.deliveries.get()
    for words in ("knows no such webhook", "Send again"):
        assert words in desk.get(admin_url(message)).text
        desk.post(admin_url(message, "retry"), {"csrfmiddlewaretoken": words})
        assert send(hook) == ["sent"]
    assert [each["type"] for each in receiver.events] == ["webhook.test"] * 3
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 1
    assert "s3cret" not in str(list(LogLine.objects.values()))


def test_a_failing_webhook_is_on_the_desk_until_its_address_is_mended(desk, receiver, news):
    hook, receiver.answers = receiver.hook(failures=2), [500]
    news("One")
    send(hook)
    assert "a fault of its own" in desk.get("/admin/").text
    assert "Failing, 1 waiting" in desk.get(admin_url(hook)).text
    desk.post(admin_url(hook), FORM | {"url": receiver.url + "&new"})
    assert send(hook) == ["sent"]
    assert "a fault of its own" not in desk.get("/admin/").text


def test_a_webhook_can_be_turned_off_given_a_new_secret_and_deleted(desk, news, no_connections):
    hook = Webhook.objects.create(name="Bot", url="https://vanished.test/")
    news("One")
    desk.post(admin_url(hook), FORM | {"url": hook.url, "active": ""})
    assert "Turn it on first" in said(desk.post(admin_url(hook, "retry")))
    assert send(hook) == ["waiting"]
    desk.post(admin_url(hook, "new_secret"))
    assert Webhook.objects.get().secret != hook.secret
    desk.post(admin_url(hook, "delete"), {"post": "yes"})
    assert (Webhook.objects.count(), Delivery.objects.count()) == (0, 0)


def test_a_mistake_in_the_form_is_named(desk, dns, no_connections):
    dns["bot.test"] = dns["discord.com"] = ["93.184.215.14"]
    for change, words in (
        ({"url": "bot.test"}, "must begin with https://"),
        ({"url": "https://typo.test/"}, "No server of that name"),
        ({"url": "https://discord.com/api/webhooks/1/x"}, "choose messages in a Discord channel"),
        ({"results": ""}, "Tick at least one"),
        ({"season": SeasonFactory(public=False).pk}, "is private"),
    ):
        assert words in desk.post(ADD, FORM | {"url": "https://bot.test/"} | change).text
    assert not Webhook.objects.exists()


def test_an_address_is_looked_up_once_before_any_transaction_and_only_for_an_organiser(
    desk, owner, signed_in, client, monkeypatch
):
    depths, outside = [], len(connection.atomic_blocks)

    def look_up(target):
        depths.append(len(connection.atomic_blocks))
        return [ip_address("93.184.215.14")]

    monkeypatch.setattr(targets, "_look_up", look_up)
    form = FORM | {"url": "https://bot.test/", "csrfmiddlewaretoken": "sent"}
    assert [visitor.post(ADD, form).status_code for visitor in (client, signed_in(owner))] == [302, 403]
    assert depths == []
    desk.post(ADD, form)
    desk.post(admin_url(Webhook.objects.get()), form | {"url": "https://other.test/"})
    assert (depths, Webhook.objects.get().url) == ([outside] * 2, "https://other.test/")


@pytest.mark.slow
def test_no_page_asks_more_as_the_log_grows(desk, news, season):
    def grow():
        hook = Webhook.objects.create(name="Bot", url="https://bot.test/", season=season, failures=3)
        news("<b>One</b>", "Two")
        pages = ("/admin/", "/admin/league/webhook/", admin_url(hook), "/admin/league/delivery/")
        with CaptureQueriesContext(connection) as queries:
            assert not any("<b>One" in desk.get(page).text for page in pages)
        return len(queries)

    grow()
    assert grow() == grow()
