from textwrap import indent
from typing import Any

from league.management.friendly import FriendlyCommand
from rules.engine.commentary import tell
from rules.engine.driver import play
from rules.engine.game import Game
from rules.engine.setup import Setup


class Command(FriendlyCommand):
    help = "Play one match between roster files, with commentary. With --json, print its record."

    def run(self, game: Game, setup: Setup, seed: str, bots: list[str], options: dict[str, Any]) -> None:
        record = play(game, setup, seed, bots)
        if options["json"]:
            self.print_json(record.as_json())
            return
        self.stdout.write(f"{game.name}, seed {seed}")
        for line in tell(game.commentary, record):
            if line.style in ("heading", "verdict"):
                self.stdout.write(f"\n{line.text}")
            else:
                self.stdout.write(indent(line.text, "      " if line.style == "verse" else "  "))
