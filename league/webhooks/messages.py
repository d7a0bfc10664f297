"""What is sent: an event as JSON or as a Discord message, signed as Standard Webhooks lays down."""

import hmac
import json
import re
from base64 import b64decode, b64encode

from django.conf import settings
from django.utils import timezone

from league.feed import as_json
from league.models import Delivery, Event, Webhook
from league.models.feed import EventType
from league.models.webhooks import SECRET_PREFIX
from rules.engine.plain import JsonObject

DISCORD_LIMIT = 2000
LONGEST_LINE, MOST_ROWS = 1200, 20
# A colon before a letter or a slash would make an emoji or a link. Users' text never begins a line,
# so it cannot make a list.
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)")


def sign(secret: str, message_id: str, timestamp: int, body: bytes) -> str:
    key = b64decode(secret.removeprefix(SECRET_PREFIX))
    digest = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return f"v1,{b64encode(digest).decode()}"


def request_for(hook: Webhook, delivery: Delivery) -> tuple[bytes, dict[str, str]]:
    """The body and the headers of one try."""
    event = delivery.event
    message = for_discord(event) if hook.format == Webhook.Format.DISCORD else as_json(event)
    body = json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode()
    timestamp = int(timezone.now().timestamp())
    return body, {
        "Content-Type": "application/json",
        "User-Agent": "Tiltyard",
        "Connection": "close",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": sign(hook.secret, delivery.message_id, timestamp, body),
    }


def for_discord(event: Event) -> JsonObject:
    heading = _plain(event.season.name if event.season else "Tiltyard")
    lines = [_shortened(f"**{heading}** · {_plain(event.text)}")]
    # The angle brackets keep Discord from adding a preview.
    link = [f"<{settings.PUBLIC_URL}{event.path}>"] if settings.PUBLIC_URL else []
    rows = event.data["standings"][:MOST_ROWS] if event.type == EventType.STANDINGS else []
    while True:
        content = "\n".join([*lines, *_table(event, rows), *link])
        if not rows or _length(content) <= DISCORD_LIMIT:
            return {"content": content, "allowed_mentions": {"parse": []}}
        rows = rows[:-1]


def _plain(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _length(text: str) -> int:
    """Discord counts characters, backslashes included. An emoji is two here, to be safe in UTF-16 too."""
    return len(text.encode("utf-16-le")) // 2


def _shortened(line: str) -> str:
    if _length(line) <= LONGEST_LINE:
        return line
    return line.encode("utf-16-le")[: 2 * LONGEST_LINE].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _table(event: Event, rows: list[JsonObject]) -> list[str]:
    """The places are bold, since Discord would renumber a list in which two teams share one."""
    lines = [
        f"**{row['rank'] or '–'}** {_plain(row['team']['name'])} · {event.data['figure']} "
        f"{round(row['figure'], 2):g} · Played {row['played']}"
        for row in rows
    ]
    more = event.data["teams"] - len(rows) if rows else 0
    return lines + [f"…and {more} more"] * bool(more)
