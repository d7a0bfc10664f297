import re
from collections import Counter

import pytest

from rules.engine.commentary import narrators_of, tell
from rules.engine.result import Feat
from rules.hexball import GAME
from tests.rules.hexball.boards import QUICK, Board, act, hexball
from tests.rules.hexball.replay import replayed
from tests.rules.test_contract import any_setup


@pytest.fixture(scope="module")
def records():
    """Random play on every size of board, and the default bot; `replayed` checks each at every prompt."""
    fuzzed = [replayed(any_setup(GAME, seed, at_table=seed % 4 == 0), seed, ["random"]) for seed in range(60)]
    played = [replayed(any_setup(GAME, seed), seed, ["default", "foul"]) for seed in range(20)]
    return [match.record() for match in fuzzed + played]


@pytest.mark.slow
def test_the_events_alone_give_the_final_score(records):
    for record in records:
        last = [event for event in record.events if event["kind"] == "period_ended"][-1]
        points = sum(event["points"] for event in record.events if event["kind"] in ("try", "field_goal"))
        assert (tuple(last["scores"]), sum(last["scores"])) == (record.result.scores, points)


def test_every_try_is_a_feat_but_field_goals_are_one_for_each_scorer(records):
    for record in records:
        tries, goals = (
            [Feat(event["player"], kind) for event in record.events if event["kind"] == kind]
            for kind in ("try", "field_goal")
        )
        assert Counter(record.result.feats) == Counter([*tries, *set(goals)])


def test_every_kind_of_event_that_can_be_told_occurs(records):
    assert {event["kind"] for record in records for event in record.events} == set(
        narrators_of(GAME.commentary)
    )


def test_commentary_passes_over_placing_and_has_no_gendered_pronouns(records):
    for record in records:
        for line in tell(GAME.commentary, record):
            assert not re.search(r"\b(he|him|his|she|her|hers)\b|None|[{}]", line.text, re.IGNORECASE)
            assert line.event is None or record.events[line.event]["kind"] != "placed"


def test_commentary_shows_a_few_dice_and_counts_many():
    narrate = narrators_of(GAME.commentary)["launched"]
    told = []
    for row, faces in ((32, (6, 2)), (44, (6, 6, 6) + (1,) * 11)):
        board = Board("30  . . . A t", setup=hexball()).play(QUICK, act("kick", at=(15, row)), faces)
        told.append(narrate(board.events("launched")[0].as_json(), None))
    assert told == ["The kick has 1 six in [6][2].", "The kick has 3 sixes in 14 dice."]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("run", "Name an action"),
        ({"action": ["run"]}, "Name an action"),
        ({"action": "tackle", "player": "0.1"}, "choose from “run”"),
        ({"action": "kick"}, "has “action” and “at”"),
        ({"action": "end turn", "at": [1, 1]}, "nothing else"),
        ({"action": "kick", "at": [True, 30]}, "whole numbers"),
        ({"action": "kick", "at": [15, 61]}, "off the board"),
        ({"action": "kick", "at": [15, 30]}, "other than"),
    ],
)
def test_a_malformed_answer_is_refused_with_the_reason(answer, reason):
    assert reason in Board("30  . . . A t").play(QUICK).refusal(answer)
