"""A fuzzer seldom guesses an open prompt, so here the replies to real play are held to the schema."""

import pytest
import requests
import schemathesis

from api.index import whole_schema
from tests.live import GAMES, Player, play_on


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(whole_schema())


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("at_table", [False, True])
def test_every_reply_in_a_match_is_as_the_schema_says(game, at_table, schema, begun, red, blue, monkeypatch):
    check, routes = Player._checked, set()

    def checked(reply, status):
        method, path = reply.request["REQUEST_METHOD"], reply.request["PATH_INFO"]
        route = "/".join("{id}" if part.isdecimal() else part for part in path.split("/"))
        sent = requests.Request(method, f"http://testserver{path}").prepare()
        headers = {name.lower(): [value] for name, value in reply.items()}
        response = schemathesis.Response(reply.status_code, headers, reply.content, sent, 0, False)
        schema[route][method].validate_response(response)
        routes.add(route.split("/")[-2])
        return check(reply, status)

    monkeypatch.setattr(Player, "_checked", staticmethod(checked))
    match = begun(game, at_table=at_table)
    play_on(match, red, blue, most=3)
    for player, team in ((red, "reds"), (red if at_table else blue, "blues")):
        if red.read(match)["state"] == "playing":
            player.do(match, "hand-over", team=team, handed=["match", *["dice"] * at_table])
    for player in (red, blue) * at_table:
        player.do(match, "confirm", epoch=0)
    Player().read(match, "record/")
    assert routes >= {"new", "ready", "answer", "record"}
