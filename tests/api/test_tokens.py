"""An account's tokens: made and revoked in the admin, kept hashed, and refused when dead."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.core import serializers
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.accounts.passwords import reset_path
from league.accounts.tokens.issuing import MOST_LIVE, issue_coach_token
from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import CoachToken, LogLine, SeasonToken, User
from tests.admin_forms import said
from tests.factories import SeasonFactory, approved

SECRET = re.compile(r"ty[cs]_[0-9a-f]{40}")
TABLE = "/api/v1/seasons/cellar/standings/"
NEW_PASSWORD = "quite another password"


@pytest.fixture
def private(owner):
    season = SeasonFactory(slug="cellar", public=False)
    approved(season, "Moles", coach=owner)
    return season


@pytest.fixture
def secret(owner, private):
    return issue_coach_token(user=owner, name="Bot")


def read(secret, path=TABLE):
    return Client().get(path, headers={"Authorization": f"Bearer {secret}"})


def everything_stored():
    rows = [row for model in apps.get_models() for row in model._default_manager.all()]
    return serializers.serialize("json", rows) + repr([each.get_decoded() for each in Session.objects.all()])


@pytest.mark.parametrize("kind", ["coachtoken", "seasontoken"])
def test_a_token_is_shown_once_and_kept_nowhere(kind, private, organiser, signed_in, caplog):
    client, form = signed_in(organiser), {"name": "Bot", "season": private.pk, "csrfmiddlewaretoken": "x"}
    made = client.post(f"/admin/league/{kind}/add/", form)
    (secret,) = set(SECRET.findall(made.text))
    assert "no-store" in made["Cache-Control"]
    assert read(secret).status_code == 200

    again = client.post(f"/admin/league/{kind}/add/", form)
    assert "cannot be shown again" in again.text
    token = apps.get_model("league", kind).objects.get()
    pages = [again, client.get(f"/admin/league/{kind}/"), client.get(admin_url(token))]
    elsewhere = [*(page.text for page in pages), str(made.headers), str(made.cookies), said(made)]
    assert secret[4:] not in " ".join([*elsewhere, everything_stored(), caplog.text])
    assert not any(token.digest in page.text for page in pages)


def test_a_token_sees_what_its_account_sees(secret, rival):
    assert read(secret).status_code == read(secret, "/seasons/cellar/").status_code == 200
    assert "private" in read(secret, "/api/v1/teams/")["Cache-Control"]
    assert read(issue_coach_token(user=rival, name="Bot")).status_code == 404


def test_a_token_does_not_open_the_admin(secret):
    assert read(secret, "/admin/league/coachtoken/add/").url.startswith("/admin/login/")


@pytest.mark.parametrize("path", ["/api/v1/seasons/", "/api/v1/nowhere/", "/"])
@pytest.mark.parametrize("header", ["Bearer", "Bearer x", "bearer tyc_0", "Bearer tys_é", "Token {}", "{}"])
def test_a_bad_token_is_401_even_where_none_is_needed(secret, client, header, path):
    response = client.get(path, headers={"Authorization": header.format(secret)})
    assert response.status_code == 401
    assert response["WWW-Authenticate"].startswith("Bearer")
    assert secret not in response.text


def test_a_password_meant_for_a_proxy_is_passed_over(db, client):
    assert client.get("/api/v1/seasons/", headers={"Authorization": "Basic YTpi"}).status_code == 200


def test_an_accounts_token_is_refused_in_the_address(secret, client):
    response = client.get(TABLE, {"token": secret})
    assert response.status_code == 401
    assert "Authorization header" in response.json()["detail"]


def test_an_anonymous_request_for_standings_costs_one_query(season, client, django_assert_num_queries):
    path = f"/api/v1/seasons/{season.slug}/standings/"
    client.get(path)
    with django_assert_num_queries(1):
        assert client.get(path).status_code == 200


def test_use_is_noted_once_a_minute(secret):
    assert CoachToken.objects.get().used_at is None
    read(secret)
    with CaptureQueriesContext(connection) as queries:
        read(secret)
    assert not [query for query in queries if query["sql"].startswith("UPDATE")]
    CoachToken.objects.update(used_at=(earlier := timezone.now() - timedelta(minutes=2)))
    read(secret)
    assert CoachToken.objects.get().used_at > earlier


@pytest.mark.parametrize("who", ["owner", "organiser"])
def test_its_owner_or_an_organiser_revokes_a_token(secret, signed_in, request, who):
    user = request.getfixturevalue(who)
    signed_in(user).post(admin_url(CoachToken.objects.get(), "revoke"))
    assert read(secret).status_code == 401
    line = LogLine.objects.first()
    assert (line.by, line.what) == (user, "Revoked the API token “Bot” of owner")


def test_a_coach_sees_and_revokes_no_token_of_another(secret, rival, signed_in):
    client, token = signed_in(rival), CoachToken.objects.get()
    assert admin_url(token) not in client.get("/admin/league/coachtoken/").text
    assert client.get(admin_url(token)).status_code == 302
    assert client.post(admin_url(token, "revoke")).status_code == 404
    assert read(secret).status_code == 200


def test_a_coach_makes_no_token_for_a_season(private, owner, signed_in):
    client = signed_in(owner)
    assert client.get("/admin/league/seasontoken/").status_code == 403
    made = client.post("/admin/league/seasontoken/add/", {"name": "Mine", "season": private.pk})
    assert made.status_code == 403
    assert not SeasonToken.objects.exists()


def test_a_closed_accounts_tokens_stay_dead_when_it_is_opened_again(secret, owner, organiser, signed_in):
    client = signed_in(organiser)
    for form in ({}, {"is_active": "on"}):
        assert client.post(admin_url(owner), {"username": "owner", **form}).status_code == 302
        assert read(secret).status_code == 401
    assert User.objects.get(pk=owner.pk).is_active


def test_a_password_set_through_a_link_revokes_the_tokens(secret, owner, client):
    client.post(reset_path(owner), {"password": NEW_PASSWORD, "again": NEW_PASSWORD})
    assert User.objects.get(pk=owner.pk).check_password(NEW_PASSWORD)
    assert read(secret).status_code == 401


def test_a_password_set_by_an_organiser_revokes_the_tokens(secret, owner, organiser, signed_in):
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD, "usable_password": "true"}
    signed_in(organiser).post(f"/admin/league/user/{owner.pk}/password/", form)
    assert read(secret).status_code == 401


def test_signing_in_keeps_the_tokens_though_the_password_is_hashed_afresh(secret, owner, client):
    User.objects.filter(pk=owner.pk).update(password=(weak := make_password(NEW_PASSWORD, salt="short")))
    assert client.login(username="owner", password=NEW_PASSWORD)
    assert User.objects.get(pk=owner.pk).password != weak
    assert read(secret).status_code == 200


def test_an_account_holds_only_so_many_tokens(owner):
    for number in range(MOST_LIVE):
        issue_coach_token(user=owner, name=str(number))
    with pytest.raises(LeagueError, match="Revoke one first"):
        issue_coach_token(user=owner, name="One more")
