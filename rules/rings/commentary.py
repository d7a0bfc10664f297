"""Words for the events at the rings."""

from rules.engine.commentary import Cast, Commentary, counted
from rules.engine.plain import JsonObject

RESULTS = {
    "miss": "The lance passes the ring by.",
    "touch": "A touch sets the ring swinging.",
    "knocked_down": "The ring is knocked to the ground.",
    "skewered": "Skewered!",
}


def _ride_begun(event: JsonObject, cast: Cast) -> str:
    again = " again, to break the tie," if event["extra"] else ""
    return f"{cast[event['knight']]} rides{again} for {cast.teams[event['side']]}, needing {event['needed']}+"


def _ring(event: JsonObject, cast: Cast) -> str:
    if event["roll"] is not None:
        throw = f"[{event['roll']}]"
    else:
        throw = f"The pencil falls on {event['band']}." if event["band"] else "The pencil falls wide."
    points = f" {counted(event['points'], 'point')}, making {event['score']}." if event["points"] else ""
    return f"{throw} {RESULTS[event['result']]}{points}"


COMMENTARY = Commentary({"ride_begun": _ride_begun, "ring": _ring}, {"ride_begun": "heading"})
