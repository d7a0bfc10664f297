"""A demo league, with pages to open on it and to save as small PNGs."""

import re
from io import BytesIO
from itertools import product
from pathlib import Path

from PIL import Image

from tests.browser.pages import PHONE

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
# Only shown, in links and the QR code. The browser uses the loopback address.
PUBLIC_URL = "http://league.example.org"
LAPTOP = {"width": 1100, "height": 760}
MOST_BYTES = 60_000
SCROLL_TO = "part => { part.style.scrollMarginTop = '6px'; part.scrollIntoView({behavior: 'instant'}) }"


def small_png(screenshot):
    """With as many colours as fit. One that is too detailed even for the fewest, as the map is, is shrunk."""
    whole = Image.open(BytesIO(screenshot)).convert("RGB")
    for scale, colours in product((1, 0.85, 0.68, 0.5), (256, 128, 96, 64, 48, 32)):
        picture = whole.resize([round(side * scale) for side in whole.size], Image.Resampling.LANCZOS)
        file = BytesIO()
        picture.quantize(colours, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
        if file.tell() <= MOST_BYTES:
            break
    return file.getvalue()


class Camera:
    def __init__(self, browser, installation, missing):
        """It takes each name out of `missing` as it saves that picture, and saves no other."""
        self.browser, self.installation, self.missing = browser, installation, missing
        self.address = installation.serve("--demo")
        self.passwords = dict(re.findall(r"username: (\w+) +password: (\w+)", installation.output))
        # The tourney stands still, so that no page changes while it is taken.
        installation.execute(
            "UPDATE matches_fixture SET due_at = datetime(due_at, '1 day') WHERE status = 'unplayed'"
        )

    def open(self, username=None, *, phone=True):
        page = self.browser.new_context(
            base_url=self.address,
            viewport=PHONE if phone else LAPTOP,
            locale="en-GB",
            timezone_id="Europe/London",
            reduced_motion="reduce",
        ).new_page()
        page.set_default_timeout(15_000)
        if username:
            page.goto("/admin/")
            page.get_by_label("Username").fill(username)
            page.get_by_label("Password").fill(self.passwords[username])
            page.get_by_role("button", name="Log in").click()
            page.wait_for_url("**/admin/")
        return page

    def take(self, name, page, start=None, *, height=None, alone=False):
        """What a window of that `height` shows when scrolled to `start`, or else that part `alone`."""
        if name not in self.missing:
            return
        page.wait_for_load_state()
        window = page.viewport_size
        page.set_viewport_size(window | {"height": height or window["height"]})
        page.mouse.move(0, 0)
        page.evaluate("document.activeElement.blur()")
        (start or page.locator("body")).first.evaluate(SCROLL_TO)
        screenshot = (start if alone else page).screenshot(animations="disabled")
        size = (FOLDER / f"{name}.png").write_bytes(small_png(screenshot))
        page.set_viewport_size(window)
        self.missing.remove(name)
        print(f"{name}.png, {size / 1000:.0f} kB", flush=True)

    def last_page(self):
        page = self.browser.contexts[-1].pages[-1]
        return f"The page opened last is {page.url}:\n{page.locator('body').aria_snapshot()[:3000]}"

    def close_pages(self):
        for context in self.browser.contexts:
            context.close()
