"""Putting a game's prompts to people: the words, the legal moves and their exact odds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine.commentary import Cast
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice, Roll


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
    `actors` gives the knights whose prompt it is, given the bot's answer to it. Online, a roll waits for its
    coach only if it is `thrown`. `secret` and `judged` are questions. A game with a `clock` is played in
    one sitting.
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
    clock: Callable[[Choice], Clock | None] | None = None

    def of_roll(self, state: Any, roll: Roll, cast: Cast) -> Question:
        who = cast[roll.who] if roll.who else "" if roll.side is None else cast.teams[roll.side]
        plain = f"{who}: {roll.question}" if who else roll.question.capitalize()
        return self.roll(state, roll, cast) or Question(plain)

    def of_answer(self, state: Any, choice: Choice, cast: Cast, answer: Any) -> Move:
        """`answer` is as the choice has accepted it."""
        if self.explain:
            return self.explain(state, choice, cast, answer)
        listed = (move for move in self.ask(state, choice, cast, None).moves if move.answer == answer)
        return next(listed, Move(str(answer), answer))


def tally(outcomes: Iterable[tuple[str, float]], order: Iterable[str]) -> tuple[Odds, ...]:
    """The summed chance of each outcome that can happen."""
    chances = dict.fromkeys(order, 0.0)
    for outcome, chance in outcomes:
        chances[outcome] += chance
    return tuple(Odds(outcome, chance) for outcome, chance in chances.items() if chance)


def faces_of(count: int, sides: int = 6) -> float:
    """The chance that one die shows any of so many faces."""
    return min(sides, max(0, count)) / sides
