"""Territories changing hands, by a result or by the organiser's word, and all that has to follow (W24)."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max, Q

from league.campaign.territories import (
    CONQUEST,
    CORRECTION,
    GRANT,
    LEAVING,
    next_map_position,
    read_transfers,
    update_holders,
)
from league.errors import LeagueError
from league.ledger.causes import AFTER_EVERY_FIXTURE, open_cause
from league.ledger.locks import lock_teams, outdate_teams, publish_changes
from league.models import Cause, Claim, Season, Team, Territory, User
from matches.consequences.benefits import benefits_after, income_rows
from matches.consequences.territory_stakes import write_claim
from matches.models import Fixture, Result, SideOutcome
from matches.post_battle.rework import rework
from matches.post_battle.territories import redo_discounts


def write_conquest(result: Result, teams: Sequence[Team]) -> None:
    """The claim to the stake, and for a battle that the engine played, the territories' gold."""
    fixture, by_engine = result.fixture, result.simulated or result.live
    if not fixture.on_map:
        return
    write_claim(fixture=fixture, teams=teams, cause=result.cause, simulated=result.simulated)
    if by_engine and (benefits := benefits_after(fixture)):
        came = result.scores.exclude(outcome=SideOutcome.FORFEIT).values_list("team", flat=True)
        result.cause.write(
            *(row for team in teams if team.pk in came for row in income_rows(team, benefits[team.pk]))
        )


def follow_result(result: Result, teams: Sequence[Team]) -> None:
    """Once the result and all its rows are written."""
    fixture = result.fixture
    if fixture.on_map:
        amended = fixture.results.filter(version=result.version - 1, cause__superseded=True)
        # A walkover that is amended takes a new position.
        earlier = list(amended.values_list("cause__position", flat=True))
        since = min([result.cause.position, *earlier])
        _follow_fixture(fixture, teams, since, CORRECTION if earlier else CONQUEST, result.cause.by)


def follow_voiding(
    fixture: Fixture, teams: Sequence[Team], since: int, by: User | None, *, withdrawn: bool
) -> None:
    """The battle's stake is free for others again, unless only its report was withdrawn."""
    if fixture.on_map:
        if not withdrawn:
            fixture.stake = None
            fixture.save(update_fields=["stake"])
        _follow_fixture(fixture, teams, since, CORRECTION, by)


def follow_undoing(cause: Cause, teams: Sequence[Team], by: User | None) -> None:
    """For any entry that has been undone, since it may be a grant."""
    if cause.season.has_map and Claim.objects.filter(cause=cause).exists():
        update_holders(cause.season, CORRECTION)
        _follow(cause.season, Q(cause=cause), teams, cause.position, by)


def _follow_fixture(
    fixture: Fixture, teams: Sequence[Team], since: int, because: str, by: User | None
) -> None:
    update_holders(fixture.season, because, fixture.pk)
    _follow(fixture.season, Q(cause__result__fixture=fixture), teams, since, by)


def _follow(season: Season, changed: Q, teams: Sequence[Team], since: int, by: User | None) -> None:
    """Work out the later battles again, of every team that may have held other territories in them."""
    claims = Claim.objects.filter(cause__season=season)
    territories = set(claims.filter(changed).values_list("territory", flat=True))
    reached = (
        claims if None in territories else claims.filter(Q(territory__in=territories) | Q(territory=None))
    )
    takers = set(reached.exclude(team=None).values_list("team", flat=True)) if territories else set()
    later = Fixture.objects.filter(round__season=season, sides__team__in=takers, position__gt=since).exists()
    others = lock_teams(takers - {team.pk for team in teams}) if later else []
    if redo_discounts(season, [*teams, *others], since, by) or later:
        rework([*teams, *others], since=since, by=by, reason="A territory changed hands")
        publish_changes(others)


def _write(season: Season, claim: Claim, teams: Sequence[Team], by: User | None, reason: str) -> None:
    """It comes after all that is on the map, in the round that the season has reached."""
    round = season.causes.filter(void=False).aggregate(round=Max("round", default=0))["round"]
    cause = Cause(
        kind=Cause.Kind.ENTRY, season=season, round=round, slot=AFTER_EVERY_FIXTURE, note=reason, by=by
    )
    teams = lock_teams(team.pk for team in teams)
    claim.cause = open_cause(
        cause, teams, what=str(claim), why=reason, position=next_map_position(season, teams)
    )
    claim.save()
    outdate_teams(teams)
    update_holders(season, LEAVING if claim.leaver else GRANT)


@transaction.atomic
def give_territory(*, territory: Territory, team: Team | None, reason: str, by: User | None) -> None:
    """With no team, it is taken from its holder."""
    lock_teams(territory.season.entries.values_list("team", flat=True))
    locked = Territory.objects.select_related("season", "holder").filter(pk=territory.pk).first()
    if locked is None:
        raise LeagueError(f"{territory} is no longer on the map.")
    season = locked.season
    if season.finished:
        raise LeagueError(f"{season} has ended.")
    if not reason.strip():
        raise LeagueError("Give a reason.")
    if team and not season.entries.filter(team=team, left=False).exists():
        raise LeagueError(f"{team} is not playing in {season}.")
    if team == locked.holder:
        raise LeagueError(f"{team or 'Nobody'} holds {locked} already.")
    teams = list(filter(None, (team, locked.holder)))
    _write(season, Claim(territory=locked, team=team), teams, by, reason)
    publish_changes(teams)


def leave_map(season: Season, team: Team, by: User | None, heir: Team | None = None) -> None:
    """All that it holds goes to its heir, or else to nobody. The season's teams are locked."""
    if season.has_map:
        reason = f"{heir} took the place of {team}" if heir else f"{team} left the season"
        _write(season, Claim(leaver=team, team=heir), list(filter(None, (team, heir))), by, reason)


def return_to_map(season: Season, team: Team, by: User | None) -> None:
    """It gets back what nobody has taken since it left."""
    last = {each.territory: each for each in read_transfers(season)} if season.has_map else {}
    for each in last.values():
        if each.claim.leaver_id == team.pk and each.taker is None:
            _write(season, Claim(territory_id=each.territory, team=team), [team], by, f"{team} came back")
