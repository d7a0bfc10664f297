from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from rich import box
from rich.table import Column, Table

from league.management.base import TiltyardCommand, require_migrated
from league.models import Season
from matches.ranking import TIEBREAKERS
from matches.standings import compute_standings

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
        parser.add_argument("--json", action="store_true", help="print the API's JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        season = Season.objects.filter(slug=options["slug"]).first()
        if season is None:
            known = ", ".join(Season.objects.values_list("slug", flat=True)) or "none"
            raise CommandError(f"There is no season “{options['slug']}”. Seasons: {known}.")
        data = compute_standings(season)
        if options["json"]:
            self.print_json(data)
            return
        figures = (Column(heading, justify="right") for heading in FIGURES)
        table = Table("#", "Team", *figures, "Form", "Placed by", title=season.name, box=box.SIMPLE_HEAD)
        for row in data["standings"]:
            reason = TIEBREAKERS[row["decided_by"]].label if row["decided_by"] else ""
            table.add_row(
                str(row["rank"]),
                row["team"]["name"],
                *(str(row[key]) for key in FIGURES.values()),
                row["form"],
                reason,
            )
        self.print_table(table)
