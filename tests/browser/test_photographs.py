from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, fits_the_screen, press
from tests.photos import saved

MB = 2**20
BUILD = f"""
from league.models import User
from tests.battles import band
from tests.factories import SeasonFactory
band(SeasonFactory(), "Reds", coach=User.objects.create_user("anna", password="{PASSWORD}"))
"""


@pytest.fixture
def serve_arguments(installation):
    installation.python(BUILD)
    return []


def test_a_photo_straight_from_a_phone_gets_through_and_a_larger_file_costs_no_words(visit, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    noise = Image.frombytes("L", (4032, 3024), Random(1).randbytes(4032 * 3024))
    (photo := tmp_path / "photo.jpg").write_bytes(saved(noise, quality=100, exif=exif))
    assert photo.stat().st_size > 12 * MB
    with (film := tmp_path / "film.jpg").open("wb") as file:
        file.truncate(45 * MB)

    page = visit("anna")
    page.goto("/admin/league/team/1/change/")
    page.get_by_role("link", name="Photographs and tales").click()
    page.get_by_label("Tale", exact=True).fill("Down from the hills.")
    page.get_by_label("Photograph", exact=True).set_input_files(film)
    expect(page.get_by_role("alert")).to_contain_text("That is 45 MB, and the limit is 30 MB")
    page.get_by_label("Photograph", exact=True).set_input_files(photo)
    press(page, "Save")
    expect(page.get_by_text("are saved")).to_be_visible()
    page.goto("/teams/reds/")
    expect(page.get_by_text("Down from the hills.")).to_be_visible()
    expect(page.get_by_alt_text("A picture of Reds")).to_have_js_property("naturalHeight", 1000)
    expect(page.get_by_alt_text("A picture of Reds")).to_have_js_property("naturalWidth", 750)
    assert fits_the_screen(page)
