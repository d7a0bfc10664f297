"""The commentary on the mêlée, and what a rider is asked."""

from rules.baston.play import GUARD, MOST_BOUTS, Melee, plume_chance
from rules.engine.commentary import Cast, counted
from rules.engine.guide import Move, Question, either
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.engine.result import side_of
from rules.field.wording import commentary, guide, tell_attempt


def _stances(event: JsonObject, cast: Cast) -> str:
    return " ".join(
        f"{cast[knight]} guards." if stance == GUARD else f"{cast[knight]} rides at {cast[stance]}."
        for knight, stance in sorted(event["stances"].items())
    )


def _blow(event: JsonObject, cast: Cast) -> str:
    target, left = cast[event["target"]], counted(event["plumes"], "plume") if event["plumes"] else "none"
    words = {
        "swing": (f"swings at {target}", "A hit.", "A miss."),
        "return": (f"strikes back at {target}", "A hit.", "A miss."),
        "guard": ("meets the guard", "The club gets through.", "It is turned aside."),
        "plume": ("tries for the crest", f"A plume flies, and {target} has {left} left.", "It holds."),
    }
    return tell_attempt(event, cast, *words[event["step"]])


def _ask(melee: Melee, choice: Choice, cast: Cast) -> Question:
    rider = melee.entrants[choice.side]

    def move(stance: str) -> Move:
        if stance == GUARD:
            return Move("Guard", GUARD)
        chance = plume_chance(rider, melee.entrants[side_of(stance)])
        odds = either("A plume, if there is no guard", chance, "No plume")
        return Move(f"Strike {cast[stance]}", stance, odds, knight=stance)

    text = f"What does {cast[rider.id]} do in bout {melee.round} of {MOST_BOUTS}?"
    return Question(text, [move(stance) for stance in sorted(choice.options, key=lambda each: each != GUARD)])


COMMENTARY = commentary(
    {"stances": _stances, "blow": _blow}, heading="Bout {}".format, out="rides off with a bare helm."
)
GUIDE = guide(_ask)
