import sys
from argparse import ArgumentParser
from pathlib import Path
from shlex import quote
from typing import Any

from django.core.management import CommandError

from league.management.base import TiltyardCommand, migrate
from league.models import Season
from league.sheets import LARGEST_FILE, SheetError
from league.sheets.dates import DAY_FIRST, MONTH_FIRST, UnknownOrderError
from league.sheets.resource_limits import TooHeavyError, run_limited
from matches.importing.choices import Choices, WhichColumnError, WhichTabError
from matches.importing.importer import background_of, import_results
from matches.importing.reading import BadRowsError, Reading
from matches.importing.settings import Settings, read_points
from matches.importing.uploads import read_upload

ADVICE: dict[type[Exception], str] = {
    UnknownOrderError: f" Add --dates {DAY_FIRST} or --dates {MONTH_FIRST}.",
    WhichTabError: " Choose one with --tab NAME.",
    WhichColumnError: " Add --column HEADING MEANING, with a meaning such as team1, score or ignore.",
}


class Command(TiltyardCommand):
    help = "Import results from a spreadsheet or CSV, creating the season and teams that are missing."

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
        parser.add_argument("--tab", default="", metavar="NAME", help="the tab of a workbook to read")
        parser.add_argument(
            "--column",
            nargs=2,
            action="append",
            default=[],
            metavar=("HEADING", "MEANING"),
            help="what a column is, by its heading or letter: team1, score2, winner, ignore and so on",
        )
        parser.add_argument(
            "--separate",
            type=int,
            action="append",
            default=[],
            metavar="ROW",
            help="a row that looks like a repeat is a game of its own",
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
            merges=dict(options["merge"]),
        )
        reading, dry_run = _read(path, options), options["dry_run"]
        source = "standard input" if options["file"] == "-" else path.name
        advice = "If a row that looks like a repeat is a game of its own, add --separate ROW."
        doubted = any(repeat.row not in options["separate"] for repeat in reading.repeats)
        try:
            done = import_results(reading=reading, settings=settings, source=source, by=None, dry_run=dry_run)
        except BadRowsError as error:
            raise CommandError(f"{error}\n{advice}" if doubted else error) from None
        if dry_run:
            for row in done.rows:
                about = [
                    f"round {row.round}",
                    str(row.line.when.day) if row.line.when else "",
                    row.line.scenario,
                ]
                self.stdout.write(
                    f"Row {row.line.row}: {row.line}; {', '.join(filter(None, about))}. {row.status}."
                )
        for remark in [*done.remarks, advice] if doubted else done.remarks:
            self.stderr.write(remark, self.style.WARNING)
        for name, like in done.lookup.lookalikes.items():
            self.stderr.write(
                f"“{name}” looks like “{like}”, but is kept as another team. "
                f"If they are one, run this again with --merge {quote(name)} {quote(like)}",
                self.style.WARNING,
            )
        unsaved = " This was a dry run, and nothing was saved." if dry_run else ""
        self.stdout.write(done.summary + unsaved)


def _read(path: Path, options: dict[str, Any]) -> Reading:
    try:
        with sys.stdin.buffer if options["file"] == "-" else path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from None
    migrate()
    season = background_of(Season.objects.filter(slug=options["season"]).first(), options["season"])
    choices = Choices(options["tab"], dict(options["column"]), options["dates"], options["separate"])
    try:
        return run_limited(read_upload, content, choices, season).reading()
    except (SheetError, TooHeavyError) as error:
        raise CommandError(f"{path}: {error}{ADVICE.get(type(error), '')}") from None
