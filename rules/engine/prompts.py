"""What a game may ask for. A game is a generator: it yields a prompt and is sent the answer.

Prompts are not frozen, because a match makes thousands and frozen dataclasses are slower to build.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from rules.engine.dice import Dice
from rules.engine.plain import frozen
from rules.errors import IllegalAnswerError

T = TypeVar("T")


class Actor(Protocol):
    """Whoever a prompt is put to."""

    @property
    def id(self) -> str: ...

    @property
    def side(self) -> int: ...


@dataclass(slots=True)
class Roll:
    """Dice. The answer is their faces. `side` and `who` are None for a roll that is nobody's.

    `about` tells a person what the roll is for, and what the last one meant.
    """

    question: str
    side: int | None
    who: str | None
    count: int = 1
    sides: int = 6
    about: str = ""

    @property
    def label(self) -> str:
        return f"{self.question} {self.count}d{self.sides}"

    def accept(self, answer: Any) -> tuple[int, ...]:
        if isinstance(answer, tuple | list) and len(answer) == self.count:
            for face in answer:
                if type(face) is not int or not 1 <= face <= self.sides:
                    break
            else:
                return tuple(answer)
        wanted = "one face," if self.count == 1 else f"{self.count} faces, each"
        raise IllegalAnswerError(f"This roll needs {wanted} from 1 to {self.sides}.")


@dataclass(slots=True)
class Choice:
    """A decision for one side: one of `options`, or anything that `check` passes.

    `check` is for answers too many to list, such as routes. It takes any JSON value, with tuples for
    lists, and returns why it is illegal, or None. `sample` then draws a legal one for the random bot.
    `about` holds whatever the chooser needs to know that the state does not show.
    """

    question: str
    side: int
    who: str | None
    options: Sequence[Any] = ()
    check: Callable[[Any], str | None] | None = None
    sample: Callable[[Dice], Any] | None = None
    about: Any = None

    @property
    def label(self) -> str:
        return self.question

    def accept(self, answer: Any) -> Any:
        if isinstance(answer, list | tuple | dict):
            answer = frozen(answer)
        if self.check is not None:
            reason = self.check(answer)
            if reason is not None:
                raise IllegalAnswerError(reason)
            return answer
        if answer in self.options:
            option = self.options[self.options.index(answer)]
            # True == 1 in Python, but "true" does not name die number 1.
            if isinstance(option, bool) == isinstance(answer, bool):
                return option
        raise IllegalAnswerError(f"That is not one of the options for “{self.question}”.")


@dataclass(slots=True)
class Report(Choice):
    """A fact from the table, such as where a pencil fell or what a poet said."""


@dataclass(slots=True)
class Sealed:
    """Choices of different sides, made in secret and delivered to the game together."""

    choices: tuple[Choice, ...]


Prompt = Roll | Choice | Sealed
Play = Generator[Prompt, Any, T]


def roll(
    actor: Actor | None, question: str, count: int = 1, sides: int = 6, about: str = ""
) -> Play[tuple[int, ...]]:
    if actor is None:
        faces: tuple[int, ...] = yield Roll(question, None, None, count, sides, about)
    else:
        faces = yield Roll(question, actor.side, actor.id, count, sides, about)
    return faces


def die(actor: Actor | None, question: str, sides: int = 6, about: str = "") -> Play[int]:
    if actor is None:
        faces: tuple[int, ...] = yield Roll(question, None, None, 1, sides, about)
    else:
        faces = yield Roll(question, actor.side, actor.id, 1, sides, about)
    return faces[0]


def choose(actor: Actor, question: str, options: Sequence[Any], about: Any = None) -> Choice:
    return Choice(question, actor.side, actor.id, options, None, None, about)


def ask(choice: Choice) -> Play[Any]:
    """Put a choice or a report, unless only one answer is possible."""
    if choice.check is None and len(choice.options) == 1:
        return choice.options[0]
    return (yield choice)


def pick(question: str, options: Sequence[Any], about: str = "") -> Play[Any]:
    """A coach's choice outside any match."""
    return ask(Choice(question, 0, None, options, about=about))


def sealed(*choices: Choice) -> Play[tuple[Any, ...]]:
    answers: tuple[Any, ...] = yield Sealed(choices)
    return answers
