"""The steps in which a coach takes advances (C13, W12, W13)."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from league.campaign.upkeep import Act, advance_rows
from league.models import Advance as AdvanceRow
from league.models.knights import ON_ROSTER
from matches.models import Step
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Effect, Task
from rules.campaign.advances import HENCHMAN_VALUES, Advance, Lessons, advance_of, advances_owed, group_of
from rules.campaign.commentary import tell_advance
from rules.catalogue.learning import lessons_for
from rules.engine.commentary import group_name
from rules.engine.plain import to_json
from rules.knights import Knight, Role, Trait


def _still_owed(scene: Scene, side: int, step: Step) -> bool:
    """A correction may have taken away the XP since the advance was begun. Its dice then wait."""
    group, knights = group_in(step), scene.knights(side)
    now = (knights[each.number].in_round(None) for each in group if knights[each.number].status in ON_ROSTER)
    return any(advances_owed(knight)[:1] == advances_owed(group[0])[:1] for knight in now)


def begun_advances(scene: Scene, side: int) -> list[Step]:
    begun = (step for step in scene.steps_of(side, Step.Kind.ADVANCE) if step.pk and step.basis is None)
    return [step for step in begun if _still_owed(scene, side, step)]


def advance_tasks(scene: Scene, side: int) -> list[Task]:
    """One that was begun in any of the team's sequences keeps its dice, and so is never rolled twice."""
    team, knights = scene.teams[side], scene.knights(side).values()
    unwritten = Step.objects.filter(post_battle__team=team, post_battle__void=False, basis__isnull=True)
    begun = [
        step
        for step in unwritten.filter(kind=Step.Kind.ADVANCE).select_related("post_battle")
        if _still_owed(scene, side, step)
    ]
    waiting = {
        knight["number"]
        for step in begun
        if not step.post_battle.finished or step.post_battle == scene.post_battles[side]
        for knight in step.subject["group"]
    }
    steps = begun_advances(scene, side)
    groups: dict[object, list[Knight]] = {}
    for knight in (k.in_round(None) for k in knights if k.status in ON_ROSTER and k.number not in waiting):
        if advances_owed(knight):
            groups.setdefault(group_of(knight), []).append(knight)
    for group in groups.values():
        number, at_xp = group[0].number, advances_owed(group[0])[0]
        earlier = next((step for step in begun if (step.number, step.at_xp) == (number, at_xp)), None)
        repeats = (scene.step(side, Step.Kind.ADVANCE, number, at_xp, repeat) for repeat in count())
        steps.append(next(step for step in repeats if not step.pk))
        may_promote = Trait.NEVER_HERO not in group[0].traits and room_for_hero(scene, side)
        lessons = to_json(_lessons(scene, side, group[0]))
        steps[-1].subject = {"group": to_json(group), "may_promote": may_promote, "lessons": lessons}
        if earlier:
            steps[-1].subject, steps[-1].answers = earlier.subject, list(earlier.answers)
    return [_advance(scene, side, step) for step in steps]


def _lessons(scene: Scene, side: int, knight: Knight) -> Lessons | None:
    team, row = scene.teams[side], scene.knights(side)[knight.number]
    picked = (
        AdvanceRow.objects.standing().filter(knight=row).exclude(tables=[]).first()
        if row.role != row.role_now
        else None
    )
    return lessons_for(team.army_list, knight, picked.tables if picked else ()) if team.warband else None


def lessons_in(step: Step) -> Lessons | None:
    return Lessons(**given) if (given := step.subject.get("lessons")) else None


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
    name = group_name(group[0].name, len(group))
    if any(k.name == group[0].name and k.group != group[0].group for k in scene.went_in(side)):
        name += f" (#{', #'.join(str(knight.number) for knight in group)})"

    def effect(advances: Sequence[Advance]) -> Effect:
        lines = dict.fromkeys(map(tell_advance, advances))
        easier = ", now 1 easier to cast" if advances[0].skill in group[0].skills else ""
        act = Act(
            f"Advance for {name}: {'; '.join(lines)}{easier}", advance_rows(scene.knights(side), advances)
        )
        return Effect(advances, act.words, act.write)

    def reminder(option: object) -> str:
        army = scene.teams[side].army_list
        if table := army.tables.skills.get(str(option)):
            return ", ".join(table)
        skill = army.skill(str(option), army.type_of(group[0]))
        return skill.text if skill else ""

    return Task(
        step,
        f"{name}, at {step.at_xp} XP",
        partial(advance_of, group, lessons_in(step), may_promote=step.subject["may_promote"]),
        effect,
        read=lambda advances: [Advance(**advance) for advance in advances],
        reminder=reminder,
    )
