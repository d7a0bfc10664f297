"""Every roll of hexball, for whoever throws it at the table."""

from typing import TypeVar

from rules.campaign.combat import passes_test
from rules.engine.commentary import Cast
from rules.engine.events import Event
from rules.engine.guide import Odds, Question, either, evenly, faces_of
from rules.engine.prompts import Roll
from rules.hexball.ball import CAUGHT_ON, SNATCHED_ON
from rules.hexball.carrying import CATCHABLE_ON, SPOILED_PASSES, STRAY_SHOTS, arrives_on
from rules.hexball.commentary import SPOILED_PASSES as SPOILED_WORDS
from rules.hexball.commentary import TACKLE_TABLE
from rules.hexball.events import Aimed, Challenged, Contest, Margin
from rules.hexball.guide.chances import and_otherwise, of_catch, of_tackle, whistles
from rules.hexball.guide.flights import of_goal
from rules.hexball.margins import halved
from rules.hexball.odds import at_most, wins
from rules.hexball.state import Pitch, Player
from rules.hexball.tackles import STANDING_TACKLE_ON, on_the_table

E = TypeVar("E", bound=Event)

FACES = range(1, 7)
DEEDS = {
    "kick-off": "the kick-off",
    "field goal": "the kick at goal",
    "landing": "the ball that has landed on him",
    "pick-up": "the race to the ball",
}
MARGINS = {*DEEDS, "pass", "throw", "kick", "catch", "interception", "chase", "tackle", "dodge", "foul"}
PLAIN = {
    "direction": "Roll for a direction: 1 is up the board and to the right, and the rest go clockwise.",
    "scatter": "Roll for how many hexes the ball scatters.",
    "short pass": "Roll for how many hexes the pass goes.",
    "wide shot": "Roll for how far behind the line the ball lands.",
    "knock back": "Roll for how far the carrier is knocked back.",
    "time": "Roll for the minutes that the turn takes.",
}
SHOTS = {"left": "It drifts left", "right": "It drifts right", "short": "It is too short or too long"}


def _latest(pitch: Pitch, kind: type[E]) -> E:
    return next(event for event in reversed(pitch.events) if isinstance(event, kind))


def of_time(pitch: Pitch, minutes: int, sides: int) -> tuple[Odds, ...]:
    """Nothing, until the end of the period is near enough to matter."""
    spare = pitch.period.last_minute - pitch.clock - minutes
    in_time = faces_of(spare, sides) if sides else float(spare >= 0)
    return either("There is time for it", in_time, "Time runs out") if in_time < 1 else ()


def _opposed(dice: int, against: int | Margin) -> tuple[str, tuple[Odds, ...]]:
    if isinstance(against, int):
        words, chance = f", against {against}", wins(dice, against)
    else:
        fewer = at_most(dice, against.sixes - 1) if against.sixes else 0.0
        level = at_most(dice, against.sixes) - fewer
        words = f", against a margin of {against.sixes}"
        chance = fewer + level * wins(halved(dice), halved(against.dice))
    return words, either("He wins, now or after a tie", chance, "He loses")


def _of_margin(pitch: Pitch, player: Player, question: str, dice: int) -> tuple[Odds, ...]:
    match question:
        case "catch":
            return of_catch(dice, CAUGHT_ON)
        case "landing" | "interception" | "chase":
            return of_catch(dice, SNATCHED_ON)
        case "tackle":
            return of_tackle(at_most(dice, STANDING_TACKLE_ON))
        case "foul":
            return and_otherwise("", Odds("Unseen", at_most(dice, 0)), *whistles(dice))
        case "field goal":
            return of_goal(pitch.ground, dice, _latest(pitch, Aimed).target)
        case "pass":
            tackled = _latest(pitch, Contest).winner != player.id
            return either("It arrives", at_most(dice, arrives_on(tackled)), "It is spoiled")
        case "kick-off":
            return either("On target", at_most(dice, 0), "It strays a hex for each six")
    exact = Odds("On target", at_most(dice, 0))
    near = Odds("Near enough to run for", at_most(dice, CATCHABLE_ON) - exact.chance)
    return and_otherwise("Too wide to run for", exact, near)


def word_margin(pitch: Pitch, player: Player, question: str, dice: int, cast: Cast) -> Question:
    if pitch.against is None:
        against, odds = "", _of_margin(pitch, player, question, dice)
    else:
        against, odds = _opposed(dice, pitch.against)
    deed = DEEDS.get(question, f"the {question}")
    return Question(
        f"{cast[player.id]} rolls {'1 die' if dice == 1 else f'{dice} dice'} for {deed}{against}.", odds=odds
    )


def _table(pitch: Pitch, tackler: Player, cast: Cast) -> Question:
    carrier = pitch.players[_latest(pitch, Challenged).carrier]
    modifier = tackler.strength - carrier.strength
    results = [f"The carrier {TACKLE_TABLE[on_the_table(face + modifier) - 1]}" for face in reversed(FACES)]
    plus = f", at {modifier:+d} for Strength".replace("-", "−") if modifier else ""
    return Question(f"{cast[tackler.id]} rolls on the tackle table{plus}.", odds=evenly(results))


def word_roll(pitch: Pitch, roll: Roll, cast: Cast) -> Question | None:
    if roll.question in PLAIN:
        return Question(PLAIN[roll.question])
    if roll.who is None:
        return None
    player = pitch.players[roll.who]
    match roll.question:
        case "tackle table":
            return _table(pitch, player, cast)
        case "toughness":
            toughness = player.entrant.knight.profile.T
            odds = either(
                "He plays on",
                faces_of(sum(passes_test(face, toughness) for face in FACES)),
                "He is out of action",
            )
            return Question(f"{cast[player.id]} tests his Toughness of {toughness}.", odds=odds)
        case "spoiled pass":
            odds = evenly([SPOILED_WORDS[each].capitalize() for each in SPOILED_PASSES])
            return Question("The pass is spoiled. Roll for what becomes of it.", odds=odds)
        case "stray shot":
            return Question(
                "The kick strays. Roll for which way.", odds=evenly([SHOTS[each] for each in STRAY_SHOTS])
            )
        case question if question in MARGINS:
            return word_margin(pitch, player, question, roll.count, cast)
    return None
