from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen, press, type_dice
from tests.browser.table import report_fall

CAMPAIGN = """
from django.utils import timezone
from matches.models import Round
from tests.battles import band
from tests.factories import SeasonFactory, StepFactory, UserFactory

season = SeasonFactory(name="The Ruins", slug="ruins")
StepFactory(season=season, game="battle")
for name in ("Reds", "Blues", "Greys"):
    band(season, name, coach=UserFactory(username=name.lower()))
Round.objects.create(season=season, number=1, game="battle", starts_at=timezone.now(), open_play=True)
"""


def confirm(page):
    page.get_by_role("link", name="Reds v Blues v Greys Round 1").first.click()
    page.get_by_role("link", name="Confirm", exact=True).click()
    expect(page.get_by_text("Greys 1, by Reds 1 of Reds")).to_be_visible()
    press(page, "Confirm the report")


def test_a_three_team_battle_goes_from_the_report_to_new_ratings(visit, installation):
    installation.python(CAMPAIGN)
    reds = visit("reds")
    reds.get_by_role("link", name="Report it").click()
    reds.get_by_label("Blues").check()
    reds.get_by_label("Greys").check()
    press(reds, "Next")
    for team in ("Reds", "Blues"):
        reds.get_by_role("group", name=team).get_by_label("Result").select_option("Won")
    report_fall(reds, "Greys", "Greys 1", "Reds 1")
    report_fall(reds, "Reds", "Spears #4", "Greys 2")
    reds.get_by_label("Scenario").fill("Street Brawl")
    assert fits_the_screen(reds)
    press(reds, "Send the report")

    type_dice(reds, "7")
    expect(reds.get_by_text("one face, from 1 to 6")).to_be_visible()
    type_dice(reds, "5")
    expect(reds.get_by_text("Experience: Reds 1 +3").first).to_be_visible()
    type_dice(reds, "1 1")
    reds.goto("/admin/")
    reds.get_by_role("link", name="Reds Round 1").click()
    reds.get_by_label("Skill or spell").fill("Dodge")
    press(reds, "Learn it")
    type_dice(reds, "6,5,1")
    assert fits_the_screen(reds)
    press(reds, "3 shards for 70 gold")
    reds.get_by_role("link", name="Recruit somebody").click()
    reds.get_by_label("Name", exact=False).first.fill("Young Wat")
    reds.get_by_label("Gold each").fill("35")
    assert fits_the_screen(reds)
    press(reds, "Save")
    reds.get_by_role("link", name="Finish").click()
    expect(reds.get_by_text("gives up any rare item")).to_be_visible()
    press(reds, "Finish")
    expect(reds.get_by_text("New rating 31, from 20.")).to_be_visible()
    expect(reds.get_by_text("You have 535 gold")).to_be_visible()

    blues = visit("blues")
    confirm(blues)
    blues.get_by_role("link", name="Enter totals instead").click()
    blues.get_by_label("Blues 1: advances").fill("WS")
    blues.get_by_label("Shards found").fill("2")
    blues.get_by_label("Shards sold").fill("2")
    blues.get_by_label("Finish the sequence").check()
    assert fits_the_screen(blues)
    press(blues, "Save")
    expect(blues.get_by_text("New rating 25, from 20.")).to_be_visible()

    greys = visit("greys")
    confirm(greys)
    expect(greys.get_by_text("Serious injury: D66, the tens first")).to_be_visible()
    type_dice(greys, "11")
    expect(greys.get_by_text("Greys 1: Dead.").first).to_be_visible()
    type_dice(greys, "3 4")
    press(greys, "WS")
    press(greys, "Roll for me")
    press(greys, "None")
    greys.get_by_role("link", name="Finish").click()
    press(greys, "Finish")
    expect(greys.get_by_text("New rating 19, from 20.")).to_be_visible()

    rows = greys.request.get("/api/v1/seasons/ruins/standings/").json()["standings"]
    assert [(row["team"]["name"], row["points"], row["team"]["rating"]) for row in rows] == [
        ("Reds", 2, 31),
        ("Blues", 2, 25),
        ("Greys", 0, 19),
    ]
    greys.goto("/seasons/ruins/")
    greys.locator("a.fixture").click()
    greys.get_by_text("After the game: rating 20 → 19").click()
    expect(greys.get_by_text("rolled by the server")).to_be_visible()
    expect(greys.get_by_text("Serious injury [1][1], typed from real dice")).to_be_visible()
    assert fits_the_screen(greys)
