"""A small game for four sides, played to its end on one phone in its table form."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen, press
from tests.browser.test_live import answered, asked, challenge, follow
from tests.live_club import found_in


@pytest.fixture
def serve_arguments():
    return []


def test_four_sides_ride_at_the_quintain_with_a_pencil(installation, visit):
    found_in(installation, "quintain", table=True, npcs=2)
    page = visit("red")
    challenge(page, "At the table")
    press(asked(page), "Drop a pencil on the ring target")
    follow(page)
    for face in "6111":
        answered(asked(page), lambda: press(page, face))  # noqa: B023
    press(asked(page), "Gallop, for 6 points, on the 5 or better")
    follow(page)
    answered(asked(page), lambda: press(page, "On the 6"))
    answered(asked(page), lambda: press(page, "6"))
    expect(asked(page).locator(".stage text.strong")).to_contain_text(["6−1", "5"])
    assert fits_the_screen(page)

    page.get_by_text("Let the bot play").click()
    while (box := page.locator(".hand-over input:not(:checked)").first).count():
        with page.expect_response("**/hand-over/**"):
            box.click()
    assert asked(page) is None
    expect(page.locator(".panel")).to_contain_text("Final score")
    expect(page.locator(".lines")).to_contain_text("Course 3")
    expect(page.locator(".score-line b")).to_have_count(4)
