from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from league.management.base import TiltyardCommand, require_migrated
from league.rosters.catalogue.files import File, read_uploads
from league.rosters.catalogue.importing import import_lists, plan_import
from league.sheets import LARGEST_FILE
from rules.catalogue.as_json import catalogue_json
from rules.catalogue.lists import Catalogue
from rules.engine.commentary import counted


class Command(TiltyardCommand):
    help = "Add warband lists of the club's own. One that has the name of a club list replaces it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            metavar="FILE",
            type=Path,
            nargs="+",
            help="Tiltyard's TOML, a BattleScribe .cat, .catz or .gst file, or a zip of them",
        )
        parser.add_argument("--dry-run", action="store_true", help="say what was read, and save nothing")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        reading = read_uploads([_load(path) for path in options["files"]])
        require_migrated()
        arrivals = plan_import(reading.lists)
        lines, notes = list(reading.notes), list(reading.notes)
        for each in arrivals:
            warband = each.warband
            lines.append(f"{warband.name} ({warband.key}), from {each.read.file}. {each.effect}")
            lines.append("  " + ", ".join(f"{w.name} {w.cost}" for w in warband.warriors.values()))
            lines += [f"  {note}" for note in each.read.notes]
            notes += [f"{warband.name}: {note}" for note in each.read.notes]
        if not options["dry_run"]:
            import_lists(arrivals=arrivals, by=None)
        if options["json"]:
            read = catalogue_json(Catalogue(), warbands=[each.warband for each in arrivals])
            self.print_json(read | {"notes": notes})
            return
        lists = counted(len(arrivals), "list")
        lines.append(f"Read {lists}, and saved nothing." if options["dry_run"] else f"Imported {lists}.")
        self.stdout.write("\n".join(lines))


def _load(path: Path) -> File:
    try:
        with path.open("rb") as file:
            return path.name, file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from error
