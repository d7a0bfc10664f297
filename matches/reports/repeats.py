"""Filing and answering for a program, which has seen no page. What it may have sent before is refused."""

from collections.abc import Callable, Sequence

from django.db import transaction

from league.errors import ClashError, LeagueError
from league.ledger.locks import lock_teams
from league.models import Team, User
from league.words import worded
from matches.locks import lock_sides
from matches.models import Fixture, FixtureStatus, Report
from matches.reports.answering import reply_to
from matches.reports.filing import file_report, spoken_for
from matches.reports.fixtures import find_fixture, report_open_game, same_game
from matches.reports.versions import Filing


@transaction.atomic
def report_once(
    *,
    teams: Sequence[Team],
    game: str,
    fixture: Fixture | None,
    filing_for: Callable[[Fixture, Sequence[Team]], Filing],
    replaces: int | None,
    another_than: int | None,
    by: User,
    for_team: Team | None,
) -> Report:
    """The reporter's team comes first. `filing_for` takes the fixture, and its teams in order of sides.

    `replaces` must be the report that waits, if one does, and `another_than` any `same_game`.
    """
    lock_teams(team.pk for team in teams)
    if fixture is None and replaces is not None:
        fixture = Fixture.objects.filter(reports=replaces, sides__team=teams[0]).first()
    fixture = Fixture.objects.get(pk=fixture.pk) if fixture else find_fixture(teams=teams, game=game)
    if fixture.status != FixtureStatus.UNPLAYED:
        raise ClashError("This fixture is settled. Ask the organiser to amend it.")
    waiting = fixture.reports.pending().first() if fixture.pk else None
    if waiting and waiting.pk != replaces:
        raise ClashError(
            f"{waiting.by} has reported this game, in report {waiting.pk}. "
            "Answer that, or give its id as `replaces`."
        )
    if not waiting and replaces is not None:
        raise ClashError(f"Report {replaces} is not waiting for an answer in this fixture.")
    earlier = None if waiting else same_game(teams, game, teams[0])
    if earlier and earlier.pk != another_than:
        raise ClashError(
            f"{earlier.by} has reported a game between these {worded('teams')}, in report {earlier.pk}. "
            "If this is another, give that id as `another_than`."
        )
    if fixture.pk:
        filing = filing_for(fixture, lock_sides(fixture.pk))
        return file_report(fixture=fixture, filing=filing, by=by, for_team=for_team)
    if game not in teams[0].season.table_games:
        raise LeagueError(f"{teams[0].season} does not play {fixture.round.rules.name.lower()} on the table.")
    return report_open_game(
        teams=teams,
        game=game,
        filing=filing_for(fixture, teams),
        by=by,
        another_than=another_than,
        for_team=for_team,
    )


def lock_waiting(report: Report) -> list[Team]:
    teams = lock_sides(report.fixture_id)
    report.refresh_from_db()
    if report.status not in Report.PENDING:
        raise ClashError(f"This report no longer waits for an answer: it is {report.status}.")
    return teams


@transaction.atomic
def reply_once(*, report: Report, agrees: bool, reason: str = "", by: User, for_team: Team | None) -> None:
    ours = report.replies.filter(team__in=spoken_for(lock_waiting(report), by, for_team))
    if set(ours.values_list("agrees", "reason")) == {(agrees, reason)}:
        raise ClashError("You have given that answer already.")
    reply_to(report=report, agrees=agrees, reason=reason, by=by, for_team=for_team)
