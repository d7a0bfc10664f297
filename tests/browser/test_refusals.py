"""On a phone, a refused form shows why without any scrolling or opening."""

from playwright.sync_api import expect

from tests.browser.pages import press
from tests.browser.test_battle import CAMPAIGN

BACKGROUND = "node => getComputedStyle(node).backgroundColor"


def test_an_error_is_brought_into_view_wherever_it_is(visit, installation):
    coach = visit("coach")
    coach.get_by_role("link", name="Enter a team").click()
    coach.locator("#id_name").fill("Spur")
    for row in range(3):
        coach.locator(f"[name=knights-{row}-name]").fill(f"Errant {row}")
    coach.get_by_text("More", exact=True).nth(2).click()
    coach.locator("[name=knights-2-old_injuries]").fill("Gout")
    press(coach, "Save")
    expect(coach.get_by_text("“Gout” is not on the Serious Injury chart")).to_be_in_viewport(ratio=1)
    coach.locator("[name=knights-2-old_injuries]").fill("")
    press(coach, "Save")
    assert coach.get_by_role("link", name="Delete team").evaluate(BACKGROUND) == "rgba(0, 0, 0, 0)"

    installation.python(CAMPAIGN)
    reds = visit("reds")
    reds.get_by_role("link", name="Report it").click()
    reds.get_by_label("Blues").check()
    reds.get_by_label("Greys").check()
    press(reds, "Next")
    greys = reds.get_by_role("group", name="Greys")
    greys.get_by_text("Further XP").click()
    greys.get_by_label("Greys 2").last.fill("99")
    press(reds, "Send the report")
    expect(reds.get_by_text("less than or equal to 20")).to_be_in_viewport(ratio=1)
