"""The folder that holds an installation's SQLite file and secrets."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def default_folder() -> Path:
    checkout = Path(__file__).resolve().parents[2]
    return checkout / "data" if (checkout / "manage.py").exists() else Path.home() / ".tiltyard"


def backups_kept(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6):
        raise ImproperlyConfigured(
            f"TILTYARD_BACKUPS_KEPT must be a number of nightly backups, or 0 for none, not “{text}”."
        )
    return int(text)


def write_private(path: Path, text: str) -> None:
    """Replace a file whole, readable by its owner alone."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(text)
    os.replace(draft, path)


def secret_key(folder: Path) -> str:
    """The installation's key, made with the folder on first use."""
    path = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            draft = folder / f"secret-key.{secrets.token_hex(4)}"
            write_private(draft, secrets.token_urlsafe(48))
            try:
                # A link fails if the key exists, so processes that start together all keep the first one.
                with suppress(FileExistsError):
                    os.link(draft, path)
            except OSError:
                draft.replace(path)  # The file system has no links.
            draft.unlink(missing_ok=True)
        return path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used: {error.strerror}. Set TILTYARD_DATA to another."
        ) from error
