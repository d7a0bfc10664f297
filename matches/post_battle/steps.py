"""A step's life: the dice that it still needs, and the rows that it comes to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from league.ledger.causes import mark_void, open_cause
from league.models import Cause, User
from matches.consequences.rewards import cause_in
from matches.models import Step
from matches.post_battle.scene import Scene
from rules.campaign.kept import Answer, Progress, run_on
from rules.engine.plain import to_json
from rules.engine.prompts import Play

TOTALS, SIMULATED = "entered as a total", "rolled in the simulated game"
RULED = "ruled by the organiser"


@dataclass(frozen=True)
class Effect:
    """What a step comes to. While `basis` stays the same, the rows that it wrote stay."""

    basis: Any
    words: str
    write: Callable[[Cause], object] | None = None


@dataclass(frozen=True)
class Task:
    """A step that a coach answers. `read` turns a step's given `outcome` into the procedure's value.

    `label` words an option, and `reminder` says what it means, if anything.
    """

    step: Step
    title: str
    start: Callable[[], Play[Any]]
    effect: Callable[[Any], Effect]
    read: Callable[[Any], Any] = lambda value: value
    label: Callable[[Any], str] = str
    reminder: Callable[[Any], str] = lambda option: ""
    intro: str = ""

    @property
    def progress(self) -> Progress[Any]:
        if self.step.outcome:
            return Progress(value=self.read(self.step.outcome["value"]))
        return run_on(self.start(), answers_of(self.step))


def unwritten(tasks: Sequence[Task]) -> list[Task]:
    return [task for task in tasks if task.step.basis is None]


def answers_of(step: Step) -> list[Answer]:
    return [Answer(**answer) for answer in step.answers]


def how(step: Step) -> str:
    """Where a step's figures came from."""
    return str(step.outcome["source"]) if step.outcome else "; ".join(map(str, answers_of(step)))


def give_outcome(step: Step, value: Any, source: str, **more: Any) -> None:
    step.outcome = {"source": source, "value": to_json(value), **more}
    step.save()


def withdraw(step: Step, *, by: User | None, reason: str) -> None:
    """Void its rows, and keep its dice."""
    if step.cause_id:
        mark_void(cause_id=step.cause_id, by=by, reason=reason, superseded=True)
    step.cause, step.basis, step.words = None, None, ""
    step.save()


def void_choice(cause_id: int, *, by: User | None, reason: str) -> None:
    """Void what a coach chose. If it is an advance its dice go too, to be rolled when it is earned again."""
    mark_void(cause_id=cause_id, by=by, reason=reason)
    Step.objects.filter(cause=cause_id, kind=Step.Kind.ADVANCE).delete()


def apply(
    scene: Scene, side: int, step: Step, effect: Effect, *, by: User | None, position: int | None = None
) -> Cause:
    """For a step with no rows standing, now or at `position`. The caller brings the totals up to date."""
    team = scene.teams[side]
    step.basis, step.words = to_json(effect.basis), effect.words
    what = f"{team}, after {str(scene.fixture.round).lower()}: {effect.words}"
    cause = cause_in(scene.fixture, Cause.Kind.STEP, by)
    step.cause = open_cause(cause, [team], what=what, why=how(step), position=position)
    if effect.write:
        effect.write(cause)
    step.save()
    return cause
