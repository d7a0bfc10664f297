import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.errors import LeagueError
from league.management.base import TiltyardCommand
from rules.engine.commentary import counted
from rules.engine.dice import hash_of
from rules.engine.fairness import check_dice, unseeded_rolls
from rules.engine.record import Record

LARGEST_RECORD_MB = 50


class Command(TiltyardCommand):
    help = "Check that a match's dice are those that its published seed gives. No database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="The match's record, as the API gives it.")
        parser.add_argument("--seed", required=True, help="The seed that the fixture shows once played.")
        parser.add_argument("--hash", help="The hash that the fixture showed beforehand.")

    def handle(self, *args: Any, **options: Any) -> None:
        seed = options["seed"].strip()
        if options["hash"] is not None and options["hash"].strip().lower() != hash_of(seed):
            raise LeagueError(f"That is not the seed that was promised: its hash is {hash_of(seed)}.")
        record = _read(options["file"])
        rolls = check_dice(record, seed)
        if not rolls:
            raise LeagueError("This record has no seeded rolls to check: people threw its dice.")
        self.stdout.write(
            f"The seed gives every one of {counted(rolls, 'roll')}. Its hash is {hash_of(seed)}."
        )
        if others := unseeded_rolls(record):
            self.stdout.write(f"Not checked: {counted(others, 'roll')} that the seed is not said to give.")


def _read(path: Path) -> Record:
    try:
        if path.stat().st_size > LARGEST_RECORD_MB * 2**20:
            raise LeagueError(f"{path} is over {LARGEST_RECORD_MB} MB, which no record is.")
        return Record.from_json(json.loads(path.read_bytes()))
    except OSError as error:
        raise LeagueError(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise LeagueError(f"{path} is not JSON: {error}.") from error
