"""The lines of a match that a reader would not want to miss."""

import re
from collections.abc import Sequence

from matches.site.replays import TimedLine


def highlights(lines: Sequence[TimedLine]) -> list[TimedLine]:
    return [line for line in lines if line.style in ("highlight", "verdict")]


def for_chat(lines: Sequence[TimedLine], url: str) -> str:
    """As plain text, without the dice that open a line. It is "" if there is only the verdict."""
    told = [re.sub(r"^(\[\d+\])+ ", "", line.text) for line in highlights(lines)]
    return "\n".join([*told, url]) if len(told) > 1 else ""
