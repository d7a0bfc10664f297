"""What a season's or a team's calendar holds: fixtures, deadlines and periods of open play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from league.models import Season, Team
from matches.models import Fixture, FixtureStatus, Round, Score, SideOutcome
from matches.schedule.rounds import in_words
from rules.engine.dice import derive_seed

MOST_FIXTURES = 1000
MOST_SIDES_NAMED = 12
ON_THE_TABLE, SIMULATED = timedelta(hours=2), timedelta(minutes=15)


@dataclass(frozen=True)
class CalendarEvent:
    """One event. A deadline has no `end`. `path` is that of its page."""

    uid: str
    title: str
    start: date | datetime
    end: date | datetime | None
    lines: tuple[str, ...]
    path: str
    revision: int
    venue: str = ""
    called_off: bool = False
    takes_time: bool = False


def calendar_events(fixtures: QuerySet[Fixture], periods: QuerySet[Round]) -> list[CalendarEvent]:
    kept = _nearest(fixtures)
    return [
        *map(_fixture, kept),
        *_deadlines(kept),
        *map(_period, periods.select_related("season").order_by("-starts_at", "pk")[:MOST_FIXTURES]),
    ]


def _nearest(fixtures: QuerySet[Fixture]) -> list[Fixture]:
    """Where there are too many, three quarters of the room is for those to come."""
    now, ids = timezone.now(), fixtures.values_list("pk", flat=True)
    past = list(ids.filter(due_at__lt=now).order_by("-due_at", "-pk")[:MOST_FIXTURES])
    room = MOST_FIXTURES - min(len(past), MOST_FIXTURES // 4)
    coming = list(ids.filter(due_at__gte=now).order_by("due_at", "pk")[:room])
    chosen = Fixture.objects.filter(pk__in=[*coming, *past][:MOST_FIXTURES])
    return list(chosen.with_sides().order_by("due_at", "pk"))


def _uid(season: Season, kind: str, pk: int) -> str:
    """The same by whatever address it is fetched, and unlike any other club's."""
    return f"{kind}-{pk}-{derive_seed(season.secret, 'calendar')[:16]}@tiltyard"


def _standing(fixture: Fixture, team: Team, score: Score | None) -> str:
    if score is None:
        return team.name
    if score.outcome == SideOutcome.FORFEIT:
        return f"{team.name}: conceded"
    if fixture.status != FixtureStatus.PLAYED:
        return f"{team.name}: walkover"
    return f"{team.name}: {score.outcome}" + ("" if score.score is None else f", {score.score}")


def _title(fixture: Fixture) -> str:
    scores = [score.score for _, score in fixture.lines if score and score.score is not None]
    if fixture.status == FixtureStatus.VOID:
        return f"Called off: {fixture}"
    if fixture.status == FixtureStatus.PLAYED and len(scores) == len(fixture.lines) == 2:
        return f"{fixture} ({scores[0]}–{scores[1]})"
    return str(fixture)


def _fixture(fixture: Fixture) -> CalendarEvent:
    round, season, sides = fixture.round, fixture.season, fixture.lines
    lines = [f"{fixture.title}. {round} of {season}."]
    if scenario := fixture.scenario or round.scenario:
        lines.append(f"Scenario: {scenario}")
    if fixture.reported:
        lines.append("Reported, and not yet confirmed.")
    elif fixture.status == FixtureStatus.UNPLAYED:
        by = f" by {in_words(fixture.deadline, season)}" if fixture.deadline else ""
        lines.append(f"To be played on the table{by}." if fixture.on_table else "To be simulated.")
    if fixture.result or len(sides) > 3:
        winners_first = sorted(sides, key=lambda side: not side[1] or side[1].outcome != SideOutcome.WIN)
        lines += [_standing(fixture, *side) for side in winners_first[:MOST_SIDES_NAMED]]
        if len(sides) > MOST_SIDES_NAMED:
            lines.append(f"and {len(sides) - MOST_SIDES_NAMED} more")
    return CalendarEvent(
        uid=_uid(season, "fixture", fixture.pk),
        title=_title(fixture),
        start=fixture.date,
        end=fixture.date + (ON_THE_TABLE if fixture.on_table else SIMULATED),
        lines=tuple(lines),
        path=reverse("fixture", args=[fixture.pk]),
        venue=round.venue,
        revision=fixture.changes + round.moves,
        called_off=fixture.status == FixtureStatus.VOID,
        takes_time=fixture.on_table,
    )


def _deadlines(fixtures: Iterable[Fixture]) -> Iterator[CalendarEvent]:
    """One for each round with games still to play, and one for each fixture that has a time of its own."""
    rounds_told = set()
    for fixture in fixtures:
        round, season, deadline = fixture.round, fixture.season, fixture.deadline
        if not deadline or fixture.status != FixtureStatus.UNPLAYED or fixture.reported:
            continue
        words = (f"To be played and reported by {in_words(deadline, season)}.",)
        if deadline != round.deadline:
            uid, path = _uid(season, "deadline", fixture.pk), reverse("fixture", args=[fixture.pk])
            revision = fixture.changes + round.moves
            yield CalendarEvent(uid, f"Deadline: {fixture}", deadline, None, words, path, revision)
        elif round.pk not in rounds_told:
            rounds_told.add(round.pk)
            uid, path = _uid(season, "round-deadline", round.pk), reverse("season", args=[season.slug])
            yield CalendarEvent(
                uid, f"Deadline: {round} of {season}", deadline, None, words, path, round.moves
            )


def _period(round: Round) -> CalendarEvent:
    """In whole days, so that it lies along the top of a diary and does not fill it."""
    season, end = round.season, round.deadline or round.starts_at
    lines = [f"{round.title}. Arrange your own games, from {in_words(round.starts_at, season)}"]
    lines[0] += f" until {in_words(end, season)}." if round.deadline else "."
    if round.scenario:
        lines.append(f"Scenario: {round.scenario}")
    return CalendarEvent(
        uid=_uid(season, "period", round.pk),
        title=f"Open play: {round} of {season}",
        start=round.starts_at.astimezone(season.zone).date(),
        end=end.astimezone(season.zone).date() + timedelta(days=1),
        lines=tuple(lines),
        path=reverse("season", args=[season.slug]),
        venue=round.venue,
        revision=round.moves,
        called_off=round.closed and end <= round.starts_at,
    )
