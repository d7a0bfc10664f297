"""The rings, as people are asked to ride at them."""

from rules.engine.commentary import Cast, counted
from rules.engine.guide import Guide, Move, Question, in_one_step, tally
from rules.engine.prompts import Choice, Roll
from rules.engine.setup import State
from rules.rings.events import RideBegun
from rules.rings.play import POINTS, RINGS, band_of, judge

WORDS = {"skewered": "Skewered", "knocked_down": "Knocked down", "touch": "A touch", "miss": "A miss"}


def _ride(state: State, cast: Cast) -> tuple[str, int]:
    """Whose ring it is in words, and the number that he needs."""
    ring, ride = next(each for each in enumerate(reversed(state.events), 1) if isinstance(each[1], RideBegun))
    assert isinstance(ride, RideBegun)
    which = "the deciding ring" if ride.extra else f"ring {ring} of {RINGS}"
    return f"{cast[ride.knight]} rides at {which}, needing {ride.needed}+.", ride.needed


def _roll(state: State, roll: Roll, cast: Cast) -> Question:
    text, needed = _ride(state, cast)
    results = ((WORDS[judge(band_of(face), needed)], 1 / 6) for face in range(1, 7))
    return Question(text, odds=tally(results, WORDS.values()))


def _place(band: int, needed: int) -> Move:
    where = f"On the {band}" if band else "Off the target"
    return Move(f"{where}: {counted(POINTS[judge(band, needed)], 'point')}", band, cell=(band,))


def _ask(state: State, choice: Choice, cast: Cast) -> Question:
    text, needed = _ride(state, cast)
    moves = [_place(band, needed) for band in choice.options]
    return Question(f"{text} Where did the pencil fall?", moves)


GUIDE = Guide(ask=in_one_step(_ask), roll=_roll, thrown=lambda roll: True)
