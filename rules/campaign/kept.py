"""Running a post-battle procedure on the answers given so far, however its questions have changed since.

Dice are kept by their question and used in order. So a correction that calls for fewer dice uses the
first of them, one that calls for more asks only for the rest, and none is ever thrown twice.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Generic, TypeVar, cast

from rules.engine.commentary import show_dice
from rules.engine.dice import Dice
from rules.engine.prompts import Choice, Play, Roll, Sealed
from rules.errors import IllegalAnswerError

T = TypeVar("T")
# The rolls of 2D6 in which only the total counts.
SUMMED = ("advance", "veterans", "rare item", "haggling")


class Source(StrEnum):
    SERVER = "server"
    TYPED = "typed"
    TOTAL = "total"
    CHOSEN = "chosen"


@dataclass(frozen=True)
class Answer:
    """`value` is a list of faces, unless it was chosen."""

    question: str
    value: Any
    source: str

    def __str__(self) -> str:
        if self.source == Source.CHOSEN:
            return f"{self.question}: {self.value}"
        if self.source == Source.TOTAL:
            return f"{self.question} {sum(self.value)}, typed as the total of real dice"
        how = "rolled by the server" if self.source == Source.SERVER else "typed from real dice"
        return f"{self.question} {show_dice(self.value)}, {how}"


@dataclass(frozen=True)
class Progress(Generic[T]):
    """Either what is still to be answered, or the procedure's value."""

    waiting: Roll | Choice | None = None
    value: T | None = None


def run_on(procedure: Play[T], answers: Sequence[Answer]) -> Progress[T]:
    kept: dict[str, deque[Any]] = defaultdict(deque)
    for each in answers:
        kept[each.question].extend([each.value] if each.source == Source.CHOSEN else each.value)
    answer: Any = None
    while True:
        try:
            prompt = procedure.send(answer)
        except StopIteration as stop:
            return Progress(value=stop.value)
        if isinstance(prompt, Sealed):
            raise TypeError("Sealed choices need a match.")
        pool = kept[prompt.question]
        if isinstance(prompt, Roll):
            if len(pool) < prompt.count:
                return Progress(replace(prompt, count=prompt.count - len(pool)))
            answer = tuple(pool.popleft() for _ in range(prompt.count))
        elif (answer := _next_legal(prompt, pool)) is None:
            return Progress(prompt)


def _next_legal(choice: Choice, pool: deque[Any]) -> Any:
    while pool:
        try:
            return choice.accept(pool.popleft())
        except IllegalAnswerError:
            continue
    return None


def answer_to(prompt: Roll | Choice, given: Any, dice: Dice) -> Answer:
    """What a person gave, checked. A number is a total. With None, the server rolls or chooses."""
    if isinstance(prompt, Choice):
        value = prompt.options[0] if given is None and prompt.options else prompt.accept(given)
        return Answer(prompt.question, value, Source.CHOSEN)
    if given is None:
        return Answer(prompt.question, list(dice.roll(prompt.count, prompt.sides)), Source.SERVER)
    if isinstance(given, int) and prompt.question in SUMMED:
        if not 2 <= given <= 12:
            raise IllegalAnswerError("The total of 2D6 is from 2 to 12.")
        return Answer(prompt.question, [given // 2, given - given // 2], Source.TOTAL)
    return Answer(prompt.question, list(prompt.accept(given)), Source.TYPED)


def finish(start: Callable[[], Play[T]], answers: list[Answer], dice: Dice) -> T:
    """Add to the answers whatever is still needed, with nobody there to give it."""
    while (progress := run_on(start(), answers)).waiting:
        answers.append(answer_to(progress.waiting, None, dice))
    return cast(T, progress.value)
