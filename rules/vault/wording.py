"""The commentary on the vaulting, and what a vaulter is asked."""

from rules.engine.commentary import Cast, counted
from rules.engine.guide import Move, Question
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.field.wording import commentary, guide, odds_of, tell_attempt
from rules.vault.play import MOST_FAILURES, OBSTACLES, Yard, spring, to_clear


def _vault(event: JsonObject, cast: Cast) -> str:
    fallen = f"Down in a heap, which makes {counted(event['failures'], 'failure')}."
    return tell_attempt(event, cast, f"runs at the {event['obstacle']}", "Over!", fallen)


def _passed(event: JsonObject, cast: Cast) -> str:
    return f"{cast[event['knight']]} walks round the {event['obstacle']}."


def _ask(yard: Yard, choice: Choice, cast: Cast) -> Question:
    vaulter, obstacle = yard.entrants[choice.side], OBSTACLES[yard.round - 1]
    odds = odds_of(yard, to_clear(spring(vaulter.knight), yard.round), "Over", "A failure")
    return Question(
        f"{cast[vaulter.id]} faces the {obstacle}, obstacle {yard.round} of {len(OBSTACLES)}, "
        f"and is out after {counted(MOST_FAILURES - yard.failures[choice.side], 'more failure')}.",
        [Move(f"Try the {obstacle}", "try", odds), Move("Pass", "pass")],
    )


COMMENTARY = commentary(
    {"vault": _vault, "passed": _passed},
    heading=lambda number: f"The {OBSTACLES[number - 1]}",
    out="has failed three times, and limps off.",
)
GUIDE = guide(_ask)
