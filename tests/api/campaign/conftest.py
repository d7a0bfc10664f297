import re

import pytest
import requests
import schemathesis

from api.index import whole_schema
from tests.api_clients import Bot
from tests.battles import band
from tests.listed_teams import listed_team


class CheckedBot(Bot):
    """Each reply must have the status that is expected, and be as the schema says."""

    def __init__(self, user, schema):
        super().__init__(user)
        self.schema = schema

    def checked(self, reply, status):
        assert reply.status_code == status, reply.text
        method, path = reply.request["REQUEST_METHOD"], reply.request["PATH_INFO"]
        route = re.sub(r"/\d+/", "/{id}/", re.sub("teams/[^/]+", "teams/{slug}", path))
        assert str(status) in whole_schema()["paths"][route][method.lower()]["responses"]
        sent = requests.Request(method, f"http://testserver{path}").prepare()
        headers = {name.lower(): [value] for name, value in reply.items()}
        response = schemathesis.Response(status, headers, reply.content, sent, 0, False)
        self.schema[route][method].validate_response(response)
        return reply.json()

    def read(self, route, status=200):
        return self.checked(self.get(route), status)

    def send(self, route, status=200, /, **body):
        return self.checked(self.post(route, body), status)

    def refused(self, route, status=400, /, **body):
        return self.send(route, status, **body)["detail"]


@pytest.fixture(scope="session")
def bot_of():
    schema = schemathesis.openapi.from_dict(whole_schema())
    return lambda user: CheckedBot(user, schema)


@pytest.fixture
def red(bot_of, owner):
    return bot_of(owner)


@pytest.fixture
def blue(bot_of, rival):
    return bot_of(rival)


@pytest.fixture
def chief(bot_of, organiser):
    return bot_of(organiser)


@pytest.fixture
def reds(season, owner):
    """A captain, a champion and two warriors, with 355 gold."""
    warriors = "Mercenary Captain", "Champion", ("Warrior", 2)
    return listed_team(season, "reiklanders", *warriors, name="Reds", coach=owner)


@pytest.fixture
def blues(season, rival):
    """It has no list."""
    return band(season, "Blues", coach=rival)
