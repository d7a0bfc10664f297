from argparse import ArgumentParser
from typing import Any

from rich import box
from rich.table import Column, Table

from league.management.base import TiltyardCommand, require_migrated, season_named
from matches.standings.cache import compute_standings, read_round
from matches.standings.wording import describe_row, explain_standings, figure_heading

FIGURES = {
    "P": "played",
    "W": "won",
    "D": "drawn",
    "L": "lost",
    "For": "score_for",
    "Agst": "score_against",
    "Pts": "points",
}


class Command(TiltyardCommand):
    help = "Print a season's table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--round", metavar="N", help="the table at the end of that round")
        parser.add_argument("--json", action="store_true", help="print the API's JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        season = season_named(options["slug"])
        round = None if options["round"] is None else read_round(options["round"])
        data = compute_standings(season, round)
        if options["json"]:
            self.print_json(data)
            return
        columns = FIGURES | ({heading: "shown"} if (heading := figure_heading(season)) else {})
        figures = (Column(heading, justify="right") for heading in columns)
        title = f"{season.name}, after round {round}" if round else season.name
        table = Table("#", "Team", *figures, "Form", "Notes", title=title, box=box.SIMPLE_HEAD)
        for row in (describe_row(season, row) for row in data["standings"]):
            table.add_row(
                row["place"],
                row["team"]["name"],
                *(str(row[key]) for key in columns.values()),
                row["form"],
                "\n".join(row["notes"]),
            )
        self.print_table(table)
        self.stdout.write("\n".join(explain_standings(season)))
