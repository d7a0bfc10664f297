import re
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from league.management.base import TiltyardCommand, migrate, whole_number
from matches.demo import PROGRAMME, create_demo
from matches.schedule.draws import MOST_IN_ROUND_ROBIN


class Command(TiltyardCommand):
    help = "Create a single round robin of NPC teams, with a round due now and another each minute."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--slug", default="demo", help="the season's name in links")
        parser.add_argument("--teams", type=whole_number(2, MOST_IN_ROUND_ROBIN), default=8)
        parser.add_argument("--games", help="the games that the rounds take in turn, such as joust,rings")
        parser.add_argument("--seed", type=int, help="the same seed gives the same final table")
        parser.add_argument("--due", action="store_true", help="make every round due now")

    def handle(self, *args: Any, **options: Any) -> None:
        if not re.fullmatch(r"[-\w]{1,80}", options["slug"], re.ASCII):
            raise CommandError("A slug is up to 80 letters, digits, hyphens and underscores.")
        games = options["games"]
        migrate()
        season = create_demo(
            slug=options["slug"],
            teams=options["teams"],
            first=timezone.now(),
            interval=timedelta(minutes=0 if options["due"] else 1),
            programme=PROGRAMME if games is None else [(game.strip(), {}) for game in games.split(",")],
            seed=options["seed"],
        )
        self.stdout.write(
            f"Created {season.slug}: {options['teams']} teams, {season.rounds.league().count()} rounds."
        )
