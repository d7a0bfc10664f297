"""Towers of dice, and the horns that are drunk over them."""

from dataclasses import dataclass

from rules.campaign.sobriety import SAVE_ON, arriving_sobriety, drink_penalty, save_bonus
from rules.engine.prompts import Play, ask, choose
from rules.engine.result import Result
from rules.engine.setup import Entrant, Setup
from rules.field.contest import Contest, Turn, attempt, begin, finish
from rules.field.throws import Throw
from rules.knights import Knight

TOWERS = 5
HORNS_FOR_TOPPLING = 2
STACK_OR_DRINK = ("stack", "drink")


@dataclass(frozen=True)
class Stacked(Turn):
    """`height` counts this die, whether or not the tower stands."""

    height: int


@dataclass(frozen=True)
class Horn(Turn):
    """One that is a `forfeit` is for toppling the tower."""

    forfeit: bool
    sobriety: int


class Taproom(Contest):
    """A knight's points are his SV. `drank` says whether he chose to on his last turn."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.points = [arriving_sobriety(each.knight) for each in self.entrants]
        self.drank = [False for _ in self.entrants]
        self.height = 0

    def to_stack(self, side: int) -> Throw:
        """F17. The hangover that he came with is off his profile already, and I stays at 1 or more (C5)."""
        knight = self.entrants[side].knight
        since = drink_penalty(knight, self.points[side]) - knight.hangover
        steadiness = max(min(knight.profile.I, 1), knight.profile.I - since)
        new_height = self.height + 1
        # Ruling: a single die cannot topple.
        return Throw(new_height + 3 - steadiness if self.height else 2, dice=2)


def to_save(knight: Knight) -> Throw:
    """S6."""
    return Throw(SAVE_ON - save_bonus(knight), sides=20)


def play(room: Taproom) -> Play[Result]:
    yield from begin(room, "Build a real tower")
    stacker = room.order[0]
    while len(room.still_in) > 1 and room.round < TOWERS:
        room.next_round()
        room.height, toppled = 0, False
        while len(room.still_in) > 1 and not toppled:
            toppled = yield from _turn(room, stacker)
            stacker = room.rivals(stacker.side)[0]
    sobriety = {each.id: room.points[each.side] for each in room.entrants}
    return (yield from finish(room, winners_deed="steady_hand", sobriety=sobriety))


def _turn(room: Taproom, stacker: Entrant) -> Play[bool]:
    """Returns whether the tower fell. Ruling: whoever begins one has nothing to fear, and is not asked."""
    side = stacker.side
    options = STACK_OR_DRINK if room.height and not room.drank[side] else ("stack",)
    room.drank[side] = (yield from ask(choose(stacker, "stack or drink", options))) == "drink"
    if room.drank[side]:
        yield from _drink(room, stacker, forfeit=False)
        return False
    doing = f"adds die number {room.height + 1}"
    by_hand = f"{doing}. Does the tower stand?" if room.height else ""
    stacked = yield from attempt(room, stacker, "stack", room.to_stack(side), doing, by_hand)
    room.height += 1
    room.emit(Stacked(stacker.id, stacked, room.scores, room.height))
    for _ in range(0 if stacked.made else HORNS_FOR_TOPPLING):
        if not room.out[side]:
            yield from _drink(room, stacker, forfeit=True)
    return not stacked.made


def _drink(room: Taproom, drinker: Entrant, *, forfeit: bool) -> Play[None]:
    saved = yield from attempt(room, drinker, "save against poison", to_save(drinker.knight), "drinks a horn")
    room.points[drinker.side] -= not saved.made
    room.emit(Horn(drinker.id, saved, room.scores, forfeit, room.points[drinker.side]))
    if room.points[drinker.side] < 0:
        room.put_out([drinker])
