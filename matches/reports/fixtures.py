"""Which fixture a game belongs to, and making one for it in open play."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max, Q
from django.utils import timezone

from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Entry, Season, Team, User
from league.words import worded
from matches.models import Battle, Fixture, FixtureQuerySet, FixtureStatus, Report, Round, Side
from matches.models.battles import GRACE
from matches.models.fixtures import NEXT_SLOT
from matches.reports.filing import file_as_coach
from matches.reports.versions import Filing
from rules.engine.commentary import listed
from rules.registry import game_named

ONE_SITTING = timedelta(hours=6)


def between(teams: Sequence[Team], game: str) -> FixtureQuerySet:
    """The season's fixtures of a game with exactly these sides, in any order."""
    fixtures = Fixture.objects.current().filter(round__season=teams[0].season_id, round__game=game)
    counted = fixtures.filter(sides__team=teams[0]).values("pk")
    exact = Fixture.objects.filter(pk__in=counted).annotate(
        every=Count("sides"), ours=Count("sides", filter=Q(sides__team__in=teams))
    )
    return Fixture.objects.filter(pk__in=exact.filter(every=len(teams), ours=len(teams)).values("pk"))


def find_fixture(*, teams: Sequence[Team], game: str, period: int | None = None) -> Fixture:
    """The earliest that the teams have yet to play, or else in open play an unsaved one.

    That is in the period under way, unless an organiser names another by its number.
    """
    season, rules = teams[0].season, game_named(game)
    entered = Entry.objects.filter(season=season, team__in=teams, team__season=season, left=False)
    if entered.count() != len(teams):
        raise LeagueError(f"Every side must be playing in {season}, and be named once.")
    unplayed = between(teams, game).filter(status=FixtureStatus.UNPLAYED, round__open_play=False).with_sides()
    scheduled = [fixture for fixture in unplayed if fixture.on_table]
    period = period or (_period_begun_in(teams) if rules.post_battle else None)
    periods = season.rounds.periods().filter(number=period) if period else season.rounds.open_now()
    round = None if season.finished else periods.last()
    # In open play, a fixture of some later stage is not this game.
    scheduled = [each for each in scheduled if round is None or each.round.number <= round.number]
    if scheduled:
        return min(scheduled, key=lambda fixture: fixture.reported or fixture.live)
    if round is None:
        names = listed([team.name for team in teams])
        raise LeagueError(
            f"{names} have no {rules.name.lower()} left to play on the table. Ask the organiser."
        )
    if game != round.game:
        step = season.programme.filter(game=game).first()
        if game not in season.table_games:
            raise LeagueError(f"{season} does not play {rules.name.lower()} on the table.")
        options = rules.read_options(step.options if step else {})
        round = season.rounds.filter(number=round.number, key=game).first() or _sibling(round, game, options)
    rules.check_sides(round.options, len(teams))
    return Fixture(round=round, slot=NEXT_SLOT, due_at=timezone.now())


def _period_begun_in(teams: Sequence[Team]) -> int | None:
    """A battle that runs past the end of its period still belongs to it, unless the stage has ended too."""
    if battle := Battle.objects.in_open_play(teams):
        round = battle.round
        if (
            round.deadline
            and round.deadline > timezone.now() - GRACE
            and not (round.stage and round.stage.ended)
        ):
            return round.number
    return None


def _sibling(round: Round, game: str, options: object) -> Round:
    """A round holds one game, so each other game of a period has a round of the same number."""
    return Round(
        season=round.season,
        number=round.number,
        key=game,
        game=game,
        options=options,
        starts_at=round.starts_at,
        open_play=True,
        deadline=round.deadline,
    )


def same_game(teams: Sequence[Team], game: str, own: Team) -> Report | None:
    """The latest report that may be of the very game which the team is about to report."""
    unanswered = Q(status=Report.Status.WAITING, replies__team=own, replies__agrees=None)
    reports = Report.objects.live().filter(fixture__in=between(teams, game)).exclude(by=None)
    return reports.filter(unanswered | Q(at__gt=timezone.now() - ONE_SITTING)).last()


def arrange(fixture: Fixture, teams: Sequence[Team]) -> Fixture:
    """Save what `find_fixture` made for open play. The teams are locked."""
    # Locked too, so that two games in one season cannot take the same slot.
    Season.objects.select_for_update(no_key=True).get(pk=teams[0].season_id)
    round = fixture.round
    if round.pk is None:
        round = fixture.round = (
            round.season.rounds.filter(number=round.number, key=round.key).first() or round
        )
        round.save()
    taken = Fixture.objects.filter(
        round__season=round.season, round__number=round.number, round__settles=None
    )
    fixture.slot = (taken.aggregate(last=Max("slot"))["last"] or 0) + 1
    battle = Battle.objects.in_open_play(teams) if round.rules.post_battle else None
    fixture.stake_id = battle.stake_id if battle else None
    fixture.save()
    if battle:
        Battle.objects.filter(pk=battle.pk).update(fixture=fixture)
    Side.objects.bulk_create(Side(fixture=fixture, position=at, team=team) for at, team in enumerate(teams))
    return fixture


@transaction.atomic
def report_open_game(
    *,
    teams: Sequence[Team],
    game: str,
    filing: Filing,
    by: User,
    another_than: int | None = None,
    period: int | None = None,
    for_team: Team | None = None,
) -> Report:
    """The reporter's team comes first. `another_than` is the id of a `same_game` that this is not."""
    locked = {team.pk: team for team in lock_teams(team.pk for team in teams)}
    teams = [locked[team.pk] for team in teams]
    fixture = find_fixture(teams=teams, game=game, period=period)
    if fixture.pk:
        raise LeagueError(worded("These teams have a fixture now. Report that one."))
    if (earlier := same_game(teams, game, teams[0])) and earlier.pk != another_than:
        raise LeagueError(
            f"{earlier.by} has reported a game between these {worded('teams')}. Say whether this is another."
        )
    return file_as_coach(arrange(fixture, teams), teams, filing, by, for_team)
