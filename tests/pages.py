"""Reading the site's pages as a visitor does."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext


def _text(client, url, start, end):
    response = client.get(url)
    assert response.status_code == 200, url
    part = response.text.partition(start)[2].partition(">")[2].partition(end)[0]
    inline = re.sub(r"</?(a|abbr|b|i)\b[^>]*>", "", part)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", inline)).split())


def words(client, url):
    """The text of a page's main part, with single spaces."""
    return _text(client, url, "<main", "</main>")


def admin_words(client, url):
    return _text(client, url, 'id="content"', "</body>")


def queries(client, url):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(url).status_code == 200, url
    return len(captured)
