"""Trades and captives, and who may use each of the campaign's routes."""

import re

import pytest
from django.test import Client

from api.index import whole_schema
from league.accounts.tokens.issuing import issue_season_token
from league.models import Captivity
from matches.market.trades import Goods, offer_trade
from tests.battles import CAPTURED, Sequence, agreed, column, now, side
from tests.factories import UserFactory, draft, fixture, knight_of, present_state
from tests.listed_teams import fought, listed_team

pytestmark = pytest.mark.slow


@pytest.mark.clause("W11")
def test_two_coaches_offer_decline_withdraw_and_accept_trades(red, blue, reds, blues):
    Sequence(fought(reds, blues).answer([1, 2], 0).fixture, blues).until("Trading")
    terms = {"team": "reds", "to": "blues", "gives": {"shards": 1}, "asks": {"gold": 40}}
    for wrong, cause in (
        ({"team": "blues", "to": "reds"}, "You have no team"),
        ({"to": "reds"}, "another coach's team"),
        ({"gives": {"gold": -1}}, "gives.gold"),
        ({"asks": {"items": ["Crown"]}}, "no Crown"),
    ):
        assert cause in red.refused("trades/", **terms | wrong)
    for bot, answer, status in ((blue, "decline", "declined"), (red, "withdraw", "withdrawn")):
        assert bot.send(f"trades/{red.send('trades/', 201, **terms)['id']}/{answer}/")["status"] == status
    offer, gold = red.send("trades/", 201, **terms), now(blues).gold
    route = f"trades/{offer['id']}/"
    assert blue.read("trades/?status=waiting")["results"] == [offer] == [blue.read(route)]
    assert "coach of Blues" in red.refused(f"{route}accept/", 403)
    assert "coach of Reds" in blue.refused(f"{route}withdraw/", 403)
    assert [blue.post(f"{route}accept/", key="yes").json()["status"] for _ in range(2)] == ["accepted"] * 2
    assert "has been answered" in blue.refused(f"{route}accept/", 409)
    assert (now(reds).gold, reds.shards, now(blues).gold) == (355 + 40, 0, gold - 40)


@pytest.mark.clause("W17")
def test_captives_are_ransomed_exchanged_sold_and_raised(red, blue, season, owner, rival):
    heroes = "Mercenary Captain", "Champion", "Champion", "Youngblood"
    reds = listed_team(season, "reiklanders", *heroes, coach=owner)
    undead = listed_team(season, "undead", "Vampire", "Dreg", coach=rival)
    fallen = side("", *((number, 1, 1) for number in (1, 2, 3, 4)))
    agreed(battle := fixture(reds, undead, game="battle"), fallen, side("win", (2, 0, 1), fielded=[1, 2]))
    Sequence(battle, reds).answer(*[CAPTURED] * 4)
    Sequence(battle, undead).answer(CAPTURED)
    *ours, dreg = red.read("captives/?held=true")["results"]
    assert (ours[0]["rites"], dreg["rites"]) == (["raised"], [])
    first, second, third, fourth = (f"captives/{each['id']}/" for each in ours)

    for wrong in ({}, {"ransom": -1}, {"ransom": 1, "swap": dreg["id"]}, {"swap": ours[1]["id"]}):
        blue.refused(f"{first}terms/", **wrong)
    red.refused(f"{first}terms/", 403, ransom=0)
    assert blue.send(f"{first}terms/", ransom=40)["terms"] == "a ransom of 40 gold"
    blue.refused(f"{first}accept/", 403, terms="a ransom of 40 gold")
    assert "Nothing was paid" in red.refused(f"{first}accept/", 409, terms="a ransom of 30 gold")
    gold = now(undead).gold
    assert red.send(f"{first}accept/", terms=red.read(first)["terms"])["ended"] == "ransomed"
    assert "no longer held" in blue.refused(f"{first}sell/", 409)

    red.send(f"{second}accept/", terms=blue.send(f"{second}terms/", swap=dreg["id"])["terms"])
    assert "die" in blue.refused(f"{third}sell/", die=7)
    assert blue.send(f"{third}sell/", die=4)["held"] is False
    assert "can be sacrificed" in blue.refused(f"{fourth}sacrifice/")
    assert blue.send(f"{fourth}raise/")["ended"] == "raised"
    assert column(reds, "status") == ["active", "active", "sold", "dead"]
    assert (now(undead).gold, knight_of(undead, 3).type) == (gold + 40 + 20, "Zombie")
    assert [len(red.read(f"captives/?held={held}")["results"]) for held in ("true", "false")] == [0, 5]


def test_every_route_refuses_a_rival_a_seasons_token_and_a_stranger_and_the_organisers_a_coach(
    red, bot_of, reds, blues, season, owner, organiser
):
    after = fought(reds, blues, (2, 1, 1)).answer(CAPTURED).until("Trading")
    ids = {
        "sequences": after.row.pk,
        "captives": Captivity.objects.get().pk,
        "trades": offer_trade(team=reds, to=blues, gives=Goods(gold=1), asks=Goods(), by=owner).pk,
        "rosters": draft(season, "Hopefuls", coach=owner).pk,
        "revisions": reds.revisions.create().pk,
        "reports": after.fixture.reports.get().pk,
        "fixtures": after.fixture.pk,
    }
    key = issue_season_token(season=season, name="Friends", by=organiser)
    reader, outsider = Client(headers={"Authorization": f"Bearer {key}"}), bot_of(UserFactory())
    before, swept = present_state(reds, blues), 0
    for route, operations in whole_schema()["paths"].items():
        if not re.search("/(sequences|market|trades|captives|organiser)/", route):
            continue
        path = re.sub(r"(\w+)/\{id\}", lambda found: f"{found[1]}/{ids[found[1]]}", route)
        path = path.replace("{slug}", "reds")
        for method, operation in operations.items():
            expected = {Client(): 401, reader: 403}
            if "/organiser/" in route:
                expected[red.client] = 403
            elif "{" in route:
                expected[outsider.client] = 404
            elif method == "get":
                assert outsider.client.get(path).json()["results"] == []
            assert {each: each.generic(method.upper(), path).status_code for each in expected} == expected, (
                route
            )
            assert ("Idempotency-Key" in str(operation["parameters"])) == (method == "post"), route
            swept += 1
    assert (swept, present_state(reds, blues)) == (42, before)
