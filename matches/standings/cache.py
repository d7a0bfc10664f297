"""A season's table, computed at most once for each version of the season and kept as bytes."""

import gc
import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from threading import Lock

from django.db import DatabaseError, InterfaceError, connection
from django.db.models import Max

from league.errors import LeagueError
from league.models import Entry, Season
from matches.standings import reading
from matches.standings.building import StandingsBuilder
from matches.standings.factions import rank_factions
from matches.standings.ranking import Figure, Row
from rules.engine.plain import JsonObject

STANDINGS_KEPT = 64


@dataclass(frozen=True)
class Standings:
    """`data` is shared between requests, so nothing may change it."""

    version: str
    data: JsonObject
    body: bytes
    etag: str


@dataclass
class Cache:
    """By season and round. When it is full, the table that was computed longest ago goes."""

    tables: dict[tuple[int, int | None], Standings] = field(default_factory=dict)
    computing: Lock = field(default_factory=Lock)


# Apart, so that a client which walks the past rounds neither evicts a present table nor holds it up.
_present, _past = Cache(), Cache()


def standings_of(season: Season, round: int | None = None) -> Standings:
    """For the version that `season` was read with. The cache is this process's own."""
    cache, key = _present if round is None else _past, (season.pk, round)
    cached = cache.tables.get(key)
    if cached is None or cached.version != season.version:
        # Requests that arrive together after a result wait for one computation.
        with cache.computing:
            cached = cache.tables.get(key)
            if cached is None or cached.version != season.version:
                data = compute_standings(season, round)
                body = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
                etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
                cache.tables.pop(key, None)
                cached = cache.tables[key] = Standings(season.version, data, body, etag)
                if len(cache.tables) > STANDINGS_KEPT:
                    del cache.tables[next(iter(cache.tables))]
    return cached


def unchanged_public_standings(slug: str) -> Standings | None:
    """A public season's present table, if this process has it already.

    The query is written out, because composing it would cost more than all the rest of a request.
    """
    # It also serves as the check that a kept connection is alive, which would be a second query.
    connection.health_check_done = True
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT id, version FROM league_season WHERE slug = %s AND public", [slug])
            season_id, version = cursor.fetchone() or (0, "")
    except (DatabaseError, InterfaceError):
        connection.close()
        return None
    cached = _present.tables.get((season_id, None))
    return cached if cached and cached.version == version else None


def read_round(text: str) -> int:
    """A round's number as somebody typed it."""
    if not (text.isdecimal() and len(text) < 10):
        raise LeagueError("Give the round as a whole number.")
    return int(text)


def check_round(season: Season, round: int) -> None:
    last = season.rounds.league().aggregate(last=Max("number"))["last"]
    if last is None:
        raise LeagueError(f"{season} has no rounds yet.")
    if not 1 <= round <= last:
        raise LeagueError(f"{season} has no round {round}. Its last is round {last}.")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large table makes so many short-lived tuples that searching them for cycles took half its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_collector_paused()
def compute_standings(season: Season, round: int | None = None) -> JsonObject:
    """Now, or at the end of that round. The placed teams come first, from first to last."""
    if round is not None:
        check_round(season, round)
    builder = StandingsBuilder(season, round or reading.EVERY_ROUND)
    entries, bonuses = builder.entries, builder.bonuses
    ranked = builder.rank(
        reading.read_ratings(season, builder.closing, [entry.team for entry in entries.values()])
    )
    rows = [_as_json(row, entries[row.team], bonuses[row.team]) for row in ranked]
    if len({game for row in ranked for game in row.scores}) > 1:
        for told, row in zip(rows, ranked, strict=True):
            told["scores_by_game"] = {game: [each.own, each.against] for game, each in row.scores.items()}
    for told, row in zip(rows, ranked, strict=True):
        if season.has_map:
            told["territories"] = row.territories
        if faction := entries[row.team].faction:
            told["faction"] = faction
    factions = rank_factions(rows)
    return {
        "season": season.slug,
        "round": round,
        "ranked_by": season.ranked_by,
        "tiebreakers": season.tiebreakers,
        "standings": rows,
        **({"factions": factions} if factions else {}),
    }


def _number(figure: Figure) -> float:
    return round(float(figure), 4) if isinstance(figure, Fraction) else figure


def _as_json(row: Row, entry: Entry, bonuses: list[JsonObject]) -> JsonObject:
    team = entry.team
    return {
        "rank": row.rank,
        "placed": not row.unplaced,
        "unplaced_because": row.unplaced and row.unplaced.value,
        "team": {
            "slug": team.slug,
            "name": team.name,
            "coach": str(team.coach) if team.coach else None,
            "kind": team.kind,
            "rating": row.rating,
            "npc": team.npc,
        },
        "left": entry.left or entry.struck,
        "played": row.played,
        "won": row.letters.count("W"),
        "drawn": row.letters.count("D"),
        "lost": row.letters.count("L"),
        "shared_wins": row.shared_wins,
        "forfeited": row.forfeited,
        "byes": len(row.byes),
        "uncounted": row.uncounted,
        "points": row.points,
        "bonuses": bonuses,
        "figure": _number(row.figure),
        "score_for": row.score_for,
        "score_against": row.score_against,
        "decided_by": row.decided_by,
        "form": row.form,
    }
