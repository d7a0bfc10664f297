"""A whole sequence from one screen, for a coach who did it on paper."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, product

from league.campaign.deals import FreeEntry
from league.errors import LeagueError
from league.models import User
from matches.models import PostBattle, Step
from matches.post_battle import advancing, chosen, exploring, reported
from matches.post_battle.injuries import injury_tasks
from matches.post_battle.scene import Scene
from matches.post_battle.sequence import apply_if_complete, follow_dice, mark_finished, working_on, write_deal
from matches.post_battle.steps import TOTALS, Task, give_outcome
from rules.campaign.advances import Advance, can_rise, why_not_learn
from rules.campaign.commentary import named
from rules.campaign.injuries import CHART
from rules.catalogue.entries import singular
from rules.knights import Knight, Role, Trait
from rules.profiles import value_named

PROMOTION = "hero"


@dataclass(frozen=True)
class Totals:
    """By roster number. Whatever is left out stays open in the sequence.

    `injuries` are keys of `possible_harms`, `xp` is each knight's whole gain, and `advances` are values
    or skills in order. In a group's, "hero" promotes one model, whose advance comes next. `on_paper` are the
    keys of loot or a place whose gains are counted in the other totals.
    """

    injuries: Mapping[int, Sequence[str]] = field(default_factory=dict)
    xp: Mapping[int, int] = field(default_factory=dict)
    advances: Mapping[int, Sequence[str]] = field(default_factory=dict)
    on_paper: Sequence[str] = ()
    found: int | None = None
    sold: int | None = None
    upkeep: Mapping[int, str] = field(default_factory=dict)
    entry: FreeEntry | None = None
    finish: bool = False


def untouched(tasks: Sequence[Task]) -> list[Task]:
    """A total cannot stand in for dice that have been thrown."""
    return [task for task in tasks if task.progress.waiting and not task.step.answers]


def rewards_open(scene: Scene, side: int) -> list[Task]:
    return untouched([*exploring.loot_tasks(scene, side), *exploring.place_tasks(scene, side)])


def possible_harms(task: Task) -> dict[str, list[int]]:
    """By its name, a D66 and a further die for every single result that a casualty could have."""
    harms: dict[str, list[int]] = {}
    for row, face in product(CHART, range(1, 7)):
        if row.harm.result != "multiple_injuries":
            harms.setdefault(named(task.read([[row.first, face]])[0]), [row.first, face])
    return harms


def enter_totals(*, post_battle: PostBattle, totals: Totals, by: User) -> None:
    with working_on(post_battle, by) as (scene, side):

        def give(tasks: Sequence[Task], value: object, problem: str) -> None:
            task = next(iter(untouched(tasks)), None)
            if task is None:
                raise LeagueError(problem)
            give_outcome(task.step, value, TOTALS)
            apply_if_complete(scene, side, task, by)

        stale = "Part of this has been entered since the page was opened. Look at it again."
        _injuries_and_experience(scene, side, totals, stale)
        follow_dice(scene, by, "Totals were entered")
        for key in totals.on_paper:
            give([task for task in rewards_open(scene, side) if task.step.key == key], None, stale)
        for number, gains in totals.advances.items():
            _advance(scene, side, number, list(gains), by)
        if totals.found is not None:
            give(exploring.exploration_tasks(scene, side), totals.found, stale)
        if totals.sold is not None and (totals.sold or chosen.sale_tasks(scene, side)):
            problem = "There is no wyrdstone to sell, or it has been sold already."
            give(chosen.sale_tasks(scene, side), totals.sold, problem)
        if totals.entry:
            write_deal(scene, side, totals.entry, by)
        for number, answer in totals.upkeep.items():
            # A hired sword who has just died asks for nothing.
            if his := [task for task in chosen.upkeep_tasks(scene, side) if task.step.number == number]:
                give(his, answer, stale)
        if totals.finish:
            if tie := chosen.leader_tasks(scene, side):
                give(tie, None, stale)
            mark_finished(scene, side, by)


def _injuries_and_experience(scene: Scene, side: int, totals: Totals, stale: str) -> None:
    casualties = {task.step.number: task for task in untouched(injury_tasks(scene, side))}
    for number, names in totals.injuries.items():
        if number not in casualties or not set(names) <= set(harms := possible_harms(casualties[number])):
            raise LeagueError(stale)
        # Kept as dice, so that a captor or a hatred follows a corrected culprit.
        dice = [harms[name] for name in names]
        results = casualties[number].read(dice)
        several = len(results) > 1 and results[0].result != "sold_to_the_pits"
        if several and any(harm.result in ("dead", "captured") for harm in results):
            raise LeagueError(f"{casualties[number].title}: Dead and Captured come with no other injury.")
        give_outcome(casualties[number].step, dice, TOTALS)
    if totals.xp and scene.battle_report:
        # Kept as a difference from the rules, so that a corrected report still moves its point.
        earned = reported.earned_xp(scene, scene.battle_report, side)
        step = scene.step(side, Step.Kind.EXPERIENCE)
        extra = dict(step.outcome["value"]) if step.outcome else {}
        extra |= {number: xp - earned[number] for number, xp in totals.xp.items() if number in earned}
        if any(extra.values()) or step.outcome:
            give_outcome(step, sorted(extra.items()), TOTALS)


def _advance(scene: Scene, side: int, number: int, gains: list[str], by: User) -> None:
    """`number` is a knight, or any model of a group."""
    knights = scene.knights(side)
    name = knights[number].name

    def is_his(task: Task) -> bool:
        first = advancing.group_in(task.step)[0]
        return first.number == number or (
            first.role == Role.HENCHMAN and first.group == knights[number].group
        )

    while gains:
        task = next(filter(is_his, untouched(advancing.advance_tasks(scene, side))), None)
        if task is None:
            raise LeagueError(f"{name} has earned no advance for “{gains[0]}”.")
        group, advances = advancing.group_in(task.step), []
        if gains[0].casefold() == PROMOTION:
            if Trait.NEVER_HERO in group[0].traits:
                raise LeagueError(f"{name}: no {group[0].type} can become a hero.")
            if group[0].role != Role.HENCHMAN or not task.step.subject["may_promote"]:
                raise LeagueError(f"{name} cannot become a hero: only a henchman can, while there is room.")
            if len(gains) < (3 if len(group) > 1 else 2):
                raise LeagueError(f"{name}: after “hero”, give the new hero's advance, and then the group's.")
            hero, gain = replace(group.pop(0), role=Role.HERO), gains[1]
            advances.append(replace(_read_gain(hero, task.step, gain), promoted=True))
            del gains[:2]
        if group:
            gain = gains.pop(0)
            advances += [
                replace(_read_gain(group[0], task.step, gain), number=knight.number) for knight in group
            ]
        give_outcome(task.step, advances, TOTALS)
        apply_if_complete(scene, side, task, by)


def _read_gain(knight: Knight, step: Step, gain: str) -> Advance:
    at_xp = step.at_xp
    if value := value_named(gain):
        if re.search("[-−02-9]", gain):
            raise LeagueError(f"{knight.name}: an advance raises a value by 1, so “{gain}” cannot be one.")
        if not can_rise(knight, [value]):
            raise LeagueError(f"The {value} of {knight.name} can rise no further.")
        return Advance(knight.number, at_xp, value)
    if knight.role == Role.HENCHMAN:
        raise LeagueError(f"{knight.name}: henchmen raise a value, such as WS, and learn no skills.")
    if reason := why_not_learn(knight, gain):
        raise LeagueError(reason)
    if lessons := advancing.lessons_in(step):
        his = [*lessons.skills, *lessons.spells, *chain(*lessons.tables.values())]
        if not (known := [name for name in his if singular(name) == singular(gain)]):
            raise LeagueError(f"{knight.name} cannot learn “{gain}”. He may learn: {', '.join(his)}.")
        gain = known[0]
    return Advance(knight.number, at_xp, skill=gain)
