import tomllib
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from PIL import Image

from matches.site.manual import files, pages
from matches.site.views import manual as views
from tests.manual import Parsed, Reader

ROOT = Path(__file__).parents[3]
SOURCES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


@pytest.mark.slow
def test_every_link_of_the_served_manual_leads_somewhere_and_every_page_is_led_to(client, db):
    reader, waiting, seen, broken = Reader(client), ["/manual/"], {"/manual/"}, []
    while waiting:
        page = reader.open(path := waiting.pop())
        broken += [f"{path}: {src}" for src in page.pictures if not src.startswith(("/manual/", "/static/"))]
        for link in (*page.links, *page.pictures):
            target = urlsplit(link)
            if target.scheme or target.path.startswith("/static/"):
                continue
            if not reader.reaches(link, path):
                broken.append(f"{path}: {link}")
            elif target.path.startswith("/manual/") and target.path not in seen:
                seen.add(target.path)
                waiting.append(target.path)
    assert broken == []
    assert set(files.served_files()) - seen == set()


def test_every_relative_link_in_the_repositorys_markdown_resolves():
    broken, followed = [], 0
    for source in SOURCES:
        page = Parsed(pages.MARKDOWN.render(source.read_text()))
        for link in map(urlsplit, (*page.links, *page.pictures)):
            if link.scheme:
                continue
            followed += 1
            target = (source.parent / unquote(link.path)).resolve() if link.path else source
            found = target.exists()
            if found and link.fragment and target.suffix == ".md":
                sections = pages.read_page(target.relative_to(ROOT).as_posix()).sections
                found = unquote(link.fragment) in {section.anchor for section in sections}
            if not found:
                broken.append(f"{source.relative_to(ROOT)}: {link.geturl()}")
    assert broken == []
    assert followed > len(SOURCES)


def test_the_wheel_takes_every_file_of_the_manual_to_the_same_place():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["data-files"]
    packed = {f"{to}/{path.name}" for to in wanted for pattern in wanted[to] for path in ROOT.glob(pattern)}
    assert {f"share/tiltyard/{name}" for name in files.served_files().values()} - packed == set()


@pytest.fixture
def write(tmp_path, monkeypatch, db):
    """Writes a page of a manual that has nothing else."""
    (tmp_path / "docs/games").mkdir(parents=True)
    for module in (files, pages, views):
        monkeypatch.setattr(module, "root", lambda: tmp_path)
    return lambda name, text: (tmp_path / name).write_text(text)


def test_headings_have_githubs_anchors(write):
    headings = ["The site's `DATA_URL`", "Mêlée: 2 + 2", "/healthz", "[Again](x.md)", "Again", "*Again*"]
    write("docs/a.md", "\n".join(f"## {each}" for each in headings))
    anchors = [section.anchor for section in pages.read_page("docs/a.md").sections]
    assert anchors == ["the-sites-data_url", "mêlée-2--2", "healthz", "again", "again-1", "again-2"]


def test_a_page_has_the_sites_addresses_and_no_html_of_its_own(write, client, tmp_path):
    Image.new("RGB", (3, 2)).save(tmp_path / "docs/p.png")
    links = "[a](../a.md#b) [c](../../CONTRIBUTING.md) [d](../README.md) [e](../../manage.py) ![f](../p.png)"
    write("docs/games/g.md", f"# G\n{links}\n\n<script>x</script>\n\n|h|\n|-|\n|<table>|")
    html = (
        client.get("/manual/games/g", follow=True).text.partition("<article>")[2].partition("</article>")[0]
    )
    assert Parsed(html).links == ["/manual/a/#b", "/manual/contributing/", "/manual/"]
    assert 'src="/manual/p.png" alt="f" width="3" height="2"' in html
    assert "<script" not in html
    assert html.count("<table>") == html.count('class="scrolls"') == 1
    assert client.get("/manual/p.png")["Content-Type"] == "image/png"


def test_nothing_but_the_manual_is_served(write, client):
    for name in ("NOTES.md", "docs/notes.txt", "docs/a.md"):
        write(name, "# Private")
    for rest in ("../NOTES.md", "../NOTES/", "%2e%2e/NOTES/", "notes.txt", "games/", "a.md"):
        assert client.get(f"/manual/{rest}").status_code == 404, rest


def test_search_puts_headings_first_and_shows_the_words_in_their_place(write, client):
    write("docs/a.md", f"# A\n## Gold\n{'Filler. ' * 30}Sell a <b> shard for gold.\n## Other\nNo gold.")
    write("docs/b.md", "# B\n## Selling shards\nAt the post.")

    def found(query):
        html = client.get("/manual/", {"q": query}).text.partition("<article>")[2].partition("</article>")[0]
        return Parsed(html).links, html

    links, html = found("How do I SELL shards?")
    assert links == ["/manual/b/#selling-shards", "/manual/a/#gold"]
    assert "… Filler." in html
    assert "<mark>Sell</mark> a &lt;b&gt; <mark>shard</mark> for gold." in html
    for query in ("shard dragon", "old", "(*[\\", "<i>" * 500 + "z"):
        links, html = found(query)
        assert (links, "No part of the manual" in html, "<i>" in html) == ([], True, False)
