"""The joust, as people are asked to ride it."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from rules.engine.commentary import Cast, show_dice
from rules.engine.guide import Guide, Move, Odds, Question, in_one_step, tally
from rules.engine.prompts import Choice, Roll
from rules.joust.bot import FACES, best_aim
from rules.joust.play import KNOCK_STRIKES_ON
from rules.joust.scoring import POINTS, Faces, blow
from rules.joust.state import Lists

BLOWS = {
    "unhorsing": "An unhorsing",
    "shattered": "A shattered lance",
    "broken": "A broken lance",
    "touch": "A touch",
    "miss": "A miss",
}
ENDS = ("You win the pass", "The pass is level", "You lose the pass")
NO_RIVAL = (6, 6)
STRIKES = sum(face >= KNOCK_STRIKES_ON for face in FACES) / len(FACES)


def _lance(lists: Lists, rider: str, side: int, cast: Cast) -> tuple[str, tuple[Odds, ...]]:
    """The odds are those of his own dice, before any knock or tip to tip."""
    value, unhorses_on = lists.values[side], lists.style.unhorses_on
    blows = (BLOWS[blow(faces, value, NO_RIVAL, 0, unhorses_on)] for faces in product(FACES, FACES))
    odds = tally(((each, 1 / 36) for each in blows), BLOWS.values())
    return f"Pass {lists.passes}: {cast[rider]} hits on {value} or less.", odds


def _roll(lists: Lists, roll: Roll, cast: Cast) -> Question | None:
    if roll.question != "lance" or not roll.who or roll.side is None:
        return None
    text, odds = _lance(lists, roll.who, roll.side, cast)
    return Question(text, odds=odds)


def _end(lead: int) -> str:
    ahead, level, behind = ENDS
    if lead == 0:
        return level
    return ahead if lead > 0 else behind


def _endings(
    lists: Lists, side: int, target: Faces, own: Faces, aim: int | None
) -> Iterator[tuple[str, str, float]]:
    """Each way that the pass can end, as both blows and its chance. A later die is aimed as the bot would."""
    ours, theirs, unhorses_on = lists.values[side], lists.values[1 - side], lists.style.unhorses_on
    targets = [(target, 1.0)]
    if aim is not None:
        knocked = [(face, target[1]) if aim == 0 else (target[0], face) for face in FACES]
        targets = [(target, 1 - STRIKES), *((each, STRIKES / 6) for each in knocked)]
    for (now, chance), face in product(targets, FACES):
        faces = (*own, face)
        if own:
            mine, other = (
                blow(faces, ours, now, theirs, unhorses_on),
                blow(now, theirs, faces, ours, unhorses_on),
            )
            yield mine, other, chance / 6
            continue
        later = best_aim(now, faces, theirs, ours, unhorses_on)[0]
        for mine, other, rest in _endings(lists, side, now, faces, later):
            yield mine, other, chance / 6 * rest


def _aim(lists: Lists, choice: Choice, aim: int | None) -> Move:
    target, own = choice.about
    endings = list(_endings(lists, choice.side, target, own, aim))
    leads = ((POINTS[mine] - POINTS[other], chance) for mine, other, chance in endings)
    odds = tally(((_end(lead), chance) for lead, chance in leads), ENDS)
    if unhorsed := sum(chance for _, other, chance in endings if other == "unhorsing"):
        odds += (Odds("You are unhorsed", unhorsed),)
    if aim is None:
        return Move("Throw without aiming", None, odds)
    which = ("first ", "second ")[aim] if target[0] == target[1] else ""
    return Move(f"Aim at the {which}{show_dice([target[aim]])}", aim, odds)


def _ask(lists: Lists, choice: Choice, cast: Cast) -> Question:
    rider = lists.riders[choice.side].id
    text, odds = _lance(lists, rider, choice.side, cast)
    if choice.question == "final faces":
        knocks = " after any knocks" if lists.setup.options["knocks"] else ""
        return Question(f"{text} What do the dice show{knocks}?", odds=odds, detail={"dice": [2, 6]})
    target, own = choice.about
    rival = 1 - choice.side
    text += f" {cast[lists.riders[rival].id]} shows {show_dice(target)} against JV {lists.values[rival]}."
    text += f" Your first die is {show_dice(own)}. Throw your second." if own else " Throw your first die."
    return Question(text, [_aim(lists, choice, aim) for aim in choice.options])


def _explain(lists: Lists, choice: Choice, cast: Cast, answer: Any) -> Move:
    if choice.question == "final faces":
        return Move(show_dice(answer), list(answer))
    return _aim(lists, choice, answer)


GUIDE = Guide(
    ask=in_one_step(_ask),
    explain=_explain,
    roll=_roll,
    phases={"knocks": "Aiming knocks"},
    phase_of=lambda lists, prompt: "knocks" if prompt.question == "aim" else "",
    actors=lambda lists, choice, answer: [choice.who] if choice.who and choice.question == "aim" else [],
    thrown=lambda roll: roll.question == "lance" and roll.count == 2,
)
