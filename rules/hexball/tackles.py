"""Tackles, clean or dirty, and the tackle table (H14, H16, H17, H24)."""

from dataclasses import dataclass

from rules.engine.dice import Dice
from rules.engine.prompts import Choice, Play, choose, die
from rules.hexball.ball import SNATCHED_ON, fly, run_for, scatter
from rules.hexball.events import Challenged, Foul, StandingTackle, TackleTable
from rules.hexball.fouls import HURTS_ON_TABLE, HURTS_WITH_DICE, injure, penalise
from rules.hexball.ground import back
from rules.hexball.hexes import Hex, distance, step
from rules.hexball.margins import contest, roll_margin, running_dice, tackling_dice
from rules.hexball.state import Pitch, Player

STANDING_TACKLE_ON = 1
PUSHED, FELLED, FELLED_BACK, SPILLED, CHASED, STRIPPED = range(1, 7)


@dataclass(slots=True)
class Tackle:
    """A tackle on a carrier who is "standing", "running" or at the "last ditch", `ran` hexes into his run.

    `route` is the whole of a run that was declared, and `passing` says that he will not dodge.
    """

    how: str
    tackler: Player
    carrier: Player
    at: Hex
    ran: int = 0
    route: tuple[Hex, ...] = ()
    passing: bool = False


def set_off(pitch: Pitch, tackle: Tackle) -> None:
    tackler = tackle.tackler
    tackler.moved = True
    pitch.emit(
        Challenged(tackler.id, tackle.carrier.id, tackle.how, tackle.at, distance(tackler.at, tackle.at))
    )


def tackle_standing(pitch: Pitch, tackler: Player) -> Play[None]:
    """H14."""
    assert pitch.carrier
    tackle = Tackle("standing", tackler, pitch.carrier, pitch.ball)
    set_off(pitch, tackle)
    if not (yield from make(pitch, tackle)):
        pitch.give_initiative(tackle.carrier.side)


def make(pitch: Pitch, tackle: Tackle) -> Play[bool]:
    """Roll a tackle, and say whether it succeeded. A pass is left to the caller; a penalty blows the whistle.

    Ruling: the dice are split after every reduction, and the foul pile is rolled once, after any ties.
    """
    tackler, carrier = tackle.tackler, tackle.carrier
    dice = tackling_dice(pitch, tackler, distance(tackler.at, tackle.at))
    foul_dice = (yield _foul_dice(tackle, dice)) if dice > 1 else 0
    made = yield from _reaches(pitch, tackle, dice - foul_dice)
    seen = 0
    if foul_dice:
        margin = yield from roll_margin(pitch, tackler, "foul", foul_dice)
        seen = margin.sixes
        pitch.emit(Foul(tackler.id, carrier.id, tackle.at, margin, seen > 0))
    if tackle.route and (made or seen or tackle.passing):
        pitch.move(carrier, tackle.at, "run", via=tackle.route[: tackle.ran])
    may_hurt = foul_dice >= HURTS_WITH_DICE and pitch.setup.options["injuries"]
    result = 0
    if made and not tackle.passing and (may_hurt or not seen):
        result = yield from _roll_table(pitch, tackler, carrier, cancelled=seen > 0)
        if may_hurt and result >= HURTS_ON_TABLE:
            yield from injure(pitch, carrier, tackler)
    if seen:
        pitch.move(tackler, tackle.at, "tackle")
        penalise(pitch, tackler, tackle.at, seen)
    if not made:
        direction = yield from die(None, "direction")
        runner = carrier if tackle.route and not tackle.passing else None
        pitch.move(tackler, step(tackle.at, direction), "beaten", dice=(direction,), leaving=runner)
        return False
    pitch.give_initiative(tackler.side)
    if result:
        yield from _apply_table(pitch, tackle, result)
    else:
        pitch.move(tackler, tackle.at, "tackle")
    return True


def _foul_dice(tackle: Tackle, dice: int) -> Choice:
    """How many of his dice go in the foul pile: 0 is a clean tackle."""

    def sample(chance: Dice) -> int:
        # Mostly clean, or the random bot would have its whole side sent off in every match.
        return chance.die(dice - 1) if chance.die(4) == 1 else 0

    return Choice("foul dice", tackle.tackler.side, tackle.tackler.id, range(dice), None, sample, tackle)


def _reaches(pitch: Pitch, tackle: Tackle, dice: int) -> Play[bool]:
    tackler, carrier = tackle.tackler, tackle.carrier
    if tackle.how == "standing":
        margin = yield from roll_margin(pitch, tackler, "tackle", dice)
        made = margin.sixes <= STANDING_TACKLE_ON
        pitch.emit(StandingTackle(tackler.id, margin, made))
        return made
    dodge_dice = running_dice(pitch, carrier, tackle.ran)
    return (yield from contest(pitch, "tackle", tackle.at, tackler, dice, carrier, dodge_dice)) > 0


def on_the_table(total: int) -> int:
    return min(max(total, PUSHED), STRIPPED)


def _roll_table(pitch: Pitch, tackler: Player, carrier: Player, *, cancelled: bool) -> Play[int]:
    face = yield from die(tackler, "tackle table")
    modifier = tackler.strength - carrier.strength
    result = on_the_table(face + modifier)
    pitch.emit(TackleTable(tackler.id, carrier.id, face, modifier, result, cancelled))
    return result


def _apply_table(pitch: Pitch, tackle: Tackle, result: int) -> Play[None]:
    """H17. Ruling: the tackler ends on the tackle hex, and a spilled ball scatters from the carrier."""
    tackler, carrier, ground = tackle.tackler, tackle.carrier, pitch.ground
    # H31: whoever is stopped in the try area is tackled as if on the try line, and does not get back in.
    keep_out = ground.scores_at(carrier.side, tackle.at)
    spot = (tackle.at[0], ground.try_lines[tackler.side]) if keep_out else tackle.at
    if result <= FELLED:
        face = yield from die(None, "direction")
        to, how = step(spot, face), "pushed" if result == PUSHED else "felled"
    else:
        face = yield from die(tackler, "knock back", 3)
        to, how = back(carrier.side, spot, face + 1), "knocked back"
    carrier.moved |= result != PUSHED
    off_pitch = not ground.on_pitch(to)
    if carrier is pitch.carrier:
        leaving = tackler if tackler.at != tackle.at else None
        pitch.move(carrier, to, how, dice=(face,), keep_out=keep_out, leaving=leaving)
        pitch.ran = 0
    elif result != STRIPPED:
        # He has been carried off, and the ball goes where he would have taken it.
        pitch.loosen_ball(ground.onto_pitch(to), "is knocked back", (face,))
    pitch.move(tackler, tackle.at, "tackle")
    if result == STRIPPED:
        pitch.give_ball(tackler, "tackle")
    elif off_pitch:
        fly(pitch, to, "is carried out")
    elif result in (FELLED, FELLED_BACK):
        # Ruling: whoever falls with the ball does not catch it again under H23.
        pitch.loosen_ball(carrier.at, "drops")
    elif result != PUSHED:
        yield from scatter(pitch, pitch.ball)
        if (
            result == CHASED
            and not pitch.carrier
            and (yield choose(tackler, "chase", ("chase", "stay"))) == "chase"
        ):
            yield from run_for(pitch, tackler, "chase", pitch.ball, SNATCHED_ON)
