"""A prompt as people are sent it, and how much of it each of them may see."""

from dataclasses import replace

from league.models import Viewer
from matches.live.pilot import Pilot
from matches.live.sittings import Sitting
from rules.engine.guide import Move, Question
from rules.engine.plain import JsonObject, to_json
from rules.engine.prompts import Choice, Roll

# The answer that leaves a roll to the server.
ROLL = "roll"
PUBLIC = ("id", "side", "knight", "question", "text", "judged", "clock")


def prompt_id(pilot: Pilot, prompt: Roll | Choice) -> str:
    """It names one asking: no later prompt has it, even after an entry is taken back."""
    return f"{pilot.match.epoch}-{pilot.game.asked_at}-{'all' if prompt.side is None else prompt.side}"


def word(pilot: Pilot, prompt: Roll | Choice) -> JsonObject:
    guide, state, cast = pilot.guide, pilot.game.state, pilot.engine.cast
    chance, clock, at_table = pilot.is_chance(prompt), pilot.clock_of(prompt), pilot.match.at_table
    if isinstance(prompt, Roll):
        question = guide.of_roll(state, prompt, cast)
        if at_table:
            question = replace(question, detail={**question.detail, "dice": [prompt.count, prompt.sides]})
    else:
        question = guide.ask(state, prompt, cast, None)
    if chance or isinstance(prompt, Roll):
        suggested = Move("Let the server roll" if at_table else "Roll", ROLL, question.odds)
    else:
        suggested = guide.of_answer(state, prompt, cast, pilot.advice(prompt))
    return {
        "id": prompt_id(pilot, prompt),
        "side": prompt.side,
        "knight": prompt.who,
        "question": prompt.question,
        "chance": chance,
        "judged": prompt.question in guide.judged,
        "secret": pilot.is_sealed() or prompt.question in guide.secret,
        "clock": clock and {"seconds": clock.seconds, "begin_within": clock.begin_within},
        "suggested": to_json(suggested),
        **as_json(question),
    }


def as_json(question: Question) -> JsonObject:
    told: JsonObject = to_json(question)
    return told


def public(prompt: JsonObject) -> JsonObject:
    """What anyone may know. A key is secret unless it is listed."""
    return {key: prompt[key] for key in PUBLIC}


def prompts_for(sitting: Sitting, user: Viewer) -> list[JsonObject]:
    """A scorekeeper who takes another side's secret answer is shown nothing that hints at it."""
    return [
        prompt if sitting.coaches(user, prompt["side"]) or not prompt["secret"] else _veiled(prompt)
        for prompt in sitting.match.waiting
        if sitting.may_answer(user, prompt)
    ]


def _veiled(prompt: JsonObject) -> JsonObject:
    return {**prompt, "private": {}, "suggested": None}
