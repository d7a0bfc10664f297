"""What a new version of a report does to the injuries that are rolled already."""

from collections.abc import Mapping, Sequence

from league.errors import LeagueError
from league.models import Team
from league.words import worded
from matches.lineups.battle_report import BattleReport
from matches.models import Fixture, Step
from matches.post_battle.scene import Scene
from matches.post_battle.steps import RULED, give_outcome
from rules.campaign.advances import group_of
from rules.campaign.injuries import by_result, settled


def move_injury_rolls(scene: Scene, battle_report: BattleReport) -> None:
    """The models of a group are alike, so naming another of them as the casualty keeps the roll."""
    for side in battle_report.fighting:
        groups = {knight.number: group_of(knight) for knight in scene.went_in(side)}
        steps, fallen = scene.steps[side], [fall.knight for fall in battle_report.parts[side].falls]
        injuries = scene.steps_of(side, Step.Kind.INJURY)
        rolled = {step.number: step for step in injuries if step.answers or step.outcome}
        for number in (number for number in fallen if number not in rolled):
            spare = next((n for n in rolled if n not in fallen and groups.get(n) == groups[number]), None)
            if spare is None:
                continue
            step = steps.pop(rolled.pop(spare).key)
            step.number = number
            if (unrolled := steps.get(step.key)) and unrolled.pk:
                unrolled.delete()
            steps[step.key] = step
            step.save()


def overrule_injuries(
    scene: Scene, battle_report: BattleReport, injuries: Mapping[tuple[int, int], tuple[str, int]]
) -> None:
    """Put the organiser's injuries in place of any earlier ruling. What was rolled stays beneath."""
    for steps in scene.steps.values():
        for step in steps.values():
            if step.outcome and step.outcome["source"] == RULED:
                step.outcome = step.outcome["beneath"]
                step.save()
    for (side, number), (result, face) in injuries.items():
        if side not in battle_report.fighting or number not in [
            fall.knight for fall in battle_report.parts[side].falls
        ]:
            raise LeagueError(worded("An injury is given to a knight who was not put out of action."))
        conditions = next(each.conditions for each in scene.went_in(side) if each.number == number)
        step, harm = scene.step(side, Step.Kind.INJURY, number), settled(by_result(result), face, conditions)
        give_outcome(step, [harm], RULED, beneath=step.outcome, ruling=[result, face])


def rulings_on(fixture: Fixture, teams: Sequence[Team]) -> dict[tuple[int, int], tuple[str, int]]:
    """The injuries that stand overruled, as `overrule_injuries` takes them."""
    return {
        (side, step.number): (step.outcome["ruling"][0], step.outcome["ruling"][1])
        for side, steps in Scene(fixture, teams).steps.items()
        for step in steps.values()
        if step.outcome and step.outcome["source"] == RULED
    }
