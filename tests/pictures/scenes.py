"""The way to each picture. No scene needs another to have run."""

import re

from playwright.sync_api import expect

from tests.browser import table
from tests.browser.pages import PASSWORD, press, type_dice
from tests.browser.test_builder import Thumb
from tests.pictures.camera import PUBLIC_URL

CAMPAIGN = "/seasons/the-city-of-the-damned/"
SAINTS, KNIVES = "The Gutter Saints", "The Drainpipe Knives"
CAPTAIN = "Captain Odila Rushlight"
NPC_BATTLE = """
from django.utils import timezone
from league.models import Season
from league.rosters.demo_warbands import RIVALS, enrol_demo_warband
from matches.worker.resolving import resolve_all_due
from tests.rounds import add_round

season = Season.objects.create(name="The Ruins", slug="ruins", secret="ab" * 32)
season.programme.create(game="battle")
sides = [enrol_demo_warband(season=season, demo=each) for each in RIVALS[::2]]
round = add_round(season=season, game="battle", options={}, starts_at=timezone.now(), meetings=[sides])
list(resolve_all_due())
print(round.fixtures.get().pk)
"""


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def public_site(camera):
    page = camera.open(phone=False)
    page.goto("/seasons/demo/")
    camera.take("season", page, height=900)
    page.goto(f"{CAMPAIGN}map/")
    camera.take("map", page, page.locator(".map-sheet"), alone=True)
    page.goto("/seasons/cinder-cup/yearbook/")
    camera.take("yearbook", page)
    page.goto("/api/v1/docs/")
    page.locator(".opblock").first.wait_for()
    camera.take("api-docs", page)


def simulated_battle(camera):
    """The demo has none yet, so two of its warbands fight one in a season of their own."""
    fixture = camera.installation.python(NPC_BATTLE).strip()
    page = camera.open(phone=False)
    page.goto(f"/fixtures/{fixture}/")
    page.get_by_label("Moment", exact=True).press("Home")
    for _ in range(4):
        press(page, "Next highlight")
    camera.take("replay", page, page.locator("#replay"), alone=True)


def first_evening(camera):
    organiser = camera.open("organiser")
    follow(organiser, "Make a season")
    organiser.get_by_label("Name of the season").fill("Winter in the Ruins")
    camera.take("new-season", organiser)
    press(organiser, "See the calendar")
    press(organiser, "Make the season")
    season = organiser.url
    follow(organiser, "Invite coaches")
    press(organiser, "Make the link")
    link = organiser.locator("#share-link").input_value().removeprefix(PUBLIC_URL)
    camera.take("invitation", organiser, height=680)

    coach = camera.open()
    coach.goto(link)
    coach.get_by_label(re.compile("(Team|Warband) name")).fill("The Lamplighters")
    coach.get_by_label("Username").fill("marta")
    for label in ("Password", "Type it again"):
        coach.get_by_label(label).fill(PASSWORD)
    press(coach, "Create my account")
    coach.get_by_role("button", name="Reiklanders").wait_for()
    camera.take("pick-warband", coach, height=700)
    thumb = Thumb(coach)
    thumb.tap("Reiklanders", "Sword", "Pistol", "Helmet", "Champion", "Sword", "Youngblood", "Axe")
    thumb.tap("Warrior", "Spear", "One more", "One more", "Marksman", "Crossbow", "One more")
    coach.get_by_role("button", name="Equip").first.click()
    expect(coach.locator(".warrior.open")).to_contain_text("Mercenary Captain")
    camera.take("builder", coach, coach.locator(".warriors"), height=760)
    thumb.tap("Save and submit")
    expect(coach.get_by_text("Legal by the Reiklanders list")).to_be_visible()
    coach.context.close()

    organiser.goto("/admin/")
    camera.take("organiser-desk", organiser)
    follow(organiser, "The Lamplighters")
    organiser.get_by_role("button", name="Approve", exact=True).wait_for()
    camera.take("approval", organiser)
    press(organiser, "Approve")
    organiser.goto(season)
    follow(organiser, "Start the season")
    organiser.get_by_role("button", name="Start the season").wait_for()
    camera.take("start-season", organiser)


def coachs_pages(camera):
    page = camera.open("coach")
    camera.take("coach-desk", page)
    page.goto("/teams/the-gutter-saints/")
    camera.take("warrior-card", page, page.locator(".knight", has_text=CAPTAIN), alone=True)
    page.goto("/play/teams/the-gutter-saints/joust/")
    camera.take("how-to-play", page, page.locator("h1"), height=530)
    page.goto("/admin/league/coachtoken/add/")
    page.get_by_label("Name").fill("My first bot")
    press(page, "Make the token")
    page.get_by_role("button", name="Copy").wait_for()
    camera.take("token", page, height=490)


def club_night(camera):
    page = camera.open("coach")
    table.start_battle(page, KNIVES)
    camera.take("before-battle", page, page.locator("h1"), height=800)
    press(page, "Begin turn 1")
    table.put_out(page, KNIVES, "Tikk", SAINTS, CAPTAIN)
    press(page, "Turn: one more")
    table.put_out(page, SAINTS, "Wendel Mudlark", KNIVES, "Krit Soot-Tail")
    press(table.card(page, SAINTS, CAPTAIN), "Knocked down")
    table.ready(page)
    camera.take("companion", page, page.locator("#sides"), height=760)
    table.end_battle(page, SAINTS)
    page.get_by_role("button", name="Send the report").wait_for()
    camera.take("report", page)
    press(page, "Send the report")
    page.get_by_label("What your dice show").first.wait_for()
    camera.take("post-battle", page, height=680)
    type_dice(page, "2 2")
    # The server rolls the rest, and each choice is the first on offer.
    market = page.get_by_role("link", name="Go to the trading post")
    for _ in range(30):
        page.wait_for_load_state()
        if market.count():
            break
        with page.expect_navigation():
            page.get_by_role("button", name="Roll for me").or_(page.locator("button.option")).first.click()
    market.click()
    page.get_by_role("navigation", name="For whom").get_by_role("link", name=CAPTAIN).click()
    camera.take("market", page, page.locator(".shelf"))

    organiser = camera.open("organiser", phone=False)
    [(fixture,)] = camera.installation.rows("SELECT max(id) FROM matches_fixture")
    organiser.goto(f"/admin/matches/fixture/{fixture}/void/")
    organiser.get_by_label("Reason").fill("It was only a practice game")
    press(organiser, "See what will change")
    organiser.get_by_text("Nothing is saved yet.").wait_for()
    camera.take("correction", organiser)


SCENES = {
    public_site: ("season", "map", "yearbook", "api-docs"),
    coachs_pages: ("coach-desk", "warrior-card", "how-to-play", "token"),
    first_evening: (
        *("new-season", "invitation", "pick-warband", "builder"),
        *("organiser-desk", "approval", "start-season"),
    ),
    club_night: ("before-battle", "companion", "report", "post-battle", "market", "correction"),
    simulated_battle: ("replay",),
}
