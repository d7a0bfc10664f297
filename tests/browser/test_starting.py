from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen, press
from tests.servers import wait_for


def test_a_newcomer_starts_a_season_in_the_browsers_time_zone_and_sees_a_round_resolve(visit):
    page = visit("organiser")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Pacific/Auckland"})
    page.get_by_role("link", name="Make a season").click()
    expect(page.get_by_label("Time zone")).to_have_value("Pacific/Auckland")
    page.get_by_label("Jousting tournament").check()
    page.get_by_label("Name of the season").fill("Spring")
    assert fits_the_screen(page)
    press(page, "See the calendar")
    expect(page.get_by_role("row", name="Semi-finals")).to_contain_text("19:00 NZ")
    assert fits_the_screen(page)
    press(page, "Make the season")
    page.get_by_role("link", name="Start the season").click()
    expect(page.get_by_text("8 NPC teams")).to_be_visible()
    press(page, "Start the season")

    def played():
        return [
            row["played"] for row in page.request.get("/api/v1/seasons/spring/standings/").json()["standings"]
        ]

    wait_for(lambda: played() == [1] * 8, "the first round")
    page.goto("/admin/")
    expect(page.get_by_text("Running.", exact=True)).to_be_visible()


def test_the_demo_coach_reports_a_battle_at_once(visit):
    page = visit("coach")
    page.get_by_role("link", name="Report it").click()
    page.locator("[name=against]").first.check()
    press(page, "Next")
    page.get_by_role("group", name="The Gutter Saints").get_by_label("Result").select_option("Won")
    press(page, "Send the report")
    rows = page.request.get("/api/v1/seasons/the-city-of-the-damned/standings/").json()["standings"]
    assert {row["team"]["name"]: row["points"] for row in rows}["The Gutter Saints"] == 3
