from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rich import box
from rich.table import Table

from league.management.base import TiltyardCommand
from league.rosters.files import load_reading
from rules.campaign.rating import team_rating
from rules.engine.plain import JsonObject
from rules.knights import Role
from rules.profiles import CHARACTERISTICS
from rules.roster_json import as_json


class Command(TiltyardCommand):
    help = (
        "Read a roster file of any kind, and print what it holds. With --json, print it as Tiltyard's JSON."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="a sheet, JSON, or a BattleScribe or New Recruit roster"
        )
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        reading = load_reading(options["file"])
        roster = reading.roster
        data = as_json(roster)
        if options["json"]:
            self.print_json(data)
            return
        kind = f" ({roster.kind})" if roster.kind else ""
        self.stdout.write(f"{roster.name}{kind}, read from a {reading.kind}")
        self.print_table(_table(data["knights"]))
        totals: dict[str, int] = {
            "Models": len(roster.knights),
            "heroes": sum(knight.role == Role.HERO for knight in roster.knights),
            "XP": sum(knight.xp for knight in roster.knights),
            "rating": team_rating(roster.knights),
        }
        totals |= {field: data[field] for field in ("gold", "shards") if field in reading.stated}
        self.stdout.write(", ".join(f"{what} {amount}" for what, amount in totals.items()) + ".")
        if roster.stash:
            self.stdout.write(f"Stash: {', '.join(roster.stash)}.")
        if reading.passed_over:
            self.stdout.write("\nPassed over:")
            for note in reading.passed_over:
                self.stdout.write(f"  {note}")


def _table(rows: list[JsonObject]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 0), pad_edge=False)
    table.add_column("Name", overflow="fold")
    table.add_column("Role", overflow="fold")
    for heading in ("Count", *CHARACTERISTICS, "XP"):
        table.add_column(heading, justify="right", no_wrap=True, min_width=2)
    table.add_column("Has", overflow="fold")
    for row in rows:
        name = row["name"] if row["type"] in ("", row["name"]) else f"{row['name']} ({row['type']})"
        has = (", ".join(row[field]) for field in ("skills", "equipment", "injuries"))
        table.add_row(
            name,
            row["role"].replace("_", " "),
            *(str(row[field]) for field in ("count", *CHARACTERISTICS, "xp")),
            "; ".join(filter(None, has)),
        )
    return table
