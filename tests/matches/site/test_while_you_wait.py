import re

import pytest
from django.utils.html import escape

from league.models import Cause, Notice
from league.rosters.approval import set_orders
from matches.live.challenges import LIVE_GAMES
from matches.live.pastimes import PASTIMES, start_pastime
from matches.models import LiveMatch
from rules.engine.lineups import Orders
from tests import live
from tests.browsing import Tab
from tests.factories import SeasonFactory, UserFactory, approved, fixture, present_state

PAGE = "/play/teams/own/"


@pytest.fixture
def sides(season, owner, rival):
    coaches = {"Own": owner, "Other": rival, "Third": UserFactory()}
    return [approved(season, name, coach=coach) for name, coach in coaches.items()]


def rivals_on(page):
    return re.findall(r'name="rivals" value="([\w-]+)"', page.text)


def test_it_offers_the_likeliest_rivals_first_and_remembers_tonights_company(season, sides, coach, owner):
    own, other, third = sides
    approved(season, "Automata", npc=True)
    assert PAGE in coach.get("/admin/").text
    assert rivals_on(Tab(coach, PAGE)) == ["other", "third", "automata"]
    fixture(own, third, due=live.LATER)
    assert rivals_on(Tab(coach, PAGE)) == ["third", "other", "automata"]
    start_pastime(teams=[own, other], game="joust", by=owner)
    page = Tab(coach, PAGE)
    assert (rivals_on(page), page.data["rivals"]) == (["other", "third", "automata"], ["other"])


def test_a_mistake_is_named_and_a_double_tap_starts_one_match(sides, coach):
    approved(SeasonFactory(public=False), "Hidden")
    page = Tab(coach, PAGE)
    for sent, cause in (
        ({"game": "joust"}, "Tick who is playing"),
        ({"game": "joust", "rivals": ["other", "third"]}, "Joust is for two sides, not 3"),
        ({"game": "joust", "rivals": ["hidden"]}, "no longer in the season"),
        ({"game": "hexball", "rivals": ["other"]}, "no game for a short wait"),
    ):
        assert cause in coach.post(PAGE, page.data | sent).text
    assert coach.post("/play/teams/other/", {"game": "joust", "rivals": ["own"]}).status_code == 404
    first, again = (
        coach.post(PAGE, page.data | {"game": "slam", "rivals": ["other", "third"]}) for _ in "12"
    )
    match = LiveMatch.objects.get()
    assert first.url == again.url == match.get_absolute_url()
    assert (match.state, match.options["mode"], match.clock_from) == ("playing", "free_for_all", None)


def test_it_follows_nobody_elses_orders(sides, owner):
    for team in sides:
        set_orders(team=team, game="joust", orders=Orders([(3, "rider")]))
    match = start_pastime(teams=sides[:2], game="joust", by=owner)
    assert [side["knights"][0]["number"] for side in match.setup["lineups"]] == [3, 1]


@pytest.mark.slow
def test_one_phone_ends_every_game_and_no_team_is_changed_or_troubled(sides, owner):
    before, phone = (present_state(*sides), Cause.objects.count(), Notice.objects.count()), live.Player(owner)
    for game in PASTIMES:
        match = {"id": start_pastime(teams=sides[:2], game=game, by=owner).pk}
        for team in ("other", "own"):
            if phone.read(match)["state"] == "playing":
                phone.do(match, "hand-over", team=team, handed=["match", "dice"])
        live.play_on(match, phone)
        assert phone.do(match, "confirm", epoch=0)["state"] == "finished"
    assert (present_state(*sides), Cause.objects.count(), Notice.objects.count()) == before


@pytest.mark.slow
def test_every_live_games_form_says_how_it_is_played(sides, coach):
    for key, game in LIVE_GAMES.items():
        page = coach.get(f"{PAGE}{key}/").text
        assert game.how_to_play, key
        assert all(escape(text) in page for text in (*game.how_to_play, *game.terms.values())), key
