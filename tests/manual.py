"""Following links as a browser would."""

from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.ids, self.links, self.pictures = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.ids.add(given.get("id"))
        if tag == "a" and "href" in given:
            self.links.append(given["href"])
        elif tag == "img":
            self.pictures.append(given.get("src", ""))


class Reader:
    """Fetches each address once."""

    def __init__(self, client):
        self.client, self.pages = client, {}

    def open(self, path):
        """None for an address that leads nowhere."""
        if path not in self.pages:
            reply = self.client.get(path, follow=True)
            html = reply.text if reply["Content-Type"].startswith("text/html") else ""
            self.pages[path] = Parsed(html) if reply.status_code == 200 else None
        return self.pages[path]

    def reaches(self, link, start="/"):
        path, anchor = urldefrag(urljoin(start, link))
        page = self.open(path)
        return page is not None and (not anchor or unquote(anchor) in page.ids)
