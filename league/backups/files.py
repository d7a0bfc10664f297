"""A backup file: lines of JSON in gzip, written and read a line at a time. It knows no database."""

import base64
import gzip
import hashlib
import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any

from league.errors import LeagueError
from league.project import VERSION

FORMAT = 2
# Every format begins with these bytes, so that any release can tell a backup from another file.
OPENING = b'{"tiltyard":"backup",'
GZIP = b"\x1f\x8b"
DRAFT_SUFFIX = ".partial"
LONGEST_LINE_MB = 64

Row = list[Any]


@dataclass(frozen=True)
class Header:
    """`migrations` are (app, name) for all that the database had had, and so say what its tables mean."""

    release: str
    made_at: datetime
    migrations: list[tuple[str, str]]


@dataclass(frozen=True)
class Table:
    """The rows that follow are its own. `last_id` is the highest that it has given, to a deleted row too."""

    table: str
    columns: list[str]
    last_id: int | None


def _plain(value: object) -> str:
    if isinstance(value, datetime):
        # SQLite keeps UTC without saying so.
        return (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(f"A backup has no form for {type(value).__name__}.")


_encode = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def _lines(header: Header, contents: Iterable[Table | Row]) -> Iterator[bytes]:
    first = f"{_encode({'tiltyard': 'backup', 'format': FORMAT, **vars(header)})}\n".encode()
    yield first
    digest = hashlib.sha256(first)
    for each in contents:
        line = f"{_encode(vars(each) if isinstance(each, Table) else each)}\n".encode()
        if len(line) > LONGEST_LINE_MB * 2**20:
            raise LeagueError(f"The database has a row of over {LONGEST_LINE_MB} MB, which no backup holds.")
        digest.update(line)
        yield line
    yield f"{_encode({'sha256': digest.hexdigest()})}\n".encode()


def write_file(path: Path, header: Header, contents: Iterable[Table | Row]) -> None:
    """It is readable by its owner alone, and takes its name only once it is whole and on the disk."""
    try:
        with suppress(FileExistsError):
            path.parent.mkdir(mode=0o700)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".tiltyard-", suffix=DRAFT_SUFFIX)
        try:
            with os.fdopen(handle, "wb") as file:
                with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
                    packed.writelines(_lines(header, contents))
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise LeagueError(f"{path} cannot be written: {error.strerror}.") from error


def _damaged(path: Path, how: str) -> LeagueError:
    return LeagueError(f"{path} is damaged: {how}. Copy or download it again, or use another backup.")


def too_new(path: Path, release: object) -> LeagueError:
    return LeagueError(
        f"{path} was made by a newer Tiltyard ({release}) than this one ({VERSION}). Upgrade this one first."
    )


def _unpacked(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            packed = file.read(len(GZIP)) == GZIP
            file.seek(0)
            # One that somebody has unpacked, to look inside, is as good.
            source = gzip.GzipFile(fileobj=file) if packed else file
            if (opening := source.read(len(OPENING))) != OPENING:
                raise _foreign(path, opening)
            source.seek(0)
            while line := source.readline(LONGEST_LINE_MB * 2**20):
                yield line
    except EOFError as error:
        raise _damaged(path, "it is cut short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise _damaged(path, "some of its bytes have changed") from error
    except OSError as error:
        raise LeagueError(f"{path} cannot be read: {error.strerror or error}.") from error


def _foreign(path: Path, opening: bytes) -> LeagueError:
    hints = {
        b"SQLite format": " It is a database: put it in the data folder as tiltyard.sqlite3.",
        b"PK": " It is a zip archive or a workbook. If a backup is inside, take it out first.",
    }
    hint = next((words for start, words in hints.items() if opening.startswith(start)), "")
    return LeagueError(f"{path} is {'not' if opening else 'empty, and so not'} a Tiltyard backup.{hint}")


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _header(path: Path, given: dict[str, Any]) -> Header:
    if given["format"] > FORMAT or _numbers(given["release"]) > _numbers(VERSION):
        raise too_new(path, given["release"])
    return Header(
        release=given["release"],
        made_at=datetime.fromisoformat(given["made_at"]),
        migrations=[(str(app), str(name)) for app, name in given["migrations"]],
    )


def read_file(path: Path) -> Iterator[Header | Table | Row]:
    """The header, and then each table and its rows. Damage may come to light only at the very end."""
    digest, table, ended = hashlib.sha256(), None, False
    for number, line in enumerate(_unpacked(path), 1):
        try:
            given = json.loads(line)
            if ended:
                raise ValueError("past the end")
            if number == 1:
                yield _header(path, given)
            elif isinstance(given, list):
                if table is None or len(given) != len(table.columns):
                    raise ValueError("not a row")
                yield given
            elif "table" in given:
                yield (
                    table := Table(str(given["table"]), list(map(str, given["columns"])), given["last_id"])
                )
            elif not (ended := given["sha256"] == digest.hexdigest()):
                raise _damaged(path, "it has been changed since it was made")
        except (LookupError, TypeError, ValueError, RecursionError) as error:
            raise _damaged(path, f"line {number} cannot be read") from error
        digest.update(line)
    if not ended:
        raise _damaged(path, "it is cut short")


@dataclass(frozen=True)
class Contents:
    header: Header
    tables: list[Table]
    rows: int


def check_file(path: Path) -> Contents:
    """Read it to the end, so that damage is found before anything relies on it."""
    lines = read_file(path)
    header, tables, rows = next(lines), [], 0
    assert isinstance(header, Header)
    for line in lines:
        if isinstance(line, Table):
            tables.append(line)
        else:
            rows += 1
    return Contents(header, tables, rows)
