import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from matches.post_battle.totals import Totals, enter_totals
from rules.errors import IllegalAnswerError
from tests.factories import knight_of
from tests.listed_teams import fought, listed_team
from tests.pages import admin_words

pytestmark = pytest.mark.clause("W12")


@pytest.fixture
def band(season, owner):
    return listed_team(season, "reiklanders", "Mercenary Captain", "Youngblood", "Warrior", coach=owner)


def test_a_reiklander_learns_no_skaven_skill_by_any_route(band, blues, owner, coach):
    after = fought(band, blues, awards=((2, 3),))
    with pytest.raises(LeagueError, match="cannot learn “Black Hunger”"):
        enter_totals(post_battle=after.row, totals=Totals(advances={2: ["Black Hunger"]}), by=owner)
    enter_totals(post_battle=after.row, totals=Totals(advances={2: ["dodge"]}), by=owner)
    page = admin_words(coach, admin_url(after.answer(11).row))
    assert "11 is a skill." in page
    assert "Sprint He runs and charges at three times his M." in page
    for skill in ("Black Hunger", "Dodge", "Mighty Blow"):
        with pytest.raises(IllegalAnswerError):
            after.answer(skill)
    assert knight_of(after.answer("Sprint").team, 2).skills_now == ["Dodge", "Sprint"]


def test_a_promoted_henchman_keeps_the_two_tables_that_he_picked(band, blues):
    after = fought(band, blues, awards=((3, 3),)).answer(10, "strength", "academic", 7, "WS", 2)
    assert (
        "becomes a hero, with +1 WS and the strength and academic tables" in after.step("advance 3 2").words
    )
    offered = after.next[1][0].progress.waiting.options
    assert ("Mighty Blow" in offered, "Haggle" in offered, "Dodge" in offered) == (True, True, False)
