from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from league.management.base import TiltyardCommand, require_migrated, season_named
from matches.importing.exporting import export_results


class Command(TiltyardCommand):
    help = "Print a season's fixtures and results as CSV that import_results reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a file fit for Excel")

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        text = export_results(season_named(options["slug"]))
        if path := options["output"]:
            try:
                path.write_bytes(text.encode("utf-8-sig"))
            except OSError as error:
                raise CommandError(f"{path}: {error.strerror}.") from None
        elif buffer := getattr(self.stdout, "buffer", None):
            # As bytes, since the console's own encoding may not hold every name.
            buffer.write(text.encode())
        else:
            self.stdout.write(text)
