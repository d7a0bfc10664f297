"""Using the roster pages as a browser would: read a page's form, change some of it, and post it back."""

import json
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, enter_deal
from matches.corrections.entries import enter_injury
from rules.campaign.injuries import by_result
from tests.factories import knight_of

VALUES = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
NEW_UPLOAD = "/admin/league/team/upload/"


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.data, self.select = {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or self.select not in self.data):
            self.data[self.select] = given["value"]
        elif tag == "input" and name and kind != "submit" and (kind != "checkbox" or "checked" in given):
            self.data[name] = given.get("value") or ("on" if kind == "checkbox" else "")


def fields_of(response):
    parser = _Fields()
    parser.feed(response.text)
    return {name: value for name, value in parser.data.items() if name and "__prefix__" not in name}


def send(client, page, button="_save", rows=(), **changed):
    """`rows` is by row of the editor, and holds what is typed into each."""
    typed = {f"knights-{at}-{name}": value for at, row in dict(rows).items() for name, value in row.items()}
    return client.post(page.request["PATH_INFO"], fields_of(page) | typed | changed | {button: "1"})


def revise(client, team, rows=(), **changed):
    return send(client, client.get(admin_url(team, "revise")), rows=rows, **changed)


def judge(client, team, button="_approve", **changed):
    response = send(client, client.get(admin_url(team, "revision")), button, **changed)
    team.refresh_from_db()
    return response


def roster_file(*knights, **team):
    return json.dumps({"name": "Spur", **team, "knights": [VALUES | knight for knight in knights]}).encode()


def preview(client, team, content, filename="spur.json"):
    url = admin_url(team, "upload") if team else NEW_UPLOAD
    token = fields_of(client.get(url))["csrfmiddlewaretoken"]
    return client.post(url, {"file": SimpleUploadedFile(filename, content), "csrfmiddlewaretoken": token})


def upload(client, team, content, **changed):
    return send(client, preview(client, team, content), "_accept", **changed)


def befall(team, number, by, **what):
    enter_deal(team=team, deal=FreeEntry("In play", knight=knight_of(team, number), **what), by=by)
    team.refresh_from_db()


def injure(team, number, result, by):
    enter_injury(knight=knight_of(team, number), harm=by_result(result), reason="In play", by=by)
    team.refresh_from_db()


def living(team):
    return list(team.knights.filter(status="active").values_list("number", "name"))
