import sys
from argparse import ArgumentParser
from pathlib import Path
from shlex import quote
from typing import Any

from django.core.management import CommandError

from league.management.base import TiltyardCommand, migrate
from league.sheets import LARGEST_FILE, SheetError, read_sheet
from league.sheets.dates import DAY_FIRST, MONTH_FIRST, UnknownOrderError
from matches.importing.columns import RESULTS
from matches.importing.importer import import_results
from matches.importing.settings import Settings, read_points


class Command(TiltyardCommand):
    help = "Import results from a CSV, TSV or xlsx sheet, creating the season and teams that are missing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the sheet, or - for standard input")
        parser.add_argument("--season", required=True, metavar="SLUG")
        parser.add_argument("--points", metavar="3,1,0", help="for a win, a draw and a loss")
        parser.add_argument("--tiebreakers", metavar="A,B", help="in order, such as head_to_head,difference")
        parser.add_argument("--dry-run", action="store_true", help="show each row's fate, and save nothing")
        parser.add_argument("--game", default="", help="the game of rows that name none")
        parser.add_argument(
            "--dates", choices=(DAY_FIRST, MONTH_FIRST), default="", help="how to read 03/04/2026"
        )
        parser.add_argument(
            "--merge",
            nargs=2,
            action="append",
            default=[],
            metavar=("WRONG", "RIGHT"),
            help="take one name to mean another team, now and in later imports",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        points, tiebreakers, path = options["points"], options["tiebreakers"], Path(options["file"])
        settings = Settings(
            slug=options["season"],
            points=None if points is None else read_points(points),
            tiebreakers=None if tiebreakers is None else tiebreakers.replace(",", " ").split(),
            game=options["game"],
            dates=options["dates"],
            merges=dict(options["merge"]),
        )
        try:
            with sys.stdin.buffer if options["file"] == "-" else path.open("rb") as file:
                sheet = read_sheet(file.read(LARGEST_FILE + 1), RESULTS)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from None
        except SheetError as error:
            raise CommandError(f"{path}: {error}") from None
        migrate()
        dry_run = options["dry_run"]
        try:
            source = "standard input" if options["file"] == "-" else path.name
            done = import_results(sheet=sheet, settings=settings, source=source, by=None, dry_run=dry_run)
        except UnknownOrderError as error:
            raise CommandError(f"{error} Add --dates {DAY_FIRST} or --dates {MONTH_FIRST}.") from None
        if dry_run:
            for row in done.rows:
                about = [
                    f"round {row.round}",
                    str(row.line.when.day) if row.line.when else "",
                    row.line.scenario,
                ]
                self.stdout.write(
                    f"Row {row.line.row}: {row.line}; {', '.join(filter(None, about))}. {row.fate}."
                )
        for remark in done.remarks:
            self.stderr.write(remark, self.style.WARNING)
        for name, like in done.cast.lookalikes.items():
            self.stderr.write(
                f"“{name}” looks like “{like}”, but is kept as another team. "
                f"If they are one, run this again with --merge {quote(name)} {quote(like)}",
                self.style.WARNING,
            )
        self.stdout.write(done.summary + " This was a dry run, and nothing was saved." * dry_run)
