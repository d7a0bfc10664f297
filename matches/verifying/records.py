"""Checking a match's record, and the live matches that hold theirs in stretches."""

from collections.abc import Iterator

from matches.live.engines import record_of
from matches.models import LiveMatch, MatchState
from matches.verifying.findings import Difference
from rules.engine.consistency import check_against_events
from rules.engine.driver import resume
from rules.engine.fairness import check_dice
from rules.engine.record import Record
from rules.errors import RecordError
from rules.registry import game_named


def check_record(record: Record, seed: str | None, *, replay: bool = True) -> None:
    """Raises `RulesError`. An earlier revision's rules are gone, so its record is held against itself."""
    game = game_named(record.game)
    if record.revision > game.revision:
        raise RecordError(
            f"Its record is of revision {record.revision}, and the rules are only {game.revision}."
        )
    if replay and record.revision == game.revision:
        resume(game, record)
    check_against_events(game.commentary, record)
    if seed:
        check_dice(record, seed)


def check_live_match(match: LiveMatch) -> Iterator[Difference]:
    """Friendlies too, and those in mid-game."""
    stretches = list(match.stretches.values_list("number", "stamp"))
    if [number for number, _ in stretches] != list(range(1, match.length + 1)):
        yield Difference(f"Its moves were stored in {match.length} parts, and {len(stretches)} are there.")
        return
    record = record_of(match)
    if (match.stamp, match.moments) != (stretches[-1][1] if stretches else "", len(record.events)):
        yield Difference("Its stored moves do not end where the match says that they do.")
    if match.state == MatchState.FINISHED and record.result is None:
        yield Difference("It is finished, and has no result.")
    # The organiser has been told of one that the rules cannot follow, and may have called it off for that.
    check_record(record, match.seed, replay=match.state not in (MatchState.STUCK, MatchState.CALLED_OFF))
