"""The commentary at the straw figure, and what the leader is asked."""

from rules.engine.commentary import Cast, counted
from rules.engine.guide import Move, Question
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.field.wording import commentary, guide, odds_of, tell_attempt
from rules.tartar.play import Butts, letters_for, to_hit


def _javelin(event: JsonObject, cast: Cast) -> str:
    if event["leads"]:
        doing = f"leads from range {event['range']}"
        return tell_attempt(event, cast, doing, "In the heart!", "A miss, and the lead passes on.")
    return tell_attempt(
        event, cast, "follows", "Matched.", f"A miss, which makes {'-'.join(event['letters'])}."
    )


def _ask(butts: Butts, choice: Choice, cast: Cast) -> Question:
    leader = butts.entrants[choice.side]
    moves = [
        Move(
            f"{counted(distance + 1, 'hand-span') if butts.table_form else f'Range {distance}'}, "
            f"for {counted(letters_for(distance), 'letter')}",
            distance,
            odds_of(butts, to_hit(leader.knight, distance), "A hit", "The lead passes on"),
        )
        for distance in choice.options
    ]
    return Question(f"{cast[leader.id]} has the lead. From how far must they all throw?", moves)


COMMENTARY = commentary({"javelin": _javelin}, heading="Lead {}".format, out="has spelled HEART, and is out.")
GUIDE = guide(_ask)
