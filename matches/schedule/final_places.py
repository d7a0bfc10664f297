"""Who came first and second in a season. It is stored when the season ends, and holds until that changes."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Max

from league.models import Entry, LogLine, Season
from league.project import VERSION
from matches.models import Ending, Format, Score, Side, SideOutcome
from matches.schedule.playoffs import champion, first_and_second
from matches.standings.cache import standings_of
from rules.engine.plain import JsonObject

COUNTED_AS: dict[str, str] = {SideOutcome.WIN: "won", SideOutcome.DRAW: "drawn"}


class FinalPlaces(NamedTuple):
    """A season's table, and by slug its first and second places, which may be shared."""

    rows: list[JsonObject]
    champions: list[str]
    runners_up: list[str]
    by_playoffs: bool
    playoff_games: dict[str, dict[str, int]]


def _playoff_games(season: Season) -> dict[str, dict[str, int]]:
    """By slug. A forfeit is a loss, as in the table."""
    rounds = season.rounds.league().filter(playoff=True)
    scores = Score.objects.filter(result__standing=True, result__fixture__round__in=rounds)
    games: dict[str, Counter[str]] = defaultdict(Counter)
    for slug, outcome in scores.values_list("team__slug", "outcome"):
        games[slug].update(["played", COUNTED_AS.get(outcome, "lost")])
    return {slug: dict(counts) for slug, counts in games.items()}


def _judge(season: Season) -> FinalPlaces:
    """The final of the last play-offs decides. Without one the table does, once the season has ended."""
    rows, games = standings_of(season).data["standings"], _playoff_games(season)
    if winner := champion(season):
        playoffs = season.stages.filter(format=Format.KNOCK_OUT).order_by("-position")[:1]
        final = season.rounds.filter(stage__in=playoffs).order_by("-number")[:1]
        beaten = Side.objects.filter(fixture__round__in=final).exclude(team=winner)
        return FinalPlaces(
            rows, [winner.slug], list(beaten.values_list("team__slug", flat=True)), True, games
        )
    first, second = first_and_second(rows if season.finished else [])
    return FinalPlaces(rows, first, second, False, games)


def _stamps(seasons: Sequence[Season]) -> dict[int, str]:
    """By season id, something that differs once its places may.

    An ended season's version will not do: it changes with every game that its teams play in later
    seasons, and each would have all their old tables computed again. Its own audit log does not.
    """
    lines = LogLine.objects.filter(season__in=[season.pk for season in seasons if season.finished])
    logs = {pk: log for pk, *log in lines.order_by().values_list("season").annotate(Count("id"), Max("at"))}
    teams, stamps = defaultdict(list), {}
    entries = Entry.objects.filter(season__in=seasons).order_by("id")
    for pk, *team in entries.values_list("season", "team__slug", "team__npc"):
        teams[pk].append(team)
    for season in seasons:
        settings = [getattr(season, each.attname) for each in Season._meta.fields if each.name != "version"]
        facts = (
            VERSION,
            logs.get(season.pk) if season.finished else season.version,
            settings,
            teams[season.pk],
        )
        stamps[season.pk] = hashlib.sha256(repr(facts).encode()).hexdigest()
    return stamps


def store_final_places(season_id: int) -> None:
    """So that a team's page need not compute the table of every season that it has played in."""
    season = Season.objects.get(pk=season_id)
    Ending.objects.filter(season=season).update(stamp=_stamps([season])[season_id], places=_judge(season))


# By season id: its stamp when it was judged, and its places. It is this process's own.
_judged: dict[int, tuple[str, FinalPlaces]] = {}


def final_places_of(seasons: Sequence[Season]) -> list[FinalPlaces]:
    """In a fixed number of queries, and those of one table for each season that has changed."""
    stamps = _stamps(seasons)
    ended = {season.pk for season in seasons if season.finished}
    stored = Ending.objects.filter(season__in=ended - _judged.keys()).exclude(stamp="")
    for pk, stamp, places in stored.values_list("season", "stamp", "places"):
        _judged[pk] = stamp, FinalPlaces(*places)
    for pk, stamp in stamps.items():
        if pk not in _judged or _judged[pk][0] != stamp:
            # Read again, so that the table is no older than the stamp under which it is kept.
            _judged[pk] = stamp, _judge(Season.objects.get(pk=pk))
    return [_judged[season.pk][1] for season in seasons]
