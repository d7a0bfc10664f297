import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.browser.pages import fits_the_screen, press

CLUB = """
from django.utils import timezone
from league.rosters.approval import approve_roster
from league.rosters.legality import problems_of
from matches.models import Round
from tests.factories import SeasonFactory, StepFactory, UserFactory
from tests.warbands import listed

season = SeasonFactory(name="The Ruins", slug="ruins")
StepFactory(season=season, game="battle")
wounded = ("Youngblood", {"conditions": ("old_battle_wound",)})
for name, warband, *warriors in (
    ("Reds", "reiklanders", ("Mercenary Captain", {"xp": 100}), "Champion", wounded, "Warrior", "Marksman"),
    ("Rats", "skaven", "Assassin Adept", "Black Skaven", "Night Runner", "Eshin Sorcerer"),
    ("Ghosts", "undead", "Vampire", "Necromancer", "Dreg", "Zombie"),
):
    team = listed(season, name, warband, *warriors, coach=UserFactory(username=name.lower()), approve=False)
    approve_roster(team=team, by=None, exceptions=[problem.key for problem in problems_of(team)])
Round.objects.create(season=season, number=1, game="battle", starts_at=timezone.now(), open_play=True)
"""
COUNTER = "Carrying a counter"


@pytest.fixture
def serve_arguments():
    return []


@pytest.mark.clause("W18", "W19", "W20")
def test_three_warbands_keep_one_tally_through_a_lost_signal_and_report_it(
    visit, installation, console_errors
):
    installation.python(CLUB)
    reds, rats, follower = visit("reds"), visit("rats"), visit()
    table.start_battle(reds, "Rats", "Ghosts")
    table.settle_scenario(reds, 2)
    expect(reds.get_by_text("The lowest rating is that of Ghosts")).to_be_visible()
    press(reds, "Choose the scenario")
    table.pick(reds, "Wyrdstone Hunt")
    table.roll_old_wound(reds, "Youngblood", 1)
    expect(reds.get_by_text("Sitting out: Youngblood (Old Battle Wound)")).to_be_visible()
    expect(reds.get_by_role("region", name="Rats before the battle")).to_contain_text("gains 2 more XP")
    assert fits_the_screen(reds)
    press(reds, "Begin turn 1")
    table.ready(reds)
    table.join_battle(rats)
    follower.goto("/seasons/ruins/")
    follower.get_by_role("link", name="Ghosts v Rats v Reds").click()

    table.cut_network(reds)
    table.put_out(reds, "Rats", "Night Runner", "Reds", "Champion")
    table.count_deed(reds, "Reds", "Champion", COUNTER, 2)
    table.put_out(reds, "Reds", "Mercenary Captain")
    press(reds.locator("#latest"), "Undo")
    press(reds, "Turn: one more")
    table.put_out(rats, "Rats", "Night Runner", "Reds", "Champion")
    table.count_deed(rats, "Ghosts", "Dreg", COUNTER)
    table.put_out(rats, "Ghosts", "Dreg", "Rats", "Black Skaven")
    table.ready(rats)
    reds.reload()
    expect(reds.get_by_role("status")).to_have_text("No signal. 6 taps wait on this phone.")
    expect(table.card(reds, "Ghosts", "Dreg")).not_to_contain_text("Out, by")
    press(table.card(reds, "Rats", "Assassin Adept"), "Stunned")
    expect(reds.get_by_text("Rats: rout test each turn, on Ld 6 (Black Skaven)")).to_be_visible()
    assert fits_the_screen(reds)

    table.cut_network(reds, False)
    table.ready(reds)
    expect(reds.locator("#history").get_by_text("Night Runner out, by Champion of Reds")).to_have_count(1)
    expect(table.card(reds, "Ghosts", "Dreg")).to_contain_text("Out, by Black Skaven of Rats")
    expect(follower.get_by_text("It tests for rout, on Ld 6")).to_be_visible()
    expect(follower.get_by_role("heading", name="Turn 2")).to_be_visible()
    table.cut_network(rats)
    table.put_out(rats, "Reds", "Warrior #4", "Rats")
    table.rout(reds, "Rats")
    table.rout(reds, "Ghosts")
    table.cut_network(reds)
    table.end_battle(reds)
    expect(reds.get_by_text("The report opens once this phone has sent its taps.")).to_be_visible()
    table.cut_network(reds, False)
    expect(reds.get_by_label("Scenario")).to_have_value("Wyrdstone Hunt")
    assert fits_the_screen(reds)
    press(reds, "Send the report")
    expect(reds.get_by_text("Reported. It is the result once")).to_be_visible()

    table.cut_network(rats, False)
    expect(rats.get_by_role("listitem").filter(has_text="Warrior #4 out, by someone of Rats")).to_be_visible()
    assert installation.count("matches_tap") == 4 + 7 + 3 + 3 + 1
    report = reds.request.get("/api/v1/reports/1/").json()
    assert {
        each["team"]: [each[key] for key in ("outcome", "played", "out", "deeds")] for each in report["sides"]
    } == {
        "reds": ["win", [1, 2, 4, 5], [], [{"deed": COUNTER, "knight": 2, "times": 2}]],
        "rats": ["loss", [1, 2, 3, 4], [{"knight": 3, "by_team": "reds", "by_knight": 2}], []],
        "ghosts": ["loss", [1, 2, 3, 4], [{"knight": 3, "by_team": "rats", "by_knight": 2}], []],
    }

    rats.goto(f"/admin/matches/fixture/{report['fixture']}/report/")
    table.report_fall(rats, "Reds", "Warrior #4", "Black Skaven")
    rats.get_by_label("Scenario").fill("Hidden Treasure")
    table.report_deed(rats, "Found the chest", "Rats", "Assassin Adept")
    press(rats, "Send the report")
    follower.get_by_role("link", name="Read the report").click()
    expect(follower.get_by_text("Deeds: Found the chest (Assassin Adept)")).to_be_visible()
    expect(follower.get_by_text("Warrior #4, by Black Skaven of Rats")).to_be_visible()
    table.forgive_lost_requests(console_errors)
