"""Noticing a fixture that kills the process which plays it, and so can raise no error.

While it plays, a process keeps a note in the data folder, and holds it locked. The system frees the lock of
a process that dies, but not of one that is slow or frozen. So a note that is written and not locked was left
by a death. A count in the database could not tell those apart, and would cost each fixture another commit.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

from django.conf import settings
from django.core.files import locks

DIED = (
    "The process that was playing this fixture died, or was stopped for taking too long. "
    "The server may have run out of memory."
)


@contextmanager
def watching(fixture_id: int) -> Iterator[bool]:
    """Yields whether the last process on this machine to play the fixture died at it."""
    path, died = settings.DATA_FOLDER / "playing" / str(fixture_id), False
    with ExitStack() as closing, ExitStack() as withdrawing:
        # A folder that is full or read-only must not stop play.
        with suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            note = closing.enter_context(path.open("ab", buffering=0))
            if locks.lock(note, locks.LOCK_EX | locks.LOCK_NB):
                withdrawing.callback(_withdraw, note, path)
                died = note.seek(0, os.SEEK_END) > 0
                note.write(b"!")
        try:
            yield died
        except SystemExit:
            # This is how a worker first tries to end a process that has run out of time.
            withdrawing.pop_all()
            raise


def _withdraw(note: FileIO, path: Path) -> None:
    with suppress(OSError):
        # Emptied first, since another process may have opened it already.
        note.truncate(0)
        note.close()
        path.unlink()
