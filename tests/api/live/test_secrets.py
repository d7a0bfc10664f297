"""Whatever a side has chosen in secret, everybody else is sent the same."""

import re
from unittest.mock import patch

import pytest
from django.db import transaction
from django.utils import timezone

from league.rosters.approval import set_orders
from rules.engine.lineups import Orders
from rules.registry import GAMES
from tests.factories import fixture
from tests.live import LATER, Player, play_on, row, start, verse

# Tokens of forms, stamps of entries, and clocks.
VARYING = re.compile(
    r'[A-Za-z0-9]{64}|[0-9a-f]{32}|"(elapsed|seconds|began)":[-\d.]+|\d\d:\d\d(:[\d.]+)?|\d+(\.\d)? s'
)


@pytest.fixture
def everything_seen(organiser, signed_in):
    def read(match, *users):
        id, fixture_id = match["id"], match["fixture"]
        paths = [
            *(f"/api/v1/{route}" for route in ("matches/", f"matches/{id}/", f"matches/{id}/record/")),
            *(f"/api/v1/fixtures/{fixture_id}/{route}" for route in ("", "record/")),
            *("/play/", f"/play/{id}/", f"/fixtures/{fixture_id}/", "/admin/", "/admin/league/logline/"),
            *("/admin/matches/livematch/", f"/admin/matches/livematch/{id}/change/"),
            f"/admin/matches/fixture/{fixture_id}/change/",
        ]
        clients = [Player().client, *map(signed_in, (organiser, *users))]
        return [VARYING.sub("", client.get(path).text) for client in clients for path in paths]

    return read


def under_each(answers, give, look):
    sights, now = [], timezone.now()
    for answer in answers:
        # Pages state the time of the last move, so each answer is given at the same one.
        with transaction.atomic(), patch.object(timezone, "now", lambda: now):
            give(answer)
            sights.append(look())
            transaction.set_rollback(True)
    return sights


def to_the_hoop(match, *players):
    assert play_on(match, *players, until=lambda prompt: prompt["question"] == "hoop")


@pytest.mark.slow
@pytest.mark.parametrize("at_table", [False, True])
def test_a_chosen_hoop_shows_nowhere(at_table, begun, red, blue, owner, everything_seen):
    match = begun("quidditch", at_table=at_table)
    to_the_hoop(match, red, blue)
    hoops = [move["answer"] for move in blue.prompt(match)["moves"]]
    first, second = under_each(
        hoops[:2], lambda hoop: blue.answer(match, hoop), lambda: everything_seen(match, owner)
    )
    assert first == second
    assert row(match).seed not in "".join(first)


@pytest.mark.slow
def test_a_scorekeeper_is_given_no_hint_of_the_other_sides_hoop(begun, red, blue):
    match = begun("quidditch", at_table=True)
    to_the_hoop(match, red)
    assert {prompt["side"]: bool(prompt["suggested"]) for prompt in red.read(match)["prompts"]} == {
        0: True,
        1: False,
    }


@pytest.mark.slow
def test_the_bot_picks_its_hoop_last_and_blind(red, reds, npcs):
    match = start(red, fixture=fixture(reds, npcs, game="quidditch", due=LATER).pk)
    to_the_hoop(match, red)

    def hoops():
        return [
            each
            for stretch in row(match).stretches.all()
            for each in stretch.answers
            if each["asked"] == "hoop"
        ]

    assert hoops() == []
    ours = [move["answer"] for move in red.prompt(match)["moves"]]
    theirs = under_each(ours, lambda hoop: red.answer(match, hoop), lambda: hoops()[1]["value"])
    assert len(set(theirs)) == 1


@pytest.mark.slow
def test_a_lie_that_is_believed_shows_nowhere_until_the_end(
    begun, red, blue, owner, rival, everything_seen, monkeypatch
):
    monkeypatch.setattr(
        "rules.engine.dice.Dice.roll",
        lambda dice, count, sides=6: (
            (1,) * count if sides == 20 else tuple(dice.die(sides) for _ in range(count))
        ),
    )
    match = begun("slam")
    poet, listener = (red, rival) if red.prompt(match) else (blue, owner)
    true, false = under_each(
        [0, "invention"],
        lambda deed: poet.answer(match, {"text": verse(1), "deed": deed}),
        lambda: everything_seen(match, listener),
    )
    assert true == false

    poet.answer(match, {"text": verse(1), "deed": "invention"})
    play_on(match, red, blue)
    assert "lie_revealed" in [event["kind"] for event in Player().read(match)["events"]]


def test_standing_orders_are_not_sent_with_the_line_ups(begun, reds, blue):
    order = GAMES["quidditch"].orders[0]
    set_orders(team=reds, game="quidditch", orders=Orders((), {order.name: order.default}))
    match = begun("quidditch")
    assert row(match).setup["lineups"][0]["orders"]
    assert [each["orders"] for each in blue.read(match)["setup"]["lineups"]] == [{}, {}]
