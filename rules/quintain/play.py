"""Three courses at the quintain."""

from dataclasses import dataclass

from rules.engine.dice import Dice
from rules.engine.prompts import Play, Report, choose
from rules.engine.result import Feat, Result
from rules.engine.setup import Entrant
from rules.field.contest import Contest, Turn, attempt, begin, finish
from rules.field.throws import Throw, one_die_under, two_dice_under
from rules.knights import Knight

COURSES = 3
PACES = {"trot": 1, "canter": 2, "gallop": 3}
# The ring target of R2, where 0 is off it.
BANDS = (0, 3, 4, 5, 6)


@dataclass(frozen=True)
class Course(Turn):
    """`band` is where the pencil fell, in the table form."""

    pace: str
    band: int | None
    points: int


@dataclass(frozen=True)
class Sandbag(Turn):
    pass


def points_for(pace: str) -> int:
    return 2 * PACES[pace]


def to_strike(knight: Knight, pace: str, *, pencil: bool) -> Throw:
    """F5, or the band that the pencil needs by F6."""
    if pencil:
        return Throw(max(3, 2 + PACES[pace] - (knight.profile.WS >= 5)))
    return two_dice_under(knight.profile.WS + 7 - 2 * PACES[pace])


def to_clear_bag(knight: Knight, pace: str) -> Throw:
    return one_die_under(knight.profile.I + PACES[pace] - 1)


def play(contest: Contest) -> Play[Result]:
    yield from begin(contest, "Drop a pencil on the ring target")
    strikes = {rider.id: 0 for rider in contest.order}
    for _ in range(COURSES):
        contest.next_round()
        for rider in contest.order:
            strikes[rider.id] += yield from _ride(contest, rider)
    contest.feats += [Feat(rider, "quintain_run") for rider, count in strikes.items() if count == COURSES]
    return (yield from finish(contest))


def _any_band(dice: Dice) -> int:
    face = dice.die()
    return face if face in BANDS else 0


def _ride(contest: Contest, rider: Entrant) -> Play[bool]:
    pace = yield choose(rider, "pace", tuple(PACES))
    throw, band = to_strike(rider.knight, pace, pencil=contest.table_form), None
    if contest.table_form:
        band = yield Report("pencil", rider.side, rider.id, BANDS, sample=_any_band, about=throw)
        strike = throw.came_to((), made=throw.passes(band))
    else:
        strike = yield from attempt(contest, rider, "strike", throw, f"rides at the shield at a {pace}")
    points = points_for(pace) if strike.made else 0
    contest.points[rider.side] += points
    contest.emit(Course(rider.id, strike, contest.scores, pace, band, points))
    if strike.made:
        throw = to_clear_bag(rider.knight, pace)
        cleared = yield from attempt(contest, rider, "sandbag", throw, "ducks the sandbag")
        contest.points[rider.side] -= not cleared.made
        contest.emit(Sandbag(rider.id, cleared, contest.scores))
    return strike.made
