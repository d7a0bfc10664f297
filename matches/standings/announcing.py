"""Telling webhooks of a changed table. A run of results is one event, and one computation."""

import hashlib
import logging
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from league.models import Event, Season, Webhook
from league.models.feed import FEED_TYPES, EventType, WatchedStandings
from league.notify.feed import announce, withdraw
from league.project.celery import app
from matches.standings.cache import standings_of
from matches.standings.wording import figure_heading
from rules.engine.commentary import listed
from rules.engine.plain import JsonObject

logger = logging.getLogger(__name__)

QUIET_FOR, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=5)
MOST_ROWS, MOST_LEADERS = 64, 3
COLUMNS = ("rank", "played", "won", "drawn", "lost", "points", "figure", "score_for", "score_against")


@app.task
def announce_standings() -> None:
    for season in seasons_wanted_for("standings").exclude(watched_standings__told_version=F("version")):
        try:
            _look_at(season)
        except Exception:
            logger.exception("The table of %s could not be announced", season.slug)


def seasons_wanted_for(kind: str) -> QuerySet[Season]:
    """Those of which some webhook wants that kind of news, with the time since when."""
    hooks = Webhook.objects.filter(Q(season=None) | Q(season=OuterRef("pk")), active=True, **{kind: True})
    return Season.objects.filter(
        Q(Exists(hooks), public=True) | Exists(hooks.filter(private_seasons=True))
    ).annotate(wanted_since=Subquery(hooks.order_by("at").values("at")[:1]))


def _look_at(season: Season) -> None:
    watched, _ = WatchedStandings.objects.get_or_create(season=season)
    # Of two workers that read the same row, only one can change it.
    unchanged = WatchedStandings.objects.filter(season=season, told_version=watched.told_version)
    now = timezone.now()
    seen_at = watched.seen_at if watched.seen_version == season.version and watched.seen_at else now
    stirred_at = watched.stirred_at or now
    if watched.told_digest is None and not _has_news(season):
        told = None
    elif now - seen_at >= QUIET_FOR or now - stirred_at >= LONGEST_WAIT:
        told = watched.told_digest or ""
    else:
        unchanged.update(seen_version=season.version, seen_at=seen_at, stirred_at=stirred_at)
        return
    table = standings_of(season).data
    rows = [_row(row) for row in table["standings"]]
    digest = _digest(rows)
    with transaction.atomic():
        ours = unchanged.update(told_version=season.version, told_digest=digest, stirred_at=None)
        if ours and told not in (None, digest):
            withdraw(season.events.filter(type=EventType.STANDINGS), "A newer table took its place.")
            announce([_event(season, rows, table.get("factions", []), begun=bool(digest))])


def _has_news(season: Season) -> bool:
    """The table that a new webhook finds is no news, unless a result has come in since it was set up."""
    return season.events.filter(type__in=FEED_TYPES, at__gte=vars(season)["wanted_since"]).exists()


def _row(row: JsonObject) -> JsonObject:
    team = {name: row["team"][name] for name in ("slug", "name")}
    return {"team": team, **{name: row[name] for name in (*COLUMNS, "territories", "faction") if name in row}}


def _digest(rows: Sequence[JsonObject]) -> str:
    """A new name or rating changes no table, and nor do the teams that join before a game is played."""
    if not any(row["played"] or row["points"] for row in rows):
        return ""
    figures = sorted((row["team"]["slug"], [row[name] for name in COLUMNS]) for row in rows)
    return hashlib.sha256(repr(figures).encode()).hexdigest()


def _event(season: Season, rows: list[JsonObject], factions: list[JsonObject], *, begun: bool) -> Event:
    leaders = [row["team"]["name"] for row in rows if row["rank"] == 1]
    text = "The table has changed."
    if begun and 0 < len(leaders) <= MOST_LEADERS:
        text += f" At the top: {listed(leaders)}."
    return Event(
        type=EventType.STANDINGS,
        season=season,
        text=text,
        path=f"/seasons/{season.slug}/",
        data={
            "figure": figure_heading(season) or "Points",
            "teams": len(rows),
            "standings": rows[:MOST_ROWS],
            **({"factions": factions[:MOST_ROWS]} if factions else {}),
        },
    )
