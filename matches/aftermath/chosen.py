"""The steps that a team takes once, however the report changes: advances, selling, upkeep and searches."""

from collections.abc import Sequence
from functools import partial

from league.deals import pay
from league.errors import LeagueError
from league.models import Cause, KnightStatus
from league.models.knights import ON_ROSTER
from league.snapshots import as_roster
from league.upkeep import write_advances, write_upkeep
from matches.aftermath.scene import Scene
from matches.aftermath.simulated import account_of
from matches.aftermath.steps import Effect, Task
from matches.models import Step
from rules.campaign.advances import HENCHMAN_VALUES, Advance, advance_of, advances_owed, group_of
from rules.campaign.commentary import tell_advance
from rules.campaign.exploration import searchers, total_of_two
from rules.campaign.income import WYRDSTONE
from rules.campaign.upkeep import sale
from rules.engine.commentary import counted
from rules.engine.plain import to_json
from rules.engine.prompts import Choice, ask
from rules.knights import Knight, Role

PAY, LET_GO = "pay", "let go"


def _open(tasks: Sequence[Task]) -> list[Task]:
    return [task for task in tasks if task.step.basis is None]


def begun_advances(scene: Scene, side: int) -> list[Step]:
    return [step for step in scene.steps[side].values() if step.pk and step.subject and step.basis is None]


def advance_tasks(scene: Scene, side: int) -> list[Task]:
    """One that was begun in any of the team's sequences is finished there, and so never rolled twice."""
    team, knights = scene.teams[side], scene.knights(side).values()
    begun = Step.objects.filter(aftermath__team=team, aftermath__void=False, basis__isnull=True).filter(
        subject__isnull=False
    )
    waiting = {knight["number"] for step in begun for knight in step.subject["group"]}
    steps = begun_advances(scene, side)
    groups: dict[object, list[Knight]] = {}
    for knight in (k.in_round(None) for k in knights if k.status in ON_ROSTER and k.number not in waiting):
        if advances_owed(knight):
            groups.setdefault(group_of(knight), []).append(knight)
    for group in groups.values():
        key = f"advance {group[0].number} {advances_owed(group[0])[0]}"
        while scene.step(side, key).pk:
            key += "+"
        steps.append(scene.step(side, key))
        steps[-1].subject = {"group": to_json(group), "may_promote": room_for_hero(scene, side)}
    return [_advance(scene, side, step) for step in steps]


def room_for_hero(scene: Scene, side: int) -> bool:
    """A promotion that is rolled and not yet written holds its place."""
    heroes = sum(k.status in ON_ROSTER and k.role_now == Role.HERO for k in scene.knights(side).values())
    promoting = sum(
        step.subject["group"][0]["role"] == Role.HENCHMAN
        and step.subject["may_promote"]
        and any(
            each["question"] == "advance" and sum(each["value"]) not in HENCHMAN_VALUES
            for each in step.answers
        )
        for step in begun_advances(scene, side)
    )
    return heroes + promoting < scene.teams[side].limits.max_heroes


def group_in(step: Step) -> list[Knight]:
    return [Knight.from_json(knight) for knight in step.subject["group"]]


def _advance(scene: Scene, side: int, step: Step) -> Task:
    group = group_in(step)
    name = group[0].name + f" × {len(group)}" * (len(group) > 1)

    def effect(advances: Sequence[Advance]) -> Effect:
        told = dict.fromkeys(map(tell_advance, advances))
        return Effect(
            advances,
            f"Advance for {name}: {'; '.join(told)}",
            lambda cause: write_advances(cause=cause, knights=scene.knights(side), advances=advances),
        )

    return Task(
        step,
        f"{name}, at {advances_owed(group[0])[0]} XP",
        partial(advance_of, group, None, may_promote=step.subject["may_promote"]),
        effect,
        read=lambda advances: [Advance(**advance) for advance in advances],
    )


def sale_tasks(scene: Scene, side: int) -> list[Task]:
    """C17."""
    team = scene.teams[side]
    if not scene.game.post_battle or team.shards < 1:
        return []
    price = partial(sale, as_roster(team, scene.knights(side).values()))

    def label(shards: int) -> str:
        return f"{counted(shards, 'shard')} for {price(shards)} gold" if shards else "none"

    def effect(shards: int) -> Effect:
        return Effect(
            shards,
            f"Sold wyrdstone: {label(shards)}",
            lambda cause: pay(cause, team, "Sold wyrdstone", gold=price(shards), shards=-shards),
        )

    # More than the table's last row fetch no more.
    choice = Choice("shards to sell", side, None, range(min(team.shards, len(WYRDSTONE)), -1, -1))
    title = f"You hold {counted(team.shards, 'shard')}"
    return _open([Task(scene.step(side, "sale"), title, partial(ask, choice), effect, label=label)])


def upkeep_tasks(scene: Scene, side: int) -> list[Task]:
    """For the hired swords who were with the team before the battle."""
    team, knights = scene.teams[side], scene.knights(side)

    def task(hireling: Knight) -> Task:
        def write(paid: bool, cause: Cause) -> None:
            if paid and hireling.upkeep > team.gold:
                raise LeagueError(
                    f"{team} has only {team.gold} gold, and {hireling.name} asks {hireling.upkeep}."
                )
            write_upkeep(cause=cause, knight=knights[hireling.number], paid=paid)

        def effect(answer: str) -> Effect:
            fate = f"is paid {hireling.upkeep} gold" if answer == PAY else "leaves unpaid"
            return Effect(answer, f"{hireling.name} {fate}", partial(write, answer == PAY))

        choice = Choice("upkeep", side, None, (PAY, LET_GO))
        title = f"{hireling.name} asks {hireling.upkeep} gold"
        return Task(scene.step(side, f"upkeep {hireling.number}"), title, partial(ask, choice), effect)

    hirelings = (
        k for k in scene.went_in(side) if k.upkeep and knights[k.number].status == KnightStatus.ACTIVE
    )
    return _open([task(knight) for knight in hirelings]) if scene.game.post_battle else []


def market_tasks(scene: Scene, side: int) -> list[Task]:
    """The rolls that a coach may leave: the veterans on offer, and each hero's search for a rare item."""

    def task(key: str, title: str, question: str, words: str) -> Task:
        def effect(total: int) -> Effect:
            return Effect(total, words.replace("{}", str(total), 1))

        return Task(scene.step(side, key), title, partial(total_of_two, question), effect)

    roster = scene.went_in(side)
    fought, fallen = _fought_and_fallen(scene, side)
    tasks = [task("veterans", "Veterans on offer", "veterans", "Veterans with {} XP in all are on offer")]
    tasks += [
        task(
            f"search {k.number}",
            f"{k.name} seeks a rare item",
            "rare item",
            "A roll of {} for a rare item, by " + k.name,
        )
        for k in searchers(roster, fought, fallen)
    ]
    return _open(tasks)


def _fought_and_fallen(scene: Scene, side: int) -> tuple[Sequence[int], Sequence[int]]:
    account = account_of(scene.fixture, scene.teams)
    part = account.parts[side]
    return part.fielded, [fall.knight for fall in part.falls]
