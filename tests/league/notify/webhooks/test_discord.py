"""Messages for a Discord channel, and the tables that webhooks are told of."""

from datetime import timedelta

import pytest
from django.db.models import F
from hypothesis import given, settings
from hypothesis import strategies as st

from league.models import Event, Season, Webhook
from league.models.feed import WatchedStandings
from league.notify.webhooks.discord import for_discord
from league.project import VERSION
from matches.standings.announcing import announce_standings
from tests.factories import SeasonFactory, fixture, score, teams
from tests.receiver import send

NAMES = st.text("@<>*_\\\n 😀Жa:/`", min_size=1, max_size=80) | st.sampled_from(["*" * 80, "😀" * 80])


def after(seconds):
    """Beat rings, that much time goes by, and it rings twice more."""
    announce_standings()
    gone = timedelta(seconds=seconds)
    WatchedStandings.objects.update(seen_at=F("seen_at") - gone, stirred_at=F("stirred_at") - gone)
    announce_standings()
    announce_standings()


def test_discord_gets_the_result_and_the_table_with_names_as_plain_text(receiver, organiser, settings):
    settings.PUBLIC_URL = "https://league.example.org"
    hook, season = receiver.hook(format="discord"), SeasonFactory(name="Winter", slug="winter")
    match = fixture(*teams(season, ["@everyone", "[x](http://y) **"]))
    score(match, 3, 1, by=organiser)
    after(10)
    send(hook)
    assert [each["allowed_mentions"] for each in receiver.events] == [{"parse": []}] * 2
    assert "\n".join(each["content"] for each in receiver.events).splitlines() == [
        r"**Winter** · Round 1, Joust: \@everyone beat \[x\](http\://y) \*\*, 3–1.",
        f"<https://league.example.org/fixtures/{match.pk}/>",
        r"**Winter** · The table has changed. At the top: \@everyone.",
        r"**1** \@everyone · Points 3 · Played 1",
        r"**2** \[x\](http\://y) \*\* · Points 0 · Played 1",
        "<https://league.example.org/seasons/winter/>",
    ]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(name=NAMES, count=st.integers(1, 64), repeats=st.integers(1, 40))
def test_no_names_take_a_message_over_discords_limit(name, count, repeats):
    rows = [{"rank": 1, "team": {"name": name}, "figure": 1.5, "played": 2}] * count
    data = {"figure": "Average", "teams": count, "standings": rows}
    event = Event(type="standings.changed", season=Season(name=name), text=name * repeats, data=data)
    content = for_discord(event)["content"]
    assert len(content.encode("utf-16-le")) // 2 <= 2000
    shown = content.count("Average 1.5")
    assert shown
    assert shown == count or content.endswith(f"…and {count - shown} more")


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(name=NAMES, count=st.integers(1, 500), sides=st.integers(2, 64))
def test_nor_do_pairings_or_an_announcement(name, count, sides):
    pairings = {"fixtures": [{"teams": [{"name": name}] * sides}] * min(count, 1000 // sides), "byes": []}
    for kind, data in (("round.paired", pairings), ("announcement.posted", {"text": name * count})):
        content = for_discord(Event(type=kind, season=Season(name=name), text=name, data=data))["content"]
        assert len(content.encode("utf-16-le")) // 2 <= 2000
        assert "\n" in content


@pytest.mark.parametrize(
    ("copied", "query"),
    [
        ("/api/webhooks/1/t0ken", "wait=true"),
        ("/api/v6/webhooks/1/t0ken?wait=false", "wait=true"),
        ("/api/webhooks/1/t0ken?thread_id=7", "thread_id=7&wait=true"),
    ],
)
def test_discord_is_asked_as_its_documentation_lays_down(receiver, news, settings, copied, query):
    settings.PUBLIC_URL, url = (
        "https://league.example.org",
        f"http://127.0.0.1:{receiver.server_port}{copied}",
    )
    hooks = [receiver.hook(format=each, url=url) for each in ("discord", "json")]
    news("One")
    assert [send(hook) for hook in hooks] == [["sent"]] * 2
    assert [(each.path, each.headers["User-Agent"]) for each in receiver.received] == [
        (
            f"/api/v10/webhooks/1/t0ken?{query}",
            f"DiscordBot (https://league.example.org, {VERSION}) Tiltyard",
        ),
        (copied, "Tiltyard"),
    ]


@pytest.mark.parametrize("status", [401, 404])
@pytest.mark.parametrize(("format", "tries"), [("discord", 1), ("json", 2)])
def test_a_webhook_that_discord_does_not_know_is_not_tried_again(
    receiver, news, organiser, signed_in, status, format, tries
):
    hook, receiver.answers = receiver.hook(format=format), [status] * 2
    news("One")
    for _ in range(2):
        Webhook.objects.update(next_try=None)
        send(hook)
    assert len(receiver.received) == tries
    assert ("was turned off" in signed_in(organiser).get("/admin/").text) == (format == "discord")


def test_the_last_message_that_the_rate_limit_allows_is_followed_by_a_pause(receiver, news):
    hook = receiver.hook(format="discord")
    receiver.answers = [
        (200, {"X-RateLimit-Remaining": left, "X-RateLimit-Reset-After": "600.5"}) for left in "10"
    ]
    news("One", "Two", "Three")
    assert (send(hook), hook.failures) == (["sent", "sent", "waiting"], 0)
    assert hook.next_try - hook.deliveries.order_by("pk")[1].tried_at == timedelta(seconds=600.5)


def tables():
    return list(Event.objects.filter(type="standings.changed"))


def test_a_run_of_results_is_one_table_and_a_newer_one_replaces_it(receiver, season, organiser, monkeypatch):
    monkeypatch.setattr("matches.standings.announcing.QUIET_FOR", timedelta(seconds=200))
    hook, (a, b) = receiver.hook(results=False), teams(season, "AB")
    for _ in range(2):
        score(fixture(a, b), 1, 0, by=organiser)
        after(0)
    assert tables() == []
    after(200)
    assert len(tables()) == 1
    score(fixture(a, b), 0, 1, by=organiser)
    after(200)
    assert send(hook) == ["skipped", "sent"]
    rows = receiver.events[0]["data"]["standings"]
    assert [(row["team"]["name"], row["points"]) for row in rows] == [("A", 6), ("B", 3)]


def test_a_season_that_is_never_quiet_still_has_its_table_sent(receiver, season, organiser):
    receiver.hook()
    sides = teams(season, "AB")
    score(fixture(*sides), 1, 0, by=organiser)
    announce_standings()
    WatchedStandings.objects.update(stirred_at=F("stirred_at") - timedelta(minutes=5))
    score(fixture(*sides), 1, 0, by=organiser)
    announce_standings()
    assert len(tables()) == 1


@pytest.mark.parametrize("public", [True, False])
def test_an_old_unchanged_or_private_table_is_no_news(receiver, organiser, public):
    sides = teams(SeasonFactory(public=public), "AB")
    score(fixture(*sides), 1, 0, by=organiser)
    receiver.hook()
    after(10)
    coming = fixture(*sides)
    after(10)
    assert tables() == []
    score(coming, 1, 0, by=organiser)
    after(10)
    assert len(tables()) == public
