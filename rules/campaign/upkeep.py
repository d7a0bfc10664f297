"""How an NPC team looks after itself (C21)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rules.campaign.advances import Advance, Lessons, advance_of, advances_owed, group_of
from rules.campaign.fitness import dependable
from rules.campaign.limits import Hire, Limits, breaches
from rules.campaign.names import knight_name
from rules.engine.dice import Dice
from rules.engine.driver import roll_through
from rules.knights import Knight, Role, Roster
from rules.profiles import Profile

# The skills that have an effect in some game. A hero who has them all raises a value instead.
SKILLS = ("Mighty Blow", "Unstoppable Charge", "Resilient")
RAW_RECRUIT = Knight(0, "", Profile(4, 2, 2, 3, 3, 1, 3, 1, 6), "Raw Recruit", Role.HENCHMAN, race="human")
# The price of a replacement where the roster gave no cost for the fallen.
USUAL_COST = {Role.HERO: 40, Role.HENCHMAN: 25, Role.HIRED_SWORD: 40}


@dataclass(frozen=True)
class Recruit:
    """`replaces` is the roster number of the knight whose place he takes; None for a raw recruit."""

    knight: Knight
    replaces: int | None


class Customs:
    """What an NPC team learns, and whom it hires. One with a warband list has customs of its own."""

    def skills_for(self, knight: Knight) -> Sequence[str]:
        """For a henchman, those that he could learn on becoming a hero."""
        return SKILLS

    def replacement(self, lost: Knight) -> Knight | None:
        """None for one who cannot be replaced."""
        return None if lost.named_character else replace(lost, xp=0, skills=())

    def raw_recruit(self) -> Knight:
        return RAW_RECRUIT

    def name(self, dice: Dice, taken: Collection[str]) -> str:
        return knight_name(dice, taken)


NO_LIST = Customs()


def take_advances(roster: Roster, limits: Limits, dice: Dice, customs: Customs = NO_LIST) -> list[Advance]:
    knights = {knight.number: knight for knight in roster.knights}
    taken: list[Advance] = []
    while owed := next((knight for knight in knights.values() if advances_owed(knight)), None):
        group = [k for k in knights.values() if group_of(k) == group_of(owed)]
        room = sum(k.role == Role.HERO for k in knights.values()) < limits.max_heroes
        advances = roll_through(advance_of(group, Lessons(customs.skills_for(owed)), may_promote=room), dice)
        for advance in advances:
            knights[advance.number] = advance.applied_to(knights[advance.number])
        taken += advances
    return taken


def recruit(
    roster: Roster,
    fallen: Sequence[Knight],
    limits: Limits,
    *,
    needed: int,
    next_number: int,
    dice: Dice,
    customs: Customs = NO_LIST,
) -> list[Recruit]:
    """Like for like where gold and the limits allow; then free raw recruits until `needed` can play.

    `fallen` are the knights not yet replaced, as they were hired. Raw recruits may pass the limit
    on models, since a team of the injured would otherwise forfeit for ever.
    """
    knights, gold = list(roster.knights), roster.gold
    hired: list[Recruit] = []

    def enlist(kind: Knight, replaces: int | None) -> None:
        name = customs.name(dice, [knight.name for knight in (*knights, *fallen)])
        number = next_number + len(hired)
        knights.append(replace(kind, number=number, name=name, advanced_to=kind.xp, leader=False))
        hired.append(Recruit(knights[-1], replaces))

    for lost in fallen:
        cost = lost.cost or USUAL_COST[lost.role]
        rows = [Hire(knight.role) for knight in (*knights, lost)]
        room = all(breach.row is None for breach in breaches(rows, limits))
        if cost <= gold and room and (newcomer := customs.replacement(lost)):
            gold -= cost
            enlist(replace(newcomer, cost=cost), lost.number)
    for _ in range(needed - sum(dependable(knight) for knight in knights)):
        enlist(customs.raw_recruit(), None)
    return hired
