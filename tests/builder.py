"""A coach at the builder, without a browser."""

import re
from html import unescape


class BuilderPage:
    def __init__(self, client, url="/admin/league/team/build/"):
        self.client, self.url = client, url
        self.response = client.get(url)

    def send(self, **fields):
        carried = re.findall(r'name="(build|season|csrfmiddlewaretoken)" value="([^"]*)"', self.response.text)
        response = self.client.post(self.url, {name: unescape(value) for name, value in carried} | fields)
        if response.status_code == 200:
            self.response = response
        return response

    def tap(self, *taps, **fields):
        """Each must be a button of the page. A * stands for the row that is open."""
        for tap in taps:
            tap = tap.replace("*", str(self.response.context["build"].open_row))
            assert tap in self.taps, tap
            assert self.send(tap=tap, **fields).status_code == 200
        return self

    @property
    def taps(self):
        return [
            unescape(each)
            for each in re.findall(r'name="tap" value="([^"]+)"(?![^>]*disabled)', self.response.text)
        ]

    @property
    def overview(self):
        return self.response.context["overview"]

    @property
    def broken(self):
        return [problem.code for problem in self.overview.problems]

    @property
    def refusal(self):
        return self.response.context.get("refusal")
