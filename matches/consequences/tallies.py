"""Counting what each knight did in a match, from its events. Most deeds come only once a match."""

from collections import Counter
from collections.abc import Iterator, Sequence

from matches.consequences.rewards import Showing
from matches.models import Result, Tally
from rules.engine.record import Record
from rules.engine.setup import entrant_id

# By game and kind of event: what it is tallied as, and the field that names the knight.
TALLIED = {
    ("joust", "unhorsed"): ("unhorsings", "by"),
    ("rings", "ring"): ("skewers", "knight"),
    ("quidditch", "goal"): ("goals", "player"),
    ("quidditch", "catch"): ("catches", "seeker"),
    ("hexball", "try"): ("tries", "player"),
    ("hexball", "field_goal"): ("field_goals", "player"),
    ("slam", "horn"): ("horns", "knight"),
}


def feats_of(record: Record) -> Iterator[tuple[str, str]]:
    """The entrant and the kind, for each thing that is tallied."""
    for event in record.events:
        tallied = TALLIED.get((record.game, event["kind"]))
        if tallied and (event["kind"] != "ring" or event["result"] == "skewered"):
            kind, doer = tallied
            yield event[doer], kind


def write_tallies(*, result: Result, record: Record, showings: Sequence[Showing]) -> None:
    knights = {
        entrant_id(showing.lineup or 0, knight.number or 0): knight
        for showing in showings
        for knight in showing.fielded
    }
    Tally.objects.bulk_create(
        Tally(result=result, attempt=result.fixture.attempt, knight=knights[entrant], kind=kind, count=count)
        for (entrant, kind), count in Counter(feats_of(record)).items()
    )
