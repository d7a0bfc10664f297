"""The course of a joust."""

from typing import Any

from rules.campaign.combat import passes_test, strength, toughness
from rules.campaign.injuries import out_of_action
from rules.engine.options import Options
from rules.engine.prompts import Play, Report, choose, die, roll
from rules.engine.result import Feat, Outcome, Result, by_score, won_by
from rules.engine.rolloff import roll_off
from rules.engine.setup import Entrant
from rules.joust.events import JoustBegun, Knock, PassBegun, Save, Stopped, Strike, ToughnessTest, Unhorsed
from rules.joust.scoring import POINTS, Faces, blow
from rules.joust.state import STYLES, Lists, save_needed

PASSES = 6
KNOCK_STRIKES_ON = 6
HARMLESS = ("miss", "touch", "tip_to_tip")
AIMS = (None, 0, 1)


def play(lists: Lists) -> Play[Result]:
    yield from _begin(lists)
    initiative = [rider.knight.profile.I for rider in lists.riders]
    if initiative[0] == initiative[1]:
        second = yield from roll_off(lists, "the right to roll second")
    else:
        second = initiative.index(max(initiative))
    while all(lists.mounted) and (lists.passes < PASSES or _deadlocked(lists)):
        yield from _ride(lists, lists.riders[1 - second], lists.riders[second])
        second = 1 - second
    outcomes = yield from _outcomes(lists)
    return Result(tuple(lists.scores), outcomes, lists.passes, tuple(lists.casualties), tuple(lists.feats))


def _begin(lists: Lists) -> Play[None]:
    name = lists.setup.options["style"]
    by_lot = name == "random"
    if by_lot:
        name = list(STYLES)[(yield from die(None, "style", len(STYLES))) - 1]
    lists.adopt(STYLES[name])
    riders = tuple(rider.id for rider in lists.riders)
    lists.emit(JoustBegun(name, by_lot, lists.setup.options["war"], riders, tuple(lists.values)))


def _deadlocked(lists: Lists) -> bool:
    return lists.setup.needs_winner and lists.scores[0] == lists.scores[1]


def _outcomes(lists: Lists) -> Play[tuple[Outcome, ...]]:
    if not _deadlocked(lists):
        return by_score(lists.scores)
    if any(lists.mounted):
        return won_by(lists.mounted.index(True))
    return won_by((yield from roll_off(lists, "the victory")))


def _ride(lists: Lists, first: Entrant, second: Entrant) -> Play[None]:
    lists.passes += 1
    lists.emit(PassBegun(lists.passes, first.id, lists.passes > PASSES))
    first_faces, second_faces = yield from _throw(lists, first, second)
    first_blow = _score(lists, first, first_faces, second_faces)
    second_blow = _score(lists, second, second_faces, first_faces)
    # J10: both blows land in full, even if the first has already ended the joust.
    falls = []
    for striker, victim, result in ((first, second, first_blow), (second, first, second_blow)):
        if result not in HARMLESS and not (yield from _stays_up(lists, victim, striker, result)):
            falls.append((victim, striker))
    for victim, striker in falls:
        yield from _fall(lists, victim, striker)


def _throw(lists: Lists, first: Entrant, second: Entrant) -> Play[tuple[Faces, Faces]]:
    """Both knights' final faces (J6)."""
    if lists.setup.at_table:
        return (yield _final_faces(first)), (yield _final_faces(second))
    target = yield from roll(first, "lance", 2)
    if not lists.setup.options["knocks"]:
        return target, (yield from roll(second, "lance", 2))
    own: Faces = ()
    while len(own) < 2:
        aim = yield choose(second, "aim", AIMS, (target, own))
        own += yield from roll(second, "lance")
        if aim is not None:
            strike = yield from die(second, "knock")
            now = (yield from die(first, "knocked die")) if strike == KNOCK_STRIKES_ON else None
            lists.emit(Knock(second.id, first.id, target, aim, strike, now))
            if now is not None:
                target = (now, target[1]) if aim == 0 else (target[0], now)
    return target, own


def _final_faces(rider: Entrant) -> Report:
    def check(faces: Any) -> str | None:
        if (
            isinstance(faces, tuple)
            and len(faces) == 2
            and all(type(f) is int and 1 <= f <= 6 for f in faces)
        ):
            return None
        return "Give the two faces as they lie after any knocks, each from 1 to 6."

    return Report("final faces", rider.side, rider.id, check=check, sample=lambda dice: dice.roll(2))


def _score(lists: Lists, rider: Entrant, faces: Faces, other_faces: Faces) -> str:
    value = lists.values[rider.side]
    result = blow(faces, value, other_faces, lists.values[1 - rider.side], lists.style.unhorses_on)
    lists.scores[rider.side] += POINTS[result]
    lists.emit(Strike(rider.id, faces, value, result, POINTS[result], lists.scores[rider.side]))
    return result


def _stays_up(lists: Lists, victim: Entrant, striker: Entrant, result: str) -> Play[bool]:
    if result == "unhorsing":
        lists.emit(Unhorsed(victim.id, striker.id))
        lists.feats.append(Feat(striker.id, "unhorsing", victim.id))
        return (yield from _save(lists, victim, striker, shield=lists.style.shields))
    if not lists.style.lances_hurt:
        return True
    # J14.
    value = toughness(victim.knight)
    face = yield from die(victim, "toughness")
    passed = passes_test(face, value)
    lists.emit(ToughnessTest(victim.id, value, face, passed))
    return passed or (yield from _save(lists, victim, striker, shield=False))


def _save(lists: Lists, victim: Entrant, striker: Entrant, *, shield: bool) -> Play[bool]:
    needed = save_needed(victim.knight, strength(striker.knight), shield=shield)
    face = (yield from die(victim, "save")) if needed <= 6 else None
    saved = face is not None and face >= needed
    lists.emit(Save(victim.id, needed, face, saved))
    return saved


def _fall(lists: Lists, victim: Entrant, striker: Entrant) -> Play[None]:
    lists.mounted[victim.side] = False
    war = lists.setup.options["war"]
    hurt = war or lists.style.lances_hurt
    lists.emit(Stopped(victim.id, striker.id, hurt))
    if hurt:
        casualty = yield from out_of_action(
            lists, victim, striker, hero_rolls=chart_rolls(lists.setup.options)
        )
        lists.casualties.append(casualty)


def chart_rolls(options: Options) -> int:
    """J15, J16."""
    return 1 if options["war"] else 2
