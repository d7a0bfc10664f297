"""Seeking, pursuing and catching the Snidget, or the field-mouse (Q20 to Q23)."""

from rules.engine.prompts import Play, choose, die
from rules.engine.result import Feat
from rules.quidditch.events import Catch, Pursuit, PursuitBegun, Search
from rules.quidditch.grid import HIGH, MID, Cell
from rules.quidditch.rolls import check, check_chance, one_of
from rules.quidditch.state import SEEKER, Pitch, Player

PURSUE, HOLD_OFF = "pursue", "hold_off"
GLIMPSES_ON = 1
SNIDGET_POINTS = 30
AFTER_FLEEING = -4
# By the face of a d10.
RESULTS = ("escapes", "grass", "climbs", "crowd", "flees", "gaining", "gaining", "gaining", "gaining", "grab")
CHECKS = {"grass": "WIS", "climbs": "CON", "crowd": "CHA", "grab": "DEX"}


def search(pitch: Pitch) -> Play[None]:
    """Ruling: Seekers look as the round ends, when it is known who has moved in it."""
    for seeker in pitch.playing_as(0, SEEKER) + pitch.playing_as(1, SEEKER):
        if seeker.moved_in_round == pitch.round and not seeker.pursuing:
            face = yield from die(seeker, "glimpse")
            pitch.emit(Search(seeker.id, face, face == GLIMPSES_ON))
            if face == GLIMPSES_ON and (yield choose(seeker, "snidget", (PURSUE, HOLD_OFF))) == PURSUE:
                _begin(pitch, seeker, joined=False)


def rival_of(pitch: Pitch, seeker: Player) -> Player:
    """A side has a Seeker for as long as it has anyone."""
    return pitch.playing_as(1 - seeker.side, SEEKER)[0]


def would_join(pitch: Pitch, seeker: Player, cell: Cell) -> bool:
    rival = rival_of(pitch, seeker)
    return rival.pursuing and rival.cell == cell


def catch_up(pitch: Pitch, seeker: Player) -> None:
    if would_join(pitch, seeker, seeker.cell):
        _begin(pitch, seeker, joined=True)


def _begin(pitch: Pitch, seeker: Player, *, joined: bool) -> None:
    seeker.pursuing = True
    pitch.emit(PursuitBegun(seeker.id, joined))


def score_for(pitch: Pitch, seeker: Player, ability: str) -> int:
    score: int = getattr(seeker.scores, ability)
    return score + AFTER_FLEEING if ability == "DEX" and pitch.snidget_fled else score


def catch_chance(pitch: Pitch, seeker: Player) -> float:
    """Of a catch on his next pursuit roll."""
    return (2 if seeker.gaining else 1) / len(RESULTS) * check_chance(score_for(pitch, seeker, "DEX"))


def flight(total: int) -> str:
    return RESULTS[min(total, len(RESULTS)) - 1]


def pursue(pitch: Pitch, seeker: Player) -> Play[None]:
    """Ruling: this is his whole turn."""
    face = yield from die(seeker, "pursuit", len(RESULTS))
    bonus = 1 if seeker.gaining else 0
    result = flight(face + bonus)
    seeker.gaining = result == "gaining"
    yield from _carry(pitch, seeker, result)
    test = None
    if ability := CHECKS.get(result):
        test = yield from check(seeker, ability, score_for(pitch, seeker, ability))
    pitch.emit(Pursuit(seeker.id, face, bonus, result, test))
    if result == "flees":
        pitch.snidget_fled = True
        pitch.end_pursuit(seeker, "fled")
        pitch.end_pursuit(rival_of(pitch, seeker), "fled")
    elif result == "grab":
        if test and test.passed:
            _catch(pitch, seeker)
    elif result == "escapes" or (test and not test.passed):
        pitch.end_pursuit(seeker, "lost")


def _carry(pitch: Pitch, seeker: Player, result: str) -> Play[None]:
    zone, lane = seeker.cell
    dice: tuple[int, ...] = ()
    if result == "grass":
        to = Cell(zone, MID if lane == HIGH else lane)
    elif result == "climbs" and pitch.flying:
        to = Cell(zone, HIGH)
    else:
        ways = pitch.grid.directions(seeker.cell)
        dice = ((yield from one_of(seeker, "direction", ways)),)
        to = ways[dice[0] - 1]
    if to != seeker.cell:
        pitch.move(seeker, to, "pursuit", dice)
        pitch.pick_up(seeker)


def _catch(pitch: Pitch, seeker: Player) -> None:
    pitch.catcher = seeker
    pitch.scores[seeker.side] += SNIDGET_POINTS
    pitch.emit(Catch(seeker.id, tuple(pitch.scores)))
    pitch.credit(Feat(seeker.id, "mouse_catch" if pitch.setup.options["variant"] == "low" else "catch"))
