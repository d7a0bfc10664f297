"""A record made ready for a page: its lines of commentary, and what its board needs. No rule is run."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.staticfiles import finders
from django.templatetags.static import static

from league.models import Team
from rules.engine.commentary import Cast, tell
from rules.engine.plain import JsonObject, to_json
from rules.engine.record import Record
from rules.registry import GAMES


@dataclass(frozen=True)
class TimedLine:
    """`moment` is the number of events that have happened once it is told."""

    text: str
    style: str
    moment: int
    tells_event: bool


@dataclass(frozen=True)
class Replay:
    """`data` holds `match` and `events`. `board` and `stylesheet` are URLs, or "" if the game has none."""

    data: JsonObject
    lines: list[TimedLine]
    board: str
    stylesheet: str


def replay_of(record: Record, teams: Sequence[Team]) -> Replay:
    """`teams` are by the record's sides. It holds none of the answers, so the match may be unfinished."""
    setup, cast = record.setup, Cast(record.setup)
    match = {
        "game": record.game,
        "options": setup.options,
        "lineups": to_json(setup.lineups),
        # A team keeps the name that it played under, which is the one in the commentary.
        "teams": [
            {"name": name, "arms": team.arms_url} for name, team in zip(cast.teams, teams, strict=True)
        ],
        "names": {each.id: cast[each.id] for side in range(len(teams)) for each in setup.entrants(side)},
    }
    return Replay(
        data={"match": match, "events": record.events},
        lines=_timed_lines(record),
        board=_url_if_any(f"site/boards/{record.game}.js"),
        stylesheet=_url_if_any(f"site/boards/{record.game}.css"),
    )


def _timed_lines(record: Record) -> list[TimedLine]:
    lines = []
    for line in tell(GAMES[record.game].commentary, record):
        if line.event is None:
            moment = len(record.events) if line.style == "verdict" else 0
        else:
            moment = line.event + 1
        lines.append(TimedLine(line.text, line.style, moment, tells_event=line.event is not None))
    return lines


def _url_if_any(path: str) -> str:
    return static(path) if finders.find(path) else ""
