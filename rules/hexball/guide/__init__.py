"""Hexball, as people are asked to play it."""

from typing import Any

from rules.engine.commentary import Cast
from rules.engine.guide import Guide, Move, Question, in_one_step
from rules.engine.plain import JsonObject, to_json
from rules.engine.prompts import Choice, Report
from rules.hexball.guide import lists
from rules.hexball.guide.dice import word_roll
from rules.hexball.guide.moves import Adviser
from rules.hexball.guide.steps import ask_of_menu
from rules.hexball.menus import NOBODY, Menu
from rules.hexball.state import Pitch

PHASES = {
    "setup": "Setting up",
    "kick_offs": "The toss and kick-offs",
    "pace": "Choosing the kind of turn",
    "off_the_ball": "Moves off the ball, and replies to them",
    "tackles": "Tackles and interceptions",
    "fouls": "Whether to foul",
    "catches": "Catches and loose balls",
}
PHASE_OF = {
    "place": "setup",
    "thrower": "setup",
    "kick or receive": "kick_offs",
    "kick-off": "kick_offs",
    "turn": "pace",
    "move": "off_the_ball",
    "reply": "off_the_ball",
    "tackle run": "tackles",
    "intercept": "tackles",
    "tackle catcher": "tackles",
    "last ditch": "tackles",
    "foul dice": "fouls",
    "catch kick-off": "catches",
    "catch": "catches",
    "pick up": "catches",
    "chase": "catches",
}


def _ask(pitch: Pitch, choice: Choice, cast: Cast, narrow: JsonObject | None) -> Question:
    if isinstance(choice.about, Menu):
        return ask_of_menu(Adviser(pitch, choice, cast), narrow)
    return in_one_step(lists.ask)(pitch, choice, cast, narrow)


def _explain(pitch: Pitch, choice: Choice, cast: Cast, answer: Any) -> Move:
    if isinstance(choice.about, Menu):
        return Adviser(pitch, choice, cast).move(to_json(answer))
    return next(move for move in lists.ask(pitch, choice, cast).moves if move.answer == answer)


def _phase_of(pitch: Pitch, prompt: Any) -> str:
    if not isinstance(prompt, Choice):
        return ""
    if prompt.question == "action":
        offers = prompt.about.offers
        return "tackles" if "tackle" in offers else "catches" if "pick up" in offers else ""
    return PHASE_OF.get(prompt.question, "")


def _actors(pitch: Pitch, choice: Choice, answer: Any) -> list[str]:
    """A player of the bot's acts when the bot would pick him. Declining belongs to all who could act."""
    if isinstance(choice, Report):
        return []
    if choice.who:
        return [choice.who]
    if not isinstance(choice.about, Menu):
        return [each for each in choice.options if each in pitch.players and answer in (each, NOBODY)]
    if "player" in answer:
        return [answer["player"]]
    able = sorted({each for offer in choice.about.offers.values() for each in offer.players})
    return able or ([pitch.carrier.id] if pitch.carrier else [])


GUIDE = Guide(ask=_ask, explain=_explain, roll=word_roll, phases=PHASES, phase_of=_phase_of, actors=_actors)
