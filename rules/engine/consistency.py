"""Checking a record against its own events. It runs no rule, so it serves every revision."""

from collections import Counter

from rules.engine.commentary import Commentary, tell
from rules.engine.plain import to_json
from rules.engine.record import Record
from rules.engine.result import side_of
from rules.errors import RecordError


def _scores_told(record: Record) -> list[int]:
    """An event gives all the `scores`, or the `score` of the side that it is `by`, or of its `knight`."""
    scores = [0] * len(record.setup.lineups)
    for event in record.events:
        if "scores" in event:
            scores = list(event["scores"])
        elif "score" in event:
            scores[side_of(event.get("by") or event["knight"])] = event["score"]
    return scores


def check_against_events(commentary: Commentary, record: Record) -> None:
    """It can be told, and its events lead to the scores and the injuries of its result."""
    try:
        list(tell(commentary, record))
        scores = _scores_told(record)
        rolled = [
            (event["knight"], event["harm"]) for event in record.events if event["kind"] == "injury_roll"
        ]
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise RecordError(f"Its events cannot be told: {error!r}.") from error
    if record.result is None:
        return
    if scores != list(record.result.scores):
        raise RecordError(
            f"Its events give the scores {scores}, and its result {list(record.result.scores)}."
        )
    suffered = [(each.knight, to_json(harm)) for each in record.result.casualties for harm in each.harms]
    told, kept = (
        Counter((knight, harm["result"], harm["roll"], harm["fate"]) for knight, harm in harms)
        for harms in (rolled, suffered)
    )
    if told != kept:
        raise RecordError("Its events and its result give different injuries.")
