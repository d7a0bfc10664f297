"""What every registered game must do."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from rules.engine.commentary import narrators_of, tell
from rules.engine.dice import Dice
from rules.engine.driver import Autopilot, Match, play, resume
from rules.engine.game import random_bot
from rules.engine.prompts import Choice
from rules.engine.record import Record
from rules.engine.result import Outcome
from rules.errors import IllegalAnswerError
from rules.knights import Role
from rules.registry import GAMES
from tests.rules.helpers import knight, roster, set_up

PLAYTHROUGHS = Path(__file__).parent / "playthroughs"
MOST_STEPS = 200_000
JUNK = ["junk", -7, 10**9, 2.5, {"junk": 1}, [["junk"]], [-7, 10**9], [None, {}, []]]


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request):
    return request.param


def motley(name, dice):
    """Eight knights of every sort, from the feeble to the monstrous."""
    kit = ("Heavy Armour", "Shield", "Warhorse", "Light Armour")
    knights = [
        knight(
            f"{name} {number}",
            role=dice.pick(list(Role)),
            equipment=tuple(dice.shuffled(kit)[: dice.die(4) - 1]),
            **{
                value: dice.pick((0, 2, 3, 3, 4, 4, 5, 10))
                for value in ("M", "WS", "BS", "S", "T", "I", "Ld")
            },
        )
        for number in range(8)
    ]
    return roster(*knights, name=name)


def any_setup(game, seed, **fixed):
    dice = Dice(seed)
    while True:
        options = {
            option.name: dice.pick((False, True) if isinstance(option.default, bool) else option.choices)
            for option in game.options
        }
        if not game.cannot_simulate(options):
            break
    sides = 1 + dice.die(min(game.most_sides(options), 5) - 1)
    rosters = [motley(f"Side {side}", dice) for side in range(sides)]
    return set_up(game, *rosters, **{"grudge": dice.die(2) == 1, **fixed}, **options)


def stepping(game, setup, seed, bot=random_bot):
    """A match, yielded before each answer and once at its end."""
    match = Match(game, setup)
    pilot = Autopilot(str(seed), [bot] * len(setup.lineups))
    while match.waiting:
        assert match.step < MOST_STEPS
        yield match
        pilot.step(match)
    yield match


def finished(game, setup, seed, bot=random_bot):
    *_, match = stepping(game, setup, seed, bot)
    return match


def through_json(record):
    return Record.from_json(json.loads(json.dumps(record.as_json())))


@pytest.mark.parametrize("bot", ["default", "random"])
def test_it_ends_with_legal_answers_and_a_result_for_every_side(game, bot):
    for seed in range(12):
        setup = any_setup(game, seed)
        result = finished(game, setup, seed, game.bot(bot)).result
        entrants = {each.id for side in range(len(setup.lineups)) for each in setup.entrants(side)}
        assert len(result.scores) == len(result.outcomes) == len(setup.lineups)
        assert result.outcomes.count(Outcome.DRAW) != 1
        hurt = [casualty.knight for casualty in result.casualties]
        assert len(hurt) == len(set(hurt))
        assert {*hurt, *(feat.knight for feat in result.feats), *result.sobriety} <= entrants


def test_it_finds_one_winner_where_one_is_needed(game):
    for seed in range(12):
        result = finished(game, any_setup(game, seed, needs_winner=True), seed).result
        assert result.outcomes.count(Outcome.WIN) == 1
        assert Outcome.DRAW not in result.outcomes


def test_the_same_seed_gives_the_same_record(game):
    setup = any_setup(game, 1)
    assert play(game, setup, "one") == play(game, setup, "one")
    assert play(game, setup, "one") != play(game, setup, "two")


@pytest.mark.parametrize("at_table", [False, True])
def test_the_record_survives_json_and_is_told_from_it(game, at_table):
    for seed in range(6):
        record = finished(game, any_setup(game, seed, at_table=at_table), seed).record()
        stored = through_json(record)
        assert stored == record
        assert resume(game, stored).result == record.result
        assert {event["kind"] for event in stored.events} <= set(narrators_of(game.commentary))
        lines = list(tell(game.commentary, stored))
        assert lines[-1].text.startswith("Final score")
        assert not [line for line in lines if "None" in line.text or "{" in line.text]


@pytest.mark.slow
def test_resuming_at_any_step_agrees(game):
    setup = any_setup(game, 3)
    whole = finished(game, setup, 3).record()
    stride = max(1, len(whole.answers) // 60)
    for match in stepping(game, setup, 3):
        if match.step % stride == 0:
            resumed = resume(game, through_json(match.record()))
            assert [(p.label, p.side) for p in resumed.waiting] == [(p.label, p.side) for p in match.waiting]
            for answer in whole.answers[match.step :]:
                resumed.answer(answer.side, answer.value, answer.by)
            assert resumed.record() == whole


@pytest.mark.parametrize("at_table", [False, True])
def test_junk_is_refused_and_changes_nothing(game, at_table):
    setup = any_setup(game, 4, at_table=at_table)
    for match in stepping(game, setup, 4):
        for prompt in match.waiting:
            for junk in JUNK:
                with pytest.raises(IllegalAnswerError):
                    match.answer(prompt.side, junk)
            with pytest.raises(IllegalAnswerError, match="turn"):
                match.answer(99, 1)
    assert match.record() == finished(game, setup, 4).record()


def test_a_sealed_answer_shows_in_no_event_and_sways_no_bot(game):
    setup = any_setup(game, 5)
    checked = 0
    for match in stepping(game, setup, 5, game.bot("default")):
        if len(match.waiting) > 1 and checked < 5:
            checked += 1
            first, other = match.waiting[:2]
            seen = set()
            for attempt in range(6):
                twin = resume(game, match.record())
                twin.answer(first.side, random_bot(twin.state, first, Dice(attempt)))
                guess = game.bot("default")(twin.state, twin.waiting[0], Dice(0))
                seen.add(json.dumps([twin.record().events, guess]))
            assert isinstance(other, Choice)
            assert len(seen) == 1


def test_a_stored_playthrough_holds_until_the_revision_changes(game):
    """To store one for a new game or revision, run this test with RECORD_PLAYTHROUGHS=1."""
    path = PLAYTHROUGHS / f"{game.key}-{game.revision}.json"
    if os.environ.get("RECORD_PLAYTHROUGHS"):
        records, steps = [], 0
        while steps < 200 and len(records) < 6:
            records.append(finished(game, any_setup(game, len(records)), len(records)).record().as_json())
            steps += len(records[-1]["answers"])
        with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
            file.write(
                "[\n" + ",\n".join(json.dumps(each, separators=(",", ":")) for each in records) + "\n]\n"
            )
    for stored in json.loads(path.read_text(encoding="utf-8")):
        record = Record.from_json(stored)
        assert resume(game, record).result == record.result


def test_the_playthroughs_of_every_revision_are_still_told(game):
    for path in PLAYTHROUGHS.glob(f"{game.key}-*.json"):
        for stored in json.loads(path.read_text(encoding="utf-8")):
            record = replace(Record.from_json(stored), answers=())
            assert list(tell(game.commentary, record))[-1].style == "verdict"
