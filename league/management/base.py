"""What Tiltyard's commands share."""

import json
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from rich.console import Console
from rich.progress import Progress

from league.backups.database import applied_migrations, create_tables
from league.errors import LeagueError
from league.models import Season
from rules.errors import RulesError

MIGRATION_LOCK = 0x7117


class TiltyardCommand(BaseCommand):
    """A user's mistake, or a database that is down, ends in one line and no traceback."""

    # The other checks are of our own code, and would load every view at each start.
    requires_system_checks: Any = [Tags.compatibility]

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (LeagueError, RulesError, CommandError) as error:
            if isinstance(error.__context__, PermissionError) and error.__context__.filename:
                # On a server, `sudo tiltyard` is not root, and cannot enter the organiser's own folder.
                advice = "The account that Tiltyard runs as cannot reach it. On a server, use /tmp."
                raise CommandError(f"{error} {advice}") from error
            if isinstance(error, CommandError):
                raise
            raise CommandError(error) from error
        except DatabaseError as error:
            # A damaged SQLite file raises the base class. Its other subclasses are faults of ours.
            if not isinstance(error, OperationalError) and type(error) is not DatabaseError:
                raise
            words = f"The database cannot be used: {str(error).splitlines()[0]}"
            if type(error) is DatabaseError and connection.vendor == "sqlite":
                words += f". {connection.settings_dict['NAME']} is damaged: `restore` a backup in its place."
            raise CommandError(words) from error

    def print_json(self, value: Any) -> None:
        self.stdout.write(json.dumps(value))

    def print_table(self, table: Any) -> None:
        # With markup off, a team called "[red]" stays text.
        console = Console(markup=False, emoji=False, highlight=False)
        if not console.is_terminal:
            console.width = 200
        with console.capture() as captured:
            console.print(table)
        self.stdout.write(captured.get())


def progress_bar() -> Progress:
    """On a terminal only, so that a scheduled job's log stays clean."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.isdecimal() and least <= int(text) <= most:
            return int(text)
        raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not “{text}”")

    return read


def _is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def require_migrated() -> None:
    if not _is_migrated():
        raise CommandError("The database is empty or from an older Tiltyard. Run `migrate` or `serve` first.")


def migrate() -> None:
    if _is_migrated():
        return
    if connection.vendor == "postgresql":
        # Processes that start together take turns. Closing the connection gives the lock up.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        if not applied_migrations():
            create_tables()
        call_command("migrate", interactive=False, verbosity=0)
    finally:
        connection.close()


def season_named(slug: str) -> Season:
    if season := Season.objects.filter(slug=slug).first():
        return season
    known = ", ".join(Season.objects.values_list("slug", flat=True)) or "none"
    raise CommandError(f"There is no season “{slug}”. Seasons: {known}.")
