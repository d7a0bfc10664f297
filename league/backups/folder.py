"""The backups that Tiltyard keeps for itself. The folder is the list, so it is true after a restore too."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from league.backups.files import DRAFT_SUFFIX
from league.errors import LeagueError

NIGHTLY, BY_HAND, BEFORE_RESTORE = "nightly", "by-hand", "before-restore"
KINDS = {NIGHTLY: "Nightly", BY_HAND: "Made by hand", BEFORE_RESTORE: "Made before a restore"}
# Not ".gz", which some browsers unpack as they download it.
NAME = re.compile(rf"tiltyard-(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(KINDS)})\.backup")
STAMP = "%Y-%m-%d-%H%M%S"
BY_HAND_KEPT = 10
DRAFT_ABANDONED_AFTER = timedelta(days=1)


@dataclass(frozen=True)
class Kept:
    path: Path
    made_at: datetime
    kind: str
    size: int

    @property
    def kind_in_words(self) -> str:
        return KINDS[self.kind]


def new_path(kind: str, folder: Path | None = None) -> Path:
    """A name that no file has, by the time in UTC."""
    at = timezone.now()
    while (path := (folder or settings.BACKUP_FOLDER) / f"tiltyard-{at:{STAMP}}-{kind}.backup").exists():
        at += timedelta(seconds=1)
    return path


def kept_backups() -> list[Kept]:
    """The newest first."""
    try:
        paths = sorted(settings.BACKUP_FOLDER.iterdir(), reverse=True)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise LeagueError(f"{settings.BACKUP_FOLDER} cannot be read: {error.strerror}.") from error
    found = []
    for path in paths:
        # A file may be pruned meanwhile, and a name that fits may still be no date.
        with suppress(OSError, ValueError):
            if named := NAME.fullmatch(path.name):
                made_at = datetime.strptime(named[1], STAMP).replace(tzinfo=UTC)
                found.append(Kept(path, made_at, named[2], path.stat().st_size))
    return found


def prune(*, newest: Path, kind: str) -> None:
    """Make room for one that has just been made, which stays even if the clock has been put back."""
    others = [each for each in kept_backups() if each.kind == kind and each.path != newest]
    most = settings.BACKUPS_KEPT if kind == NIGHTLY else BY_HAND_KEPT
    for each in others[most - 1 :]:
        each.path.unlink(missing_ok=True)
    for draft in settings.BACKUP_FOLDER.glob(f".tiltyard-*{DRAFT_SUFFIX}"):
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < (timezone.now() - DRAFT_ABANDONED_AFTER).timestamp():
                draft.unlink()
