from importlib.metadata import distribution
from unittest.mock import patch

from league.admin.base import admin_url
from league.apps import rules_name_is_ours
from league.models import User
from tests.factories import approved, table


def test_the_organiser_adds_a_coach_who_can_then_sign_in(organiser, signed_in, client):
    account = {"username": "newt", "password1": "eye of a newt", "password2": "eye of a newt"}
    signed_in(organiser).post("/admin/league/user/add/", account)
    assert not User.objects.get(username="newt").is_superuser
    assert (
        "You have no team yet"
        in client.post("/admin/login/", {"username": "newt", "password": "eye of a newt"}, follow=True).text
    )


def test_an_organiser_cannot_lock_themselves_out(organiser, signed_in):
    signed_in(organiser).post(admin_url(organiser), {"username": "chief"})
    organiser.refresh_from_db()
    assert (organiser.username, organiser.is_superuser, organiser.is_active) == ("chief", True, True)


def test_a_coachs_new_name_reaches_the_table(season, owner, organiser, signed_in):
    approved(season, "A", coach=owner)
    assert table(season)["A"]["team"]["coach"] == "owner"
    signed_in(organiser).post(
        admin_url(owner), {"username": "owner", "first_name": "Olga", "is_active": "on"}
    )
    assert table(season)["A"]["team"]["coach"] == "Olga"


def test_a_mail_address_used_as_a_username_is_not_published():
    assert str(User(username="olga@example.org")) == "olga"


def test_a_system_check_names_the_clash_with_django_rules():
    assert rules_name_is_ours() == []
    with patch("league.apps.distribution", return_value=distribution("django")):
        assert "django-rules" in rules_name_is_ours()[0].msg
