"""What comes next in a post-battle sequence, and whether it is finished."""

from matches.post_battle import chosen, reported
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Task

# In the order of C18. Experience needs no answer, and follows the injuries by itself.
STAGES = {
    "Injuries": reported.injury_tasks,
    "Advances": chosen.advance_tasks,
    "Exploration": reported.exploration_tasks,
    "Selling": chosen.sale_tasks,
    "Hired swords": chosen.upkeep_tasks,
}
TRADING = "Trading"


def next_stage(scene: Scene, side: int) -> tuple[str, list[Task]]:
    """The first stage with anything open. After a battle the last is trading, and otherwise it is ""."""
    if not scene.fought(side):
        begun = [task for task in chosen.advance_tasks(scene, side) if task.step.pk]
        return "Advances" * bool(begun), begun
    for name, tasks_of in STAGES.items():
        if tasks := [task for task in tasks_of(scene, side) if task.progress.waiting]:
            return name, tasks
    return (TRADING, chosen.market_tasks(scene, side)) if scene.game.post_battle else ("", [])


def set_open(scene: Scene, side: int) -> None:
    """Only a battle's sequence waits for its coach to finish it, and any opens again if dice are needed."""
    post_battle, stage = scene.post_battles[side], next_stage(scene, side)[0]
    if stage in ("Injuries", "Exploration") or chosen.begun_advances(scene, side):
        post_battle.new_rating = None
    idle = scene.teams[side].npc or not stage or not scene.went_in(side)
    post_battle.finished = idle or post_battle.new_rating is not None
    post_battle.save(update_fields=["finished", "new_rating"])
