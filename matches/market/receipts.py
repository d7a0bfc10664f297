"""What a team has done at the trading post, and may take back."""

from typing import NamedTuple

from league.models import Cause, Team, User
from matches.market.shopping import Visit, own_entries
from matches.models import Step
from matches.post_battle.sequence import may_undo


class Receipt(NamedTuple):
    """`key` is a step's in a sequence, and between games the id of a cause."""

    key: str
    words: str
    may_take_back: bool


def receipts_of(visit: Visit, by: User) -> list[Receipt]:
    """The latest first."""
    if (scene := visit.scene) is None:
        return [
            Receipt(str(each.pk), each.note, True) for each in own_entries(visit.stall.team, by).reverse()
        ]
    steps = [step for step in scene.steps[visit.side].values() if step.cause and not step.cause.void]
    return [
        Receipt(step.key, step.words, may_undo(step, by))
        for step in sorted(steps, key=lambda step: -(step.cause_id or 0))
        if step.kind in (Step.Kind.DEAL, *Step.AT_MARKET)
    ]


def latest_key(team: Team) -> str:
    """Of the order that has just been placed. The team is still locked."""
    cause = team.causes.filter(kind=Cause.Kind.ENTRY).latest("pk")
    return cause.step.key if hasattr(cause, "step") else str(cause.pk)
