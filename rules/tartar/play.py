"""Javelins at the straw figure, until all but one have spelled HEART."""

from dataclasses import dataclass

from rules.engine.commentary import counted
from rules.engine.prompts import Play, choose
from rules.engine.result import Feat, Result
from rules.engine.setup import Entrant, Setup
from rules.field.contest import Contest, Turn, attempt, begin, finish
from rules.field.throws import Throw
from rules.knights import Knight

WORD = "HEART"
RANGES = (0, 1, 2, 3)
LONG_RANGE = 2
MOST_LEADS = 40


@dataclass(frozen=True)
class Javelin(Turn):
    """`letters` are all that he has after it."""

    range: int
    leads: bool
    letters: str


class Butts(Contest):
    """A knight's points are the letters that he has yet to take."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.points = [len(WORD) for _ in self.entrants]


def to_hit(knight: Knight, distance: int) -> Throw:
    """F7: a 6 always hits, and a 1 never."""
    return Throw(max(2, min(6, 6 - knight.profile.BS + distance)))


def letters_for(distance: int) -> int:
    """Ruling: with one letter for every miss, the shortest range would nearly always be the best."""
    return 1 + distance


def play(butts: Butts) -> Play[Result]:
    yield from begin(butts, "Flick a coin onto a drawn heart")
    leader = butts.order[0]
    while len(butts.still_in) > 1 and butts.round < MOST_LEADS:
        butts.next_round()
        distance, rivals = (yield choose(leader, "range", RANGES)), butts.rivals(leader.side)
        if not (yield from _throw(butts, leader, distance, leads=True)):
            leader = rivals[0]
            continue
        for rival in rivals:
            yield from _throw(butts, rival, distance, leads=False)
        butts.put_out([rival for rival in rivals if not butts.points[rival.side]])
    return (yield from finish(butts))


def _throw(butts: Butts, thrower: Entrant, distance: int, *, leads: bool) -> Play[bool]:
    tries = ", with two tries" if thrower.knight.profile.BS >= 4 else ""
    flick = f"flicks the coin from {counted(distance + 1, 'hand-span')}{tries}. Did it stop on the heart?"
    throw = to_hit(thrower.knight, distance)
    hit = yield from attempt(butts, thrower, "javelin", throw, f"throws from range {distance}", flick)
    if not (hit.made or leads):
        butts.points[thrower.side] = max(0, butts.points[thrower.side] - letters_for(distance))
    if hit.made and distance >= LONG_RANGE:
        butts.feats.append(Feat(thrower.id, "long_javelin"))
    letters = WORD[: len(WORD) - butts.points[thrower.side]]
    butts.emit(Javelin(thrower.id, hit, butts.scores, distance, leads, letters))
    return hit.made
