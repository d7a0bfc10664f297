"""Bouts with clubs, until one crest is left."""

from dataclasses import dataclass

from rules.campaign.combat import strength, to_hit, to_wound, toughness
from rules.engine.events import Event
from rules.engine.prompts import Play, choose, sealed
from rules.engine.result import Feat, Result, side_of
from rules.engine.setup import Entrant, Setup
from rules.field.contest import Contest, Turn, attempt, begin, finish
from rules.field.throws import Throw

PLUMES = 3
MOST_BOUTS = 12
GUARD = "guard"


@dataclass(frozen=True)
class Stances(Event):
    """For each knight, "guard" or the rival at whom he strikes."""

    stances: dict[str, str]


@dataclass(frozen=True)
class Blow(Turn):
    """One roll of a blow. `step` is "swing", "return", "guard" or "plume". `plumes` are the target's."""

    target: str
    step: str
    plumes: int


class Melee(Contest):
    """A knight's points are the plumes that he has struck. `guarded` is of the last bout."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.plumes = [PLUMES for _ in self.entrants]
        self.guarded = [False for _ in self.entrants]


def hitting(striker: Entrant, target: Entrant) -> Throw:
    return Throw(to_hit(striker.knight.profile.WS, target.knight.profile.WS))


def plucking(striker: Entrant, target: Entrant) -> Throw:
    return Throw(to_wound(strength(striker.knight), toughness(target.knight)))


def plume_chance(striker: Entrant, target: Entrant) -> float:
    """Of one blow that meets no guard."""
    return hitting(striker, target).chance * plucking(striker, target).chance


def play(melee: Melee) -> Play[Result]:
    yield from begin(melee)
    while len(riders := melee.still_in) > 1 and melee.round < MOST_BOUTS:
        melee.next_round()
        stances = yield from _stances(melee)
        melee.emit(Stances(stances))
        melee.guarded = [stances.get(each.id) == GUARD for each in melee.entrants]
        for rider in riders:
            if stances[rider.id] != GUARD:
                yield from _strike(melee, rider, melee.entrants[side_of(stances[rider.id])])
        # Blows fall together, so nobody leaves until all have been struck.
        melee.put_out([rider for rider in riders if not melee.plumes[rider.side]])
    return (yield from finish(melee))


def _stances(melee: Melee) -> Play[dict[str, str]]:
    """One who has only one thing that he may do is not asked."""
    options = {
        rider.id: [
            *(each.id for each in melee.rivals(rider.side)),
            *([] if melee.guarded[rider.side] else [GUARD]),
        ]
        for rider in melee.still_in
    }
    asked = [rider for rider in melee.still_in if len(options[rider.id]) > 1]
    stances = {rider: only for rider, (only, *_) in options.items()}
    if asked:
        answers = yield from sealed(*(choose(rider, "stance", options[rider.id]) for rider in asked))
        stances.update(zip((rider.id for rider in asked), answers, strict=True))
    return stances


def _strike(melee: Melee, striker: Entrant, target: Entrant, step: str = "swing") -> Play[None]:
    """F11 and F12. Ruling: only a miss with the first die earns a blow in return."""
    if not melee.plumes[target.side]:
        return
    guarded, hit = melee.guarded[target.side], hitting(striker, target)
    doing = "swings the club" if step == "swing" else "strikes back"
    if not (yield from _roll(melee, striker, target, step, hit, doing)):
        if guarded:
            yield from _strike(melee, target, striker, "return")
    elif not guarded or (yield from _roll(melee, striker, target, "guard", hit, "must get past the guard")):
        yield from _roll(melee, striker, target, "plume", plucking(striker, target), "tries for a plume")


def _roll(melee: Melee, striker: Entrant, target: Entrant, step: str, throw: Throw, doing: str) -> Play[bool]:
    rolled = yield from attempt(melee, striker, step, throw, doing)
    if rolled.made and step == "plume":
        melee.plumes[target.side] -= 1
        melee.points[striker.side] += 1
        if not melee.plumes[target.side]:
            melee.feats.append(Feat(striker.id, "cropped_crest", target.id))
    melee.emit(Blow(striker.id, rolled, melee.scores, target.id, step, melee.plumes[target.side]))
    return rolled.made
