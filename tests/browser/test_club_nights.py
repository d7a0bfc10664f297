"""Two club nights on phones, with the rulebook shut. Nobody types anything but dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.browser.pages import fits_the_screen, press, type_dice

CLUB = """
from django.utils import timezone
from matches.models import Round
from tests.factories import SeasonFactory, StepFactory, UserFactory
from tests.listed_teams import listed_team

season = SeasonFactory(name="The Ruins", slug="ruins")
StepFactory(season=season, game="battle")
for name, warband, *rows in (
    ("Reds", "reiklanders", "Mercenary Captain", "Champion", "Youngblood", ("Warrior", 2)),
    ("Rats", "skaven", "Assassin Adept", "Eshin Sorcerer", "Night Runner", ("Verminkin", 2)),
    ("Ghosts", "undead", "Vampire", "Necromancer", "Dreg", ("Zombie", 2)),
):
    team = listed_team(season, warband, *rows, name=name, coach=UserFactory(username=name.lower()))
    assert not team.exceptions
Round.objects.create(season=season, number=1, game="battle", starts_at=timezone.now(), open_play=True)
"""
COUNTER = "Carrying a counter"

# Worked out on paper. A warrior is his type, role, XP, profile, skills, and equipment but daggers.
ON_PAPER = {
    "reds": (
        # Left of 500, then each night's wyrdstone, purchases, finds and upkeep.
        340 + 80 - 20 - 15 - 40 + 3 + 70 - 20,
        5 * 5 + 24 + 11 + 4 + 2 + 2 + 12 + 1,
        [
            ("Mercenary Captain", "hero", 24, "4 4 4 3 3 1 4 1 9", [], ["Pistol"]),
            ("Champion", "hero", 11, "4 4 3 4 3 1 3 1 7", [], []),
            ("Youngblood", "hero", 4, "4 2 3 3 3 1 3 1 6", ["Dodge"], []),
            ("Warrior", "hero", 2, "4 4 3 3 3 1 3 1 7", [], ["Sword"]),
            ("Warrior", "henchman", 2, "4 3 3 4 3 1 3 1 7", [], ["Sword"]),
            ("Elf Ranger", "hired_sword", 1, "5 4 5 3 3 1 6 1 8", [], ["Elf Bow", "Elven Cloak", "Sword"]),
        ],
    ),
    "rats": (
        335 + 55 - 22 - 20 + 9 + 70,
        4 * 5 + 26 + 10 + 2 + 2,
        [
            ("Assassin Adept", "hero", 26, "6 4 4 4 3 1 5 1 7", ["Black Hunger"], ["Light Armour", "Sword"]),
            ("Eshin Sorcerer", "hero", 10, "5 3 3 3 3 1 4 1 6", [], []),
            *[("Verminkin", "henchman", 2, "5 3 3 3 3 1 4 1 6", [], [])] * 2,
        ],
    ),
    "ghosts": (
        305 + 70 + 20 + 1 - 10 + 55,
        6 * 5 + 10 + 3,
        [
            ("Necromancer", "hero", 10, "4 3 3 3 3 1 3 1 7", [], []),
            ("Dreg", "hero", 3, "4 3 2 3 3 1 3 1 7", [], ["Halberd"]),
            *[("Zombie", "henchman", 0, "4 2 0 3 3 1 1 1 5", [], [])] * 4,
        ],
    ),
}


@pytest.fixture
def serve_arguments():
    return []


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def answer(page, *answers):
    """Each is what the dice show, or else the start of a button's words."""
    for each in answers:
        if isinstance(each, str):
            page.get_by_role("button", name=each).first.click()
        else:
            type_dice(page, " ".join(map(str, each)))
        page.wait_for_load_state()
    assert fits_the_screen(page)


def shop(page, holder, *taps):
    page.get_by_role("navigation", name="For whom").get_by_role("link", name=holder).click()
    for tap in taps:
        if isinstance(tap, str) and tap.startswith(("Buy", "Seek")) and "found" not in tap:
            page.get_by_role("searchbox", name="Search").last.fill(tap.partition(" ")[2])
            page.get_by_role("button", name=re.compile(rf"^{tap}( for \d+ gold)?$")).click()
        else:
            answer(page, tap)


def finish(page):
    follow(page, "Finish")
    press(page, "Finish")
    expect(page.get_by_text("New rating")).to_be_visible()
    expect(page.get_by_role("link", name="Back to your desk")).to_be_in_viewport()


def confirm(page):
    page.goto("/admin/")
    follow(page, re.compile(r"^\w+ v \w+ v \w+ Round 1"))
    follow(page, "Confirm")
    press(page, "Confirm the report")


def first_battle(reds, rats):
    table.start_battle(reds, "Rats", "Ghosts")
    table.settle_scenario(reds, "Wyrdstone Hunt")
    press(reds, "Begin turn 1")
    table.put_out(reds, "Rats", "Verminkin #5", "Reds", "Champion")
    table.ready(reds)
    table.join_battle(rats)
    table.cut_network(reds)
    table.count_deed(reds, "Reds", "Youngblood", COUNTER, 2)
    for page in (reds, rats):
        table.put_out(page, "Reds", "Warrior #5", "Rats", "Assassin Adept")
    table.put_out(rats, "Rats", "Night Runner", "Ghosts", "Vampire")
    table.count_deed(rats, "Ghosts", "Dreg", COUNTER)
    table.ready(rats)
    reds.reload()
    table.cut_network(reds, False)
    table.card(reds, "Rats", "Assassin Adept")
    expect(reds.get_by_text("Rats: rout test each turn, on Ld 7")).to_be_visible()
    table.rout(reds, "Rats")
    table.end_battle(reds, "Reds")
    press(reds, "Send the report")


def after_the_first(reds, rats, ghosts):
    answer(reds, [4], [11], "Dodge", [4, 4, 2, 1], "4 shards")
    follow(reds, "Go to the trading post")
    shop(reds, "Warrior × 2", "Buy Sword")
    shop(reds, "Mercenary Captain", "Seek Pistol", [9], "Buy the Pistol that was found")
    shop(reds, "Recruit")
    reds.get_by_role("searchbox", name="Search").last.fill("elf r")
    follow(reds, "Hire Elf Ranger")
    press(reds, "Hire")
    finish(reds)

    confirm(rats)
    answer(rats, [6, 1], [1], [3, 3], [5], "2 shards")
    follow(rats, "Go to the trading post")
    shop(rats, "Assassin Adept", "Give Sword")
    shop(rats, "Verminkin", [5], "Hire one more")
    finish(rats)

    confirm(ghosts)
    answer(ghosts, [7], "WS", [4, 4, 6], "3 shards")
    finish(ghosts)
    follow(ghosts, "Night Runner, taken by Ghosts")
    follow(ghosts, "Kill and raise the captive")
    press(ghosts, "Kill and raise the captive")


def between_the_nights(rats, ghosts):
    ghosts.goto("/admin/league/team/")
    follow(ghosts, "Ghosts")
    follow(ghosts, "Trading post")
    shop(ghosts, "The stash", "Dagger: Sell for 1")
    shop(ghosts, "Dreg", "Buy Halberd")
    follow(ghosts, "Trade with another coach")
    ghosts.get_by_label("With").select_option("Rats")
    press(ghosts, "Next")
    ghosts.get_by_label("You give wyrdstone").fill("1")
    ghosts.get_by_label("They give gold").fill("20")
    press(ghosts, "Send the offer")
    rats.goto("/admin/")
    follow(rats, "A trade with Ghosts")
    follow(rats, "Accept")
    press(rats, "Accept the trade")


def second_night(reds, rats, ghosts):
    rats.goto("/admin/")
    follow(rats, "Report it")
    for rival in ("Reds", "Ghosts"):
        rats.get_by_label(rival).check()
    press(rats, "Next")
    rats.get_by_role("group", name="Rats", exact=True).first.get_by_label("Result").select_option("Won")
    table.report_fall(rats, "Ghosts", "Vampire", "Mercenary Captain")
    rats.get_by_label("Scenario").fill("Hidden Treasure")
    table.report_deed(rats, "Found the chest", "Rats", "Assassin Adept")
    rats.get_by_label("This is not the game").check()
    press(rats, "Send the report")
    answer(rats, [2, 3, 4], [1], [4], [2], [1], [2], "Black Hunger", [9], [1, 2, 4], "3 shards")
    follow(rats, "Go to the trading post")
    shop(rats, "Assassin Adept", "Give Light Armour")
    finish(rats)

    confirm(reds)
    answer(reds, [8], [5], [6], [1], [7], "BS", [10], "Combat", "Speed", [7], "WS", [5])
    answer(reds, [1, 2, 5, 6], "Seeker", "5 to 6", "1", [3], "3 shards", "Pay")
    finish(reds)

    confirm(ghosts)
    answer(ghosts, [1, 1], [2, 5], "2 shards")
    finish(ghosts)


def as_it_stands(page, slug):
    team = page.request.get(f"/api/v1/teams/{slug}/").json()
    knights = page.request.get(f"/api/v1/knights/?team={slug}&status=active").json()["results"]
    values = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
    rows = [
        (
            *(each[key] for key in ("type", "role", "xp")),
            " ".join(str(each["profile"][value]) for value in values),
            each["skills"],
            sorted(item for item in each["equipment"] if item != "Dagger"),
        )
        for each in sorted(knights, key=lambda each: each["number"])
    ]
    return team["gold"], team["rating"], rows


@pytest.mark.clause("W7", "W9", "W11", "W12", "W14", "W15", "W16", "W17", "W18")
def test_two_club_nights_end_on_the_rosters_that_were_worked_out_on_paper(
    visit, installation, console_errors
):
    installation.python(CLUB)
    reds, rats, ghosts = map(visit, ON_PAPER)
    first_battle(reds, rats)
    after_the_first(reds, rats, ghosts)
    between_the_nights(rats, ghosts)
    second_night(reds, rats, ghosts)
    assert {slug: as_it_stands(reds, slug) for slug in ON_PAPER} == ON_PAPER
    assert installation.rows("SELECT type FROM league_knight WHERE leader_now ORDER BY id")[-1] == (
        "Necromancer",
    )
    installation.run("verify")
    table.forgive_lost_requests(console_errors)
