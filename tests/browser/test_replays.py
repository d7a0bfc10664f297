"""The replay on a fixture's page, and the boards that have no tests of their own."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from league.models import Team
from matches.site.replays import replay_of
from rules.engine.commentary import narrators_of
from rules.engine.driver import play
from rules.registry import GAMES
from tests.browser.pages import DESKTOP, PHONE, fits_the_screen, press
from tests.installation import Installation, get_json
from tests.rules.battle.armies import having
from tests.rules.helpers import knight, plain_roster, roster, set_up
from tests.rules.slam.company import fuzzed
from tests.rules.test_contract import any_setup, finished
from tests.servers import PATIENCE_SECONDS

PROBE = Path(__file__).with_name("replay_probe.js").read_text()
FIXTURES = "matches_fixture JOIN matches_round ON matches_round.id = round_id"
SMALL = [key for key, game in GAMES.items() if game.small]
SCENES = ("joust", "rings", "slam", "battle", *SMALL)


def play_a_season(folder):
    installation = Installation(folder).migrated()
    for slug, games in ("demo", [key for key in GAMES if key not in SMALL]), ("small", SMALL):
        programme = ("--teams", len(games) + 1, "--games", ",".join(games))
        installation.run("demo", "--slug", slug, "--due", "--seed", 1, *programme)
    installation.run("resolve")


@pytest.fixture(scope="module")
def club(browser, shared_folder, tmp_path_factory):
    """A browser, the address of a played season, and the id of a fixture of each game."""
    folder = shutil.copytree(
        shared_folder("played", play_a_season), tmp_path_factory.mktemp("replays") / "data"
    )
    with Installation(folder) as installation:
        played = f"SELECT game, min(matches_fixture.id) FROM {FIXTURES} WHERE status = 'played' GROUP BY game"
        yield browser, installation.serve(), dict(installation.rows(played))
    assert "Traceback" not in installation.output


@pytest.fixture
def watch(club):
    """Opens the page of a game's fixture. Any console error fails."""
    browser, address, fixtures = club
    errors = []

    def open_page(game, fragment="", viewport=PHONE, **settings):
        page = browser.new_page(viewport=viewport, **settings)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(f"{address}/fixtures/{fixtures[game]}/{fragment}")
        if settings.get("java_script_enabled", True):
            expect(page.locator("#replay")).to_be_visible()
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert errors == []


def stored(club, game):
    _, address, fixtures = club
    return get_json(f"{address}/api/v1/fixtures/{fixtures[game]}/record/")


def expect_moment(page, moment):
    expect(page.locator(".stage")).to_have_attribute("data-moment", str(moment))


def moment_of(page):
    return int(page.locator(".stage").get_attribute("data-moment"))


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_steps_to_its_stored_final_score(club, watch, game):
    record, page = stored(club, game), watch(game)
    expect_moment(page, 0)
    expect(page.locator(".score-line b")).to_have_text(["0", "0"])
    step = "(button, times) => { while (times--) button.click(); }"
    page.get_by_label("Step forward").evaluate(step, len(record["events"]))
    expect_moment(page, len(record["events"]))
    expect(page.locator(".score-line b")).to_have_text([str(each) for each in record["result"]["scores"]])
    expect(page.locator("#replay .verdict")).to_have_attribute("aria-current", "step")
    assert fits_the_screen(page)


def test_the_buttons_the_keys_the_slider_and_the_commentary_each_choose_a_moment(club, watch):
    last, page = len(stored(club, "joust")["events"]), watch("joust")
    for button, moment in ("Step forward", 1), ("Step forward", 2), ("Step back", 1):
        press(page, button)
        expect_moment(page, moment)
    for key, moment in ("End", last), ("ArrowRight", last), ("ArrowLeft", last - 1), ("Home", 0):
        page.keyboard.press(key)
        expect_moment(page, moment)
    press(page, "Next highlight")
    expect(page.locator(".stage .ribbon.loud")).to_be_visible()
    page.get_by_role("slider").fill("5")
    expect_moment(page, 5)
    line = page.locator("#replay .lines h3").last
    line.click()
    expect_moment(page, line.get_attribute("data-moment"))
    expect(line).to_have_attribute("aria-current", "step")
    assert (
        len({each.bounding_box()["y"] for each in page.locator(".controls :is(button, a):visible").all()})
        == 1
    )


def test_a_replay_plays_until_it_is_paused_and_stops_at_its_end(club, watch):
    last, page = len(stored(club, "joust")["events"]), watch("joust")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    press(page, "Play")
    page.clock.run_for(10_000)
    press(page, "Pause")
    paused = moment_of(page)
    assert 1 < paused < last
    page.clock.run_for(10_000)
    expect_moment(page, paused)
    page.get_by_label("Speed").select_option("16")
    press(page, "Play")
    page.clock.run_for(10_000)
    expect_moment(page, last)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_link_to_a_moment_shows_another_viewer_the_same_board(club, watch):
    page = watch("quidditch", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("slider").fill("77")
    expect_moment(page, 77)
    page.get_by_label("Copy a link to this moment").click()
    expect(page.get_by_text("Link copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    other = watch("quidditch", page.url[page.url.index("#") :])
    expect_moment(other, 77)
    assert other.locator(".stage").inner_html() == page.locator(".stage").inner_html()
    other.evaluate("location.hash = 'e=999999'")
    expect_moment(other, len(stored(club, "quidditch")["events"]))


def test_a_new_address_is_followed_though_the_old_moment_is_written_over_it(watch):
    page = watch("joust", "#e=2")
    expect_moment(page, 2)
    page.evaluate("""() => new Promise((done) => {
        addEventListener("hashchange", () => done());
        location.hash = "e=5";
        history.replaceState(null, "", "#e=2");
    })""")
    assert moment_of(page) == 5
    expect(page).to_have_url(re.compile("#e=5$"))


def test_a_close_view_of_hexball_keeps_the_ball_in_sight(club, watch):
    takes = [n for n, each in enumerate(stored(club, "hexball")["events"], 1) if each["kind"] == "ball_taken"]
    page = watch("hexball", viewport=DESKTOP)
    ball = page.locator(".stage .ball")
    for moment in takes[:: len(takes) // 5]:
        page.evaluate(f"location.hash = 'e={moment}'")
        expect_moment(page, moment)
        frame, seen = page.locator(".stage > svg").bounding_box(), ball.bounding_box()
        assert 0 < seen["x"] - frame["x"] < frame["width"]
        assert 0 < seen["y"] - frame["y"] < frame["height"]
    close = ball.bounding_box()["width"]
    press(page, "Follow the ball closely")
    assert ball.bounding_box()["width"] == pytest.approx(close / 2, rel=0.1)


def test_without_javascript_the_report_is_text_and_a_link_finds_its_line(club, watch):
    events = stored(club, "joust")["events"]
    moment = max(n for n, each in enumerate(events, 1) if each["kind"] == "strike")
    page = watch("joust", f"#e={moment}", java_script_enabled=False)
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator(":target .die")).to_have_text([str(face) for face in events[moment - 1]["faces"]])
    expect(page.locator(".verdict")).to_be_visible()
    page = watch("hexball", java_script_enabled=False)
    page.get_by_text("The whole match, roll by roll").click()
    expect(page.locator("#text-report .verdict")).to_be_visible()


def test_a_tap_on_the_target_is_read_in_inches_and_finds_its_band(watch):
    page = watch("rings", "#e=4")
    taps = page.locator(".stage").evaluate(
        """async (stage) => {
          const [rings, svg] = [await import(stage.dataset.board), stage.querySelector("svg")];
          return [6, 5, 4, 3, 0].map((band) => {
            const { x, y } = new DOMPoint(...rings.centre([band])).matrixTransform(svg.getScreenCTM());
            const { inches } = rings.inchesFromCentre(svg, { clientX: x, clientY: y });
            return [document.elementFromPoint(x, y).dataset.cell, Math.round(inches * 10) / 10];
          });
        }"""
    )
    assert taps == [["6", 0], ["5", 1.5], ["4", 2.5], ["3", 3.5], ["0", 4.4]]


def probe(page, record):
    replay = replay_of(record, [Team(name=f"Team {side}") for side in range(len(record.setup.lineups))])
    return page.evaluate(PROBE, json.dumps({**replay.data, "url": replay.board}))


def records_of(key):
    """Every option, at the table and away, with two sides and with many."""
    game = GAMES[key]
    if key == "slam":
        return [fuzzed(seed) for seed in range(14)]
    setups = [
        any_setup(game, n, needs_winner=n % 2 == 0, at_table=n % 3 == 0)
        for n in range(12 if key == "joust" else 4)
    ]
    if (crowd := min(16, game.most_sides(game.read_options({})))) > 2:
        setups.append(set_up(game, *(plain_roster(f"Side {side}") for side in range(crowd))))
    if key == "battle":
        # Night falls on these: one is settled by a roll-off, and the other by the score.
        walls = [knight(S=1, T=10, A=0)] * 4
        setups.append(set_up(game, roster(*walls), roster(*walls, name="Blues"), needs_winner=True))
        slayer, victim = knight(S=6, T=10, WS=9, A=3), knight(T=1, A=0)
        setups.append(
            set_up(game, roster(*[slayer] * 5), roster(*walls, victim, name="Blues"), needs_winner=True)
        )
        odd = [
            having("Zzap!", "Fearsome", "Stupidity"),
            having("Jump Up", "Crossbow"),
            having("Jump Up", "Handgun"),
        ]
        setups += [set_up(game, roster(*odd * 3), roster(*odd * count, name="Blues")) for count in (1, 3)]
        setups.append(set_up(game, roster(slayer), roster(victim, name="Blues")))
    return [finished(game, setup, seed).record() for seed, setup in enumerate(setups)]


@pytest.mark.parametrize("game", SCENES)
def test_a_board_follows_any_match_as_its_events_arrive(watch, game):
    page, kinds = watch(game), set()
    for record in records_of(game):
        seen = probe(page, record)
        assert (seen["faults"], seen["scores"]) == ([], list(record.result.scores))
        sides = range(len(record.setup.lineups))
        everyone = sorted(each.id for side in sides for each in record.setup.entrants(side))
        assert seen["knights"] == everyone or game == "rings"
        kinds |= {event["kind"] for event in record.events}
    assert set(narrators_of(GAMES[game].commentary)) - kinds == ({"roll_off"} if game == "rings" else set())


def test_names_on_a_board_stay_text(watch):
    page = watch("joust")
    sides = [roster(*[knight(name)] * 3, name=name) for name in ("<b>Öath & Sons</b>", "Ж" * 80)]
    for game in SCENES:
        seen = probe(page, play(GAMES[game], set_up(GAMES[game], *sides), "1"))
        assert "b" not in seen["tags"]
        assert any(text.startswith("<b>Öath & ") for text in seen["texts"])
        assert any(re.fullmatch("Ж+…", text) for text in seen["texts"])
