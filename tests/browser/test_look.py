from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen

SEASON_PAGES = ("", "chronicle/", "rules/", "announcements/")


def test_the_site_suits_a_phone_abroad_and_a_keyboard(visit):
    page = visit()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 320, "height": 640})
    for url in (
        "/",
        "/manual/",
        "/manual/architecture/",
        *(f"/seasons/{slug}/{each}" for slug in ("demo", "cinder-cup") for each in SEASON_PAGES),
    ):
        page.goto(url)
        assert fits_the_screen(page), url
    assert {url.split("/")[2] for url in asked} == {page.url.split("/")[2]}

    # The cup is played in London, at seven in the evening. Kolkata is never a whole hour from there.
    address = page.url.replace("announcements/", "")
    browser = page.context.browser
    abroad = browser.new_page(timezone_id="Asia/Kolkata", locale="en-GB")
    without_scripts = browser.new_page(timezone_id="Asia/Kolkata", java_script_enabled=False)
    for each, clock in ((abroad, ":30 GMT+5:30"), (without_scripts, "19:00")):
        each.goto(address)
        expect(each.locator("#fixtures time").first).to_contain_text(clock)

    page.goto(address)
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Table", exact=True)).to_be_focused()
    page.locator(".places a").last.focus()
    page.keyboard.press("Enter")
    expect(page.locator(".places a").last).to_contain_class("followed")

    # A redraw keeps the reader's place.
    first_round = page.locator("#fixtures summary").first
    first_round.focus()
    page.keyboard.press("Enter")
    organiser = visit("organiser")
    organiser.get_by_role("link", name="The Tourney of Ashes").first.wait_for()
    organiser.goto("/admin/matches/fixture/1/change/")
    crumb = organiser.locator("#header-inner h1 a").last
    expect(crumb).to_be_in_viewport(ratio=1)
    assert crumb.evaluate("crumb => crumb.scrollWidth <= crumb.clientWidth")
    organiser.goto("/admin/league/announcement/add/")
    organiser.get_by_label("Season").select_option(label="The Cinder Cup")
    organiser.get_by_label("Title").fill("The cup is lost")
    organiser.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="The cup is lost")).to_be_attached()
    expect(first_round).to_be_focused()
    expect(first_round).to_be_in_viewport()
    expect(page.locator("#fixtures details").first).to_have_attribute("open", "")
