import pytest
from playwright.sync_api import expect

from tests.browser.pages import fill_knight, fits_the_screen
from tests.servers import wait_for

TEAM = "Sigmar's Öath & <Sons>"


def test_a_coach_goes_from_sign_in_to_a_row_in_the_standings(visit):
    coach = visit("coach")
    coach.get_by_role("link", name="Enter a team").click()
    coach.locator("#id_name").fill(TEAM)
    fill_knight(coach, 0, name="Dame Ysolde", ws="5", s="4", cost="450", equipment="Warhorse, Heavy Armour")
    fill_knight(coach, 1, name="The Mudfoots", count="4", cost="25")
    coach.locator("[name=knights-1-role]").select_option("henchman")
    coach.get_by_role("button", name="Save and submit").click()
    expect(coach.locator(".field-cost.errors")).to_contain_text("costs 550 gold, and the limit is 500")
    assert fits_the_screen(coach)
    fill_knight(coach, 0, cost="190")
    coach.get_by_role("button", name="Save and submit").click()
    expect(coach.get_by_text("Waiting for approval.").last).to_be_visible()

    organiser = visit("organiser", phone=False)
    organiser.get_by_role("link", name=TEAM).click()
    organiser.get_by_role("button", name="Approve", exact=True).click()
    expect(organiser.get_by_text("Approved, and locked.")).to_be_visible()
    coach.reload()
    expect(coach.get_by_text("Treasury 210 gold")).to_be_visible()
    expect(coach.get_by_role("button", name="Save")).to_have_count(0)

    organiser.goto("/admin/")
    organiser.get_by_role("link", name="The Newcomers' Lists").click()
    organiser.get_by_role("link", name="Draw the schedule").click()
    organiser.get_by_label("First round").fill(
        organiser.evaluate("new Date(Date.now() - 2 * 864e5).toJSON()")[:10]
    )
    organiser.get_by_role("button", name="Draw").click()
    organiser.get_by_label("The first round's time has passed").check()
    organiser.get_by_role("button", name="Draw").click()

    def row():
        rows = coach.request.get("/api/v1/seasons/newcomers/standings/").json()["standings"]
        return next(row for row in rows if row["team"]["name"] == TEAM)

    wait_for(lambda: row()["played"], "the worker to resolve the joust")
    assert (row()["played"], row()["team"]["coach"]) == (1, "coach")
    coach.goto("/seasons/newcomers/")
    assert fits_the_screen(coach)
    coach.locator("a.fixture", has_text=TEAM).first.click()
    expect(coach.get_by_text("Dame Ysolde (JV 9) rides for " + TEAM)).to_be_visible()
    expect(coach.locator(".verdict")).to_contain_text(f"{TEAM} {row()['score_for']}")
    assert fits_the_screen(coach)


@pytest.mark.parametrize("serve_arguments", [["--demo"]], ids=["made afresh"])
def test_the_demo_table_moves_while_a_newcomer_watches(visit):
    page = visit()
    page.goto("/")
    played = page.locator(".standings tbody tr").first.locator("td").nth(1)
    expect(played).not_to_have_text(played.inner_text())
    assert fits_the_screen(page)


def test_a_programme_step_shows_only_its_own_games_options(visit):
    page = visit("organiser")
    page.get_by_role("link", name="Make a season").click()
    page.get_by_role("link", name="the full settings form").click()
    page.locator("#id_name").fill("Winter")
    style = page.locator("[name=programme-0-joust_style]")
    page.locator("[name=programme-0-game]").select_option("rings")
    expect(style).to_be_hidden()
    page.locator("[name=programme-0-game]").select_option("joust")
    style.select_option("tilean")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Generate NPC teams")).to_be_visible()
    (step,) = page.request.get("/api/v1/seasons/winter/").json()["programme"]
    assert step["options"] == {"style": "tilean", "war": False, "knocks": True}
