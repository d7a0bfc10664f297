"""The commentary at the quintain, and what a rider is asked."""

from rules.engine.commentary import Cast
from rules.engine.guide import Move, Question
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.field.contest import Contest
from rules.field.wording import commentary, guide, odds_of, tell_attempt
from rules.quintain.play import COURSES, points_for, to_strike


def _course(event: JsonObject, cast: Cast) -> str:
    doing, band = f"comes on at a {event['pace']}", event["band"]
    if band is not None:
        doing += f", and the pencil falls {f'on the {band}' if band else 'wide'}"
    struck = f"The shield rings, for {event['points']} points."
    return tell_attempt(event, cast, doing, struck, "The lance meets only air.")


def _sandbag(event: JsonObject, cast: Cast) -> str:
    return tell_attempt(
        event, cast, "ducks", "The sandbag whistles past.", "Thud! The sandbag costs a point."
    )


def _pace(contest: Contest, side: int, pace: str) -> Move:
    throw = to_strike(contest.entrants[side].knight, pace, pencil=contest.table_form)
    band = f", on the {throw.needed} or better" if contest.table_form else ""
    label = f"{pace.capitalize()}, for {points_for(pace)} points{band}"
    return Move(label, pace, odds_of(contest, throw, "A strike", "A miss"))


def _ask(contest: Contest, choice: Choice, cast: Cast) -> Question:
    name = cast[contest.entrants[choice.side].id]
    if choice.question == "pencil":
        bands = [Move(f"On the {band}" if band else "Off the target", band) for band in choice.options]
        return Question(
            f"{name} needs the {choice.about.needed} or better. Where did the pencil fall?", bands
        )
    paces = [_pace(contest, choice.side, pace) for pace in choice.options]
    return Question(f"At what pace does {name} ride course {contest.round} of {COURSES}?", paces)


COMMENTARY = commentary({"course": _course, "sandbag": _sandbag}, heading="Course {}".format)
GUIDE = guide(_ask)
