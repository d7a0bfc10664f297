import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import DESKTOP, PASSWORD, PHONE
from tests.installation import Installation
from tests.servers import PATIENCE_SECONDS, program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# With no graphics card, Chromium would otherwise emulate one, at a great cost.
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: Django refuses queries in a thread in which Playwright runs."""
    # The shell has no window to draw, and so is the cheapest.
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *NO_GPU]) as browser,
    ):
        yield browser


def make_demo(folder):
    """Its tourney stands still, or a late test would find it playing all the rounds that had fallen due."""
    with Installation(folder).migrated() as installation:
        installation.serve("--demo")
    installation.execute(
        "UPDATE matches_fixture SET due_at = datetime(due_at, '1 day') WHERE status = 'unplayed'"
    )


@pytest.fixture
def serve_arguments(installation, shared_folder):
    shutil.copytree(shared_folder("demo", make_demo), installation.folder, dirs_exist_ok=True)
    return ["--demo"]


@pytest.fixture
def console_errors():
    """A test takes out those that it expects."""
    return []


@pytest.fixture
def visit(browser, installation, serve_arguments, console_errors):
    """Opens pages on `serve`, signed in with a login that it printed. Any console error fails."""
    address = installation.serve(*serve_arguments)
    passwords = dict(re.findall(r"username: (\w+) +password: (\w+)", installation.output))
    errors = console_errors

    def open_page(username=None, *, phone=True):
        page = browser.new_context(base_url=address, viewport=PHONE if phone else DESKTOP).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        if username:
            page.goto("/admin/")
            page.get_by_label("Username").fill(username)
            page.get_by_label("Password").fill(passwords.get(username, PASSWORD))
            page.get_by_role("button", name="Log in").click()
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert errors == []
    assert "Traceback" not in installation.output
