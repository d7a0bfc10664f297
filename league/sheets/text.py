"""Sheets as text: their encodings, and keeping a name from being run as a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable

# Text that already has the apostrophe gets another, so that reading can always take one off.
FORMULA = re.compile(r"'*\s*[=+\-@]")


def decode(content: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def write_csv(rows: Iterable[Iterable[str | int | None]]) -> str:
    """Save it as `utf-8-sig`: without the mark, Excel misreads every letter beyond ASCII."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()
