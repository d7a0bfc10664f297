"""Putting a backup in the place of whatever an installation holds, wholly or not at all."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from league import audit
from league.backups import database
from league.backups.files import Contents, Header
from league.backups.folder import BEFORE_RESTORE, new_path
from league.backups.guard import keeping_servers_out
from league.backups.loading import load, models_of
from league.backups.saving import back_up
from league.errors import LeagueError
from league.models import Backups, Delivery, Event, Letter, Webhook

SQLITE_FILES = ("", "-wal", "-shm")
WEBHOOK_OFF = "It was turned off when a backup was restored. Turn it on once the league has caught up."
NOT_SENT_AGAIN = "It was waiting when the backup was made, and may have been sent since."


@dataclass(frozen=True)
class Restored:
    """`kept` holds what was there before, if anything was."""

    kept: Path | None
    webhooks_off: int


def restore(
    *, path: Path, contents: Contents, overwrite: bool = False, advance: Callable[[int], object] = int
) -> Restored:
    """`contents` is what `check_file` found. `advance` is told how many more rows have been loaded."""
    header, tables = contents.header, models_of(path, contents)
    with keeping_servers_out(), _damaged_file_aside(overwrite) as kept:
        _check_place(overwrite)
        with database.rebuilding():
            # Asked again, now that nobody else can write. The copy, too, then misses nothing.
            _check_place(overwrite)
            if database.in_use():
                back_up(path=(kept := new_path(BEFORE_RESTORE)))
            database.drop_tables()
            load(path=path, contents=contents, tables=tables, advance=advance)
            webhooks_off = _hush_old_news()
            _begin_again(path, header)
            database.run("ANALYZE")
    ContentType.objects.clear_cache()
    return Restored(kept, webhooks_off)


def _check_place(overwrite: bool) -> None:
    apps = {app for app, _ in database.applied_migrations()}
    if "league" not in apps and apps - MigrationLoader(None).migrated_apps:
        raise LeagueError("This database is another program's. Give Tiltyard an empty one.")
    if not overwrite and database.in_use():
        raise LeagueError(
            f"There is a league here already, in {connection.settings_dict['NAME']}, and nothing has been "
            "changed. To replace it, add --overwrite. A backup of it is made first. "
            "To try the backup and leave the league alone, add --dry-run."
        )


@contextmanager
def _damaged_file_aside(overwrite: bool) -> Iterator[Path | None]:
    """A SQLite file that is beyond reading cannot be backed up, and so is kept as it is."""
    if not (damage := database.file_damage()):
        yield None
        return
    ours = connection.settings_dict["NAME"]
    if not overwrite:
        raise LeagueError(f"{ours} is damaged: {damage}. Add --overwrite to set it aside and restore.")
    aside = f"{ours}.damaged-{timezone.now():%Y-%m-%d-%H%M%S}"
    _move_database(ours, aside)
    try:
        yield Path(aside)
    except BaseException:
        _move_database(aside, ours)
        raise


def _move_database(old: str, new: str) -> None:
    connection.close()
    for suffix in SQLITE_FILES:
        if (file := Path(f"{old}{suffix}")).exists():
            file.replace(f"{new}{suffix}")


def _hush_old_news() -> int:
    """The installation that made the backup went on sending, and this one may be only a trial.

    It will also play again whatever has fallen due since. Returns how many webhooks were on.
    """
    Letter.objects.exclude(next_try=None).update(next_try=None, error="")
    waiting = Delivery.objects.filter(status=Delivery.Status.WAITING)
    waiting.update(status=Delivery.Status.FAILED, outcome=NOT_SENT_AGAIN)
    # With a failure against it, a webhook that is off shows on the organiser's desk.
    return Webhook.objects.filter(active=True).update(
        active=False, failures=1, error=WEBHOOK_OFF, claimed_until=None, next_try=None
    )


def _begin_again(path: Path, header: Header) -> None:
    # A bot's cursor may be past the backup's last event. No league has an event every millisecond,
    # so the clock is past every number that has been given, after an earlier restore too.
    database.number_on_from(Event._meta.db_table, time.time_ns() // 10**6)
    # A backup of format 1 has these, and whoever holds a copy of it could use them.
    Session.objects.all().delete()
    Backups.objects.update(asked=False, busy_until=None, retry_at=None, error="")
    audit.note(f"Restored the backup {path.name}, made on {header.made_at:%d %b %Y at %H:%M} UTC", by=None)
