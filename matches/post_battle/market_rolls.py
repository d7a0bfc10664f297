"""The rolls that a coach may make at the trading post, or leave. Each is made once (W7, W9, W10)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from league.campaign.deals import give, take
from league.models import Cause, KnightStatus
from matches.models import Step
from matches.post_battle.chosen import fought_and_fallen
from matches.post_battle.exploring import reward_task
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Effect, Task, unwritten
from rules.campaign.exploration import searchers
from rules.catalogue.places import ruins
from rules.catalogue.rewards import Loot
from rules.catalogue.trading import Search, search
from rules.engine.prompts import Play, roll


def _total(question: str, about: str) -> Play[int]:
    return sum((yield from roll(None, question, 2, about=about)))


def _summed(step: Step, title: str, question: str, about: str, words: str) -> Task:
    return Task(
        step, title, partial(_total, question, about), lambda total: Effect(total, words.format(total))
    )


def _found(found: Search) -> Effect:
    return Effect({"name": found.name, "price": found.price}, found.words)


def _readings(scene: Scene, side: int) -> Iterator[Task]:
    """The first thing, such as a map, that has to be rolled for before it is of use."""
    team = scene.teams[side]
    active = (each for each in scene.knights(side).values() if each.status == KnightStatus.ACTIVE)
    held = [(None, team.stash_now), *((each, each.equipment_now) for each in active)]
    unread = [(holder, item) for holder, items in held for item in items if item in ruins().readings]
    if not unread:
        return
    holder, item = unread[0]
    steps = (scene.step(side, Step.Kind.READING, number) for number in count(1))
    task = reward_task(
        scene, side, next(step for step in steps if step.basis is None), item, [ruins().readings[item]]
    )

    def effect(loot: Loot) -> Effect:
        def write(cause: Cause) -> None:
            take(cause, team, holder, [item])
            give(cause, team, None, loot.items)

        return replace(task.effect(loot), write=write)

    yield replace(task, title=f"Read the {item}", effect=effect)


def market_tasks(scene: Scene, side: int) -> list[Task]:
    army = scene.teams[side].army_list
    now = {
        n: each.in_round(None)
        for n, each in scene.knights(side).items()
        if each.status == KnightStatus.ACTIVE
    }
    about = "The total is the XP that recruits to your groups may have between them."
    words = "Veterans with {} XP in all are on offer"
    tasks = [_summed(scene.step(side, Step.Kind.VETERANS), "Veterans on offer", "veterans", about, words)]
    for hero in searchers(scene.went_in(side), *fought_and_fallen(scene, side)):
        if hero.number in now:
            step = scene.step(side, Step.Kind.SEARCH, hero.number)
            start = partial(search, army, now[hero.number], scene.benefits[side])
            tasks.append(Task(step, hero.name, start, _found))
    for knight in now.values():
        if any(rule.haggles for rule in army.rules_of(knight)):
            step, about = (
                scene.step(side, Step.Kind.HAGGLE, knight.number),
                "It comes off the next item that you buy.",
            )
            tasks.append(_summed(step, f"{knight.name} haggles", "haggling", about, "Haggling saves {} gold"))
    return unwritten([*tasks, *_readings(scene, side)])
