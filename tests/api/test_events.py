"""The feed: what it tells, to whom, and that a poller misses nothing."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import jsonschema_rs
import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.accounts.tokens.issuing import issue_season_token
from league.models import Event, Feud, Knight, Webhook
from league.notify.feed import announce
from matches.consequences.feuds import end_feud
from matches.corrections.entries import enter_injury, undo_entry
from matches.demo import create_demo
from matches.models import Result
from matches.results.voiding import void_result
from matches.tasks import resolve
from matches.worker.resolving import resolve_all_due
from rules.engine.result import Harm
from tests.battles import DEAD, Sequence, agreed, band, corrected, report, side
from tests.factories import (
    SeasonFactory,
    approved,
    feud_between,
    fixture,
    knight_of,
    reread,
    resolve_fixture,
    score,
    teams,
    unhorse,
)
from tests.sheets import imported

pytestmark = pytest.mark.django_db
FEED = "/api/v1/events/"


class Poller:
    def __init__(self, client=None, **query):
        self.client, self.query = client or Client(), query

    def news(self):
        events, page = [], {"next": True}
        while page["next"]:
            page = self.client.get(FEED, self.query).json()
            events += page["results"]
            self.query |= {"after": events[-1]["id"]} if events else {}
        return events

    def lines(self):
        return [(each["type"], each["text"]) for each in self.news()]

    def types(self):
        return [each["type"] for each in self.news()]


def test_a_result_and_its_corrections_are_told_in_order(season, organiser):
    bot, match = Poller(season=season.slug), fixture(*teams(season, ["Öath & <Sons>", "B"]))
    score(match, 2, 5, by=organiser)
    (event,) = bot.news()
    assert (event["season"], event["url"]) == (season.slug, f"http://testserver/fixtures/{match.pk}/")
    assert event["data"] == {
        "fixture": match.pk,
        "version": 1,
        "round": 1,
        "game": "joust",
        "status": "played",
        "sides": [
            {"team": {"slug": "oath-sons", "name": "Öath & <Sons>"}, "outcome": "loss", "score": 2},
            {"team": {"slug": "b", "name": "B"}, "outcome": "win", "score": 5},
        ],
    }
    score(match, 1, 1, by=organiser)
    void_result(fixture=reread(match), by=organiser, reason="A slip")
    score(match, None, 0, by=organiser)
    score(match, None, None, by=organiser)
    assert bot.lines() == [
        ("result.amended", "Corrected. Round 1, Joust: Öath & <Sons> and B drew, 1–1."),
        ("result.voided", "Voided. Round 1, Joust: Öath & <Sons> and B drew, 1–1."),
        ("result.recorded", "Round 1, Joust: Öath & <Sons> conceded to B."),
        ("result.amended", "Corrected. Round 1, Joust: Öath & <Sons> and B conceded."),
    ]
    assert bot.news() == []


def test_deaths_and_feuds_are_told_and_taken_back_as_the_schema_says(season, organiser, client):
    bot, (a, b) = Poller(), teams(season, "AB")
    match = unhorse(a, b, (1, 1))
    assert bot.lines()[1:] == [
        ("death.recorded", "B 1 of B was killed by A 1 of A."),
        ("feud.opened", "A and B are in a blood feud: A 1 killed B 1."),
    ]
    end_feud(feud=Feud.objects.get(), reason="A truce", by=organiser)
    undo_entry(cause=Feud.objects.get().peaces.get().cause, reason="A slip", by=organiser)
    assert [each["data"]["because"] for each in bot.news()] == ["organiser", "peace_undone"]
    void_result(fixture=match, by=organiser, reason="A slip")
    assert bot.types() == ["result.voided", "death.undone", "feud.ended"]
    enter_injury(knight=knight_of(a), harm=Harm("dead", 11, fate="dead"), reason="Plague", by=organiser)
    assert bot.lines() == [("death.recorded", "A 1 of A has died.")]
    score(fixture(a, b), None, 0, by=organiser)
    imported("Home,Away,Score\n" + "".join(f"C,{away},1-0\n" for away in "DEFGHI"))
    assert bot.types() == ["result.recorded", "result.imported"]

    components = client.get("/api/v1/schema/?format=json").json()["components"]
    schema = {"$ref": "#/components/schemas/PaginatedEventList", "components": strict(components)}
    jsonschema_rs.validate(schema, client.get(FEED).json(), validate_formats=True)


def strict(schema):
    """OpenAPI's dialect as JSON Schema, with no key allowed that it does not name."""
    if isinstance(schema, list):
        return [strict(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    plain = {key: strict(value) for key, value in schema.items()}
    plain |= {"additionalProperties": False} if "properties" in schema else {}
    return {"anyOf": [plain, {"type": "null"}]} if schema.get("nullable") else plain


@pytest.mark.slow
def test_a_table_game_is_told_once_confirmed_and_an_amendment_does_not_repeat_its_death(
    season, owner, rival, organiser
):
    bot, a, b = Poller(), band(season, "A", coach=owner), band(season, "B", coach=rival)
    match, parts = fixture(a, b, game="battle"), (side("win"), side("", (2, 0, 1)))
    report(match, side(), side("win"), by=owner)
    assert bot.news() == []
    agreed(match, *parts)
    Sequence(match, b).answer(DEAD)
    assert bot.types() == ["result.recorded", "death.recorded", "feud.opened"]
    corrected(match, side(), side("win", (2, 0, 1)), by=organiser)
    assert bot.types() == ["result.amended"]


def test_a_small_import_is_told_result_by_result_and_a_dry_run_not_at_all():
    sheet = "Home,Away,Score\nA,B,1-0\nC,D,0-2\n"
    for dry_run in (True, False, False):
        imported(sheet, dry_run=dry_run)
    assert [text.partition(": ")[2] for _, text in Poller().lines()] == ["A beat B, 1–0.", "D beat C, 2–0."]


@pytest.mark.slow
def test_the_feed_of_a_simulated_season_agrees_with_the_league():
    start, war = timezone.now() - timedelta(days=1), [("joust", {"war": True}), ("battle", {})]
    create_demo(slug="demo", teams=6, first=start, interval=timedelta(0), programme=war, seed=1)
    list(resolve_all_due())
    events = Poller(page_size=7).news()

    def told(kind):
        return [each["data"] for each in events if each["type"] == kind]

    assert sorted(each["fixture"] for each in told("result.recorded")) == sorted(
        Result.objects.values_list("fixture", flat=True)
    )
    dead = sorted(Knight.objects.filter(status="dead").values_list("pk", flat=True))
    assert dead == sorted(each["knight"]["id"] for each in told("death.recorded")) != []
    assert len(told("feud.opened")) - len(told("feud.ended")) == Feud.objects.open().count()
    assert told("feud.ended")


def test_a_task_that_is_delivered_three_times_gives_one_event(season):
    hook = Webhook.objects.create(name="Bot", url="https://bot.test/")
    match = fixture(*teams(season, "AB"), game="rings")
    for _ in range(3):
        resolve(match.pk)
    assert (Poller().types(), hook.deliveries.count()) == (["result.recorded"], 1)


def test_a_plain_result_costs_two_queries_for_the_feed_and_one_more_for_any_number_of_webhooks(season):
    def asked():
        match = fixture(*sides, game="rings")
        with CaptureQueriesContext(connection) as queries:
            assert resolve_fixture(fixture_id=match.pk)
        tables = ("league_event", "league_webhook", "league_delivery")
        return sum(any(table in each["sql"] for table in tables) for each in queries)

    sides = teams(season, "AB")
    assert asked() == 2
    Webhook.objects.bulk_create(Webhook(name="Bot", url="https://bot.test/") for _ in range(3))
    assert asked() == 3


def test_a_private_season_is_told_only_to_its_members_and_tokens(owner, rival, organiser, signed_in):
    private = SeasonFactory(public=False)
    feud_between(approved(private, "A", coach=owner), approved(private, "B"))
    token = issue_season_token(season=private, name="Bot", by=organiser)
    for insider in (signed_in(owner), signed_in(organiser), Client(HTTP_AUTHORIZATION=f"Bearer {token}")):
        assert len(Poller(insider, season=private.slug).news()) == 3
    for outsider in (Client(), signed_in(rival)):
        assert Poller(outsider).news() == []
        hidden, missing = (outsider.get(FEED, {"season": slug}) for slug in (private.slug, "nowhere"))
        assert (hidden.status_code, hidden.json()) == (400, missing.json())


@pytest.mark.parametrize(
    "query", ["after=x", "after=-1", "after=1.5", f"after={10**30}", "newest=1", "since=1"]
)
def test_a_bad_parameter_is_named(client, query):
    answer = client.get(f"{FEED}?{query}")
    assert (answer.status_code, list(answer.json()["errors"])) == (400, [query.partition("=")[0]])


def note(season, *texts):
    announce([Event(type="result.recorded", season=season, text=text, path="/") for text in texts])


def test_pages_follow_each_other_either_way_in_a_fixed_number_of_queries(season, client):
    def asked():
        with CaptureQueriesContext(connection) as queries:
            client.get(FEED)
        return len(queries)

    note(season, "A")
    few = asked()
    note(season, *"BCDE")
    note(SeasonFactory(), "F")
    assert asked() == few
    for newest, order in (("false", "ABCDE"), ("true", "EDCBA")):
        url, texts = f"{FEED}?season={season.slug}&newest={newest}&page_size=2", ""
        while url:
            page = client.get(url).json()
            url, texts = page["next"], texts + "".join(each["text"] for each in page["results"])
        assert texts == order


def in_thread(pool, act):
    def run():
        try:
            return act()
        finally:
            connection.close()

    return pool.submit(run)


@pytest.mark.django_db(transaction=True)
def test_an_event_that_commits_after_a_later_one_is_not_missed(season):
    bot = Poller()
    if connection.vendor == "postgresql":
        with ThreadPoolExecutor() as pool, transaction.atomic():
            note(season, "Slow")
            in_thread(pool, lambda: note(season, "Quick")).result()
            first = in_thread(pool, bot.news).result()
    else:
        # SQLite has one writer at a time, so the late row is staged.
        note(season, "Slow", "Quick")
        slow = Event.objects.get(text="Slow")
        Event.objects.filter(pk=slow.pk).delete()
        first = bot.news()
        slow.save()
    note(season, "Last")
    assert [[each["text"] for each in poll] for poll in (first, bot.news())] == [["Quick"], ["Slow", "Last"]]


@pytest.mark.django_db(transaction=True)
def test_pollers_among_many_writers_each_see_every_event_once_in_one_order(season):
    def write():
        for _ in range(15):
            with transaction.atomic():
                note(season, "One")
                note(season, "Two")

    def poll():
        bot, seen = Poller(), []
        while not all(each.done() for each in writers):
            seen += bot.news()
        return [each["id"] for each in seen + bot.news()]

    with ThreadPoolExecutor(6) as pool:
        writers = [in_thread(pool, write) for _ in range(4)]
        first, second = (each.result() for each in [in_thread(pool, poll) for _ in range(2)])
    assert first == second == sorted(set(first))
    assert len(first) == 120
