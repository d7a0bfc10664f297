import pytest
from playwright.sync_api import expect

from tests.browser.pages import fits_the_screen, press, type_dice

# The Reds lose their captain in round 1, and so are the underdogs in round 2.
CAMPAIGN = """
from tests.battles import DEAD, VETERANS, Sequence, agreed, band, side
from tests.factories import SeasonFactory, UserFactory, fixture

UserFactory(username="umpire", is_superuser=True)
season = SeasonFactory(name="The Ruins", slug="ruins")
reds = band(season, "Reds", coach=UserFactory(username="reds"), knights=VETERANS)
blues = band(season, "Blues", coach=UserFactory(), knights=VETERANS)
first, second = (fixture(reds, blues, game="battle") for _ in range(2))
agreed(first, side("", (1, 1, 2), fielded=[1]), side("win", fielded=[2]))
Sequence(first, reds).answer(DEAD)
agreed(second, side(fielded=[2, 3, 4]), side("win"))
print(first.pk, Sequence(second, reds).row.pk)
"""


@pytest.fixture
def serve_arguments():
    return []


def test_a_voided_death_takes_back_later_xp_and_its_advance_is_mended_once(visit, installation):
    first, sequence = installation.python(CAMPAIGN).split()
    coach = visit("reds")
    coach.goto(f"/admin/matches/aftermath/{sequence}/change/")
    type_dice(coach, "11")
    expect(coach.get_by_text("Advance 11, typed as the total of real dice")).to_be_visible()
    coach.get_by_label("Skill or spell").fill("Dodge")
    press(coach, "Learn it")

    umpire = visit("umpire")
    umpire.goto(f"/admin/matches/fixture/{first}/void/")
    umpire.get_by_label("Reason").fill("It was never played")
    press(umpire, "See what will change")
    expect(umpire.get_by_text("Reds 2 of Reds: XP 3 → 1")).to_be_visible()
    press(umpire, "Void the result")
    umpire.get_by_role("link", name="Take back “Advance for Reds 2").click()
    assert fits_the_screen(umpire)
    stale = umpire.context.new_page()
    stale.goto(umpire.url)
    press(umpire, "Mend it")
    expect(umpire.get_by_text("The conflict is mended.")).to_be_visible()
    press(stale, "Mend it")
    expect(stale.get_by_text("mended already")).to_be_visible()
    coach.reload()
    expect(coach.get_by_role("heading", name="Exploration")).to_be_visible()
    expect(coach.get_by_text("Dodge")).to_have_count(0)
