"""Reading the site's pages as a visitor does."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext


def words(client, url):
    """The text of a page's main part, with single spaces."""
    response = client.get(url)
    assert response.status_code == 200, url
    main = response.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]
    inline = re.sub(r"</?(a|abbr|b|i)\b[^>]*>", "", main)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", inline)).split())


def queries(client, url):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(url).status_code == 200, url
    return len(captured)
