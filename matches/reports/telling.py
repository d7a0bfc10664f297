"""A report and its sequences in words, for the admin and the site alike."""

from collections.abc import Sequence
from typing import Any

from league.models import Team
from matches.accounts import Account, Fall
from matches.aftermath.scene import Scene
from matches.aftermath.steps import how
from matches.models import Fixture, Step
from matches.results import OUTCOME_WORDS


def told_steps(scene: Scene, side: int) -> list[dict[str, Any]]:
    """Each step that stands, with where its figures came from, in the order in which they were written."""
    steps: list[Step] = [
        step for step in scene.steps.get(side, {}).values() if step.cause and not step.cause.void
    ]
    return [
        {"step": step, "words": step.words, "how": how(step)}
        for step in sorted(steps, key=lambda step: step.cause_id or 0)
        if step.key != "turnout"
    ]


def _tell_fall(scene: Scene, side: int, fall: Fall) -> str:
    victim = scene.knights(side)[fall.knight].label
    if fall.side is None:
        return f"{victim}, by mishap"
    culprit = scene.knights(fall.side)[fall.culprit].label if fall.culprit else "someone"
    return f"{victim}, by {culprit} of {scene.teams[fall.side]}"


def _tell_side(scene: Scene, account: Account, side: int) -> dict[str, Any]:
    part, knights = account.parts[side], scene.knights(side)
    absent = (
        [k.number for k in scene.went_in(side) if k.number not in part.fielded]
        if side in account.fighting
        else []
    )
    lists = {
        "Out of action": [_tell_fall(scene, side, fall) for fall in part.falls],
        "Did not take part" if scene.game.post_battle else "Played": [
            knights[number].label for number in (absent if scene.game.post_battle else part.fielded)
        ],
        "XP from the scenario": [f"{knights[number].label} +{xp}" for number, xp in part.awards],
        "SV left": [f"{knights[number].label} {left}" for number, left in part.drinks],
    }
    return {
        "outcome": OUTCOME_WORDS[account.outcomes(scene.game)[side]],
        "score": account.scores(scene.game)[side],
        "lists": {title: names for title, names in lists.items() if names},
    }


def tell_report(fixture: Fixture, teams: Sequence[Team]) -> dict[str, Any]:
    """The context of the template `matches/report.html`."""
    scene = Scene(fixture, teams)
    sides = [
        {
            "team": team,
            "aftermath": scene.aftermaths.get(side),
            "steps": told_steps(scene, side),
            **(_tell_side(scene, scene.account, side) if scene.account else {}),
        }
        for side, team in enumerate(teams)
        if scene.account or side in scene.aftermaths
    ]
    replies = scene.report.replies.select_related("team") if scene.report else ()
    return {"report": scene.report, "told_sides": sides, "replies": replies}
