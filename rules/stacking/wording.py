"""The commentary on the stacking, and what a stacker is asked."""

from rules.engine.commentary import Cast
from rules.engine.guide import Move, Question, either
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.field.wording import commentary, guide, odds_of, tell_attempt
from rules.stacking.play import Taproom, to_save


def _stacked(event: JsonObject, cast: Cast) -> str:
    if event["height"] == 1:
        return f"{cast[event['knight']]} sets down the first die."
    return tell_attempt(event, cast, f"adds die number {event['height']}", "It stands.", "Down it all comes!")


def _horn(event: JsonObject, cast: Cast) -> str:
    doing = "drinks a horn for it" if event["forfeit"] else "would rather drink a horn"
    return tell_attempt(
        event, cast, doing, "No harm done.", f"Down to SV {event['sobriety']}.".replace("-", "−")
    )


def _ask(room: Taproom, choice: Choice, cast: Cast) -> Question:
    stacker = room.entrants[choice.side]
    stands = odds_of(room, room.to_stack(choice.side), "It stands", "It falls: two horns")
    saves = either("No harm", to_save(stacker.knight).chance, "1 SV lost")
    return Question(
        f"The tower is {room.height} high, and {cast[stacker.id]} is at SV {room.points[choice.side]}.",
        [Move("Add a die", "stack", stands), Move("Drink a horn", "drink", saves)],
    )


COMMENTARY = commentary(
    {"stacked": _stacked, "horn": _horn}, heading="Tower {}".format, out="slides under the table."
)
GUIDE = guide(_ask)
