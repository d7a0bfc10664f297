"""What a page carries to its next step in a hidden field, signed so that it comes back as it was sent."""

from typing import Any

from django.core import signing

from league.errors import LeagueError


def sign(data: Any, purpose: str) -> str:
    return signing.dumps(data, salt=purpose, compress=True)


def read_signed(text: str, purpose: str) -> Any:
    try:
        return signing.loads(text, salt=purpose)
    except signing.BadSignature:
        raise LeagueError("That page could not be read back. Start again from here.") from None
