"""How an NPC team looks after itself (C21). One with a warband list shops by `rules.catalogue.npcs`."""

from collections.abc import Callable, Sequence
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


# It gives a henchman group, or one knight, the first advance owed. The flag says if there is room for a hero.
Teacher = Callable[[Sequence[Knight], bool, Dice], list[Advance]]


def by_chance(group: Sequence[Knight], may_promote: bool, dice: Dice) -> list[Advance]:
    return roll_through(advance_of(group, Lessons(SKILLS), may_promote=may_promote), dice)


def take_advances(
    knights: Sequence[Knight], limits: Limits, dice: Dice, teach: Teacher = by_chance
) -> tuple[list[Advance], list[Knight]]:
    """All that are owed, and the knights as they leave them."""
    now = {knight.number: knight for knight in knights}
    taken: list[Advance] = []
    while owed := next((knight for knight in now.values() if advances_owed(knight)), None):
        group = [k for k in now.values() if group_of(k) == group_of(owed)]
        room = sum(k.role == Role.HERO for k in now.values()) < limits.max_heroes
        for advance in teach(group, room, dice):
            now[advance.number] = advance.applied_to(now[advance.number])
            taken.append(advance)
    return taken, list(now.values())


def recruit(
    roster: Roster,
    fallen: Sequence[Knight],
    limits: Limits,
    *,
    needed: int,
    next_number: int,
    dice: Dice,
) -> list[Recruit]:
    """Like for like where gold and the limits allow; then free raw recruits until `needed` can play.

    `fallen` are the knights not yet replaced, as they were hired. Raw recruits may pass the limit
    on models, since a team of the injured would otherwise forfeit for ever.
    """
    knights, gold = list(roster.knights), roster.gold
    hired: list[Recruit] = []

    def enlist(kind: Knight, replaces: int | None) -> None:
        name = knight_name(dice, [knight.name for knight in (*knights, *fallen)])
        number = next_number + len(hired)
        knights.append(replace(kind, number=number, name=name, advanced_to=kind.xp, leader=False))
        hired.append(Recruit(knights[-1], replaces))

    for lost in fallen:
        cost = lost.cost or USUAL_COST[lost.role]
        rows = [Hire(knight.role) for knight in (*knights, lost)]
        room = all(breach.row is None for breach in breaches(rows, limits))
        if cost <= gold and room and not lost.named_character:
            gold -= cost
            enlist(replace(lost, xp=0, skills=(), cost=cost), lost.number)
    for _ in range(needed - sum(dependable(knight) for knight in knights)):
        enlist(RAW_RECRUIT, None)
    return hired
