"""The sections of the manual that have every word of a query."""

import re
from dataclasses import dataclass

from matches.site.manual.files import served_files
from matches.site.manual.pages import Page, Section, read_page

MOST_WORDS = 12
BEFORE, AFTER = 60, 160
# A question is mostly these, and a section need not repeat them.
SMALL_WORDS = {"a", "an", "the", "i", "my", "how", "what", "do", "does", "can", "is", "to", "of", "in"}


@dataclass(frozen=True)
class Hit:
    """In `excerpt`, every second part is a word that was asked for."""

    page: Page
    section: Section
    excerpt: list[str]
    weight: float


def search(query: str) -> list[Hit]:
    """The best first. A word also finds those that it begins, and a plural its singular."""
    words = re.findall(r"\w+", query.lower())[:MOST_WORDS]
    words = [word for word in words if word not in SMALL_WORDS] or words
    if not words:
        return []
    stems = [rf"\b{word.removesuffix('s') if len(word) > 3 else word}\w*" for word in words]
    patterns = [re.compile(stem, re.IGNORECASE) for stem in stems]
    any_word = re.compile(f"({'|'.join(stems)})", re.IGNORECASE)
    pages = [read_page(name) for name in served_files().values() if name.endswith(".md")]
    hits = [
        Hit(page, section, any_word.split(_excerpt(section.text, any_word)), weight)
        for page in pages
        for section in page.sections
        if (weight := _weigh(section, patterns))
    ]
    return sorted(hits, key=lambda hit: -hit.weight)


def _weigh(section: Section, patterns: list[re.Pattern[str]]) -> float:
    """A mention counts for less in a long section."""
    length = 1 + len(section.text) / 1000
    weights = [
        (10 if pattern.search(section.heading) else 0) + min(len(pattern.findall(section.text)), 5) / length
        for pattern in patterns
    ]
    return sum(weights) if all(weights) else 0


def _excerpt(text: str, any_word: re.Pattern[str]) -> str:
    at = found.start() if (found := any_word.search(text)) else 0
    start = text.rfind(" ", 0, max(at - BEFORE, 0)) + 1
    end = text.find(" ", at + AFTER)
    return ("… " if start else "") + (text[start:] if end < 0 else f"{text[start:end]} …")
