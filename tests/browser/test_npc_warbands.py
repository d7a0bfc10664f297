"""An NPC warband from the organiser's form to its battle, and the odds that a real worker gives."""

from playwright.sync_api import expect


def test_the_organiser_adds_a_warband_and_prints_it_and_a_worker_says_how_a_side_would_fare(visit):
    page = visit("organiser")
    page.goto("/admin/league/season/")
    page.get_by_role("link", name="The City of the Damned").first.click()
    page.get_by_role("link", name="Generate NPC warbands").click()
    page.get_by_label("List").select_option(label="Orc Mob")
    page.get_by_label("Near the rating").fill("200")
    page.get_by_role("button", name="Generate").click()
    teams = page.request.get("/api/v1/teams/?season=the-city-of-the-damned").json()["results"]
    orcs = next(team for team in teams if team["kind"] == "Orc Mob")
    assert abs(orcs["rating"] - 200) <= 15
    page.goto(f"/teams/{orcs['slug']}/")
    page.get_by_role("link", name="Print its roster").click()
    expect(page.get_by_text("Orc Boss").first).to_be_visible()

    coming = page.request.get("/api/v1/fixtures/?season=demo&round=7").json()["results"][0]
    page.goto(f"/fixtures/{coming['id']}/")
    page.get_by_role("button", name="How would I fare?").click()
    expect(page.get_by_text("from 1,000 simulated battles")).to_be_visible()
