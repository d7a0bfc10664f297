"""What a team's page and the feuds page cost with ten times the history, in one process on PostgreSQL."""

from datetime import timedelta
from itertools import cycle
from statistics import median
from time import perf_counter

from django.test import Client

from league.models import Season, Team
from league.rosters.approval import generate_npc_teams
from matches.schedule import final_places
from matches.schedule.pairing import round_robin
from matches.schedule.rollover import end_season, roll_over
from matches.schedule.rounds import create_round
from matches.standings import cache
from matches.worker.resolving import resolve_all_due
from rules.registry import game_named
from tests.bench.speed.figures import Figure
from tests.bench.speed.seasons import LONG_AGO, SLUG, analyse

PAGES = ("a team's first request", "a team's page", "the feuds page")
# Both kill knights, and so begin feuds.
GAMES = (("battle", {}), ("joust", {"war": True}))


def play(season, rounds):
    """So many more rounds of a round robin, which begins again if they are more than it has."""
    pairings, first = round_robin(list(season.teams.order_by("slug"))), season.rounds.league().count()
    for number, (game, options) in zip(range(first, first + rounds), cycle(GAMES)):
        create_round(
            season=season,
            game=game,
            options=game_named(game).read_options(options),
            starts_at=LONG_AGO + timedelta(days=number),
            meetings=pairings[number % len(pairings)],
        )
    list(resolve_all_due())
    analyse()


def next_season(season, name):
    end_season(season=season, by=None)
    return roll_over(season=season, teams=list(season.teams.all()), name=name, by=None)


def forget_tables():
    final_places._judged.clear()
    cache._present.tables.clear()


def milliseconds():
    """For each of the pages, the median over all the teams."""
    client = Client(headers={"Host": "localhost"})

    def timed(url, before=lambda: None):
        before()
        start = perf_counter()
        assert client.get(url).status_code == 200
        return 1000 * (perf_counter() - start)

    teams = [f"/teams/{team.slug}/" for team in Team.objects.all()]
    return (
        median(timed(url, forget_tables) for url in teams),
        median(timed(url) for url in teams),
        median(timed("/feuds/") for _ in teams),
    )


def measure(stack, quick):
    teams, rounds, times, turns = (2, 1, 2, 1) if quick else (8, 10, 10, 3)
    for new_seasons in (False, True):
        stack.new_database()
        season = Season.objects.create(name="Bench", slug=SLUG, secret=SLUG)
        season.programme.create(game="joust")
        generate_npc_teams(season=season, count=teams)
        play(season, rounds)
        earlier = stack.copy_database()
        for number in range(1, times):
            if new_seasons:
                season = next_season(season, f"Bench {number}")
                # A new season has a random secret, and the figures would differ from run to run.
                season.secret = season.slug
                season.save()
            play(season, rounds)
        history = f"{times} seasons of {rounds} rounds" if new_seasons else f"{times * rounds} rounds"
        for page, short, long in zip(PAGES, *stack.in_turns(earlier, turns, milliseconds), strict=True):
            yield Figure(f"{page} after {history}", long, "ms", f"after {rounds}", short, most=1.5)
