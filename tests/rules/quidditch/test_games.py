"""Whole games: their shape, their replays and their commentary."""

import json
import re
from collections import Counter

import pytest

from rules.engine.commentary import tell
from rules.engine.driver import Autopilot, Match, play
from rules.engine.result import side_of
from rules.engine.simulation import Simulation
from rules.quidditch import GAME
from tests.rules.quidditch.boards import teams
from tests.rules.quidditch.replay import any_setup, audited

VARIANTS = ("flying", "low")


@pytest.mark.parametrize("variant", VARIANTS)
def test_plain_humans_play_a_sane_game(variant):
    games = 100
    summary = Simulation(GAME, teams(variant=variant), "sane").run(games).summary()
    assert 22 <= summary["mean_length"] <= 40
    assert 3 <= summary["events"]["goal"] / games <= 7
    assert 1 <= summary["events"]["player_left"] / games <= 3
    assert summary["events"]["catch"] / games >= 0.95


@pytest.mark.parametrize(("variant", "side"), [("flying", 0), ("low", 1)])
def test_the_default_bot_beats_the_random_one(variant, side):
    bots = ["default" if each == side else "random" for each in (0, 1)]
    assert Simulation(GAME, teams(variant=variant), "duel", bots).run(20).summary()["wins"][side] >= 16


def reds_per_round(orders):
    pilot, totals, rounds = Autopilot("orders", [GAME.bot("default")] * 2), Counter(), 0
    for _ in range(25):
        match = Match(GAME, teams(orders=orders, max_rounds=25))
        rounds += pilot.finish(match).length
        for event in match.state.events:
            if event.kind in ("foul", "hurt") and side_of(event.player) == 0:
                totals[event.kind] += 1
    return {kind: totals[kind] / rounds for kind in ("foul", "hurt")}


def test_a_careful_side_is_hurt_less_than_a_reckless_one():
    assert (
        reds_per_round({"caution": "careful"})["hurt"] < 0.8 * reds_per_round({"caution": "reckless"})["hurt"]
    )


def test_each_step_of_foul_play_brings_more_fouls():
    clean, sly, dirty = (reds_per_round({"foul_play": word})["foul"] for word in ("clean", "sly", "dirty"))
    assert 0 == clean < sly < dirty / 2


@pytest.mark.parametrize(("bot", "games"), [("random", 40), ("default", 20)])
def test_varied_games_end_with_no_broken_invariant(bot, games):
    endings = {audited(any_setup(seed), seed, bot).state.over for seed in range(games)}
    assert endings == {True, False}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_pitch_is_rebuilt_from_stored_events_alone(variant):
    def stored(event):
        return json.loads(json.dumps(event.as_json()))

    match = audited(teams(variant=variant, max_rounds=60), "replay", "default", stored)
    assert {"moved", "hurt", "goal", "quaffle_lost"} <= {event.kind for event in match.state.events}


def test_the_bot_can_take_over_any_choice_in_a_game_that_it_did_not_play():
    asked = set()
    for variant in VARIANTS:
        setup = teams({"S": {"T": 0}}, variant=variant, max_rounds=60)
        match, pilot = Match(GAME, setup), Autopilot(variant, [GAME.bot("random")] * 2)
        while match.waiting:
            prompt = match.waiting[0]
            if hasattr(prompt, "options"):
                assert GAME.bot("default")(match.state, prompt, pilot.dice) in prompt.options
                asked.add(prompt.question)
            pilot.step(match)
    assert asked >= {"turn", "hoop", "lost ball", "snidget", "hanging", "new seeker", "free shot"}


@pytest.mark.clause("Q26")
@pytest.mark.parametrize(
    ("variant", "said", "unsaid"),
    [("flying", "Snidget", "goat|mouse|horns"), ("low", "billy-goat", "Snidget|Bludger|broom|High")],
)
def test_commentary_suits_the_variant_shows_dice_and_passes_over_movement(variant, said, unsaid):
    record = play(GAME, teams(variant=variant, max_rounds=100), "told", ["random"])
    lines = list(tell(GAME.commentary, record))
    text = "\n".join(line.text for line in lines)
    assert said in text
    assert not re.search(rf"{unsaid}|\b(?i:he|she|him|his|her|hers|himself|herself)\b", text)
    for line in lines[:-1]:
        event = record.events[line.event]
        assert event["kind"] != "moved"
        for rolled in (event.get("attack"), event.get("check")):
            assert not rolled or f"[{rolled['roll']}]" in line.text
