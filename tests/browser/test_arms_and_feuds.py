from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen

KILLINGS = """
from matches.corrections.entries import enter_injury
from league.models import Team
from rules.engine.result import Harm

victims = Team.objects.get(slug="the-gutter-saints")
for foe in victims.season.teams.exclude(pk=victims.pk)[:2]:
    # In the demo's campaign only a hero's death starts a feud.
    victim, harm = victims.knights.filter(status="active", role="hero").last(), Harm("dead", 11, fate="dead")
    enter_injury(knight=victim, harm=harm, culprit=foe.knights.first(), reason="An ambush", by=None)
"""


def test_a_coach_chooses_arms_on_a_phone_and_follows_them_to_a_feud(visit, installation):
    page = visit("coach")
    page.wait_for_url("**/admin/")
    page.goto("/teams/the-gutter-saints/")
    page.get_by_role("link", name="Choose your arms").click()

    def question(name):
        return page.get_by_role("group", name=name, exact=True)

    for name, answer in (
        ("Field", "Silver"),
        ("Division", "None"),
        ("Ordinary", "None"),
        ("Charge", "Toad"),
        ("Number of charges", "Three"),
        ("Tincture of the charge", "Green"),
    ):
        question(name).get_by_label(answer, exact=True).check()
    expect(page.get_by_role("status")).to_have_text("Argent, three toads vert")
    expect(question("Tincture of the charge").get_by_label("Gold")).to_be_hidden()
    expect(question("Tincture of the ordinary")).to_be_hidden()
    page.get_by_role("button", name="Save").first.click()
    page.get_by_text("The arms are saved.").wait_for()
    page.goto("/teams/the-gutter-saints/")
    expect(page.get_by_alt_text("Its arms: Argent, three toads vert")).to_be_visible()

    installation.python(KILLINGS)
    page.reload()
    page.get_by_role("link", name="Its feuds on the map").click()
    page.wait_for_url("**/feuds/*")
    page.mouse.move(0, 0)
    expect(page.locator("[data-team] img").first).to_have_attribute("src", "/arms/argent-three-toad-vert.svg")
    page.locator("[data-team]").last.focus()
    expect(page.locator("[data-team]:not(.picked)")).to_have_count(1)
    page.locator(".badge").first.click()
    expect(page.locator(".feud:target")).to_contain_text("killed")
    for address in ("/teams/the-gutter-saints/", "/knights/1/", "/feuds/", "/graveyard/", "/honours/"):
        page.goto(address)
        assert fits_the_screen(page), address
