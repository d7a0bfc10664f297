"""The boards of Quidditch and hexball, fed with real matches and compared with the engine's own state."""

import json
from dataclasses import replace
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from django.contrib.staticfiles import finders

from rules.engine.commentary import Cast, narrators_of
from rules.engine.driver import Match, autopilot
from rules.engine.plain import to_json
from rules.registry import GAMES
from tests.browser.pages import PHONE
from tests.rules.helpers import knight, plain_roster, roster, set_up
from tests.rules.quidditch.replay import any_setup as any_quidditch
from tests.rules.test_contract import any_setup

PROBE = Path(__file__).with_name("grid_probe.js")
both_games = pytest.mark.parametrize("game", ["quidditch", "hexball"])


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return finders.find(f"site{path}") or ""

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def page(browser):
    """A bare page with the site's styles and the probe. Any error in a script fails."""
    sheets = ("site.css", "boards/quidditch.css", "boards/hexball.css")
    html = "<!doctype html>" + "".join(f'<link rel="stylesheet" href="{each}">' for each in sheets)
    html += "<svg></svg>"
    errors = []
    server = ThreadingHTTPServer(("127.0.0.1", 0), Files)
    with server:
        Thread(target=server.serve_forever, daemon=True).start()
        page = browser.new_page(viewport={**PHONE, "height": 1200})
        page.on("pageerror", lambda error: errors.append(error))
        page.route("**/bare", lambda route: route.fulfill(content_type="text/html", body=html))
        page.route("**/probe.js", lambda route: route.fulfill(path=PROBE))
        page.goto(f"http://127.0.0.1:{server.server_port}/bare")
        yield page
        page.close()
        server.shutdown()
    assert errors == []


def probe(page, name, played, *arguments):
    """Calls a function of the probe. JSON crosses to the browser far quicker than Playwright's own form."""
    script = "async ([name, json]) => (await import('/probe.js')).call(name, ...JSON.parse(json))"
    given = json.dumps([played["match"], played["events"], *arguments])
    return json.loads(page.evaluate(script, [name, given]))


def quidditch_facts(match):
    pitch = match.state
    if match.waiting and getattr(match.waiting[0], "question", "") != "turn":
        return None
    players = [player for team in pitch.teams for player in team]
    return {
        "cells": {piece.id: piece.cell for piece in [*players, *pitch.bludgers]},
        "carrier": pitch.carrier and pitch.carrier.id,
        "ball": pitch.lying,
        "scores": pitch.scores,
        "players": {
            each.id: [each.position, each.hit_points, each.hanging, each.pursuing] for each in players
        },
        "stalled": sorted(piece.id for piece in [*players, *pitch.bludgers] if piece.stalled),
        "fallen": sorted(player.id for player, _ in pitch.fallen),
        "fled": pitch.snidget_fled,
    }


def hexball_facts(match):
    pitch = match.state
    if len(pitch.events) < 20 or not any(pitch.sides):
        return None
    return {
        "cells": {player.id: player.at for side in pitch.sides for player in side},
        "carrier": pitch.carrier and pitch.carrier.id,
        "ball": pitch.ball,
        "scores": pitch.scores,
        "clock": pitch.clock,
        "initiative": pitch.initiative,
    }


FACTS = {"quidditch": quidditch_facts, "hexball": hexball_facts}


def play(game, setup, seed, bots=("default",)):
    """What a page is given, with what the engine held after some numbers of events."""
    match, facts = Match(GAMES[game], setup), {}
    pilot = autopilot(GAMES[game], setup, str(seed), bots)
    while match.waiting:
        pilot.step(match)
        moment = len(match.state.events)
        if moment not in facts and (held := FACTS[game](match)):
            facts[moment] = to_json(held)
    cast = Cast(setup)
    return {
        "match": {
            "game": game,
            "options": setup.options,
            "lineups": to_json(setup.lineups),
            "teams": [{"name": name, "arms": ""} for name in cast.teams],
            "names": {each.id: cast[each.id] for side in (0, 1) for each in setup.entrants(side)},
        },
        "events": [event.as_json() for event in match.state.events],
        "facts": facts,
        "scores": list(match.result.scores),
    }


def plain(game, seed=1, **options):
    return play(game, set_up(GAMES[game], plain_roster("Reds"), plain_roster("Blues"), **options), seed)


@cache
def matches_of(game):
    if game == "quidditch":
        setups = [any_quidditch(seed) for seed in range(16)]
        setups = [
            replace(each, options={**each.options, "max_rounds": min(each.options["max_rounds"], 30)})
            for each in setups
        ]
        bots = [["default"], ["random"], ["default", "random"]]
    else:
        setups = [any_setup(GAMES[game], seed, needs_winner=seed % 2 == 0) for seed in range(16)]
        bots = [["default"], ["random"], ["default", "foul"]]
    varied = [play(game, setup, seed, bots[seed % len(bots)]) for seed, setup in enumerate(setups)]
    return [plain(game), *varied]


@both_games
def test_the_board_holds_what_the_engine_held_and_ends_on_the_stored_score(page, game):
    for played in matches_of(game):
        facts = played["facts"]
        shown = probe(page, "statesAt", played, list(facts))
        assert len(facts) > 5
        assert shown["states"] == list(facts.values())
        assert shown["scores"] == played["scores"]


@both_games
def test_every_knight_is_drawn_once_and_in_the_cell_where_the_engine_had_him(page, game):
    for played in matches_of(game)[:8]:
        moments = list(played["facts"])[:: len(played["facts"]) // 5]
        for moment, drawn in zip(moments, probe(page, "knightsAt", played, moments), strict=True):
            cells, names = played["facts"][moment]["cells"], played["match"]["names"]
            on_pitch = {each: ",".join(map(str, cells[each])) if each in cells else None for each in names}
            assert sorted(drawn) == sorted([each, names[each], on_pitch[each]] for each in names)


@both_games
def test_every_moment_can_be_drawn_and_every_kind_of_event_shows(page, game):
    shown = set()
    for played in matches_of(game):
        report = probe(page, "drawAll", played)
        assert report["faults"] == []
        shown.update(report["shown"])
    assert shown == set(narrators_of(GAMES[game].commentary))


@both_games
def test_the_matches_above_try_each_option_both_ways(game):
    for option in GAMES[game].options:
        assert len({played["match"]["options"][option.name] for played in matches_of(game)}) > 1


@pytest.mark.parametrize(
    ("game", "options", "cells"),
    [
        ("quidditch", {}, 16),
        ("quidditch", {"variant": "low"}, 12),
        ("hexball", {}, 31 * 61),
        ("hexball", {"width": 25, "length": 81}, 25 * 81),
        ("hexball", {"width": 41, "length": 51}, 41 * 51),
    ],
)
def test_every_cell_is_in_view_and_a_tap_on_its_centre_finds_it(page, game, options, cells):
    assert probe(page, "tapCells", plain(game, **options)) == {"cells": cells, "missed": []}


def test_the_hex_pitch_is_marked_out_before_the_first_event_as_it_is_by_it(page):
    for played in matches_of("hexball"):
        assert probe(page, "firstState", played)["ground"] == played["events"][0]["ground"]


def test_the_line_above_the_hex_pitch_tells_the_halves_and_sudden_death(page):
    games = (plain("hexball", seed, needs_winner=True) for seed in range(200))
    played = next(each for each in games if each["events"][-1].get("why") == "score")
    parts = list(dict.fromkeys(line.split(",")[0] for line in probe(page, "lines", played)))
    assert parts == [
        "Before the kick-off",
        "First half",
        "Half time",
        "Second half",
        "Full time",
        "Sudden death",
        "Won in sudden death",
    ]


def test_sixteen_pieces_in_one_quidditch_cell_do_not_cover_each_other(page):
    played = plain("quidditch")
    placings = [
        {**each, "cell": ["west_field", "high"]} for each in played["events"] if each["kind"] == "placed"
    ]
    crowd = {**played, "events": [played["events"][0], *placings]}
    assert {cell for _, _, cell in probe(page, "knightsAt", crowd, [17])[0]} == {"west_field,high"}
    assert probe(page, "overlaps", crowd) == {"pieces": 16, "overlaps": 0}


@both_games
@pytest.mark.parametrize("name", ["Sigmar's Öath & <Sons>", "<script>throw 1</script>", "Ж" * 80])
def test_names_stay_text(page, game, name):
    sides = [roster(*[knight(name)] * 7, name=name), plain_roster("Blues")]
    played = play(game, set_up(GAMES[game], *sides), 1)
    drawn = probe(page, "words", played)
    assert name in drawn["titles"]
    assert sum(title.startswith(f"{name} #") for title in drawn["titles"]) == 7
    assert any(text.startswith(name[:20]) for text in drawn["texts"])
    assert not {"script", "sons"} & {tag.lower() for tag in drawn["tags"]}
