"""What a tap of the table companion costs with ten seasons of history, in one process on PostgreSQL."""

from statistics import median
from time import process_time

from django.db import transaction
from django.test import Client

from league.models import Season, Team
from league.rosters.approval import generate_npc_teams
from matches.companion.beginning import begin_fixture
from tests.bench.speed.figures import Figure
from tests.bench.speed.pages import next_season, play
from tests.bench.speed.seasons import SLUG
from tests.companion import noted, out, tap
from tests.factories import UserFactory, fixture


def milliseconds(earlier_taps, times):
    """The CPU of the whole request, late in a three-way battle. Nothing is kept."""
    with transaction.atomic():
        coach, client = UserFactory(), Client(headers={"Host": "localhost"})
        client.force_login(coach)
        Team.objects.update(npc=False, coach=coach)
        teams = list(Team.objects.all()[:3])
        battle = begin_fixture(fixture=fixture(*teams, game="battle"), by=coach)
        turns = [tap("turn", value=number % 20) for number in range(earlier_taps)]
        victim, culprit = noted(battle, tap("scenario", name="Wyrdstone Hunt"), *turns, by=coach).sides[:2]
        costs = []
        for _ in range(times):
            taps = [out(victim.team.slug, min(victim.fielded), culprit.team.slug, min(culprit.fielded))]
            start = process_time()
            reply = client.post(f"/api/v1/battles/{battle.pk}/taps/", {"taps": taps}, "application/json")
            costs.append(1000 * (process_time() - start))
            assert reply.status_code == 200, reply.text
        transaction.set_rollback(True)
    return [median(costs)]


def measure(stack, quick):
    teams, rounds, seasons, turns, times = (3, 1, 2, 1, 3) if quick else (8, 10, 10, 3, 9)
    stack.new_database()
    season = Season.objects.create(name="Bench", slug=SLUG, secret=SLUG)
    generate_npc_teams(season=season, count=teams)
    play(season, rounds)
    earlier = stack.copy_database()
    for number in range(1, seasons):
        season = next_season(season, f"Bench {number}")
        play(season, rounds)
    (short,), (long,) = stack.in_turns(earlier, turns, lambda: milliseconds(150, times))
    yield Figure(
        f"a tap after {seasons} seasons", long, "ms of CPU", "after 1", short, most=100, absolute=True
    )
