import re
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils import timezone

from league.accounts.passwords import reset_path
from league.admin.base import admin_url
from league.mail.sending import send_due
from league.models import LogLine, Tries
from tests.factories import approved, table

RIGHT, LOCKED, OWN = "a long password", "too many failed sign-ins", "/admin/league/user/own/"
NEW = {"password": "a newer password", "again": "a newer password"}


def sign_in(password=RIGHT, username="owner", client=None, address="192.0.2.1"):
    given = {"username": username, "password": password}
    return (client or Client()).post("/admin/login/", given, REMOTE_ADDR=address)


def fail(times=5, **how):
    for _ in range(times):
        assert "do not match" in sign_in("wrong", **how).text


def test_five_failures_lock_even_the_right_password_for_a_while(owner):
    fail()
    assert "Try again in 15 minutes" in sign_in().text
    Tries.objects.update(until=timezone.now())
    assert sign_in().status_code == 302


def test_the_right_password_starts_the_count_again(owner):
    for _ in range(2):
        fail(4)
        assert sign_in().status_code == 302


def test_a_name_with_no_account_is_locked_alike_and_is_not_kept(db):
    fail(username="my secret")
    assert LOCKED in sign_in(username="my secret").text
    assert "secret" not in str(list(Tries.objects.values()))


def test_a_stranger_on_the_clubs_wifi_locks_out_no_other_name_place_or_known_phone(owner, rival):
    phone = Client()
    sign_in(client=phone)
    phone.post("/admin/logout/")
    fail()
    assert LOCKED in sign_in().text
    assert sign_in(username="rival").status_code == 302
    assert sign_in(address="192.0.2.2").status_code == 302
    assert sign_in(client=phone).status_code == 302


def test_a_known_phone_has_five_tries_and_only_for_its_own_name(owner, rival):
    phone = Client()
    sign_in(client=phone)
    phone.post("/admin/logout/")
    fail(client=phone)
    fail(username="rival")
    assert LOCKED in sign_in(client=phone).text
    assert LOCKED in sign_in(client=phone, username="rival").text


@pytest.mark.slow
def test_guesses_from_many_addresses_leave_each_fewer_tries_and_keep_no_member_out(owner):
    for number in range(5):
        fail(address=f"192.0.2.{number}")
    for number in range(5, 30):
        fail(2, address=f"192.0.2.{number}")
        assert LOCKED in sign_in(address=f"192.0.2.{number}").text
    fail(1, address="192.0.2.99")
    assert sign_in(address="192.0.2.99").status_code == 302


def test_one_households_ipv6_addresses_share_a_count(owner):
    for number in range(5):
        fail(1, address=f"2001:db8:0:1::{number + 1}")
    assert LOCKED in sign_in(address="2001:db8:0:1::ff").text
    assert sign_in(address="2001:db8:0:2::1").status_code == 302


def test_an_organiser_sees_a_lock_and_lifts_it(owner, rival, organiser, signed_in):
    fail()
    desk = signed_in(organiser)
    assert "Locked accounts" in desk.get("/admin/").text
    assert admin_url(owner, "unlock") in desk.get(admin_url(owner)).text
    assert signed_in(rival).post(admin_url(owner, "unlock")).status_code == 403
    desk.post(admin_url(owner, "unlock"))
    assert sign_in().status_code == 302
    assert LogLine.objects.get().what == "Lifted the lock on the account of owner"


def test_without_mail_the_organiser_makes_a_link_that_works_once(owner, organiser, signed_in, client):
    for page in ("/admin/login/", "/password/"):
        assert "Ask an organiser" in client.get(page).text
    old_session = signed_in(owner)
    fail()
    page = signed_in(organiser).post(admin_url(owner, "reset_link"), follow=True)
    link = re.search(r"http://testserver(/password/[\w/-]+)", page.text)[1]
    assert client.get(link).headers["Referrer-Policy"] == "strict-origin"
    assert "Your new password is saved" in client.post(link, NEW, follow=True).text
    assert Client().post(link, NEW).status_code == 410
    assert (sign_in(NEW["password"]).status_code, old_session.get("/admin/").status_code) == (302, 302)
    assert link.split("/")[-2] not in str(list(LogLine.objects.values()))


def test_a_link_is_for_one_open_account_and_one_day(owner, rival, client):
    link = reset_path(owner)
    assert client.get(link.replace(f"/{owner.pk}/", f"/{rival.pk}/")).status_code == 410
    assert client.get(f"/password/{'9' * 30}/x/").status_code == 410
    later = datetime.now() + timedelta(hours=25)  # noqa: DTZ005
    with patch("django.contrib.auth.tokens.PasswordResetTokenGenerator._now", return_value=later):
        assert client.get(link).status_code == 410
    owner.is_active = False
    owner.save()
    assert client.get(link).status_code == 410


@pytest.mark.parametrize("name", ["Owner", "OWNER@example.org"])
def test_a_mailed_link_ignores_the_host_header_and_the_wish_for_no_notices(owner, client, mailbox, name):
    owner.wants_mail = False
    owner.save()
    assert "We can mail you a link" in client.get("/admin/login/").text
    client.post("/password/", {"name": name}, HTTP_HOST="elsewhere.localhost")
    assert send_due() == 1
    assert "elsewhere" not in mailbox.messages[0].as_string()
    assert "Your new password is saved" in client.post(mailbox.last_link(), NEW, follow=True).text


@pytest.mark.parametrize(("name", "mails"), [("owner", 1), ("nobody", 0)])
def test_requests_for_a_link_are_throttled_and_give_no_account_away(owner, client, mailbox, name, mails):
    for _ in range(3):
        assert "a link is on its way" in client.post("/password/", {"name": name}, follow=True).text
    assert "asked for too often" in client.post("/password/", {"name": name.upper()}).text
    assert (send_due(), sign_in().status_code) == (mails, 302)


def test_a_coach_changes_their_own_name_and_mail_and_nothing_else(season, owner, signed_in):
    approved(season, "A", coach=owner)
    assert table(season)["A"]["team"]["coach"] == "owner"
    assert OWN in signed_in(owner).get("/admin/").text
    signed_in(owner).post(OWN, {"first_name": "Olga", "email": owner.email, "is_superuser": "on"})
    owner.refresh_from_db()
    assert (owner.wants_mail, owner.is_superuser, owner.check_password(RIGHT)) == (False, False, True)
    assert table(season)["A"]["team"]["coach"] == "Olga"


def test_a_new_address_or_password_needs_the_present_password(owner, signed_in):
    client = signed_in(owner)
    for change in ({"email": "new@example.org"}, {"email": owner.email, **NEW}):
        assert "Give your present password" in client.post(OWN, {"present": "wrong", **change}).text
    page = client.post(OWN, {"present": RIGHT, "email": "new@example.org", **NEW}, follow=True)
    owner.refresh_from_db()
    assert (owner.email, owner.check_password(NEW["password"])) == ("new@example.org", True)
    assert "Your desk" in page.text
