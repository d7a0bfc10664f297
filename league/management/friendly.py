"""What `play` and `simulate` share: a game between roster files, with no database."""

import secrets
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from league.management.base import TiltyardCommand
from league.rosters.files import load_reading
from rules.catalogue.arming import armed
from rules.catalogue.lists import Catalogue, WarbandList
from rules.engine.game import Game
from rules.engine.lineups import friendly
from rules.engine.setup import Setup
from rules.registry import GAMES, game_named


class FriendlyCommand(TiltyardCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
        parser.add_argument(
            "rosters", metavar="ROSTER", nargs="+", type=Path, help="a roster file for each side"
        )
        parser.add_argument(
            "-o", "--option", action="append", default=[], metavar="name=value", help="a game option"
        )
        parser.add_argument(
            "--bots", default="default", help="one bot for all, or one a side: default,random"
        )
        parser.add_argument("--seed", type=int, help="the same seed gives the same dice")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        game = game_named(options["game"])
        chosen = {}
        for pair in options["option"]:
            name, equals, value = pair.partition("=")
            if not equals:
                raise CommandError(f"An option is written name=value, not “{pair}”.")
            chosen[name.strip()] = value
        rosters = [load_reading(path).roster for path in options["rosters"]]
        armies = (Catalogue().find(roster.warband) or WarbandList() for roster in rosters)
        setup = armed(game, friendly(game, rosters, chosen), armies, {})
        seed = secrets.randbelow(10**9) if options["seed"] is None else options["seed"]
        self.run(game, setup, str(seed), [name.strip() for name in options["bots"].split(",")], options)

    def run(self, game: Game, setup: Setup, seed: str, bots: list[str], options: dict[str, Any]) -> None:
        raise NotImplementedError
