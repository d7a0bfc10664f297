"""How each season came out, and what that adds up to for each team."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Count, Max

from league.models import Entry, LogLine, Season, Team
from matches.models import Format, Score, Side, SideOutcome
from matches.schedule.playoffs import champion, first_and_second
from matches.standings.cache import standings_of
from rules.engine.plain import JsonObject

GAMES = ("played", "won", "drawn", "lost")
COUNTED_AS: dict[str, str] = {SideOutcome.WIN: "won", SideOutcome.DRAW: "drawn"}


class Verdict(NamedTuple):
    """A season's table, and by slug its first and second places, which may be shared."""

    rows: list[JsonObject]
    champions: list[str]
    runners_up: list[str]
    by_playoffs: bool
    playoff_games: dict[str, Counter[str]]


@dataclass(frozen=True)
class Placing:
    """A team's season. `row` is its line of the table, which leaves out its `playoff_games`."""

    season: Season
    team: Team
    row: JsonObject
    champion: bool
    runner_up: bool
    shared: bool
    field: int
    playoff_games: Counter[str]

    @property
    def games(self) -> dict[str, int]:
        return {kind: self.row[kind] + self.playoff_games[kind] for kind in GAMES}

    @property
    def place(self) -> str:
        """Such as "joint 2nd of 8"; "" before its first game, or if the table does not place it."""
        if not (self.row["rank"] and self.row["played"]):
            return ""
        return f"{'joint ' if self.shared else ''}{ordinal(self.row['rank'])} of {self.field}"


@dataclass(frozen=True)
class Outcome:
    season: Season
    placings: list[Placing]
    by_playoffs: bool

    @property
    def champions(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.champion]

    @property
    def runners_up(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.runner_up]

    @property
    def leaders(self) -> list[Placing]:
        first, _ = first_and_second([each.row for each in self.placings])
        return [each for each in self.placings if each.team.slug in first]


@dataclass
class Career:
    """A team's seasons, added up."""

    team: Team
    placings: list[Placing] = field(default_factory=list)

    @property
    def titles(self) -> int:
        return sum(placing.champion for placing in self.placings)

    @property
    def seconds(self) -> int:
        return sum(placing.runner_up for placing in self.placings)

    @property
    def games(self) -> dict[str, int]:
        return {kind: sum(placing.games[kind] for placing in self.placings) for kind in GAMES}


def _playoff_games(season: Season) -> dict[str, Counter[str]]:
    """By slug. A forfeit is a loss, as in the table."""
    rounds = season.rounds.league().filter(playoff=True)
    scores = Score.objects.filter(result__standing=True, result__fixture__round__in=rounds)
    games: dict[str, Counter[str]] = defaultdict(Counter)
    for slug, outcome in scores.values_list("team__slug", "outcome"):
        games[slug].update(["played", COUNTED_AS.get(outcome, "lost")])
    return dict(games)


def _judge(season: Season) -> Verdict:
    """The final of the last play-offs decides. Without one the table does, once the season has ended."""
    rows, games = standings_of(season).data["standings"], _playoff_games(season)
    if winner := champion(season):
        playoffs = season.stages.filter(format=Format.KNOCK_OUT).order_by("-position")[:1]
        final = season.rounds.filter(stage__in=playoffs).order_by("-number")[:1]
        beaten = Side.objects.filter(fixture__round__in=final).exclude(team=winner)
        return Verdict(rows, [winner.slug], list(beaten.values_list("team__slug", flat=True)), True, games)
    first, second = first_and_second(rows if season.finished else [])
    return Verdict(rows, first, second, False, games)


# By season id: what the season was like when it was judged, and the verdict. It is this process's own.
_judged: dict[int, tuple[object, Verdict]] = {}


def _stamps(seasons: Sequence[Season], entries: dict[int, list[Entry]]) -> dict[int, object]:
    """By season id, something that differs once its verdict may.

    An ended season's version will not do: it changes with every game that its teams play in later
    seasons, and each would have all their old tables computed again. Its own audit log does not.
    """
    lines = LogLine.objects.filter(season__in=[season.pk for season in seasons if season.finished])
    logs = {pk: log for pk, *log in lines.order_by().values_list("season").annotate(Count("id"), Max("at"))}
    return {
        season.pk: (
            logs.get(season.pk) if season.finished else season.version,
            [getattr(season, each.attname) for each in Season._meta.fields if each.name != "version"],
            [(entry.team.slug, entry.team.npc) for entry in entries[season.pk]],
        )
        for season in seasons
    }


def outcomes_of(seasons: Sequence[Season]) -> list[Outcome]:
    """In a fixed number of queries, and those of one table for each season that has changed."""
    entries: dict[int, list[Entry]] = defaultdict(list)
    for entry in Entry.objects.filter(season__in=seasons).select_related("team").order_by("id"):
        entries[entry.season_id].append(entry)
    stamps, outcomes = _stamps(seasons, entries), []
    for season in seasons:
        stamp, verdict = _judged.get(season.pk, (None, None))
        if verdict is None or stamp != stamps[season.pk]:
            # Read again, so that the table is no older than the stamp under which it is kept.
            verdict = _judge(Season.objects.get(pk=season.pk))
            _judged[season.pk] = stamps[season.pk], verdict
        outcomes.append(_outcome(season, verdict, {each.team.slug: each.team for each in entries[season.pk]}))
    return outcomes


def _outcome(season: Season, verdict: Verdict, teams: dict[str, Team]) -> Outcome:
    ranks = [row["rank"] for row in verdict.rows if row["rank"]]
    placings = [
        Placing(
            season,
            teams[slug],
            row,
            champion=slug in verdict.champions,
            runner_up=slug in verdict.runners_up,
            shared=ranks.count(row["rank"]) > 1,
            field=len(ranks),
            playoff_games=verdict.playoff_games.get(slug, Counter()),
        )
        for row in verdict.rows
        if (slug := row["team"]["slug"]) in teams
    ]
    return Outcome(season, placings, verdict.by_playoffs)


def careers_of(outcomes: Sequence[Outcome]) -> list[Career]:
    """By titles, then second places, then games won."""
    careers: dict[int, Career] = {}
    for outcome in outcomes:
        for placing in outcome.placings:
            careers.setdefault(placing.team.pk, Career(placing.team)).placings.append(placing)
    return sorted(
        careers.values(),
        key=lambda each: (-each.titles, -each.seconds, -each.games["won"], each.team.name, each.team.slug),
    )
