"""“While you wait”: a friendly on one phone, begun in a moment by coaches at the club."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from league.errors import LeagueError
from league.models import Team, User
from matches.live.challenges import LIVE_GAMES, play_friendly
from matches.live.lobby import set_ready
from matches.models import Fixture, FixtureStatus, LiveMatch
from matches.schedule.rounds import playing
from rules.engine.game import Game
from rules.engine.options import Options

PASTIMES = {key: game for key, game in LIVE_GAMES.items() if not game.full_game}
ONE_EVENING = timedelta(hours=6)


def widest_options(game: Game) -> Options:
    """Its usual options, or those with one change that allow the most sides."""
    usual = game.read_options({})
    variants = [usual | {each.name: choice} for each in game.options for choice in each.choices]
    return max((usual, *variants), key=game.most_sides)


def last_company(team: Team) -> list[Team]:
    """The other sides of the last friendly that it played at a table this evening."""
    tonight = LiveMatch.objects.filter(fixture=None, at_table=True, moved_at__gt=timezone.now() - ONE_EVENING)
    match = tonight.filter(seats__team=team, season=team.season_id).with_seats().first()
    return [seat.team for seat in match.seats.all() if seat.team != team] if match else []


def likely_rivals(team: Team, company: Sequence[Team]) -> list[Team]:
    """The season's other teams: that company, then the coaches whom it meets soonest, and NPC teams last."""
    meetings = Fixture.objects.filter(status=FixtureStatus.UNPLAYED, sides__team=team)
    soonest = meetings.filter(sides__team=OuterRef("pk")).order_by("due_at").values("due_at")[:1]
    rivals = playing(team.season).exclude(pk=team.pk).select_related("coach").alias(meets=Subquery(soonest))
    ordered = rivals.order_by("npc", F("meets").asc(nulls_last=True), "name")
    return sorted(ordered, key=lambda rival: rival not in company)


@transaction.atomic
def start_pastime(*, teams: Sequence[Team], game: str, by: User) -> LiveMatch:
    """It is in play at once, with the usual options if they allow so many sides."""
    if game not in PASTIMES:
        raise LeagueError(f"“{game}” is no game for a short wait. These are: {', '.join(PASTIMES)}.")
    rules = PASTIMES[game]
    options = {} if len(teams) <= rules.most_sides(rules.read_options({})) else widest_options(rules)
    match = play_friendly(teams=teams, game=game, options=options, at_table=True, by=by)
    set_ready(match=match, by=by)
    return match
