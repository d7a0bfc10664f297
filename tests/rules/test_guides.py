"""What the guide of every game must do, over seeded playthroughs."""

import json
import re
from collections import Counter
from dataclasses import is_dataclass
from itertools import product

import pytest

from rules.engine.commentary import Cast
from rules.engine.dice import Dice
from rules.engine.driver import resume
from rules.engine.game import random_bot
from rules.engine.plain import to_json
from rules.engine.prompts import Choice, Report, Roll
from rules.errors import IllegalAnswerError
from rules.registry import GAMES
from rules.rings.guide import WORDS
from tests.rules.helpers import events, knight, roster, scripted, set_up
from tests.rules.test_contract import JUNK, any_setup, stepping

GUIDED = {key: game for key, game in GAMES.items() if game.guide}
SEEDS = range(8)
FACES = range(1, 7)
# A long match asks some questions thousands of times, so each is sampled ever more thinly.
MOST_ALIKE = 2


@pytest.fixture(params=GUIDED.values(), ids=GUIDED)
def game(request):
    return request.param


def default_bot(game):
    """What happened at the table is not for a bot to decide."""
    return lambda state, choice, dice: (random_bot if isinstance(choice, Report) else game.bot("default"))(
        state, choice, dice
    )


def prompts(game, kind, seeds=SEEDS):
    """Matches in mid-play, each with its cast and an open prompt. Half are at the table."""
    for seed in seeds:
        setup = any_setup(game, seed, at_table=seed % 4 > 1)
        cast, seen, dice = Cast(setup), {}, Dice(seed)
        for match in stepping(game, setup, seed, (random_bot, default_bot(game))[seed % 2]):
            for prompt in match.waiting:
                name = prompt.question.rstrip("0123456789d")
                seen[name] = seen.get(name, 0) + 1
                if isinstance(prompt, kind) and dice.die(seen[name] ** 2) <= MOST_ALIKE:
                    yield match, cast, prompt


def wander(game, state, choice, cast, dice):
    """The questions on one way towards whole answers."""
    narrow = None
    for _ in range(4):
        question = game.guide.ask(state, choice, cast, narrow)
        yield question
        further = [move.narrow for move in question.moves if move.narrow]
        if not further:
            return
        narrow = json.loads(json.dumps(dice.pick(further)))


def check_words_and_odds(words, odds):
    assert words
    assert not any(stray in words for stray in ("None", "{", "_", "  ")), words
    assert all(0 <= each.chance <= 1 + 1e-9 for each in odds), words
    assert len({each.outcome for each in odds}) == len(odds), words


def test_every_listed_move_is_plain_json_that_the_choice_accepts(game):
    dice = Dice(0)
    for match, cast, choice in prompts(game, Choice):
        knights = {each.id for side in range(len(cast.teams)) for each in cast.setup.entrants(side)}
        for question in wander(game, match.state, choice, cast, dice):
            check_words_and_odds(question.text, question.odds)
            assert question.moves or question.detail, question.text
            for move in question.moves[:: 1 + len(question.moves) // 40]:
                check_words_and_odds(move.label, move.odds)
                assert move.knight is None or move.knight in knights
                json.dumps(to_json(move), allow_nan=False)
                # The moves of a verse are only the deeds that it may tell.
                if move.narrow is None and "verse" not in question.detail:
                    assert json.loads(json.dumps(move.answer)) == move.answer
                    choice.accept(move.answer)


def test_every_option_is_listed(game):
    for match, cast, choice in prompts(game, Choice):
        if choice.options:
            moves = game.guide.ask(match.state, choice, cast, None).moves
            assert sorted(json.dumps(move.answer) for move in moves) == sorted(
                map(json.dumps, choice.options)
            )


def test_any_answer_of_a_bot_is_explained_and_its_phase_and_actors_are_known(game):
    guide, phases = game.guide, set()
    for match, cast, choice in prompts(game, Choice):
        phases.add(guide.phase_of(match.state, choice))
        for bot in (default_bot(game), random_bot):
            answer = choice.accept(bot(match.state, choice, Dice(match.step)))
            move = guide.of_answer(match.state, choice, cast, answer)
            check_words_and_odds(move.label, move.odds)
            assert move.label != str(answer)
            assert move.narrow is None
            assert choice.question == "verse" or move.answer == to_json(answer)
            if choice.question not in guide.judged:
                ours = {each.id for each in cast.setup.entrants(choice.side)}
                assert set(guide.actors(match.state, choice, answer)) <= ours
    assert phases - {""} == set(guide.phases)


def test_every_roll_is_worded(game):
    for match, cast, roll in prompts(game, Roll):
        question = game.guide.of_roll(match.state, roll, cast)
        check_words_and_odds(question.text, question.odds)
        assert not question.moves
        assert game.guide.phase_of(match.state, roll) in ("", *game.guide.phases)
        json.dumps(to_json(question), allow_nan=False)


def picture(thing, depth=4):
    """A deep copy that compares by value. What is frozen needs no copying."""
    if isinstance(thing, list | tuple):
        return [picture(each, depth) for each in thing]
    if isinstance(thing, dict | set):
        return {key: picture(thing[key], depth) for key in thing} if isinstance(thing, dict) else set(thing)
    names = getattr(thing, "__slots__", None) or getattr(thing, "__dict__", ())
    if not depth or (is_dataclass(thing) and thing.__dataclass_params__.frozen) or not names:
        return thing
    return {name: picture(getattr(thing, name), depth - 1) for name in names}


def test_asking_changes_nothing(game):
    for match, cast, prompt in prompts(game, Roll | Choice, range(1, 3)):
        before = picture(match.state)
        if isinstance(prompt, Roll):
            game.guide.of_roll(match.state, prompt, cast)
        else:
            list(wander(game, match.state, prompt, cast, Dice(0)))
            answer = prompt.accept(random_bot(match.state, prompt, Dice(0)))
            game.guide.of_answer(match.state, prompt, cast, answer)
        assert picture(match.state) == before


def test_a_narrowing_that_was_not_offered_is_refused(game):
    forged = [{key: junk} for key in ("action", "player", "junk") for junk in JUNK]
    for match, cast, choice in prompts(game, Choice, range(3)):
        for narrow in ({}, *JUNK, *forged):
            with pytest.raises(IllegalAnswerError):
                game.guide.ask(match.state, choice, cast, narrow)


def test_a_sealed_answer_shows_in_no_question_before_an_event_tells_it():
    game = GAMES["quidditch"]
    match, cast, first = next(each for each in prompts(game, Choice) if len(each[0].waiting) > 1)
    assert first.question in game.guide.secret
    seen = set()
    for hoop in first.options:
        twin = resume(game, match.record())
        twin.answer(first.side, hoop)
        (other,) = twin.waiting
        asked = game.guide.ask(twin.state, other, cast, None)
        twin.answer(other.side, other.options[0])
        seen.add(json.dumps(to_json([asked, game.guide.of_roll(twin.state, twin.waiting[0], cast)])))
    assert len(seen) == 1


def chances(question):
    return {each.outcome: each.chance for each in question.odds}


def duel(game, **options):
    sides = roster(knight(WS=4, T=4), name="Reds"), roster(knight(I=4), name="Blues")
    return set_up(game, *sides, **options)


@pytest.mark.parametrize("aim", [None, 0, 1])
def test_a_pass_of_the_joust_is_won_as_often_as_stated(aim):
    game = GAMES["joust"]
    setup, opening = duel(game), ((1, 4), None, 3)
    match = scripted(game, setup, *opening)
    stated = chances(game.guide.of_answer(match.state, match.waiting[0], Cast(setup), aim))
    knocks = {(): 1} if aim is None else {(1,): 5 / 6, **{(6, face): 1 / 36 for face in FACES}}
    won = 0
    for face, (knock, chance) in product(FACES, knocks.items()):
        theirs, ours = scripted(game, setup, *opening, aim, face, *knock).state.scores
        won += (ours > theirs) * chance / 6
    assert stated["You win the pass"] == pytest.approx(won)


def test_a_ring_is_taken_as_often_as_stated():
    game = GAMES["rings"]
    setup = duel(game)
    match = scripted(game, setup)
    stated = chances(game.guide.of_roll(match.state, match.waiting[0], Cast(setup)))
    results = Counter(events(scripted(game, setup, face), "ring")[0].result for face in FACES)
    assert stated == pytest.approx({WORDS[result]: count / 6 for result, count in results.items()})


def test_a_horn_of_mead_tells_as_often_as_stated():
    game = GAMES["slam"]
    match, cast, roll = next(
        each for each in prompts(game, Roll) if each[2].question == "save against poison"
    )
    (stated,) = game.guide.of_roll(match.state, roll, cast).odds
    failures = 0
    for face in range(1, roll.sides + 1):
        twin = resume(game, match.record())
        twin.answer(roll.side, [face])
        failures += not events(twin, "horn")[-1].saved
    assert stated.chance == pytest.approx(failures / roll.sides)


def test_a_newcomer_is_told_in_five_short_lines_how_to_play_and_what_their_abbreviations_mean(game):
    assert len(game.how_to_play) == 5
    assert max(map(len, game.how_to_play)) <= 110
    assert set(re.findall(r"\b(?:[A-Z]{1,3}|2?D6|d20)\b", " ".join(game.how_to_play))) - {"A"} <= set(
        game.terms
    )
