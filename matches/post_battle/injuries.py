"""The step in which a casualty rolls for his injury (C6, C7)."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from league.ledger.histories import treasury_as_of
from league.models import Cause
from matches.consequences.rewards import (
    Wound,
    write_wound,
)
from matches.lineups.battle_report import BattleReport, Fall
from matches.models import Step
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Effect, Task
from rules.campaign.commentary import named
from rules.campaign.injuries import PIT_ANSWERS, Coaches, out_of_action, ransoms_paid
from rules.engine.commentary import listed
from rules.engine.prompts import Play, Roll
from rules.engine.result import Harm
from rules.engine.setup import Lineup, Setup, State
from rules.knights import seniority


def injury_tasks(scene: Scene, side: int) -> list[Task]:
    battle_report = scene.battle_report
    if battle_report is None or side not in battle_report.fighting:
        return []
    return [_injury(scene, battle_report, side, fall) for fall in battle_report.parts[side].falls]


def _lineup(scene: Scene, side: int, number: int | None) -> Lineup:
    team, roster = scene.teams[side], scene.went_in(side)
    leader = max(roster, key=seniority, default=None)
    knights = tuple(knight for knight in roster if knight.number == number)
    return Lineup(team.name, knights, (), kind=team.kind, leader=leader.name if leader else "")


def _injury(scene: Scene, battle_report: BattleReport, side: int, fall: Fall) -> Task:
    """Ruling: one who fell by mishap and is captured goes to a winner, or else to the first enemy."""
    enemies = [each for each in (*battle_report.winners(scene.game), *battle_report.fighting) if each != side]
    enemy = enemies[0] if fall.side is None else fall.side
    setup = Setup((_lineup(scene, side, fall.knight), _lineup(scene, enemy, fall.culprit)), {})
    victim, culprit = setup.entrants(0)[0], next(iter(setup.entrants(1)), None)
    own, other = scene.teams[side], scene.teams[enemy]
    coaches = Coaches(to_fight=not own.npc, to_bargain=not own.npc and not other.npc)
    hero_rolls = scene.game.hero_rolls(scene.report.options if scene.report else {})
    label = scene.knights(side)[fall.knight].label

    def start() -> Play[Sequence[Harm]]:
        casualty = yield from out_of_action(
            State(setup), victim, culprit, hero_rolls=hero_rolls, coaches=coaches
        )
        return casualty.harms

    def write(harms: Sequence[Harm], ransom: int, cause: Cause) -> None:
        wound = Wound(scene.knights(side)[fall.knight], scene.knights(enemy).get(fall.culprit), harms)
        cause.teams.add(other)
        write_wound(
            cause=cause, wound=wound, captor_id=other.pk, treasury=ransom, carried=victim.knight.equipment
        )

    def effect(harms: Sequence[Harm]) -> Effect:
        words = f"{label}: {listed([named(harm) for harm in harms]) or 'no lasting harm'}"
        basis = [fall.knight, enemy, fall.culprit, harms]
        if paid := sum(harm.ransom for harm in harms):
            paid = ransoms_paid(treasury_as_of(own, scene.fixture.eve)[0], harms_of(scene, side))[fall.knight]
            basis.append(paid)
        return Effect(basis, words, partial(write, harms, paid))

    step = scene.step(side, Step.Kind.INJURY, fall.knight)

    def read(given: Sequence[Any]) -> list[Harm]:
        return [Harm(**each) if isinstance(each, dict) else _one_result(start(), *each) for each in given]

    return Task(step, label, start, effect, read)


def _one_result(procedure: Play[Sequence[Harm]], d66: int, face: int) -> Harm:
    """What the chart gives for a D66 and a further die, which also says how a pit fight went."""
    answer: object = None
    fought = False
    while True:
        try:
            prompt = procedure.send(answer)
        except StopIteration as stop:
            harm: Harm = stop.value[0]
            return harm
        if not isinstance(prompt, Roll):
            answer, fought = PIT_ANSWERS[1 + face % 2], True
        elif prompt.count == 2:
            # A lost pit fight leads to another roll, which is a result of its own here.
            answer = (1, 1) if fought else divmod(d66, 10)
        else:
            answer = (min(face, prompt.sides),)


def harms_of(scene: Scene, side: int) -> dict[int, Sequence[Harm] | None]:
    """By roster number, with None while the dice are still to be thrown."""
    return {task.step.number: task.progress.value for task in injury_tasks(scene, side)}
