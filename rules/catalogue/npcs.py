"""How an NPC team keeps to its list as it learns and hires (C21)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rules.campaign.advances import TABLES_OF_THE_PROMOTED
from rules.campaign.upkeep import NO_LIST, Customs
from rules.catalogue.entries import Skill
from rules.catalogue.hiring import recruit
from rules.catalogue.lists import WarbandList
from rules.catalogue.names import warrior_name
from rules.engine.dice import Dice
from rules.knights import Knight, Role, Trait


@dataclass(frozen=True)
class ListCustoms(Customs):
    army: WarbandList

    def skills_for(self, knight: Knight) -> Sequence[str]:
        """Those of his tables that have no condition. A promoted henchman has the first of his leader's."""
        warrior, leader = self.army.type_of(knight), self.army.leader
        if warrior is None:
            return NO_LIST.skills_for(knight)
        tables = warrior.skills
        if warrior.role == Role.HENCHMAN and leader:
            tables = leader.skills[:TABLES_OF_THE_PROMOTED]
        skills = (skill for table in tables for skill in self.army.tables.skills[table].values())
        return [skill.name for skill in skills if not (skill.only or skill.needs or skill.never)]

    def replacement(self, lost: Knight) -> Knight | None:
        """With the spell and the mutations that the other came with. No new leader can be hired (W14)."""
        warrior = self.army.type_of(lost)
        if warrior is None or lost.named_character:
            return NO_LIST.replacement(lost)
        if Trait.LEADS in warrior.traits:
            return None
        inborn = [name for name in lost.skills if not isinstance(self.army.skill(name, warrior), Skill)]
        return replace(lost, xp=warrior.xp, skills=tuple(dict.fromkeys([*warrior.knows, *inborn])))

    def raw_recruit(self) -> Knight:
        """The first type of henchman of which the warband may have any number, for nothing."""
        for warrior in self.army.warband.warriors.values():
            if warrior.role == Role.HENCHMAN and warrior.max is None:
                return replace(recruit(self.army, warrior, ""), cost=0)
        return NO_LIST.raw_recruit()

    def name(self, dice: Dice, taken: Collection[str]) -> str:
        return warrior_name(self.army.warband, dice, taken)
