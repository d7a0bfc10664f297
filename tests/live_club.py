"""A season in which two coaches have one fixture to play, for a real server."""

from datetime import timedelta

from django.utils import timezone

from league.accounts.tokens.issuing import issue_coach_token
from league.models import Season, Team
from league.rosters.approval import generate_npc_teams
from tests.factories import UserFactory
from tests.rounds import add_round


def found(game, table=False, npcs=0, **options):
    """Prints the fixture's id, and a token for each of the coaches "red" and "blue"."""
    season = Season.objects.create(name="Winter", slug="winter", secret="winter", table_games=[game] * table)
    teams = generate_npc_teams(season=season, count=3 + npcs)[: 2 + npcs]
    coaches = [UserFactory(username=name) for name in ("red", "blue", "judge")][:2]
    for team, coach in zip(teams[:2], coaches, strict=True):
        Team.objects.filter(pk=team.pk).update(npc=False, coach=coach)
        team.refresh_from_db()
    tomorrow = timezone.now() + timedelta(days=1)
    round = add_round(season=season, game=game, options=options, starts_at=tomorrow, meetings=[teams])
    print(round.fixtures.get().pk, *(issue_coach_token(user=coach, name="Bot") for coach in coaches))


def found_in(installation, game, **options):
    return installation.python(f"from tests.live_club import found; found({game!r}, **{options!r})").split()
