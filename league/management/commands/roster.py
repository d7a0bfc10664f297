from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from rich import box
from rich.table import Table

from league.management.base import TiltyardCommand
from league.rosters.files import Reading, load_reading
from league.rosters.files.spelling import did_you_mean, things_like, types_like
from league.rosters.notes import problem_as_json, unearned
from rules.campaign.limits import Limits
from rules.campaign.rating import team_rating
from rules.catalogue.legality import Code, Problem, find_problems
from rules.catalogue.lists import WarbandList
from rules.engine.commentary import counted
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
        parser.add_argument(
            "--check",
            action="store_true",
            help="hold a new warband against its list, and exit with 1 if it breaks a rule",
        )
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        reading = load_reading(options["file"], checking=options["check"])
        if options["check"] and reading.army:
            self._check(reading, reading.army, options["json"])
            return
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
        self._print_passed_over(reading)

    def _check(self, reading: Reading, army: WarbandList, as_data: bool) -> None:
        roster, knights, limits = reading.roster, reading.roster.knights, army.limits(Limits())
        problems = [_with_hint(army, each) for each in find_problems(army, knights, limits, new=True)]
        cost, rating = sum(knight.cost for knight in knights), team_rating(knights)
        notes = unearned(
            unspent=limits.starting_gold - cost, gold=roster.gold, shards=roster.shards, stash=roster.stash
        )
        if as_data:
            told = [problem_as_json(problem) for problem in problems]
            self.print_json(
                {
                    "warband": army.warband.key,
                    "cost": cost,
                    "rating": rating,
                    "problems": told,
                    "notes": notes,
                }
            )
        else:
            self.stdout.write(
                f"{roster.name} ({army.warband.name}): {counted(len(knights), 'model')}, "
                f"{cost} of {limits.starting_gold} gold, rating {rating}."
            )
            self.stdout.write("\n".join(f"  {problem.message}" for problem in problems) or "It is legal.")
            if notes:
                self.stdout.write("\n  ".join(["\nThe organiser will be told:", *notes]))
            self._print_passed_over(reading)
        if problems:
            raise CommandError(f"It breaks {counted(len(problems), 'rule')} of the {army.warband.name} list.")

    def _print_passed_over(self, reading: Reading) -> None:
        if reading.passed_over:
            self.stdout.write("\nPassed over:")
            for note in reading.passed_over:
                self.stdout.write(f"  {note}")


def _with_hint(army: WarbandList, problem: Problem) -> Problem:
    names = []
    if problem.code == Code.UNKNOWN_TYPE and problem.knight:
        names = types_like(army, problem.knight.type)
    elif problem.code == Code.UNKNOWN_ITEM:
        names = things_like(army, problem.subject)
    return replace(problem, message=f"{problem.message} {did_you_mean(names)}".strip())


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
