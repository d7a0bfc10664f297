import pytest
from playwright.sync_api import expect

from rules.catalogue.lists import Catalogue
from tests.browser.pages import fits_the_screen, press
from tests.rules.catalogue.buying import CORE

SEASON = """
from league.models import Season, User
from tests.browser.pages import PASSWORD
User.objects.create_user("coach", password=PASSWORD)
User.objects.create_superuser("organiser", password=PASSWORD)
Season.objects.create(name="Winter", slug="winter").programme.create(game="battle")
"""
TEN_REIKLANDERS = (
    *("Reiklanders", "Sword", "Pistol", "Helmet"),
    *("Champion", "Sword", "Champion", "Double-handed Weapon"),
    *("Youngblood", "Mace", "Youngblood", "Axe"),
    *("Warrior", "Spear", "Shield", "One more", "One more"),
    *("Marksman", "Crossbow", "One more"),
)
OTHERS = {
    "middenheimers": ("Hammer", "Champion", "Hammer", "Swordsman", "Sword", "One more"),
    "marienburgers": ("Duelling Pistol", "Youngblood", "Marksman", "Handgun"),
    "possessed": ("Roll for it", "Mutant", "Great Claw", "Brethren", "Axe", "One more"),
    "witch-hunters": ("Crossbow Pistol", "Flagellant", "Flail", "Warhound"),
    "sisters-of-sigmar": ("Steel Whip", "Augur", "Sling", "Novice", "Hammer"),
    "undead": ("Halberd", "Necromancer", "Roll for it", "Zombie", "One more"),
    "skaven": ("Weeping Blades", "Verminkin", "Sling", "One more", "Rat Ogre"),
}


@pytest.fixture
def serve_arguments(installation):
    installation.python(SEASON)
    return []


class Thumb:
    """It counts its taps, and has no way to type."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def follow(self, name):
        self.taps += 1
        self.page.get_by_role("link", name=name).first.click()

    def tap(self, *labels):
        for label in labels:
            self.taps += 1
            named = self.page.locator(f'button[value$="|{label}"]:not([value^=drop])')
            in_row = self.page.locator(".warrior.open").get_by_role("button", name=label, exact=True)
            whole_page = self.page.locator(".builder > #build > :not(.warriors)")
            named.or_(in_row).or_(whole_page.get_by_role("button", name=label, exact=True)).first.click()
            expect(self.page.locator("form[aria-busy=true]")).to_have_count(0)


def test_ten_reiklanders_take_under_45_taps_and_each_core_list_makes_a_legal_warband(visit, installation):
    page = visit("coach")
    thumb, totals = Thumb(page), page.get_by_role("status", name="Running totals")
    thumb.follow("Enter a warband")
    thumb.tap(*TEN_REIKLANDERS)
    expect(totals).to_contain_text("Gold left 52 Models 10 of 15 Rating 86 Rules Legal")
    assert fits_the_screen(page)
    thumb.tap("Save and submit")
    expect(page.get_by_text("Legal by the Reiklanders list")).to_be_visible()
    assert thumb.taps < 45

    for key, taps in OTHERS.items():
        name = Catalogue().find(key).warband.name
        page.goto("/admin/league/team/build/")
        thumb.tap(name, *taps)
        page.get_by_label("The warband's name").fill(name)
        thumb.tap("Save and submit")
        expect(page.get_by_text(f"Legal by the {name} list")).to_be_visible()
    assert installation.rows("SELECT warband, status FROM league_team") == [
        (key, "submitted") for key in CORE
    ]


def test_a_build_outlasts_quick_taps_and_a_lost_network_and_is_approved_as_an_exception(
    visit, console_errors
):
    page = visit("coach")
    thumb, totals = Thumb(page), page.get_by_role("status", name="Running totals")
    page.goto("/admin/league/team/build/")
    thumb.tap("Undead", "Zombie")
    page.get_by_role("button", name="One more").evaluate("button => { button.click(); button.click(); }")
    expect(totals).to_contain_text("Models 4 of 15")
    page.get_by_label("Name of the Vampire").fill("Count Orlo")

    page.context.set_offline(True)
    thumb.tap("Dreg")
    expect(totals).to_contain_text("that tap was not counted")
    thumb.tap("Save and submit")
    expect(totals).to_contain_text("nothing was saved")
    page.context.set_offline(False)
    assert "ERR_INTERNET_DISCONNECTED" in console_errors.pop()

    page.reload()
    expect(page.get_by_label("Name of the Vampire")).to_have_value("Count Orlo")
    thumb.tap("Dreg", "Axe", "Mace", "Sword")
    expect(totals).to_contain_text("3 close combat weapons")
    expect(totals).to_contain_text("Gold left 307")

    thumb.tap("Save and submit")
    expect(page.get_by_text("It breaks 1 rule")).to_be_visible()
    desk = visit("organiser")
    desk.goto(page.url)
    press(desk, "Approve as an exception")
    expect(desk.get_by_text("Approved, and locked.")).to_be_visible()
    expect(desk.get_by_text("Legal by the Undead list, with what was approved")).to_be_visible()
