import pytest
from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen, press
from tests.photos import photo
from tests.servers import wait_for

CAMPAIGN = """
from django.utils import timezone
from league.rosters.approval import generate_npc_teams
from tests.battles import band
from tests.factories import SeasonFactory, StepFactory, UserFactory
from tests.rounds import add_round

season = SeasonFactory(name="The Ruins", slug="ruins")
StepFactory(season=season, game="battle")
UserFactory(username="herald", is_superuser=True)
coached = [band(season, name, coach=UserFactory(username=name.lower())) for name in ("Reds", "Blues")]
a, b, c, d = generate_npc_teams(season=season, count=4)
for meetings in ([coached, (a, b), (c, d)], [(a, c), (b, d)]):
    later = timezone.now() + timezone.timedelta(days=1)
    add_round(season=season, game="battle", options={}, starts_at=later, meetings=meetings)
"""
SEASON, FIXTURE = "/admin/league/season/1/change/", "/admin/matches/fixture/1/change/"


@pytest.fixture
def serve_arguments(installation):
    installation.python(CAMPAIGN)
    return []


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def territories(page):
    return page.request.get("/api/v1/seasons/ruins/territories/").json()["territories"]


def place_territories(herald):
    herald.goto(SEASON)
    follow(herald, "Add a map")
    follow(herald, "Use a picture of your own")
    upload = {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": photo(size=(600, 800))}
    herald.locator("[name=picture]").set_input_files(upload)
    press(herald, "Use this picture")
    sheet = herald.locator(".map-sheet.placing")
    box = sheet.bounding_box()
    sheet.click(position={"x": box["width"] / 4, "y": box["height"] * 0.7})
    herald.get_by_label("Name").fill("<b>Docks")
    press(herald, "Save and add another")
    for key in ("Shift+ArrowRight", "ArrowRight", "Shift+ArrowUp"):
        herald.get_by_role("button", name="Its place").press(key)
    herald.get_by_label("Name").fill("Mint")
    herald.get_by_label("<b>Docks").check()
    assert fits_the_screen(herald)
    press(herald, "Save")
    placed = [
        (each["name"], round(each["x"]), round(each["y"]), each["neighbours"]) for each in territories(herald)
    ]
    assert placed == [("<b>Docks", 25, 70, [2]), ("Mint", 61, 40, [1])]


def test_six_teams_fight_over_a_map_from_its_making_to_the_yearbook(visit, installation):
    herald = visit("herald")
    place_territories(herald)
    follow(herald, "Draw a city instead")
    press(herald, "Draw a ruined city")
    expect(herald.locator(".map-label")).to_have_count(12)
    herald.goto(SEASON)
    follow(herald, "Factions")
    herald.get_by_label("Reds").fill("The Faithful")
    press(herald, "Save")

    reds = visit("reds")
    reds.goto(FIXTURE)
    follow(reds, "Pick the stake")
    prize = next(each for each in territories(reds) if each["benefits"]["gold"])
    reds.locator(".map-label", has_text=prize["name"]).click()
    assert fits_the_screen(reds)
    press(reds, "Save")
    follow(reds, "Report the game")
    reds.get_by_role("group", name="Reds").get_by_label("Result").select_option("Won")
    press(reds, "Send the report")
    expect(reds.get_by_text(f"gold from {prize['name']}").first).to_be_visible()
    blues = visit("blues")
    blues.goto(FIXTURE)
    follow(blues, "Confirm")
    expect(blues.get_by_text(f"At stake: {prize['name']}")).to_be_visible()
    press(blues, "Confirm the report")

    installation.execute("UPDATE matches_fixture SET due_at = '2020-01-01 00:00:00'")
    unplayed = "/api/v1/fixtures/?status=unplayed"
    wait_for(lambda: not blues.request.get(unplayed).json()["results"], "the NPC teams' battles")
    blues.goto("/seasons/ruins/")
    expect(blues.get_by_role("row", name="1 The Faithful Reds 1 1-0-0 1 3")).to_be_visible()
    follow(blues, "Map")
    shields = blues.locator(".map-arms:visible")
    expect(shields).to_have_count(held := sum(bool(each["holder"]) for each in territories(blues)))
    assert held > 2
    assert fits_the_screen(blues)
    blues.get_by_role("slider").press("Home")
    expect(shields).to_have_count(0)
    blues.get_by_role("slider").press("ArrowRight")
    blues.reload()
    expect(blues.get_by_text("After round 1")).to_be_visible()
    expect(blues.locator(f"#territory-{prize['number']} .holder:visible")).to_have_text("Reds")

    herald.goto(SEASON)
    follow(herald, "End the season")
    herald.get_by_label("End it now").check()
    herald.locator(".form-page [type=submit]").click()
    herald.goto("/seasons/ruins/yearbook/")
    expect(herald.locator("#map .map-arms:visible")).to_have_count(held)
    expect(herald.locator("#chronicle")).to_contain_text(prize["name"])
    assert fits_the_screen(herald)
