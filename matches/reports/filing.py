"""Filing a battle report, as a coach or as an organiser."""

from collections.abc import Sequence

from django.db import transaction

from league.errors import LeagueError
from league.ledger.locks import publish_changes
from league.models import Team, User
from league.models.users import is_organiser
from league.words import worded
from matches.consequences.territory_stakes import NOTHING, set_stake
from matches.locks import lock_unchanged
from matches.models import Fixture, FixtureStatus, Reply, Report, Result, SideOutcome
from matches.reports.versions import Filing, make_result, write_version
from matches.schedule.notices import ask_to_confirm
from rules.engine.plain import to_json


def spoken_for(teams: Sequence[Team], by: User, for_team: Team | None) -> list[Team]:
    """The sides that the user coaches, or else the one in whose coach's place an organiser acts."""
    if for_team is None:
        return [team for team in teams if team.coach_id == by.pk]
    if not is_organiser(by):
        raise LeagueError("Only an organiser can act for another coach.")
    if for_team not in teams or for_team.npc:
        raise LeagueError(f"{for_team} is an NPC {worded('team')}, or is not a side of this fixture.")
    return [for_team]


@transaction.atomic
def file_report(
    *, fixture: Fixture, filing: Filing, by: User, stamp: str | None = None, for_team: Team | None = None
) -> Report:
    """A coach's report, in place of any unconfirmed one. With nobody to object, it is confirmed at once."""
    fixture, teams = lock_unchanged(fixture, stamp)
    return file_as_coach(fixture, teams, filing, by, for_team)


def file_as_coach(
    fixture: Fixture, teams: list[Team], filing: Filing, by: User, for_team: Team | None = None
) -> Report:
    if not (ours := spoken_for(teams, by, for_team)):
        raise LeagueError(worded("You can report only your own team's games."))
    if filing.injuries:
        raise LeagueError("Injuries are rolled in each side's own post-battle sequence.")
    if fixture.status != FixtureStatus.UNPLAYED:
        raise LeagueError("This fixture is settled. Ask the organiser to amend it.")
    if fixture.live:
        raise LeagueError("This fixture is being played live, and its result comes from that match.")
    if not fixture.on_table or filing.battle_report.history:
        raise LeagueError("This fixture is simulated, and cannot be reported.")
    for team, part in zip(teams, filing.battle_report.parts, strict=False):
        if team.npc and part.claim == SideOutcome.FORFEIT:
            raise LeagueError(
                f"{team} is an NPC {worded('team')}, and only the organiser can say that it conceded."
            )
    told = to_json(filing.battle_report), filing.scenario, filing.story
    said = [(each.battle_report, each.scenario, each.story) for each in fixture.reports.pending()]
    if told in said and filing.stake in (None, fixture.stake_id or NOTHING):
        raise LeagueError("That is what the present report says.")
    set_stake(fixture, teams, filing.stake, by)
    report = write_version(fixture, teams, filing, by, reason=f"Acting for {for_team}" if for_team else "")
    others = [team for team in teams if not team.npc and team not in ours]
    Reply.objects.bulk_create(Reply(report=report, team=team) for team in others)
    ask_to_confirm(report, teams, others)
    if not others:
        make_result(fixture, teams, report, by, "No other coach took part")
    publish_changes(teams)
    return report


@transaction.atomic
def rule_on(
    *, fixture: Fixture, filing: Filing, by: User, reason: str = "", stamp: str | None = None
) -> Result:
    """The organiser's word, in place of any report or result. The dice that were thrown are kept."""
    fixture, teams = lock_unchanged(fixture, stamp)
    set_stake(fixture, teams, filing.stake, by)
    result = make_result(
        fixture, teams, write_version(fixture, teams, filing, by, reason, ruling=True), by, reason
    )
    publish_changes(teams)
    return result
