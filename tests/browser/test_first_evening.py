import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, fill_knight, fits_the_screen, press
from tests.servers import wait_for

SHEET = """The Ash Wardens

Name;Qty;M;Weapon Skill;BS;S;T;W;I;A;Ld;Exp;Equipment;Notes
Dame Öda;1;4;5;3;4;3;1;4;1;8;20;Warhorse, Shield;Painted
The Cinders;3;4;3;3;3;3;1;3;1;7;0;;
"""


@pytest.fixture
def serve_arguments():
    return []


def make_account(page, link, username, team=None):
    page.goto(link)
    if team:
        page.get_by_label("Team name").fill(team)
    page.get_by_label("Username").fill(username)
    for label in ("Password", "Type it again"):
        page.get_by_label(label).fill(PASSWORD)
    assert fits_the_screen(page)
    press(page, "Create my account")


def test_a_club_goes_from_an_empty_installation_to_a_resolved_round_on_phones(visit, installation):
    organiser = visit()
    make_account(organiser, re.search(r"http://\S+/join/\S+", installation.output)[0], "hob")
    assert fits_the_screen(organiser)
    organiser.get_by_role("link", name="Make a season").click()
    organiser.get_by_label("Jousting tournament").check()
    organiser.get_by_label("Name of the season").fill("Spring")
    press(organiser, "See the calendar")
    press(organiser, "Make the season")
    assert fits_the_screen(organiser)
    organiser.get_by_role("link", name="Invite coaches").first.click()
    press(organiser, "Make the link")
    link = organiser.locator("#share-link").input_value()

    typist = visit()
    make_account(typist, link, "newt", "The Newts")
    for row in range(3):
        fill_knight(typist, row, name=f"Newt {row}", cost="40")
    assert fits_the_screen(typist)
    press(typist, "Save and submit")

    uploader = visit()
    make_account(uploader, link, "oda", "The Ash Wardens")
    uploader.get_by_role("link", name="Upload a roster file").click()
    upload = {"name": "wardens.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp1252")}
    uploader.locator("[name=file]").set_input_files(upload)
    press(uploader, "Preview")
    expect(uploader.get_by_text("Dame Öda").first).to_be_visible()
    expect(uploader.get_by_text("columns that are not used: “Notes”")).to_be_visible()
    assert fits_the_screen(uploader)
    press(uploader, "Save as a draft")
    press(uploader, "Save and submit")
    expect(uploader.get_by_text("Waiting for approval.").last).to_be_visible()

    organiser.get_by_role("button", name="Menu", exact=True).press("Enter")
    organiser.get_by_role("link", name="Desk", exact=True).click()
    for team in ("The Newts", "The Ash Wardens"):
        assert fits_the_screen(organiser)
        organiser.get_by_role("link", name=team).click()
        expect(organiser.get_by_role("heading", level=1)).to_have_accessible_name(f"Teams {team}")
        organiser.get_by_label("Motto").press("Enter")
        expect(organiser.get_by_text("Its roster is now: waiting for approval.")).to_be_visible()
        expect(organiser.get_by_role("button", name="Approve this roster")).to_be_in_viewport()
        press(organiser, "Approve this roster")
        organiser.get_by_role("link", name="Back to your desk").click()
    organiser.get_by_role("link", name="Start the season").click()
    expect(organiser.get_by_text("6 NPC teams")).to_be_visible()
    press(organiser, "Start the season")

    def rows():
        return uploader.request.get("/api/v1/seasons/spring/standings/").json()["standings"]

    wait_for(lambda: [row["played"] for row in rows()] == [1] * 8, "the first round")
    assert {row["team"]["coach"] for row in rows()} == {"newt", "oda", None}
    uploader.goto("/admin/")
    expect(uploader.get_by_text("The roster of The Ash Wardens is approved")).to_be_visible()
    expect(uploader.get_by_role("heading", name="Next fixture")).to_be_visible()
    assert fits_the_screen(uploader)
