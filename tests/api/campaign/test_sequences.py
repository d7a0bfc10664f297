"""The post-battle sequence and the market, as a coach's program meets them."""

import io
import re
import sys
from pathlib import Path

import pytest

from league.models import LogLine
from matches.verifying.checking import verify
from tests.battles import Sequence, agreed, column, now, side
from tests.factories import fixture, knight_of, present_state
from tests.listed_teams import fought

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[3] / "docs" / "api.md"
MARKET = "teams/reds/market/"
PROFILE = {"M": "2D6", "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}


def keys(rows, name="key"):
    return [row[name] for row in rows]


def test_the_bot_in_the_manual_plays_a_whole_sequence_and_shops(red, reds, blues, monkeypatch, capsys):
    def urlopen(request):
        method, route = request.get_method(), request.full_url
        reply = red.client.generic(method, route, request.data or b"", headers=request.headers)
        red.checked(reply, 200)
        return io.BytesIO(reply.content)

    after = fought(reds, blues, (3, 1, 1), awards=((1, 4),))
    monkeypatch.setattr("urllib.request.urlopen", urlopen)
    monkeypatch.setattr(sys, "argv", ["bot.py", "http://testserver", red.secret])
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[1], {})
    assert {"injury", "advance", "exploration", "sale", "deal"} <= {
        step.kind for step in after.row.steps.all()
    }
    assert (after.row.finished, "Helmet" in knight_of(reds).equipment_now) == (True, True)
    assert "Bought Helmet for Mercenary Captain, at 10 gold" in capsys.readouterr().out
    assert (LogLine.objects.first().via, verify().differences) == ("api", [])


def test_a_sequence_takes_typed_dice_a_total_and_a_choice_and_each_only_once(red, chief, reds, blues):
    after = fought(reds, blues, (2, 1, 1), awards=((1, 3),))
    (listed,) = red.read(f"sequences/?finished=false&team=reds&fixture={after.fixture.pk}")["results"]
    route = f"sequences/{listed['id']}/"
    answer, injury = f"{route}answer/", {"key": "injury 2", "answered": 0}
    (question,) = red.read(route)["questions"]
    assert (question["title"], question["dice"]["text"]) == ("Champion", "D66, the tens first")
    for wrong, cause in (
        ({"dice": [7, 1]}, "each from 1 to 6"),
        ({"dice": ["4", "4"]}, "whole number"),
        ({"total": 7}, "This is a roll"),
        ({"choice": "Dead"}, "This is a roll"),
        ({"roll": True}, "no key"),
    ):
        assert cause in red.refused(answer, **injury, **wrong)
    assert "Injuries must be dealt with" in red.refused(f"{route}finish/")
    assert "must first work through" in red.read(MARKET, 400)["detail"]

    done = red.send(answer, **injury, dice=[1, 1])["done"][0]
    assert (done["words"], done["may_take_back"]) == ("Champion: Dead", True)
    assert "answered already" in red.refused(answer, 409, **injury, dice=[4, 4])
    assert "reason" in chief.refused(f"{route}take-back/", key="injury 2")
    assert red.send(f"{route}take-back/", key="injury 2")["stage"] == "injuries"
    (question,) = red.send(answer, **injury, dice=[4, 4])["questions"]

    advance = {"key": question["key"], "answered": 1}
    (question,) = red.send(answer, key=question["key"], answered=0, total=2)["questions"]
    options = {each["value"]: each["reminder"] for each in question["options"]}
    assert (question["about"], question["dice"], question["may_take_back"]) == ("2 is a skill.", None, True)
    assert options["Mighty Blow"]
    assert "needs your choice" in red.refused(answer, **advance)
    assert "not one of the options" in red.refused(answer, **advance, choice="Tail Fighting")
    assert red.send(answer, **advance, choice="Mighty Blow")["stage"] == "exploration"

    rolls = [red.post(answer, {"key": "exploration", "answered": 0}, key="once") for _ in range(2)]
    assert (rolls[0].json(), rolls[1]["Idempotent-Replayed"]) == (rolls[1].json(), "true")
    assert "server rolled it" in red.refused(f"{route}take-back/", key="exploration")
    assert red.send(answer, key="sale", answered=0, choice="1")["stage"] == "trading"
    assert "hires at the market" in red.refused(f"{route}recruit/", name="Otto", cost=1, **PROFILE)

    assert red.send(f"{route}finish/")["new_rating"] == now(reds).rating
    assert not any(keys(red.read(route)["done"], "may_take_back"))
    assert "is finished" in red.refused(f"{route}entry/", 409, reason="Found", gold=5)
    assert chief.send(f"organiser/{route}reopen/")["stage"] == "trading"
    assert "open already" in chief.refused(f"organiser/{route}reopen/", 409)


def test_a_team_with_no_list_enters_totals_free_entries_and_a_recruit(blue, reds, blues):
    agreed(battle := fixture(blues, reds, game="battle"), side("win", (2, 1, 1), (3, 1)), side("", (2, 0, 1)))
    route = f"sequences/{Sequence(battle, blues).row.pk}/"
    assert "Leg Wound (−1 M)" in blue.read(route)["questions"][0]["injuries"]
    before = present_state(blues)
    for page, body, cause in (
        ("totals", {"knights": [{"knight": 9, "advances": ["WS"]}]}, "knights.0.advances: No such total"),
        ("totals", {"knights": [{"knight": 1, "injuries": ["Dead"]}]}, "knights.0.injuries: No such total"),
        ("totals", {"knights": [{"knight": 1, "upkeep": "pay"}]}, "knights.0.upkeep: No such total"),
        ("totals", {"knights": [{"knight": 1, "upkeep": "\ud800"}]}, "knights.0.upkeep"),
        ("totals", {"knights": [{"knight": 2, "injuries": []}]}, "at least 1"),
        ("totals", {"knights": [{"knight": 3, "injuries": ["Cured"]}]}, "Give any of: Dead"),
        ("totals", {"knights": [{"knight": 1}, {"knight": 1}]}, "named twice"),
        ("totals", {"knights": [{"knight": 3, "xp": 1}, {"knight": 4, "xp": 2}]}, "the same XP"),
        ("totals", {"knights": [{"knight": 1, "xp": 100}]}, "99"),
        ("totals", {"on_paper": ["place"]}, "on_paper"),
        ("totals", {"found": -1}, "found"),
        ("totals", {"knights": [{"knight": 3, "injuries": ["Dead"]}], "finish": True}, "dealt with first"),
        ("entry", {"reason": "Luck", "gold": 10**6}, "gold"),
        ("entry", {"reason": "Luck", "items": ["x" * 81]}, "items.0"),
        ("entry", {"reason": "Luck", "knight": 9, "xp": 1}, "no knight 9"),
        ("entry", {"reason": "Luck", "knight": 1, "changes": {"WS": 2}}, "changes.WS"),
        ("entry", {"reason": "Luck", "knight": 1, "changes": {"WS": 0}}, "changes nothing"),
        ("entry", {"reason": "Luck", "knight": 1, "fate": "captive"}, "fate"),
        ("recruit", {"name": "Otto", "cost": -1, **PROFILE}, "cost"),
        ("recruit", {"name": "Otto", "cost": 1, **PROFILE, "T": True}, "T: Give a number"),
        ("recruit", {"name": "Otto", "cost": 1, **PROFILE, "upkeep": 5}, "hired swords only"),
    ):
        assert cause in blue.refused(f"{route}{page}/", **body)
    assert present_state(blues) == before

    knights = [
        {"knight": 1, "xp": 4, "advances": ["WS", "Dodge"]},
        {"knight": 2, "injuries": ["Leg Wound (−1 M)"]},
        {"knight": 3, "injuries": ["Dead"], "xp": 2, "advances": ["I"]},
    ]
    entry = {"reason": "A new rope", "gold": -5, "items": ["Rope"]}
    sequence = blue.send(f"{route}totals/", knights=knights, found=4, sold=3, entry=entry)
    assert (sequence["stage"], sequence["gold"], sequence["shards"]) == ("trading", 500 + 75 - 5, 1)
    assert (column(blues, "xp_now"), column(blues, "raised")) == ([4, 1, 0, 2], [["WS"], [], [], ["I"]])
    blue.send(f"{route}entry/", reason="A shrine", knight=2, changes={"M": 1}, items=[" Lucky\n Charm"])
    assert (knight_of(blues, 2).profile_now[0], knight_of(blues, 2).equipment_now[-1]) == (4, "Lucky Charm")
    hired = blue.send(f"{route}recruit/", name="Hounds", role="henchman", count=2, cost=15, **PROFILE)
    assert (hired["gold"], knight_of(blues, 6).m, knight_of(blues, 6).group) == (540, "2D6", 5)


@pytest.mark.clause("W7")
def test_a_coach_places_each_kind_of_order_in_a_sequence_and_shops_between_games(red, reds, blues):
    route = f"sequences/{fought(reds, blues).answer([1, 2], 0).row.pk}/"

    def order(kind, **body):
        return red.send(f"{MARKET}{kind}/", **body)

    def prices(holder):
        return {each["item"]: each["gold"] for each in red.read(f"{MARKET}?holder={holder}")["wares"]}

    assert (prices(4)["Sword"], prices(1)["Pistol"]) == (20, None)
    before = present_state(reds)
    for kind, body, cause in (
        ("buy", {"item": "Pistol", "holder": 1}, "must find it first"),
        ("buy", {"item": "Sword", "gold": 1}, "no key"),
        ("buy", {"item": "Sword", "holder": 9}, "Number 9 is not with Reds"),
        ("move", {"item": "Sword", "to": -1}, "to: "),
        ("hire", {"type": "Warrior", "count": 0}, "count: "),
        ("hire", {"type": "Youngblood", "mutations": ["Tentacle", "Tentacle"]}, "named twice"),
        ("join", {"holder": 3}, "roll for veterans"),
        ("dismiss", {}, "holder: "),
        ("take-back", {"key": "deal 1"}, "cannot be taken back"),
    ):
        assert cause in red.refused(f"{MARKET}{kind}/", **body)
    assert "holder" in red.read(f"{MARKET}?holder=x", 400)["errors"]
    assert present_state(reds) == before

    red.send(f"{route}answer/", key="search 1", answered=0, choice="Pistol")
    red.send(f"{route}answer/", key="search 1", answered=1, total=12)
    red.send(f"{route}answer/", key="veterans", answered=0, dice=[2, 3])
    market = red.read(MARKET)
    assert (market["finds"][0], market["veterans"]) == ({"name": "Pistol", "gold": 15}, 5)
    assert (market["holders"][3]["models"], market["holders"][3]["join"]["gold"]) == ([3, 4], 27)
    assert {each["type"]: each["fee"] for each in market["recruits"]}["Youngblood"] == 15
    swords = [red.post(f"{MARKET}buy/", {"item": "Sword", "holder": 4}, key="swords") for _ in range(2)]
    assert [each.json()["gold"] for each in swords] == [355 - 20] * 2
    assert order("buy", item="Pistol")["gold"] == 320
    order("move", item="Pistol", to=1)
    assert order("join", holder=3)["gold"] == 320 - 27 - 10
    assert order("sell", item="Sword", holder=3)["gold"] == 283 + 15
    hired = order("hire", type="Youngblood", name="Otto")
    assert (hired["key"], order("take-back", key=hired["key"])["gold"]) == ("deal 6", 298)
    assert "Dismissed Warrior #5" in order("dismiss", holder=3)["words"]
    assert "Pistol" in knight_of(reds).equipment_now

    red.send(f"{route}finish/")
    axe = order("buy", item="Axe")
    market = red.read(MARKET)
    assert (market["sequence"], market["gold"], keys(market["done"])) == (None, 293, [axe["key"]])
    assert order("take-back", key=axe["key"])["gold"] == 298
    for key in (axe["key"], "deal 1"):
        assert "cannot be taken back" in red.refused(f"{MARKET}take-back/", key=key)
