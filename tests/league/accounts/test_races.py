"""What several processes may do at the same moment. Each thread has a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from league.accounts.invitations import first_organiser_link, invite, path_of
from league.accounts.passwords import reset_path
from league.mail.sending import send_due
from league.models import Team, User
from tests.factories import approved

pytestmark = pytest.mark.django_db(transaction=True)
PASSWORDS = {"password": "eye of a newt", "again": "eye of a newt"}


def at_once(count, act):
    start = Barrier(count)

    def run(number):
        start.wait()
        try:
            return act(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_of_four_who_open_the_first_link_at_once_one_is_the_organiser():
    link = path_of(first_organiser_link())
    pages = at_once(4, lambda number: Client().post(link, {"username": f"n{number}", **PASSWORDS}))
    assert (sorted(page.status_code for page in pages), User.objects.count()) == ([302, 410, 410, 410], 1)


def test_a_double_click_on_the_clubs_link_makes_one_team(season, organiser):
    link = path_of(invite(kind="club", season=season, by=organiser))
    form = {"team": "Newts", "username": "newt", "csrfmiddlewaretoken": "a", **PASSWORDS}
    pages = at_once(2, lambda _: Client().post(link, form))
    assert ([page.status_code for page in pages], Team.objects.count()) == ([302, 302], 1)


def test_a_password_link_that_is_sent_twice_at_once_works_once(owner):
    link = reset_path(owner)
    assert [page.status_code for page in at_once(3, lambda _: Client().post(link, PASSWORDS))].count(302) == 1


def test_guesses_that_are_sent_together_all_count(owner):
    pages = at_once(9, lambda _: Client().post("/admin/login/", {"username": "owner", "password": "x"}))
    assert sum("do not match" in page.text for page in pages) == 5


def test_three_senders_send_each_letter_once(season, owner, mailbox):
    for name in "ABCDEF":
        approved(season, name, coach=owner)
    at_once(3, lambda _: send_due())
    assert sorted(mailbox.subjects) == [f"The roster of {name} is approved" for name in "ABCDEF"]
