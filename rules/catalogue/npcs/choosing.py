"""What the bot picks when a warrior advances."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.campaign.advances import ROLL_SPELL, Advance, advance_of
from rules.campaign.upkeep import Teacher, by_chance
from rules.catalogue.arming import worth_of
from rules.catalogue.entries import Rule
from rules.catalogue.learning import lessons_for
from rules.catalogue.lists import WarbandList
from rules.engine.dice import Dice
from rules.engine.driver import roll_through
from rules.engine.prompts import Choice
from rules.knights import Knight

# Each is a share of what he is worth in a battle.
USEFUL_AFTER_BATTLE, NEW_SPELL = 0.05, 0.08


def liking(dice: Dice) -> float:
    """It weighs each option, so that no two warbands make quite the same choices."""
    return 0.65 + 0.7 * dice.random()


def helps_after_battle(rule: Rule) -> bool:
    return bool(rule.rare_rolls or rule.models or any(rule.exploration.values()))


def teacher(army: WarbandList, picked: dict[int, Sequence[str]]) -> Teacher:
    """`picked` has the tables of each hero who was a henchman, by roster number. It adds to them."""

    def teach(group: Sequence[Knight], may_promote: bool, dice: Dice) -> list[Advance]:
        knight = group[0]
        if (lessons := lessons_for(army, knight, picked.get(knight.number, ()))) is None:
            return by_chance(group, may_promote, dice)
        warrior, now = army.type_of(knight), max(worth_of(army, knight), 0.01)

        def gain(question: str, option: str) -> float:
            if question == "value":
                return worth_of(army, replace(knight, profile=knight.profile.changed({option: 1}))) / now - 1
            if question == "table":
                # One who was made to a rating keeps to the two from which he has learnt.
                skills = lessons.tables[option]
                return (
                    100
                    if set(skills) & set(knight.skills)
                    else max((gain("skill", s) for s in skills), default=0)
                )
            if option == ROLL_SPELL:
                return NEW_SPELL
            skill = army.skill(option, warrior)
            if skill and skill.simulated:
                return worth_of(army, replace(knight, skills=(*knight.skills, option))) / now - 0.99
            return USEFUL_AFTER_BATTLE if skill and helps_after_battle(skill) else 0

        def choose(choice: Choice) -> Any:
            return max(choice.options, key=lambda option: gain(choice.question, option) * liking(dice))

        advances = roll_through(advance_of(group, lessons, may_promote=may_promote), dice, choose)
        picked.update({each.number: each.tables for each in advances if each.tables})
        return advances

    return teach
