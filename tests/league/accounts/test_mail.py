from datetime import timedelta
from urllib.parse import quote

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from league.mail.sending import send_due
from league.models import Letter, Notice, User
from league.project.mail_settings import public_url
from tests.environment import configure, settings_with
from tests.factories import approved
from tests.mailbox import SITE
from tests.servers import home_made_tls


@pytest.mark.parametrize(
    "name",
    [
        "Sigmar's Öath & <Sons>",
        "Рыцари Сигмара, которые никогда не сдаются и не моются",
        "=?utf-8?q?Somebody_else?=",
        "Reds\r\nBcc: third@example.org",
    ],
)
def test_a_teams_name_stays_text(season, owner, mailbox, signed_in, name):
    approved(season, name, coach=owner)
    send_due()
    (message,) = mailbox.messages
    assert mailbox.subjects == [f"The roster of {' '.join(name.split())} is approved"]
    assert (mailbox.recipients, message["Bcc"]) == (["owner@example.org"], None)
    assert (message.get_content_type(), name in message.get_content()) == ("text/plain", True)
    for page in ("/admin/", "/admin/league/notice/"):
        assert "<Sons>" not in signed_in(owner).get(page).text


def test_mail_waits_for_a_server_that_is_down(season, owner, organiser, mail_server, signed_in):
    approved(season, "Reds", coach=owner)
    assert send_due() == 0
    assert Letter.objects.get().next_try > Letter.objects.get().at + timedelta(seconds=1)
    assert "Mail is waiting" in signed_in(organiser).get("/admin/").text
    assert "Mail is waiting" not in signed_in(owner).get("/admin/").text
    Letter.objects.update(next_try=timezone.now())
    with mail_server.running():
        assert (send_due(), send_due()) == (1, 0)
    assert "Mail is waiting" not in signed_in(organiser).get("/admin/").text


@pytest.mark.parametrize(
    ("reply", "again"),
    [
        ("550 No such user", False),
        ("550 5.1.1 Recipient address rejected", False),
        ("556 5.1.10 That domain takes no mail", False),
        ("450 Try later", True),
        ("450 4.1.1 User unknown", True),
        ("554 5.7.1 Relay access denied", True),
        ("554 Transaction failed", True),
        ("550 relay not permitted", True),
        ("530 5.7.0 Authentication required", True),
        ("550 Sender verify failed: unrouteable address", True),
        ("552 5.2.2 Mailbox full", True),
    ],
)
def test_a_refused_address_holds_up_no_other(
    season, owner, rival, organiser, mailbox, signed_in, reply, again
):
    mailbox.refusals[owner.email] = reply
    for coach in (owner, rival):
        approved(season, coach.username, coach=coach)
    send_due()
    assert (mailbox.recipients, bool(Letter.objects.get(user=owner).next_try)) == ([rival.email], again)
    assert reply[4:] in signed_in(organiser).get("/admin/").text
    mailbox.refusals.clear()
    Letter.objects.exclude(next_try=None).update(next_try=timezone.now())
    send_due()
    assert (owner.email in mailbox.recipients) == again


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(("scheme", "without"), [("smtp+tls", "LOGIN"), ("smtp+ssl", "PLAIN")])
@pytest.mark.parametrize("password", ["plain/word", "Größe£пароль"])
def test_a_password_in_any_script_signs_in_and_a_wrong_one_keeps_the_mail(
    season, owner, mail_server, settings, tmp_path, monkeypatch, scheme, without, password
):
    def check(server, session, envelope, method, given):
        return AuthResult(success=given == (b"club", password.encode()), handled=False)

    def send_with(word):
        url = f"{scheme}://club:{quote(word, safe='')}@127.0.0.1:{mail_server.port}"
        configure(settings, EMAIL_URL=url)
        Letter.objects.exclude(next_try=None).update(next_try=timezone.now())
        return send_due()

    approved(season, "Reds", coach=owner)
    certificate, pem = home_made_tls(tmp_path, "IP:127.0.0.1")
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    # The server knows only of the encryption that STARTTLS begins.
    tls = (
        {"tls_context": certificate, "auth_required": True}
        if scheme == "smtp+tls"
        else {"ssl_context": certificate, "auth_require_tls": False}
    )
    with mail_server.running(authenticator=check, auth_exclude_mechanism=[without], **tls):
        assert send_with(password + "x") == 0
        assert "535" in Letter.objects.get().error
        assert send_with(password) == 1
    assert mail_server.subjects == ["The roster of Reds is approved"]


def test_a_sender_that_cannot_be_written_keeps_the_mail(season, owner, mailbox, settings):
    approved(season, "Reds", coach=owner)
    settings.DEFAULT_FROM_EMAIL = "Club, The <club@example.org>"
    assert (send_due(), bool(Letter.objects.get().next_try)) == (0, True)


@pytest.mark.parametrize("change", [{"wants_mail": False}, {"email": ""}, {"is_active": False}])
def test_turning_mail_off_stops_what_waits_too_and_keeps_the_notices(season, owner, mailbox, change):
    approved(season, "Reds", coach=owner)
    User.objects.update(**change)
    approved(season, "Blues", coach=owner)
    assert (send_due(), mailbox.messages, Notice.objects.count()) == (0, [], 2)


def test_without_the_public_address_no_mail_goes_and_the_organiser_is_told(
    season, owner, organiser, mailbox, settings, signed_in, client
):
    settings.PUBLIC_URL = ""
    approved(season, "Reds", coach=owner)
    client.post("/password/", {"name": "owner"})
    assert (send_due(), Letter.objects.count()) == (0, 0)
    assert "TILTYARD_URL is not set" in signed_in(organiser).get("/admin/").text
    assert "Ask an organiser" in client.get("/admin/login/").text


def test_the_mail_server_and_the_sender_are_read_from_one_setting():
    read = settings_with(EMAIL_URL="smtp+tls://club%40example.org:a%2Fb+c@mail.example.org ")
    wanted = {
        "EMAIL_HOST": "mail.example.org",
        "EMAIL_PORT": 587,
        "EMAIL_HOST_USER": "club@example.org",
        "EMAIL_HOST_PASSWORD": "a/b+c",
        "EMAIL_USE_TLS": True,
        "EMAIL_USE_SSL": False,
        "DEFAULT_FROM_EMAIL": "Tiltyard <club@example.org>",
    }
    assert {name: read[name] for name in wanted} == wanted
    assert public_url("https://League.example.org/") == SITE


@pytest.mark.parametrize(
    ("url", "wanted"),
    [
        ("smtp://mail.example.org", (25, "", "", False, False)),
        ("smtp+ssl://007:0123@mail.example.org", (465, "007", "0123", False, True)),
        ("smtp+tls://a:%40%3F%23%25@mail.example.org:2525/", (2525, "a", "@?#%", True, False)),
    ],
)
def test_each_form_of_the_mail_servers_address_is_read(url, wanted):
    read = settings_with(EMAIL_URL=url, TILTYARD_URL=SITE)
    names = ("PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    assert tuple(read[f"EMAIL_{name}"] for name in names) == wanted
    assert read["DEFAULT_FROM_EMAIL"] == "Tiltyard <tiltyard@league.example.org>"


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("TILTYARD_URL", lambda: public_url("league.example.org")),
        ("TILTYARD_URL", lambda: public_url("https://example.org/league")),
        ("EMAIL_URL", lambda: settings_with(EMAIL_URL="mail.example.org")),
        ("EMAIL_URL", lambda: settings_with(EMAIL_URL="smtp://me:a/secret@example.org")),
        ("EMAIL_URL", lambda: settings_with(EMAIL_URL="smtp://example.org:port")),
        ("EMAIL_FROM", lambda: settings_with(EMAIL_URL="smtp://example.org", EMAIL_FROM="The club")),
    ],
)
def test_a_wrong_setting_is_named(name, read):
    with pytest.raises(ImproperlyConfigured, match=f"{name} must look like"):
        read()
