"""The figures in docs/figures.md: python -m tests.bench.live_answers [MATCHES]

Two coaches play whole hexball matches through the API, on SQLite, each answer as suggested.
"""

import os
import sys
import tempfile
from statistics import median, quantiles
from time import perf_counter


def play(number):
    """The seconds that each answer took, and then that one took just after a restart."""
    from league.models import Season, Team
    from league.rosters.approval import generate_npc_teams
    from matches.live.engines import engine_of, forget_engines
    from tests.factories import UserFactory, fixture
    from tests.live import LATER, Player, row, start

    season = Season.objects.create(name="Bench", slug=f"bench-{number}", secret=f"bench {number}")
    teams = generate_npc_teams(season=season, count=2)
    coaches = [UserFactory() for _ in teams]
    for team, coach in zip(teams, coaches, strict=True):
        Team.objects.filter(pk=team.pk).update(npc=False, coach=coach)
    players = [Player(coach) for coach in coaches]
    match = start(*players, fixture=fixture(*teams, game="hexball", due=LATER).pk)
    url, times = f"/api/v1/matches/{match['id']}/", []
    while match["state"] == "playing":
        player = players[match["waiting"][0]["side"]]
        prompt = (match["prompts"] or player.read(match, after=match["moments"])["prompts"])[0]
        body = {"prompt": prompt["id"], "answer": prompt["suggested"]["answer"]}
        began = perf_counter()
        match = player.client.post(f"{url}answer/?after={match['moments']}", body, "application/json").json()
        times.append(perf_counter() - began)
    forget_engines()
    began = perf_counter()
    with engine_of(row(match)):
        return times, perf_counter() - began


def main(matches):
    import django
    from django.core.management import call_command

    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"TILTYARD_DATA": folder, "DJANGO_SETTINGS_MODULE": "league.project.settings"}
        os.environ |= {"TILTYARD_READ_LIMIT": "0", "TILTYARD_WRITE_LIMIT": "0"}
        django.setup()
        call_command("migrate", verbosity=0)
        played = [play(number) for number in range(matches)]
    print(f"{matches} matches of {median(len(times) for times, _ in played):.0f} answers")
    medians = []
    for fifth in range(5):
        part = [
            each
            for times, _ in played
            for each in times[fifth * len(times) // 5 : (fifth + 1) * len(times) // 5]
        ]
        medians.append(median(part))
        slow = quantiles(part, n=20)[-1]
        print(f"fifth {fifth + 1}: median {medians[-1] * 1000:.0f} ms, 95% {slow * 1000:.0f} ms")
    print(f"last fifth / first fifth: {medians[-1] / medians[0]:.2f}")
    print(f"resuming a whole match after a restart: {median(cold for _, cold in played) * 1000:.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
