"""Going through a whole installation, as it is at one moment, without a write or a lock."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, transaction
from django.db.models import QuerySet

from league import audit
from league.backups import database
from league.errors import LeagueError
from league.ledger.rebuilding import compute_totals, rebuilding, stale_values
from league.models import Season, Team
from matches.models import Fixture, LiveMatch
from matches.models.tourneys import Tourney
from matches.schedule.prizes import awards_due, awards_given, settle_prize, unsettled_tourneys
from matches.standings.cache import compute_standings
from matches.standings.tourneys import placings_of
from matches.verifying.findings import Difference
from matches.verifying.maps import check_map
from matches.verifying.records import check_live_match
from matches.verifying.results import check_fixture
from rules.errors import RulesError

ROWS_AT_ONCE = 200


@dataclass
class Findings:
    """`checked` counts what was looked at, by its noun."""

    checked: dict[str, int] = field(default_factory=dict)
    differences: list[Difference] = field(default_factory=list)


@dataclass(frozen=True)
class Subject:
    noun: str
    rows: QuerySet[Any]
    name: Callable[[Any], str]
    check: Callable[[Any], Iterable[Difference]]


def _check_team(team: Team) -> Iterator[Difference]:
    _, held = compute_totals([team])
    for row in held:
        whose = "" if isinstance(row, Team) else f"{row.label}: "
        for name, value in stale_values(row, held).items():
            stored, right = (json.dumps(each, ensure_ascii=False) for each in (value, getattr(row, name)))
            words = f"{whose}{name.removesuffix('_now')} is {stored}, but the history gives {right}."
            yield Difference(words, _Refresh(team.pk))


@dataclass(frozen=True)
class _Refresh:
    """Equal for one team, so that it is done once."""

    team_id: int

    def __call__(self) -> None:
        with rebuilding(self.team_id):
            pass


def _check_table(season: Season) -> Iterator[Difference]:
    """No table is stored. Each is made from the results, which are checked one by one."""
    played = Team.objects.filter(scores__result__standing=True, scores__result__fixture__round__season=season)
    for team in played.exclude(entries__season=season).distinct():
        yield Difference(f"{team} has results, and no place in it.")
    yield from check_map(season)
    compute_standings(season)
    # The worker has yet to come to those that are unsettled.
    for tourney in season.tourneys.exclude(pk__in=unsettled_tourneys().values("pk")).with_games():
        due, given = awards_due(placings_of(tourney)), list(awards_given(tourney))
        if set(due) != set(given):
            right, stored = ("; ".join(map(str, awards)) or "no champion" for awards in (due, given))
            yield Difference(
                f"{tourney} has “{stored}”, but its results give “{right}”.", partial(_settle, tourney)
            )


def _settle(tourney: Tourney) -> None:
    settle_prize(tourney=tourney)


def _subjects() -> list[Subject]:
    return [
        Subject(
            "fixture",
            Fixture.objects.select_related("round__season"),
            lambda fixture: f"Fixture {fixture.pk} ({fixture.season}, {fixture.round}, {fixture})",
            check_fixture,
        ),
        Subject(
            "live game",
            LiveMatch.objects.filter(setup__isnull=False),
            lambda match: f"Live match {match.pk} ({match})",
            check_live_match,
        ),
        # A draft's values are written afresh when it is approved.
        Subject("team", Team.objects.approved().select_related("season"), str, _check_team),
        Subject("table", Season.objects.all(), lambda season: f"The table of {season}", _check_table),
    ]


def _differences(subject: Subject, row: Any) -> Iterator[Difference]:
    """Damage can make any code fail, and one bad row must not hide the rest."""
    try:
        yield from subject.check(row)
    except DatabaseError:
        raise
    except (LeagueError, RulesError) as error:
        yield Difference(str(error))
    except Exception as error:
        yield Difference(f"It cannot be worked out from what is stored: {error!r}.")


def _check_links() -> Iterator[Difference]:
    """PostgreSQL allows no broken link. SQLite does, to any program that does not ask otherwise."""
    if database.on_sqlite():
        for table, row, target, _ in database.run("PRAGMA foreign_key_check"):
            yield Difference(f"Row {row} of {table} points at a row of {target} that is missing.")


def verify(*, progress: Callable[[int, int], object] = lambda done, total: None) -> Findings:
    with database.standing_still():
        if damage := database.file_damage():
            return Findings(differences=[Difference(f"The database's file is damaged: {damage}.")])
        subjects = _subjects()
        findings = Findings({each.noun: each.rows.count() for each in subjects}, list(_check_links()))
        rows = ((each, row) for each in subjects for row in each.rows.order_by("pk").iterator(ROWS_AT_ONCE))
        for done, (subject, row) in enumerate(rows, 1):
            findings.differences += [
                Difference(f"{_name(subject, row)}: {found.words}", found.mend)
                for found in _differences(subject, row)
            ]
            progress(done, sum(findings.checked.values()))
    return findings


def _name(subject: Subject, row: Any) -> str:
    try:
        return subject.name(row)
    except (LookupError, ObjectDoesNotExist):
        return f"{subject.noun.capitalize()} {row.pk}"


@transaction.atomic
def _mend(words: list[str], mend: Callable[[], None]) -> None:
    audit.note(f"Mended: {' '.join(words)}", by=None)
    mend()


def mend(*, differences: Iterable[Difference]) -> None:
    """Work out again all that can be. Each is done under its own locks, from the rows as they are by then."""
    mends = defaultdict(list)
    for each in differences:
        if each.mend:
            mends[each.mend].append(each.words)
    for action, words in mends.items():
        _mend(words, action)
