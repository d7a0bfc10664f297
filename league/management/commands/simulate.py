import time
from argparse import ArgumentParser
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from league.management.base import whole_number
from league.management.friendly import FriendlyCommand
from rules.engine.game import Game
from rules.engine.setup import Setup
from rules.engine.simulation import Simulation

MOST_GAMES = 10_000_000


class Command(FriendlyCommand):
    help = "Play many matches between roster files, each from the rosters as given, and sum them up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("-n", type=whole_number(1, MOST_GAMES), default=1000, help="how many matches")

    def run(self, game: Game, setup: Setup, seed: str, bots: list[str], options: dict[str, Any]) -> None:
        simulation = Simulation(game, setup, seed, bots)
        console = Console(stderr=True)
        started = time.perf_counter()
        for _ in track(
            range(options["n"]), game.name, console=console, transient=True, disable=not console.is_terminal
        ):
            simulation.run(1)
        summary = {**simulation.summary(), "seconds": round(time.perf_counter() - started, 4)}
        if options["json"]:
            self.print_json(summary)
            return
        games = summary["games"]
        table = Table("Team", "Wins", "Mean score", "Casualties", "Deaths", box=box.SIMPLE_HEAD)
        for side, lineup in enumerate(setup.lineups):
            wins = summary["wins"][side]
            figures = (
                f"{summary['mean_scores'][side]:.1f}",
                summary["casualties"][side],
                summary["deaths"][side],
            )
            table.add_row(lineup.name, f"{wins} ({wins / games:.1%})", *map(str, figures))
        self.print_table(table)
        self.stdout.write(
            f"{games} matches in {summary['seconds']:.2f} s with seed {seed}: {summary['draws']} drawn, "
            f"and {summary['mean_length']:.1f} {game.length_unit} long on average."
        )
