"""The commentary and the guide that every small game starts from."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.engine.commentary import Cast, Commentary, Narrator, listed, show_dice
from rules.engine.guide import Guide, Move, Odds, Question, either, in_one_step
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice, Roll
from rules.field.contest import HOW_PLAYED, TABLE_FORM, WITH_DICE, YES_OR_NO, Contest
from rules.field.throws import Throw, needing


def tell_attempt(event: JsonObject, cast: Cast, doing: str, made: str, failed: str) -> str:
    """Such as "Odo throws and rolls [4], needing 3 or more. A hit!"."""
    attempt = event["attempt"]
    dice = f" and rolls {show_dice(attempt['faces'])}, {needing(attempt['needed'], attempt['under'])}"
    outcome = made if attempt["made"] else failed
    return f"{cast[event['knight']]} {doing}{dice if attempt['faces'] else ''}. {outcome}"


def _contest_begun(event: JsonObject, cast: Cast) -> str:
    form = " They play the table form." if event["table_form"] else ""
    return f"The order of play is {listed([cast[each] for each in event['order']])}.{form}"


def commentary(
    narrators: Mapping[str, Narrator], *, heading: Callable[[int], str], out: str = ""
) -> Commentary:
    """`heading` names a round by its number. `out` follows the name of a knight who leaves the game."""
    shared: dict[str, Narrator] = {
        "contest_begun": _contest_begun,
        "round_begun": lambda event, cast: heading(event["number"]),
    }
    if out:
        shared["knight_out"] = lambda event, cast: f"{cast[event['knight']]} {out}"
    return Commentary({**shared, **narrators}, {"round_begun": "heading", "knight_out": "highlight"})


def odds_of(contest: Contest, throw: Throw, hoped: str, otherwise: str) -> tuple[Odds, ...]:
    """There are none for what a table form leaves to a player's own hand."""
    return () if contest.table_form else either(hoped, throw.chance, otherwise)


def _roll(contest: Contest, roll: Roll, cast: Cast) -> Question | None:
    if roll.who is None:
        return None
    text, throw = f"{cast[roll.who]} {roll.about}", contest.throw
    if throw is None:
        return Question(f"{text}.")
    odds = either("Success", throw.chance, "Failure")
    return Question(f"{text}, {needing(throw.needed, throw.under)}.", odds=odds)


def guide(ask: Callable[[Any, Choice, Cast], Question]) -> Guide:
    """`ask` words the game's own choices."""

    def asking(contest: Contest, choice: Choice, cast: Cast) -> Question:
        if choice.question == HOW_PLAYED:
            moves = [Move("Roll dice", WITH_DICE), Move(choice.about, TABLE_FORM)]
            return Question("How will you all play it?", moves)
        if choice.who and choice.options == YES_OR_NO:
            moves = [Move(answer.capitalize(), answer) for answer in YES_OR_NO]
            return Question(f"{cast[choice.who]} {choice.about}", moves)
        return ask(contest, choice, cast)

    return Guide(ask=in_one_step(asking), roll=_roll)
