"""A tourney that a real worker plays, and friendlies from the desk, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen, press
from tests.servers import wait_for

CLUB = """
from league.models import Season, Team
from league.rosters.approval import generate_npc_teams
from tests.factories import UserFactory
UserFactory(username="organiser", is_superuser=True)
season = Season.objects.create(name="Winter", slug="winter", secret="winter")
teams = generate_npc_teams(season=season, count=9)
for team, name in zip(teams, {coaches}):
    Team.objects.filter(pk=team.pk).update(npc=False, coach=UserFactory(username=name))
"""


@pytest.fixture
def serve_arguments():
    return []


def test_a_tourney_of_npc_teams_resolves_by_itself(installation, visit):
    installation.python(CLUB.format(coaches=[]))
    page = visit("organiser")
    page.goto("/admin/league/season/1/change/")
    page.get_by_role("link", name="Hold a tourney").click()
    page.get_by_label("Prize").fill("A silver spur")
    page.get_by_label("Gold with it").fill("60")
    for game in page.locator("[name=games]").all():
        game.check()
    page.get_by_label("Date").fill("2020-01-01")
    assert fits_the_screen(page)
    press(page, "Hold a tourney")
    page.get_by_label("Play the games at once").check()
    press(page, "Hold a tourney")
    page.get_by_role("link", name="See the placings").click()
    champion = page.locator(".champion a").first.inner_text()
    page.locator("#games summary").first.click()
    assert fits_the_screen(page)

    wait_for(lambda: installation.count("matches_prize"), "the prize")
    page.goto("/honours/")
    expect(page.locator("#tourneys")).to_contain_text(f"Tourney: won by {champion}")
    assert installation.rows("SELECT sum(gold) FROM league_ledgerentry WHERE reason LIKE 'Prize%'") == [(60,)]
    installation.run("verify")


def tap_from_the_desk(page, *targets):
    """Each target is one tap. The match is then in play, with its rules and its first prompt in view."""
    page.goto("/admin/")
    for target in targets:
        assert fits_the_screen(page)
        target.click()
    expect(page.locator("#live")).to_have_attribute("data-state", "playing")
    expect(page.locator(".panel .question")).to_be_visible()
    expect(page.locator(".how-to-play > ul")).to_be_in_viewport(ratio=1)
    expect(page.locator(".panel .question")).to_be_in_viewport(ratio=1)
    return page.locator(".score-line li")


def test_two_coaches_or_four_start_a_friendly_in_three_taps(installation, visit):
    installation.python(CLUB.format(coaches=["red", "blue", "green", "grey"]))
    page = visit("red")
    begin, blue = page.get_by_role("link", name="While you wait"), page.get_by_label("(blue)")
    four, joust = page.get_by_label("4 sides"), page.get_by_role("button", name="Joust for two")

    expect(tap_from_the_desk(page, begin, blue, joust)).to_have_count(2)
    page.locator(".how-to-play .term").first.click()
    expect(page.get_by_role("status")).to_contain_text(": ")
    press(page, "1")
    expect(page.get_by_role("status")).to_have_text("")
    expect(page.locator(".how-to-play > ul")).to_be_hidden()
    press(page, "6")
    page.locator(".panel .term").first.click()
    expect(page.get_by_role("status")).to_contain_text("knock: An aimed die")

    rings = page.get_by_role("button", name="Lance at the ring")
    expect(tap_from_the_desk(page, begin, four, rings)).to_have_count(4)
    assert installation.count("matches_seat WHERE match_id = 2 AND NOT bot") == 4
    page.go_back()
    expect(four).to_have_attribute("aria-pressed", "true")
    expect(joust).to_be_disabled()
