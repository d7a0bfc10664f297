import pytest

from league.admin.base import admin_url
from league.models import Season
from league.rosters.approval import submit_roster
from matches.models import Fixture
from tests.admin_forms import inline
from tests.factories import (
    SeasonFactory,
    StepFactory,
    draft,
    fixture,
    knight_of,
    reread,
    table,
    teams,
    unhorse,
)

SEASON = {
    **{
        "name": "Зима",
        "time_zone": "Europe/Berlin",
        "public": "on",
        "purse_win": 20,
        "purse_draw": 10,
        "xp_for_game": 1,
    },
    **{"points_win": 2, "points_draw": 1, "points_loss": 0, "points_forfeit": -1},
    **{"points_shared_win": 2, "points_bye": 0, "points_turning_up": 0, "npcs_placed": "on"},
    **{"ranked_by": "points", "min_games": 3, "best_games": 5},
    **{"confirm_hours": 48, "turn_minutes": 1440, "at_deadline": "open", "on_leaving": "forfeit"},
    "feuds": "any",
    **{"sobering": 2, "starting_gold": 400, "min_models": 3, "max_models": 5, "max_heroes": 2},
    **inline("programme", [{"game": "joust", "joust_style": "tilean", "joust_war": "on"}]),
}


def test_the_organiser_sets_up_a_season_fills_it_and_draws_it(desk):
    chosen = {"tiebreakers_0": "wins", "tiebreakers_2": "lot", "table_games": ["rings"]}
    desk.post("/admin/league/season/add/", SEASON | chosen)
    season = Season.objects.get()
    assert (season.slug, season.tiebreakers, season.table_games) == ("zima", ["wins", "lot"], ["rings"])
    assert '<option value="tilean" selected>' in desk.get(admin_url(season)).text

    desk.post(admin_url(season, "npcs"), {"count": 4})
    assert [team.knights.count() for team in season.teams.filter(npc=True)] == [5] * 4
    desk.post(
        admin_url(season, "schedule"),
        {"double": "twice", "first": "2031-01-06", "every_days": 14, "at": "19:30"},
    )
    last = Fixture.objects.last()
    assert (Fixture.objects.count(), last.due_at.isoformat()) == (12, "2031-03-17T18:30:00+00:00")
    assert last.round.options == {"style": "tilean", "war": True, "knocks": False}
    assert len(desk.get(desk.get(admin_url(season)).context["links"][-1].url).context["cl"].result_list) == 12


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"tiebreakers_0": "wins", "tiebreakers_1": "wins"}, "only once"),
        ({"tiebreakers_0": "height"}, "from the list"),
        ({"time_zone": "Mars/Olympus"}, "valid choice"),
        ({"min_models": 9}, "cannot be fewer"),
        ({"programme-0-all_teams": "on"}, "Joust is for two sides"),
        ({"programme-0-game": "slam", "programme-0-slam_real_mead": "on"}, "cannot be simulated"),
        (
            {"programme-0-game": "quidditch", "programme-0-quidditch_max_rounds": 0},
            "greater than or equal to 1",
        ),
        ({"programme-0-game": "hexball", "programme-0-hexball_width": 30}, "multiple of step size 2"),
        ({"programme-TOTAL_FORMS": 0}, "at least one game"),
    ],
)
def test_a_mistake_in_a_season_is_named(desk, fields, message):
    assert message in desk.post("/admin/league/season/add/", SEASON | fields).text
    assert not Season.objects.exists()


def test_a_draw_without_teams_says_so(desk, season):
    StepFactory(season=season)
    calendar = {"double": "once", "first": "2031-01-06", "every_days": 7, "at": "19:00"}
    assert "there are 0" in desk.post(admin_url(season, "schedule"), calendar).text


def test_a_draw_in_the_past_or_without_a_waiting_roster_must_be_confirmed(desk, season):
    StepFactory(season=season)
    teams(season, "AB")
    submit_roster(team=draft(season, "Late"))
    url, calendar = (
        admin_url(season, "schedule"),
        {"double": "once", "first": "2020-01-06", "every_days": 7, "at": "19:00"},
    )
    assert list(desk.post(url, calendar).context["form"].errors) == ["past", "waiting"]
    assert list(desk.post(url, calendar | {"past": "on"}).context["form"].errors) == ["waiting"]
    assert not Fixture.objects.exists()
    desk.post(url, calendar | {"past": "on", "waiting": "on"})
    assert Fixture.objects.count() == 1


def test_a_seasons_fixtures_button_never_shows_another_seasons(desk, season):
    fixture(*teams(SeasonFactory(), "XY"))
    assert not desk.get(desk.get(admin_url(season)).context["links"][-1].url).context["cl"].result_list


def test_a_table_line_up_must_be_possible(desk, season):
    a, b = teams(season, "AB")
    unhorse(a, b, (1, 1))
    match = fixture(a, b)
    url, entry = admin_url(match, "score"), {"stamp": match.stamp, "score_0": 2, "score_1": 1}
    assert "only 1 knight" in desk.post(url, entry | {"knight_0_1": "played", "knight_0_2": "played"}).text
    assert [name for name in desk.get(url).context["form"].fields if name.startswith("knight_1")] == [
        "knight_1_2",
        "knight_1_3",
    ]


@pytest.mark.slow
def test_the_organiser_enters_corrects_and_voids_a_score(desk, season):
    a, b = teams(season, "AB")
    match = fixture(b, a)
    url = admin_url(match, "score")
    entry = {"stamp": match.stamp, "score_0": 12, "knight_0_1": "played"}
    assert "Give each side" in desk.post(url, entry).text
    assert "greater than or equal to 0" in desk.post(url, entry | {"score_1": -1}).text
    desk.post(url, entry | {"score_1": 0})
    assert "changed since the page was opened" in desk.post(url, entry | {"score_1": 0, "reason": "x"}).text
    assert (table(season)["B"]["score_for"], knight_of(b).xp_now) == (12, 1)

    def correct(url, **data):
        data |= {"stamp": reread(match).stamp}
        desk.post(url, data | {"seen": desk.post(url, data).context["preview"].digest})

    assert desk.get(url).context["form"].initial["knight_0_1"] == "played"
    correct(url, claim_0="forfeit", reason="They never came")
    assert (reread(match).status, table(season)["A"]["points"], knight_of(b).xp_now) == ("forfeit", 3, 0)

    correct(admin_url(match, "void"), reason="Wrong week")
    assert table(season)["A"]["played"] == 0
    assert "voided: Wrong week" in desk.get(admin_url(match)).text


def test_a_parked_fixture_shows_its_error_to_the_organiser_alone(desk, season, owner, signed_in):
    match = fixture(*teams(season, "AB", coach=owner))
    Fixture.objects.update(parked=True, failures=3, error="KeyError: anvil")
    assert "anvil" in desk.get(admin_url(match)).text
    assert "anvil" not in signed_in(owner).get(admin_url(match)).text
    assert "Parked" in desk.get("/admin/matches/fixture/?parked__exact=1").text
    desk.post(admin_url(match, "retry"), {"csrfmiddlewaretoken": "x"})
    assert not reread(match).parked
