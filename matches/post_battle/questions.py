"""An open step as it is put to a coach, on a page or through the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from matches.post_battle.steps import Task, how
from rules.campaign.injuries import SERIOUS_INJURY
from rules.campaign.kept import SUMMED
from rules.engine.prompts import Choice, Roll


class Option(NamedTuple):
    value: Any
    label: str
    reminder: str


@dataclass(frozen=True)
class Question:
    task: Task
    prompt: Roll | Choice

    @property
    def so_far(self) -> str:
        return how(self.task.step)

    @property
    def about(self) -> str:
        """What it is for, and what the last roll meant."""
        return str(self.prompt.about or "")

    @property
    def name(self) -> str:
        """A reward's questions begin with its title, which is shown already."""
        return self.prompt.question.removeprefix(f"{self.task.title}, ")

    @property
    def summed(self) -> bool:
        return self.prompt.question in SUMMED

    @property
    def dice(self) -> str:
        roll = self.prompt
        if roll.question == SERIOUS_INJURY:
            return "D66, the tens first"
        if self.summed:
            return "2D6, the total"
        if not isinstance(roll, Roll):
            return ""
        return f"{roll.count}D{roll.sides}{', which is half a D6, rounded up' if roll.sides == 3 else ''}"

    @property
    def example(self) -> str:
        if self.summed:
            return "7"
        return " ".join("3142536"[at % 7] for at in range(getattr(self.prompt, "count", 0)))

    @property
    def options(self) -> list[Option]:
        options = getattr(self.prompt, "options", ())
        return [Option(each, self.task.label(each), self.task.reminder(each)) for each in options]


def questions_of(tasks: Iterable[Task]) -> list[Question]:
    return [Question(task, prompt) for task in tasks if (prompt := task.progress.waiting)]
