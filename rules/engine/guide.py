"""Putting a game's prompts to people: the words, the legal moves and their exact odds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine.commentary import Cast
from rules.engine.plain import JsonObject, to_json
from rules.engine.prompts import Choice, Roll
from rules.errors import IllegalAnswerError

NOT_OFFERED = "That is not one of the moves on offer."
# Rolls that several games make, in words that follow the roller's name.
COMMON_ROLLS = {
    "roll-off": "roll off, and the highest die wins",
    "injury": "roll to see whether he recovers",
    "serious injury": "roll on the Serious Injury chart, the tens first and then the units",
    "multiple injuries": "roll for the number of his injuries",
    "pit fight": "roll his own die first, and then the pit fighter's",
}


@dataclass(frozen=True)
class Odds:
    outcome: str
    chance: float


@dataclass(frozen=True)
class Move:
    """A legal `answer`, or with `narrow` the first part of one, which leads to further moves.

    `cell` and `knight` say what to light on the board, and `path` the cells that it passes through.
    Moves are listed under their `group`. The first of the `odds` is the outcome that is hoped for.
    """

    label: str
    answer: Any = None
    odds: Sequence[Odds] = ()
    narrow: JsonObject | None = None
    cell: Sequence[Any] | None = None
    knight: str | None = None
    path: Sequence[Sequence[Any]] = ()
    group: str = ""


@dataclass(frozen=True)
class Question:
    """`odds` are those of a roll. `private` is for the side that is asked, and for nobody else."""

    text: str
    moves: Sequence[Move] = ()
    odds: Sequence[Odds] = ()
    detail: JsonObject = field(default_factory=dict)
    private: JsonObject = field(default_factory=dict)


@dataclass(frozen=True)
class Clock:
    """For an answer that is timed. `stamp` adds to it the seconds to its first word and to its last."""

    seconds: int
    begin_within: int | None
    stamp: Callable[[Any, float, float], Any]
    silence: Any


@dataclass(frozen=True)
class Guide:
    """What live play needs of a game. Each function takes the game's state first, and changes nothing.

    `ask` also takes the `narrow` of a move that it gave, or None, and raises `IllegalAnswerError` for any
    other. `explain` describes one legal answer, where `ask` does not list them all. `roll` words a roll.
    `phases` names what a coach may hand to the bot, and `phase_of` says in which of them a prompt falls.
    `actors` gives the knights whose prompt it is, given the bot's answer to it: that answer stands if there
    are some, and all have been handed to the bot. Online, a roll waits for its coach only if it is `thrown`.
    `secret` and `judged` are questions, and `revealing` the kinds of event that tell a secret.
    A game with a `clock` is played in one sitting.
    """

    ask: Callable[[Any, Choice, Cast, JsonObject | None], Question]
    explain: Callable[[Any, Choice, Cast, Any], Move] | None = None
    roll: Callable[[Any, Roll, Cast], Question | None] = lambda state, roll, cast: None
    phases: Mapping[str, str] = field(default_factory=dict)
    phase_of: Callable[[Any, Roll | Choice], str] = lambda state, prompt: ""
    actors: Callable[[Any, Choice, Any], Sequence[str]] = lambda state, choice, answer: (
        [choice.who] if choice.who else []
    )
    thrown: Callable[[Roll], bool] = lambda roll: False
    secret: Sequence[str] = ()
    judged: Sequence[str] = ()
    revealing: Sequence[str] = ()
    clock: Callable[[Choice], Clock | None] | None = None

    def of_roll(self, state: Any, roll: Roll, cast: Cast) -> Question:
        who = cast[roll.who] if roll.who else "" if roll.side is None else cast.teams[roll.side]
        words = COMMON_ROLLS.get(roll.question, f"roll for {roll.question}")
        plain = f"{who}: {words}." if who else f"{words.capitalize()}."
        return self.roll(state, roll, cast) or Question(plain)

    def of_answer(self, state: Any, choice: Choice, cast: Cast, answer: Any) -> Move:
        """`answer` is as the choice has accepted it."""
        if self.explain:
            return self.explain(state, choice, cast, answer)
        answer = to_json(answer)
        listed = (move for move in self.ask(state, choice, cast, None).moves if move.answer == answer)
        return next(listed, Move(str(answer), answer))


def tally(outcomes: Iterable[tuple[str, float]], order: Iterable[str]) -> tuple[Odds, ...]:
    """The summed chance of the first outcome, which is hoped for, and of each other that can happen."""
    chances = dict.fromkeys(order, 0.0)
    for outcome, chance in outcomes:
        chances[outcome] += chance
    hoped, *others = (Odds(outcome, chance) for outcome, chance in chances.items())
    return (hoped, *(each for each in others if each.chance))


def evenly(outcomes: Sequence[str], order: Iterable[str] | None = None) -> tuple[Odds, ...]:
    """The odds of a roll, from the outcome of each way that it can fall."""
    return tally(((outcome, 1 / len(outcomes)) for outcome in outcomes), order or outcomes)


def either(hoped: str, chance: float, otherwise: str) -> tuple[Odds, ...]:
    """The outcome that is hoped for is listed even if it cannot happen, so that it is always the first."""
    return (Odds(hoped, chance), Odds(otherwise, 1 - chance)) if chance < 1 else (Odds(hoped, 1.0),)


def in_one_step(
    ask: Callable[[Any, Choice, Cast], Question],
) -> Callable[[Any, Choice, Cast, JsonObject | None], Question]:
    """The `ask` of a game whose moves are all whole answers."""

    def asking(state: Any, choice: Choice, cast: Cast, narrow: JsonObject | None) -> Question:
        if narrow is not None:
            raise IllegalAnswerError(NOT_OFFERED)
        return ask(state, choice, cast)

    return asking


def faces_of(count: int, sides: int = 6) -> float:
    """The chance that one die shows any of so many faces."""
    return min(sides, max(0, count)) / sides
