"""Opening a live match: for a fixture, as a game of open play, or as a friendly."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from league.errors import ClashError, LeagueError, NotYoursError
from league.ledger.locks import lock_teams
from league.models import Team, User
from league.models.users import is_organiser
from league.words import worded
from matches.live.endings import abandon, overtaken
from matches.live.lineups import take_field
from matches.live.lobby import check_playable, mark_ready
from matches.live.rooms import Room, lock_match
from matches.locks import lock_sides
from matches.models import Fixture, FixtureStatus, LiveMatch, Seat
from matches.reports.fixtures import arrange, find_fixture
from rules.engine.game import Game
from rules.engine.options import Options
from rules.errors import RulesError
from rules.registry import GAMES

LIVE_GAMES = {key: game for key, game in GAMES.items() if game.guide}
MOST_SIDES = 64
MOST_OPEN = 20
CHALLENGE_STANDS = timedelta(days=7)


def _live_game(key: str) -> Game:
    if key not in LIVE_GAMES:
        raise LeagueError(f"“{key}” is not played live. These are: {', '.join(LIVE_GAMES)}.")
    return LIVE_GAMES[key]


def may_be_live(fixture: Fixture) -> bool:
    """Whether to offer it. `play_fixture` has the last word."""
    to_play = fixture.status == FixtureStatus.UNPLAYED and not fixture.reported and not fixture.live
    return to_play and fixture.round.game in LIVE_GAMES and fixture.season.live_fixtures


def lapses_at(match: LiveMatch) -> datetime:
    fixture, now = match.fixture, timezone.now()
    if fixture and not fixture.on_table and fixture.due_at > now:
        return fixture.due_at
    return now + CHALLENGE_STANDS


def _check_opener(teams: Sequence[Team], by: User, *, at_table: bool) -> None:
    if not any(team.coach_id == by.pk for team in teams) and not (at_table and is_organiser(by)):
        raise NotYoursError(worded("You can start only your own team's matches."))
    if len({team.pk for team in teams}) != len(teams) or not 2 <= len(teams) <= MOST_SIDES:
        raise LeagueError(f"A live match is for 2 to {MOST_SIDES} different {worded('teams')}.")
    if LiveMatch.objects.open().filter(opened_by=by).count() >= MOST_OPEN:
        raise LeagueError(f"You have started {MOST_OPEN} matches that are still open. Finish one first.")


@transaction.atomic
def play_fixture(*, fixture: Fixture, by: User, at_table: bool = False) -> LiveMatch:
    """Until every coach has accepted, a fixture that falls due is simulated as usual."""
    teams = lock_sides(fixture.pk)
    fixture = Fixture.objects.select_related("round__season").get(pk=fixture.pk)
    _check_opener(teams, by, at_table=at_table)
    _live_game(fixture.round.game)
    for earlier in fixture.live_matches.open():
        with lock_match(earlier) as room:
            if not (reason := overtaken(room)):
                raise ClashError("This fixture has a live match already.")
            abandon(room, None, reason)
        fixture.refresh_from_db()
    if fixture.status != FixtureStatus.UNPLAYED or fixture.reported:
        raise ClashError("This fixture has been played, reported or called off.")
    check_playable(fixture)
    unwatched = all(team.coach_id in (None, by.pk) for team in teams) and not is_organiser(by)
    if at_table and unwatched and not fixture.on_table:
        raise LeagueError("No other coach could confirm your dice, so this fixture is played online.")
    match = LiveMatch(
        season=fixture.season,
        fixture=fixture,
        fixture_changes=fixture.changes,
        seed=fixture.seed("match"),
        game=fixture.round.game,
        options=fixture.round.options,
    )
    return _open(match, teams, (), by, at_table=at_table)


@transaction.atomic
def play_open_game(*, teams: Sequence[Team], game: str, by: User, at_table: bool = False) -> LiveMatch:
    """The teams' next table fixture of that game, or in open play a new one."""
    _check_opener(teams, by, at_table=at_table)
    _live_game(game)
    locked = {team.pk: team for team in lock_teams(team.pk for team in teams)}
    teams = [locked[team.pk] for team in teams]
    try:
        fixture = find_fixture(teams=teams, game=game)
    except RulesError as error:
        raise LeagueError(str(error)) from error
    return play_fixture(fixture=fixture if fixture.pk else arrange(fixture, teams), by=by, at_table=at_table)


@transaction.atomic
def play_friendly(
    *,
    teams: Sequence[Team],
    game: str,
    by: User,
    options: Options | None = None,
    bots: Collection[Team] = (),
    at_table: bool = False,
) -> LiveMatch:
    """It leaves no mark on any team. The bot plays NPC teams, and any others that are in `bots`."""
    _check_opener([*teams], by, at_table=at_table)
    rules, season = _live_game(game), teams[0].season
    if not all(team.approved and team.season_id == season.pk for team in teams):
        raise LeagueError(worded("A friendly is for approved teams of one season."))
    if stray := [team for team in bots if team not in teams]:
        raise LeagueError(f"{stray[0]} is not a side of this match.")
    try:
        options = rules.read_options(options or {})
        rules.check_sides(options, len(teams))
    except RulesError as error:
        raise LeagueError(str(error)) from error
    return _open(LiveMatch(season=season, game=game, options=options), teams, bots, by, at_table=at_table)


def _open(
    match: LiveMatch, teams: Sequence[Team], bots: Collection[Team], by: User, *, at_table: bool
) -> LiveMatch:
    match.opened_by, match.at_table = by, at_table
    match.due_at = lapses_at(match)
    match.save()
    # At the table, a team with no account is still somebody's to play.
    seats = Seat.objects.bulk_create(
        Seat(
            match=match,
            position=at,
            team=team,
            bot=team.npc or team in bots or not (team.coach_id or at_table),
        )
        for at, team in enumerate(teams)
    )
    room = Room(match, seats, teams if match.fixture else ())
    if not room.takes_part(by) or all(seat.bot for seat in seats):
        raise LeagueError("The bot cannot play every side of yours. Start the match, and then hand it over.")
    setup = take_field(room, for_good=False)
    if (reason := match.rules.cannot_simulate(setup.options)) and (not at_table or any(s.bot for s in seats)):
        raise LeagueError(reason.replace(", so it cannot be simulated", ""))
    match.options = setup.options
    # A game of one sitting waits for a judge who may come, and for its players to sit down.
    mark_ready(room, by, ready=not match.one_sitting)
    return match
