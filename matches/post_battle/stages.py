"""What comes next in a post-battle sequence, and whether it is finished."""

from django.db import models

from matches.post_battle import advancing, chosen, exploring, market_rolls
from matches.post_battle.injuries import injury_tasks
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Task


class SequenceStage(models.TextChoices):
    INJURIES = "injuries"
    LEADER = "leader", "A new leader"
    LOOT = "loot"
    ADVANCES = "advances"
    EXPLORATION = "exploration"
    PLACE = "place", "A place in the ruins"
    SELLING = "selling"
    HIRED_SWORDS = "hired_swords", "Upkeep"
    TRADING = "trading"


# In the order of C18. Experience needs no answer, and follows the injuries by itself.
BEFORE_TRADING = {
    SequenceStage.INJURIES: injury_tasks,
    SequenceStage.LEADER: chosen.leader_tasks,
    SequenceStage.LOOT: exploring.loot_tasks,
    SequenceStage.ADVANCES: advancing.advance_tasks,
    SequenceStage.EXPLORATION: exploring.exploration_tasks,
    SequenceStage.PLACE: exploring.place_tasks,
    SequenceStage.SELLING: chosen.sale_tasks,
    SequenceStage.HIRED_SWORDS: chosen.upkeep_tasks,
}
# A finished sequence opens again for these.
NEED_DICE = (SequenceStage.INJURIES, SequenceStage.LOOT, SequenceStage.EXPLORATION, SequenceStage.PLACE)


def next_stage(scene: Scene, side: int) -> tuple[SequenceStage | None, list[Task]]:
    """The first stage with anything open. After a battle the last is trading, and otherwise there is none."""
    if not scene.fought(side):
        begun = [task for task in advancing.advance_tasks(scene, side) if task.step.pk]
        return (SequenceStage.ADVANCES if begun else None), begun
    for stage, tasks_of in BEFORE_TRADING.items():
        if tasks := [task for task in tasks_of(scene, side) if task.progress.waiting]:
            return stage, tasks
    if scene.game.post_battle:
        return SequenceStage.TRADING, market_rolls.market_tasks(scene, side)
    return None, []


def update_finished(scene: Scene, side: int) -> None:
    """Only a battle's sequence waits for its coach to finish it, and any opens again if dice are needed."""
    post_battle, stage = scene.post_battles[side], next_stage(scene, side)[0]
    if stage in NEED_DICE or advancing.begun_advances(scene, side):
        post_battle.new_rating = None
    idle = scene.teams[side].npc or not stage or not scene.went_in(side)
    post_battle.finished = idle or post_battle.new_rating is not None
    post_battle.save(update_fields=["finished", "new_rating"])
