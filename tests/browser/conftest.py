import re

import pytest

from tests.servers import PATIENCE_SECONDS, program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Of the accounts that a test makes for itself.
PASSWORD = "a long password"
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 900}


@pytest.fixture
def serve_arguments():
    return ["--demo"]


@pytest.fixture
def visit(installation, serve_arguments):
    """Opens pages on `serve`, signed in with a login that it printed. Any console error fails."""
    sync_api = pytest.importorskip("playwright.sync_api")
    chromium = program("chromium", "chromium-browser", "google-chrome")
    address = installation.serve(*serve_arguments)
    passwords = dict(re.findall(r"username: (\w+) +password: (\w+)", installation.output))
    sync_api.expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    errors = []
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)

        def open_page(username=None, *, phone=True):
            page = browser.new_context(base_url=address, viewport=PHONE if phone else DESKTOP).new_page()
            page.on("pageerror", errors.append)
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            if username:
                page.goto("/admin/")
                page.get_by_label("Username").fill(username)
                page.get_by_label("Password").fill(passwords.get(username, PASSWORD))
                page.get_by_role("button", name="Log in").click()
            return page

        yield open_page
        browser.close()
    assert errors == []
    assert "Traceback" not in installation.output
