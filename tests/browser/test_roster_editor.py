from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen
from tests.roster_pages import roster_file


def box(page, row, name):
    return page.locator(f"[name=knights-{row}-{name}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_coach_types_revises_and_uploads_a_roster_on_a_phone(visit):
    coach = visit("coach")
    coach.get_by_role("link", name="Enter a team").click()
    coach.locator("#id_name").fill("Spur")
    for name, value in {"name": "Errant", "cost": "130", "xp": "2", "equipment": "Lance, warh"}.items():
        box(coach, 0, name).fill(value)
    press(coach, "Warhorse")
    expect(box(coach, 0, "equipment")).to_have_value("Lance, Warhorse, ")
    for _ in range(3):
        press(coach, "Copy this knight")
    totals = coach.get_by_label("Running totals")
    expect(totals).to_have_text("Gold 520 / 500Models 4 / 15Heroes 4 / 6Rating 48")
    expect(totals.locator(".over")).to_contain_text("Gold")
    for name, value in {"name": "Mudfoots", "cost": "20", "count": "3", "equipment": ""}.items():
        box(coach, 3, name).fill(value)
    expect(totals).to_have_text("Gold 450 / 500Models 6 / 15Heroes 3 / 6Rating 57")
    assert fits_the_screen(coach)
    press(coach, "Save and submit")
    organiser = visit("organiser", phone=False)
    organiser.get_by_role("link", name="Spur").click()
    press(organiser, "Approve")
    expect(organiser.get_by_text("Treasury 50 gold, 0 wyrdstone. Rating 57.")).to_be_visible()

    coach.reload()
    coach.get_by_role("link", name="Change the roster").click()
    box(coach, 4, "name").fill("Piers")
    press(coach, "Add another knight")
    box(coach, 5, "name").fill("Wat")
    box(coach, 3, "count").fill("4")
    box(coach, 1, "DELETE").check()
    expect(totals).to_have_text("Gold 20 / 50Models 8 / 15Heroes 4 / 6Rating 62")
    assert fits_the_screen(coach)
    press(coach, "Submit the changes")
    expect(coach.get_by_text("Treasury 50 → 30")).to_be_visible()
    organiser.goto("/admin/")
    organiser.get_by_role("link", name="Spur").first.click()
    press(organiser, "Approve")
    expect(organiser.get_by_text("Treasury 30 gold, 0 wyrdstone. Rating 62.")).to_be_visible()

    coach.get_by_role("link", name="Cancel").click()
    with coach.expect_download() as download:
        coach.get_by_role("link", name="Export CSV").click()
    coach.get_by_role("link", name="Upload a roster file").click()
    coach.locator("[name=file]").set_input_files(download.value.path())
    press(coach, "Preview")
    expect(coach.get_by_text("The file changes nothing.")).to_be_visible()
    assert fits_the_screen(coach)

    context = coach.context.browser.new_context(
        storage_state=coach.context.storage_state(), viewport=coach.viewport_size, java_script_enabled=False
    )
    plain = context.new_page()
    plain.goto(coach.url.split("/team/")[0] + "/team/upload/")
    plain.get_by_label("Or paste it here").fill(roster_file({"name": "Errant"}, name="Plain").decode())
    press(plain, "Preview")
    press(plain, "Save as a draft")
    box(plain, 1, "name").fill("Second")
    press(plain, "Save")
    expect(plain.get_by_text("2 models, 2 heroes, rating 10")).to_be_visible()
    expect(box(plain, 2, "name")).to_be_visible()
