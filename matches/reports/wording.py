"""A report and its sequences in words, for the admin and the site alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from league.models import Team
from matches.lineups.battle_report import BattleReport, Fall
from matches.models import Fixture, Report, Step
from matches.post_battle.scene import Scene
from matches.post_battle.steps import how
from matches.results.storing import OUTCOME_WORDS, tell_result
from rules.catalogue.scenarios import Deed
from rules.engine.commentary import group_name


def told_steps(scene: Scene, side: int) -> list[dict[str, Any]]:
    """Each step that stands, with where its figures came from, in the order in which they were written."""
    steps: list[Step] = [
        step for step in scene.steps.get(side, {}).values() if step.cause and not step.cause.void
    ]
    return [
        {"step": step, "words": step.words, "how": how(step)}
        for step in sorted(steps, key=lambda step: step.cause_id or 0)
        if step.kind != Step.Kind.TURNOUT
    ]


def labels_of(scene: Scene, side: int) -> dict[int, str]:
    return {number or 0: knight.label for number, knight in scene.knights(side).items()}


def tell_fall(fall: Fall, side: int, teams: Sequence[Team], labels: Sequence[Mapping[int, str]]) -> str:
    victim = labels[side][fall.knight]
    if fall.side is None:
        return f"{victim}, by mishap"
    culprit = labels[fall.side][fall.culprit] if fall.culprit else "someone"
    return f"{victim}, by {culprit} of {teams[fall.side]}"


def _tell_fall(scene: Scene, side: int, fall: Fall) -> str:
    return tell_fall(fall, side, scene.teams, [labels_of(scene, at) for at in range(len(scene.teams))])


def tell_falls(scene: Scene, battle_report: BattleReport) -> list[str]:
    return [
        _tell_fall(scene, side, fall) for side, part in enumerate(battle_report.parts) for fall in part.falls
    ]


def tell_deeds(deeds: Iterable[Deed], labels: Mapping[int, str]) -> list[str]:
    return [
        group_name(deed.award, deed.times) + (f" ({labels[deed.knight]})" if deed.knight else "")
        for deed in deeds
    ]


def _set_aside(scene: Scene, side: int) -> list[str]:
    """The injuries that were rolled under an earlier version of the report, so that no roll is hidden."""
    fallen = [fall.knight for fall in scene.battle_report.parts[side].falls] if scene.battle_report else []
    return [
        f"{scene.knights(side)[step.number].label}: {how(step)}"
        for step in scene.steps_of(side, Step.Kind.INJURY)
        if step.number not in fallen and how(step)
    ]


def tell_versions(fixture: Fixture, teams: Sequence[Team]) -> list[dict[str, Any]]:
    """The reports that no longer stand, the latest first."""
    scene, versions = Scene(fixture, teams), []
    for report in fixture.reports.exclude(status__in=Report.LIVE).select_related("by").reverse():
        battle_report = BattleReport.from_json(report.battle_report)
        # A side may have left the fixture since, and the report's positions with it.
        if len(battle_report.parts) == len(teams):
            result = tell_result(teams, battle_report.outcomes(scene.game), battle_report.scores(scene.game))
            versions.append({"report": report, "result": result, "falls": tell_falls(scene, battle_report)})
    return versions


def _tell_side(scene: Scene, battle_report: BattleReport, side: int) -> dict[str, Any]:
    part, knights = battle_report.parts[side], scene.knights(side)
    absent = (
        [k.number for k in scene.went_in(side) if k.number not in part.fielded]
        if side in battle_report.fighting
        else []
    )
    lists = {
        "Out of action": [_tell_fall(scene, side, fall) for fall in part.falls],
        "Did not take part" if scene.game.post_battle else "Played": [
            knights[number].label for number in (absent if scene.game.post_battle else part.fielded)
        ],
        "Deeds": tell_deeds(part.deeds, labels_of(scene, side)),
        "Further XP": [f"{knights[number].label} +{xp}" for number, xp in part.awards],
        "Rolled, and no longer a casualty": _set_aside(scene, side),
        "SV left": [f"{knights[number].label} {left}" for number, left in part.drinks],
    }
    return {
        "outcome": OUTCOME_WORDS[battle_report.outcomes(scene.game)[side]],
        "score": battle_report.scores(scene.game)[side],
        "lists": {title: names for title, names in lists.items() if names},
    }


def tell_report(fixture: Fixture, teams: Sequence[Team]) -> dict[str, Any]:
    """The context of the template `matches/report.html`."""
    scene = Scene(fixture, teams)
    sides = [
        {
            "team": team,
            "post_battle": scene.post_battles.get(side),
            "steps": told_steps(scene, side),
            **(_tell_side(scene, scene.battle_report, side) if scene.battle_report else {}),
        }
        for side, team in enumerate(teams)
        if scene.battle_report or side in scene.post_battles
    ]
    replies = scene.report.replies.select_related("team") if scene.report else ()
    return {"report": scene.report, "told_sides": sides, "replies": replies}
