"""The course of a contest at the rings."""

from rules.campaign.combat import to_hit
from rules.engine.prompts import Play, Report, die
from rules.engine.result import Feat, Result, by_score
from rules.engine.setup import Entrant, State
from rules.rings.events import RideBegun, Ring

RINGS = 3
RING_SKILL = 5
OFF_TARGET = 0
BANDS = (3, 4, 5, 6)
POINTS = {"miss": 0, "touch": 1, "knocked_down": 2, "skewered": 3}


def band_of(face: int) -> int:
    """R2, where a die stands in for the pencil."""
    return face if face in BANDS else OFF_TARGET


def judge(band: int, needed: int) -> str:
    """R4."""
    if band == 6:
        return "skewered"
    if band > needed:
        return "knocked_down"
    return "touch" if band == needed else "miss"


def play(state: State) -> Play[Result]:
    sides = range(len(state.setup.lineups))
    scores = [0 for _ in sides]
    for side in sides:
        for rider in state.setup.entrants(side):
            yield from _ride(state, rider, scores, extra=False)
    # Ruling: where a winner is needed, the leaders' first riders go on, one ring at a time.
    while state.setup.needs_winner and scores.count(best := max(scores)) > 1:
        for side in [side for side in sides if scores[side] == best]:
            yield from _ride(state, state.setup.entrants(side)[0], scores, extra=True)
    rings = [event for event in state.events if isinstance(event, Ring)]
    skewers = dict.fromkeys(ring.knight for ring in rings if ring.result == "skewered")
    feats = tuple(Feat(knight, "skewer") for knight in skewers)
    return Result(tuple(scores), by_score(scores), len(rings), feats=feats)


def _ride(state: State, rider: Entrant, scores: list[int], *, extra: bool) -> Play[None]:
    needed = to_hit(rider.knight.profile.WS, RING_SKILL)
    state.emit(RideBegun(rider.id, rider.side, needed, extra))
    for _ in range(1 if extra else RINGS):
        if state.setup.at_table:
            places = (OFF_TARGET, *BANDS)
            pencil = Report("pencil", rider.side, rider.id, places, sample=lambda dice: band_of(dice.die()))
            face, band = None, (yield pencil)
        else:
            face = yield from die(rider, "ring")
            band = band_of(face)
        result = judge(band, needed)
        scores[rider.side] += POINTS[result]
        state.emit(Ring(rider.id, face, band, result, POINTS[result], scores[rider.side]))
