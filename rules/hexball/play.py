"""The course of a match: the toss, two halves, and extra time where a winner is needed (H5, H10, H32)."""

from rules.engine.prompts import Choice, Play
from rules.engine.result import Outcome, Result, by_score, won_by
from rules.engine.rolloff import roll_off
from rules.hexball.events import MatchBegun, PeriodBegun, PeriodEnded
from rules.hexball.menus import ids
from rules.hexball.restarts import take_restart
from rules.hexball.state import EXTRA_TIME, FIRST_HALF, QUICK, SECOND_HALF, Period, Pitch, Restart, Whistle
from rules.hexball.turns import begin_turn, play_turn


def play(pitch: Pitch) -> Play[Result]:
    pitch.emit(MatchBegun(pitch.ground, tuple(tuple(ids(side)) for side in pitch.sides)))
    kickers = yield from _toss(pitch)
    yield from _period(pitch, FIRST_HALF, kickers)
    if not _wiped_out(pitch):
        yield from _period(pitch, SECOND_HALF, 1 - kickers)
    if not _wiped_out(pitch) and _deadlocked(pitch):
        yield from _period(pitch, EXTRA_TIME, (yield from _toss(pitch)))
    outcomes = yield from _outcomes(pitch)
    return Result(tuple(pitch.scores), outcomes, pitch.turns, tuple(pitch.casualties), tuple(pitch.feats))


def _toss(pitch: Pitch) -> Play[int]:
    """The side that kicks off."""
    winner = yield from roll_off(pitch, "the toss")
    kicks = (yield Choice("kick or receive", winner, None, ("kick", "receive"))) == "kick"
    return winner if kicks else 1 - winner


def _wiped_out(pitch: Pitch) -> list[int]:
    return [side for side in (0, 1) if pitch.wiped_out(side)]


def _deadlocked(pitch: Pitch) -> bool:
    return pitch.setup.needs_winner and pitch.scores[0] == pitch.scores[1]


def _outcomes(pitch: Pitch) -> Play[tuple[Outcome, ...]]:
    """Ruling: if both sides lose their last model at once, the score decides."""
    if len(gone := _wiped_out(pitch)) == 1:
        return won_by(1 - gone[0])
    if _deadlocked(pitch):
        return won_by((yield from roll_off(pitch, "the victory")))
    return by_score(pitch.scores)


def _period(pitch: Pitch, period: Period, kickers: int) -> Play[None]:
    pitch.period, pitch.clock, pitch.overtime = period, period.start, False
    pitch.emit(PeriodBegun(period.name, pitch.clock, kickers))
    why = yield from play_on(pitch, Restart("kick-off", kickers, pitch.ground.centre))
    pitch.emit(PeriodEnded(period.name, pitch.clock, tuple(pitch.scores), why))


def play_on(pitch: Pitch, restart: Restart | None) -> Play[str]:
    """Restarts and turns until the period ends; says why it did."""
    after_penalty = False
    while True:
        try:
            if restart:
                yield from take_restart(pitch, restart)
            elif (yield from begin_turn(pitch, after_penalty=after_penalty)):
                yield from play_turn(pitch)
            after_penalty, restart = restart is not None and restart.kind == "penalty", None
        except Whistle as whistle:
            after_penalty, restart = False, whistle.restart
        pitch.pace = QUICK
        if _wiped_out(pitch):
            return "no players"
        if pitch.period is EXTRA_TIME and pitch.scores[0] != pitch.scores[1]:
            return "score"
        if pitch.overtime and not (after_penalty or (restart and restart.kind == "penalty")):
            return "time"
