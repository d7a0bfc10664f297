"""Discord's own rules: the address and the name that it wants, and an event as one of its messages."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.utils.encoding import iri_to_uri

from league.models import Event
from league.models.feed import EventType
from league.project import VERSION
from rules.engine.plain import JsonObject

LONGEST_MESSAGE = 2000
LONGEST_LINE, MOST_LINES, MOST_ROWS = 1200, 100, 20
# A colon before a letter or a slash would make an emoji or a link. That of a time of day makes neither.
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)(?!\d\d )")
# The webhook has been deleted, or its token is wrong. Discord bans a sender who goes on trying.
DEAD = (401, 404)


def discord_address(url: str) -> str:
    """What Discord hands out names no version, and so gets an old one, with `Retry-After` in milliseconds.

    Without `wait`, it answers that all is well before it has tried to save the message.
    """
    parts = urlsplit(url)
    path = re.sub(r"^/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", parts.path)
    query = dict(parse_qsl(parts.query)) | {"wait": "true"}
    return parts._replace(path=path, query=urlencode(query)).geturl()


def discord_user_agent() -> str:
    site = iri_to_uri(settings.PUBLIC_URL) or "http://localhost"
    return f"DiscordBot ({site}, {VERSION}) Tiltyard"


def for_discord(event: Event) -> JsonObject:
    heading = _plain(event.season.name if event.season else "Tiltyard")
    first = _shortened(f"**{heading}** · {_plain(event.text)}", LONGEST_LINE)
    # The angle brackets keep Discord from adding a preview.
    link = [f"<{settings.PUBLIC_URL}{event.path}>"] if settings.PUBLIC_URL else []
    room = LONGEST_MESSAGE - _length("\n".join([first, "", *link]))
    lines = []
    if event.type == EventType.STANDINGS:
        lines = _as_many_as_fit(_table(event.data), event.data["teams"], room)
        factions = [f"{_plain(each['name'])} {each['points']}" for each in event.data.get("factions", ())]
        if factions and _length("\n".join([*lines, line := f"Factions: {' · '.join(factions)}"])) <= room:
            lines.append(line)
    elif event.type == EventType.PAIRINGS:
        pairings = _pairings(event.data)
        lines = _as_many_as_fit(pairings, len(pairings), room)
    elif event.type == EventType.ANNOUNCEMENT and event.data["text"]:
        lines = [_shortened("\n".join(map(_plain, event.data["text"].splitlines())), room)]
    return {"content": "\n".join([first, *lines, *link]), "allowed_mentions": {"parse": []}}


def _plain(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _length(text: str) -> int:
    """Discord counts characters, backslashes included. An emoji is two here, to be safe in UTF-16 too."""
    return len(text.encode("utf-16-le")) // 2


def _shortened(text: str, most: int) -> str:
    if _length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _as_many_as_fit(lines: list[str], total: int, room: int) -> list[str]:
    for count in range(min(len(lines), MOST_LINES), 0, -1):
        shown = [*lines[:count], f"…and {total - count} more"] if count < total else lines[:count]
        if _length("\n".join(shown)) <= room:
            return shown
    return []


def _table(data: JsonObject) -> list[str]:
    """The places are bold, since Discord would renumber a list in which two teams share one."""
    return [
        f"**{row['rank'] or '–'}** {_plain(row['team']['name'])} · {data['figure']} "
        f"{round(row['figure'], 2):g} · Played {row['played']}"
        for row in data["standings"][:MOST_ROWS]
    ]


def _pairings(data: JsonObject) -> list[str]:
    """A name never begins a line, where it could make a list."""
    games = [" v ".join(_plain(team["name"]) for team in each["teams"]) for each in data["fixtures"]]
    byes = [f"{_plain(team['name'])} has a bye" for team in data["byes"]]
    return [_shortened(f"• {line}", LONGEST_LINE) for line in [*games, *byes]]
