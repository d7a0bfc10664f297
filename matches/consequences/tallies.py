"""Counting what each knight did in a match, from its events. Most deeds come only once a match."""

from collections import Counter
from collections.abc import Iterator, Sequence

from matches.consequences.rewards import Showing
from matches.models import Result, Tally
from rules.engine.record import Record
from rules.engine.setup import entrant_id
from rules.registry import GAMES


def feats_of(record: Record) -> Iterator[tuple[str, str]]:
    """The entrant and the leaderboard, for each thing that is tallied."""
    for board in GAMES[record.game].leaderboards:
        for event in record.events:
            if event["kind"] == board.event and board.only(event):
                yield event[board.by], board.key


def tally_rows(result: Result, record: Record, showings: Sequence[Showing]) -> list[Tally]:
    knights = {
        entrant_id(showing.lineup or 0, knight.number or 0): knight
        for showing in showings
        for knight in showing.fielded
    }
    return [
        Tally(result=result, attempt=result.fixture.attempt, knight=knights[entrant], kind=kind, count=count)
        for (entrant, kind), count in Counter(feats_of(record)).items()
    ]
