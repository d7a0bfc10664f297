"""Turning facts into sentences of HTML. Every name goes through here, and is escaped."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from zlib import crc32

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from league.models import Knight, Season, Team
from league.words import worded
from matches.site.chronicle.phrases import PHRASES
from rules.engine.commentary import listed

MOST_NAMED = 4


def fixture_url(fixture_id: int | None) -> str:
    return reverse("fixture", args=[fixture_id]) if fixture_id else ""


def fill(phrase: str, url: str = "", **parts: object) -> SafeString:
    """The phrase's square brackets become a link, if there is a `url`."""
    start, end = ('<a class="told-of" href="{url}">', "</a>") if url else ("", "")
    return format_html(phrase.replace("[", start).replace("]", end), url=url, **parts)


class Narrator:
    """For one round. Each phrase is used before any comes again, from a start that moves with the round.

    `hidden` has the ids of the teams whose pages the reader may not open.
    """

    def __init__(self, season: Season, number: int, hidden: Collection[int]) -> None:
        self.season, self.number, self.hidden = season, number, hidden
        self.used: Counter[str] = Counter()

    def say(self, kind: str, url: str = "", **parts: object) -> SafeString:
        return fill(self.pick(kind, PHRASES[kind]), url, **parts)

    def pick(self, kind: str, phrases: Sequence[str]) -> str:
        turn = crc32(f"{self.season.slug} {kind}".encode()) + self.number + self.used[kind]
        self.used[kind] += 1
        return worded(phrases[turn % len(phrases)])

    def team(self, team: Team) -> SafeString:
        return self._name(team.name, reverse("team", args=[team.slug]), team)

    def teams(self, teams: Sequence[Team]) -> SafeString:
        named = teams if len(teams) <= MOST_NAMED else teams[: MOST_NAMED - 1]
        others = [f"{len(teams) - len(named)} others"] if len(named) < len(teams) else []
        return mark_safe(listed([*map(self.team, named), *others]))

    def knight(self, knight: Knight) -> SafeString:
        name = self._name(knight.label, reverse("knight", args=[knight.pk]), knight.team)
        return format_html("{} ({})", name, self.team(knight.team))

    def _name(self, name: str, url: str, team: Team) -> SafeString:
        if team.pk in self.hidden:
            return format_html("{}", name)
        return format_html('<a href="{}">{}</a>', url, name)

    @property
    def round_url(self) -> str:
        return f"{reverse('season', args=[self.season.slug])}?fixtures={self.number}#fixtures"


def paragraph(sentences: Iterable[SafeString]) -> SafeString:
    return mark_safe(" ".join(sentences))
