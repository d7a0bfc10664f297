"""A battle's tally through the API, with a coach's rights and no more."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from matches.models import Battle, Tap
from tests.api_clients import Bot
from tests.battles import band, now
from tests.companion import out, tap
from tests.factories import UserFactory, fixture


@pytest.fixture
def game(season, owner, rival):
    return fixture(band(season, "Reds", coach=owner), band(season, "Blues", coach=rival), game="battle")


@pytest.fixture
def route(game, owner):
    return f"battles/{Bot(owner).post('battles/new/', {'fixture': game.pk}).json()['id']}/"


@pytest.mark.clause("W18", "W20")
def test_a_bot_keeps_a_tally_and_sends_it_back_as_the_report(game, route, owner, rival, client):
    reds, blues = Bot(owner), Bot(rival)
    joined = blues.post("battles/new/", {"teams": ["blues", "reds"]}).json()
    assert (f"battles/{joined['id']}/", joined["report"], joined["status"]) == (route, None, "under_way")
    counter = tap("deed", "reds", 2, name="Carrying a counter", value=2)
    taps = {"taps": [tap("scenario_roll", value=5), counter, out("blues", 1, "reds", 1)]}
    replies = [reds.post(f"{route}taps/", taps, key=key) for key in ("once", "once", None)]
    assert ([each.json() for each in replies], Tap.objects.count()) == ([replies[0].json()] * 3, 3)
    followed = client.get(f"/api/v1/{route}").json()
    assert followed["sides"][1]["rout_test"] == {"due": True, "models": 4, "lost": 1, "knight": 2, "ld": 7}
    assert [each["id"] for each in client.get("/api/v1/battles/").json()["results"]] == [joined["id"]]

    draft = blues.post(f"{route}taps/", {"taps": [tap("routed", "blues")]}).json()["report"]
    filed = reds.post(f"fixtures/{game.pk}/report/", draft).json()
    assert (filed["scenario"], filed["sides"]) == ("Wyrdstone Hunt", draft["sides"])
    assert filed["sides"][0]["deeds"] == [{"deed": "Carrying a counter", "knight": 2, "times": 2}]
    assert now(game.sides.first().team).shards == 2
    assert reds.post(f"{route}abandon/").status_code == 409
    assert client.get("/api/v1/battles/").json()["results"] == []


def test_a_bad_tap_or_an_outsiders_notes_nothing(game, route, owner):
    reds, outsider = Bot(owner), Bot(UserFactory())
    for bad, cause in (
        (tap("out", "reds"), "needs `knight`"),
        (tap("turn", "reds", value=1), "has no `team`"),
        (tap("old_wound", "reds", 1, value=7), "from 1 to 6"),
        (tap("scenario", name="Picnic"), "no scenario called “Picnic”"),
        (tap("deed", "reds", name="Sang", value=1), "No scenario has the deed “Sang”"),
        (tap("end", winners=["greens"]), "“greens” is not a side"),
        (out("reds", 1, "reds", 2), "to another side"),
        (out("reds", 1, "blues", 9), "Blues has no warrior 9"),
        (tap("turn", value=1) | {"id": "a b"}, "taps.1.id"),
    ):
        reply = reds.post(f"{route}taps/", {"taps": [tap("turn", value=1), bad]})
        assert (reply.status_code, cause in reply.json()["detail"]) == (400, True), reply.json()
    writes = {
        f"{route}taps/": {"taps": [out("reds", 1)]},
        f"{route}abandon/": None,
        "battles/new/": {"fixture": game.pk},
    }
    assert [outsider.post(*write).status_code for write in writes.items()] == [403] * 3
    assert (Tap.objects.count(), reds.post(f"{route}abandon/").json()["status"]) == (0, "abandoned")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_phones_that_begin_and_tap_at_one_moment_make_one_battle_and_one_tap(game, owner, rival):
    bots, together, taps = [Bot(owner), Bot(rival), Bot(owner)], Barrier(3), {"taps": [out("reds", 1)]}

    def play(bot):
        try:
            together.wait()
            begun = bot.post("battles/new/", {"fixture": game.pk}).json()["id"]
            together.wait()
            return bot.post(f"battles/{begun}/taps/", taps).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, bots)) == [200] * 3
    assert (Battle.objects.count(), Tap.objects.count()) == (1, 1)
