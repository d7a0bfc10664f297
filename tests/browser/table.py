"""What a coach does at the table: setting a battle up, keeping its tally, and reporting it."""

from playwright.sync_api import expect

from tests.browser.pages import press


def start_battle(page, *rivals):
    """In open play, from the desk."""
    page.goto("/admin/")
    page.get_by_role("link", name="Start a battle").click()
    for rival in rivals:
        page.get_by_label(rival).check()
    press(page, "Set up the battle")
    ready(page)


def set_up_fixture(page):
    """The next one, from the desk."""
    page.goto("/admin/")
    page.get_by_role("link", name="Go to the table").click()
    press(page, "Set up the battle")
    ready(page)


def join_battle(page):
    page.goto("/admin/")
    page.get_by_role("link", name="Begun on").click()
    ready(page)


def ready(page):
    """Every tap has been sent, and the page can be reloaded without a signal."""
    expect(page.get_by_role("status")).to_have_text("Every tap is sent. It works without a signal.")


def pick(page, name, group=None):
    """From the sheet that is open."""
    sheet = page.get_by_role("dialog")
    press(sheet.get_by_role("group", name=group) if group else sheet, str(name))


def settle_scenario(page, way):
    """A total of your own dice, a name that is agreed, or None for the server's roll."""
    way_in = "Roll for me" if way is None else "Use my dice" if isinstance(way, int) else "Agree on one"
    press(page.locator("#scenario"), way_in)
    if way is not None:
        pick(page, way)


def roll_old_wound(page, warrior, face=None):
    press(
        page.get_by_role("group", name=f"Old Battle Wound of {warrior}"),
        "Use my dice" if face else "Roll for me",
    )
    if face:
        pick(page, face)


def card(page, warband, warrior):
    """It turns to that warband."""
    page.get_by_role("navigation", name="Warbands").get_by_role("button", name=warband).click()
    return page.get_by_role("region", name=warband, exact=True).get_by_role(
        "article", name=warrior, exact=True
    )


def put_out(page, warband, warrior, by_warband=None, by="Someone"):
    press(card(page, warband, warrior), "Out of action")
    pick(page, by if by_warband else "A mishap", by_warband)


def count_deed(page, warband, warrior, deed, times=1):
    """For a deed that can be done several times. Any other is a button of the card."""
    for _ in range(times):
        press(card(page, warband, warrior), f"{deed}: one more")


def rout(page, warband):
    page.get_by_role("navigation", name="Warbands").get_by_role("button", name=warband).click()
    press(page, "It routs")


def end_battle(page, *winners):
    """With no winners named, it leaves the ticks as they are. The report opens once there is a signal."""
    press(page, "End the battle")
    for winner in winners:
        page.get_by_role("dialog").get_by_label(winner).check()
    pick(page, "End it, and report")


def cut_network(page, cut=True):
    page.context.set_offline(cut)


def forgive_lost_requests(console_errors):
    """Chromium logs each request that fails while the network is cut."""
    console_errors[:] = [each for each in console_errors if "ERR_INTERNET_DISCONNECTED" not in str(each)]


def _tick(part, heading, warrior):
    ticks = part.locator("details").filter(has=part.page.get_by_text(heading, exact=True))
    if ticks.get_attribute("open") is None:
        ticks.locator("summary").click()
    ticks.get_by_label(warrior, exact=True).check()
    return ticks


def report_fall(page, warband, warrior, by):
    """On the report form. `by` is a warrior, "someone of" a warband, or "mishap"."""
    ticks = _tick(page.get_by_role("group", name=warband, exact=True), "Out of action", warrior)
    ticks.get_by_label(f"Put out by: {warrior}").select_option(f"By {by}")


def report_deed(page, deed, warband, warrior, times=None):
    ticks = _tick(page.get_by_role("group", name=deed, exact=True), warband, warrior)
    if times:
        ticks.get_by_label(f"How many: {warrior}").fill(str(times))
