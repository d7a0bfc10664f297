"""What every write of the API has: one transaction, and one effect for one key."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import path
from django.utils import timezone
from rest_framework import serializers
from rest_framework.response import Response

from api.writing.base import AccountView
from api.writing.bodies import Body
from league import audit
from league.accounts.tokens.issuing import issue_season_token
from league.errors import ClashError, LeagueError
from league.models import Idempotency, LogLine
from rules.errors import IllegalAnswerError
from tests.api_clients import Bot

pytestmark = pytest.mark.urls(__name__)
FAULTS = {"league": LeagueError, "clash": ClashError, "rules": IllegalAnswerError}


class NoteBody(Body):
    text = serializers.CharField()
    numbers = serializers.ListField(child=serializers.IntegerField(), required=False)


class Notes(AccountView):
    def post(self, request):
        text = NoteBody.read(request)["text"]
        audit.note(text, by=self.user)
        if text in FAULTS:
            raise FAULTS[text]("Not so.")
        return Response({"written": notes().count()}, 404 if text == "missing" else 201)


urlpatterns = [path("api/v1/notes/", Notes.as_view())]


def notes():
    return LogLine.objects.filter(via="api")


@pytest.fixture
def bot(owner):
    return Bot(owner)


def test_a_retry_gets_the_first_reply_and_writes_nothing(bot, owner):
    first = bot.post("notes/", {"text": "Öath", "numbers": [1]}, key="a")
    again = bot.post("notes/", {"numbers": [1], "text": "Öath"}, key="a")
    assert (again.status_code, again.content) == (201, first.content)
    assert ("Idempotent-Replayed" in first, again["Idempotent-Replayed"]) == (False, "true")
    assert [(line.by, line.what) for line in notes()] == [(owner, "Öath")]


def test_a_key_is_for_one_request_of_one_account_for_a_day(bot, rival):
    bot.post("notes/", {"text": "One"}, key="a")
    assert bot.post("notes/", {"text": "Two"}, key="a").status_code == 422
    assert Bot(rival).post("notes/", {"text": "One"}, key="a").json() == {"written": 2}
    Idempotency.objects.update(at=timezone.now() - timedelta(hours=25))
    assert bot.post("notes/", {"text": "Two"}, key="a").json() == {"written": 3}
    assert Idempotency.objects.count() == 1


@pytest.mark.parametrize("key", ["a", None])
@pytest.mark.parametrize(
    ("text", "status"), [("league", 400), ("rules", 400), ("clash", 409), ("missing", 404)]
)
def test_a_refusal_saves_nothing_and_leaves_the_key_free(bot, text, status, key):
    assert bot.post("notes/", {"text": text}, key=key).status_code == status
    assert bot.post("notes/", {"text": "Mended"}, key=key).json() == {"written": 1}


def test_a_body_or_key_that_is_wrong_is_told_why(bot):
    deep = []
    for _ in range(200):
        deep = [deep]
    for body, key, cause in (
        ({"text": "a"}, "two words", "Idempotency-Key"),
        ({"text": "a"}, "k" * 256, "Idempotency-Key"),
        ({"text": "a", "txet\ud800": "b"}, None, "Give only: text, numbers."),
        ({"text": 3}, None, "text: Give text."),
        ({"text": "a", "numbers": [1, True]}, None, "numbers: Give a whole number."),
        ({"text": deep}, None, "too deeply"),
        ([], None, "in braces"),
        ("null", None, "in braces"),
        ("{", None, "JSON"),
    ):
        response = bot.post("notes/", body, key=key)
        assert response.status_code == 400, cause
        assert cause in response.json()["detail"]
    assert bot.post("notes/?preview=true", {"text": "a"}).status_code == 400
    assert not notes()


def test_only_an_account_writes_and_a_browser_needs_its_csrf_token(season, organiser):
    browser, reader = (
        Client(enforce_csrf_checks=True),
        issue_season_token(season=season, name="A", by=organiser),
    )

    def post(**headers):
        return browser.post("/api/v1/notes/", {"text": "a"}, "application/json", headers=headers).status_code

    assert (post(), post(Authorization=f"Bearer {reader}")) == (401, 403)
    browser.force_login(organiser)
    assert post() == 403
    assert "this page is out of date" in browser.post("/api/v1/notes/").json()["detail"]
    browser.cookies["csrftoken"] = "c" * 32
    assert post(**{"X-CSRFToken": "c" * 32}) == 201
