"""The commentary on knucklebones, and what a player is asked."""

from rules.engine.commentary import Cast, counted, show_dice
from rules.engine.guide import Move, Question
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.field.contest import Contest
from rules.field.wording import commentary, guide, odds_of, tell_attempt
from rules.knucklebones.play import TURNS, bones_of, to_double


def _stake_named(event: JsonObject, cast: Cast) -> str:
    if not event["stake"]:
        return "They play for nothing but pride."
    return f"The stake is {event['stake']} gold a side, or all that the poorest has."


def _toss(event: JsonObject, cast: Cast) -> str:
    faces = event["attempt"]["faces"]
    tossed = f"{event['bones']} bones, {show_dice(faces)}," if faces else f"{event['bones']} bones"
    return f"{cast[event['knight']]} tosses {tossed} and catches {event['caught'] or 'none'}."


def _kept(event: JsonObject, cast: Cast) -> str:
    return f"{cast[event['knight']]} keeps {counted(event['points'], 'point')}."


def _second_toss(event: JsonObject, cast: Cast) -> str:
    doubled = f"Caught, and doubled to {event['points']} points!"
    return tell_attempt(event, cast, "tosses again", doubled, "Dropped, and the turn scores nothing.")


def _ask(contest: Contest, choice: Choice, cast: Cast) -> Question:
    player = contest.entrants[choice.side]
    if choice.question == "caught":
        return Question(
            f"{cast[player.id]} tosses {bones_of(player.knight)} dice. How many stay on the hand?",
            [Move(f"{count} caught", count) for count in choice.options],
        )
    caught = choice.about
    odds = odds_of(contest, to_double(player.knight, caught), "Doubled", "Nothing")
    return Question(
        f"{cast[player.id]} has caught {caught} in turn {contest.round} of {TURNS}.",
        [Move(f"Keep {caught}", "keep"), Move(f"Toss again, for {2 * caught} or nothing", "toss", odds)],
    )


COMMENTARY = commentary(
    {"stake_named": _stake_named, "toss": _toss, "kept": _kept, "second_toss": _second_toss},
    heading="Turn {}".format,
)
GUIDE = guide(_ask)
