"""A season's table, computed at most once for each version of the season and kept as bytes."""

import hashlib
import json
from dataclasses import dataclass
from itertools import groupby
from threading import Lock

from league.models import Season, Team
from matches.models import Score
from matches.ranking import Part, Row, rank_teams
from rules.engine.dice import derive_seed
from rules.engine.plain import JsonObject


@dataclass(frozen=True)
class Standings:
    """`data` is shared between requests, so nothing may change it."""

    version: str
    data: JsonObject
    body: bytes
    etag: str


_latest: dict[int, Standings] = {}
_computing = Lock()


def standings_of(season: Season) -> Standings:
    """For the version that `season` was read with. The cache is this process's own."""
    cached = _latest.get(season.pk)
    if cached is None or cached.version != season.version:
        # Requests that arrive together after a result wait for one computation.
        with _computing:
            cached = _latest.get(season.pk)
            if cached is None or cached.version != season.version:
                data = compute_standings(season)
                body = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
                etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
                cached = _latest[season.pk] = Standings(season.version, data, body, etag)
    return cached


def compute_standings(season: Season) -> JsonObject:
    scores = (
        Score.objects.filter(result__standing=True, result__fixture__round__in=season.rounds.league())
        .order_by("result__fixture__round__number", "result_id")
        .values_list("result_id", "team__slug", "outcome", "score", "casualties")
    )
    games = [[Part(*part[1:]) for part in parts] for _, parts in groupby(scores, key=lambda part: part[0])]
    # Read after the scores, so that a team which joins and plays between the two queries has a row.
    teams = {team.slug: team for team in Team.objects.filter(entries__season=season).select_related("coach")}
    rows = [
        Row(team.slug, team.name, team.rating, int(derive_seed(season.secret, "lot", team.slug), 16))
        for team in teams.values()
    ]
    points = {
        "win": season.points_win,
        "draw": season.points_draw,
        "loss": season.points_loss,
        "forfeit": season.points_forfeit,
    }
    table = rank_teams(rows, games, points, season.tiebreakers)
    return {
        "season": season.slug,
        "tiebreakers": season.tiebreakers,
        "standings": [_as_json(row, teams[row.team]) for row in table],
    }


def _as_json(row: Row, team: Team) -> JsonObject:
    return {
        "rank": row.rank,
        "team": {
            "slug": team.slug,
            "name": team.name,
            "coach": str(team.coach) if team.coach else None,
            "kind": team.kind,
            "rating": team.rating,
            "npc": team.npc,
        },
        "played": len(row.letters),
        "won": row.letters.count("W"),
        "drawn": row.letters.count("D"),
        "lost": row.letters.count("L"),
        "forfeited": row.forfeited,
        "points": row.points,
        "score_for": row.score_for,
        "score_against": row.score_against,
        "decided_by": row.decided_by,
        "form": row.form,
    }
