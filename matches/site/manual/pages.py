"""A Markdown file as HTML, with GitHub's anchors and the site's addresses."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from matches.site.manual.files import BESIDE_DOCS, address_of, root

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
# What scrolls sideways takes the focus, so that a keyboard can scroll it.
SCROLLING = {
    "<table>": '<div class="scrolls" tabindex="0"><table>',
    "</table>": "</table></div>",
    "<pre>": '<pre tabindex="0">',
}


@dataclass
class Section:
    """A heading, with the plain text from there to the next."""

    heading: str
    anchor: str
    level: int
    text: str = ""


@dataclass(frozen=True)
class Page:
    address: str
    title: str
    sections: list[Section]
    html: SafeString


def read_page(name: str) -> Page:
    return _render(name, (root() / name).read_text(encoding="utf-8"))


@lru_cache(maxsize=256)
def _render(name: str, source: str) -> Page:
    tokens = MARKDOWN.parse(source)
    sections = _anchor_sections(tokens)
    for token in tokens:
        for child in token.children or ():
            _readdress(child, name)
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    for tag, scrolling in SCROLLING.items():
        html = html.replace(tag, scrolling)
    return Page(address_of(name), sections[0].heading if sections else name, sections, mark_safe(html))


def _plain(token: Token) -> str:
    if token.children is None:
        return " " if token.type.endswith("break") else token.content
    return "".join(_plain(child) for child in token.children)


def _anchor_sections(tokens: list[Token]) -> list[Section]:
    sections: list[Section] = []
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = _plain(tokens[at + 1])
            anchor = stem = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            repeats = 0
            while any(each.anchor == anchor for each in sections):
                repeats += 1
                anchor = f"{stem}-{repeats}"
            token.attrs["id"] = anchor
            sections.append(Section(heading, anchor, level=int(token.tag[1])))
        elif sections and tokens[at - 1].type != "heading_open":
            sections[-1].text += {"td_open": " ", "tr_close": " · "}.get(token.type) or f"{_plain(token)} "
    for section in sections:
        section.text = " ".join(section.text.split())
    return sections


def _readdress(token: Token, name: str) -> None:
    attribute = "src" if token.type == "image" else "href"
    link = urlsplit(str(token.attrs.get(attribute, "")))
    if link.scheme or not link.path or link.path.startswith("/"):
        return
    target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link.path)))
    if target == "docs":
        target = "docs/README.md"
    if not target.startswith("docs/") and target not in BESIDE_DOCS:
        # The site does not serve source code, so such a link is left as its words.
        del token.attrs[attribute]
        return
    token.attrs[attribute] = address_of(target) + (f"#{link.fragment}" if link.fragment else "")
    if token.type == "image":
        # With its size known, a picture that loads late does not push a heading out of sight.
        with suppress(OSError), Image.open(root() / target) as picture:
            token.attrs.update(width=picture.width, height=picture.height, loading="lazy")
