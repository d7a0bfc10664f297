"""What the sequence's pages and the API both read from a sequence."""

from typing import Any

from league.models.knights import ON_ROSTER
from matches.post_battle.questions import Question
from matches.post_battle.reported import earned_xp
from matches.post_battle.scene import Scene
from rules.campaign.advances import group_of
from rules.catalogue.entries import Rule

# The bounds of what may be given as a total.
MOST_XP = MOST_FOUND = 99


def rules_by_hand(scene: Scene, side: int) -> list[Rule]:
    """The rules of its list that Tiltyard does not apply."""
    team = scene.teams[side]
    rules = team.army_list.rules_of_all(scene.went_in(side)) if team.warband else []
    return list({rule.name: rule for rule in rules if rule.by_hand}.values())


def read_choice(question: Question, text: str) -> Any:
    """The option that is written so, or else the text itself."""
    text = " ".join(text.split())
    return next((option.value for option in question.options if str(option.value) == text), text)


def gaining_groups(scene: Scene, side: int) -> list[list[int]]:
    """The roster numbers of those who can be given XP and advances. A henchman group shares them."""
    now = scene.knights(side)
    groups: dict[object, list[int]] = {}
    for knight in scene.went_in(side):
        if now[knight.number].status in ON_ROSTER and now[knight.number].gains_xp:
            groups.setdefault(group_of(knight), []).append(knight.number)
    return list(groups.values())


def reported_xp(scene: Scene, side: int) -> dict[int, int]:
    """What the report gives each knight. It is empty for a simulated game, whose XP takes no total."""
    battle_report = scene.battle_report
    return earned_xp(scene, battle_report, side) if battle_report and side in battle_report.fighting else {}
