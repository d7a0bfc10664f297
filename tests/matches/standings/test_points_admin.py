import pytest
from django.utils.html import escape

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import LogLine
from matches.models import Bonus, GamePoints
from matches.standings.points import give_bonus, set_game_points, undo_bonus
from tests.factories import SeasonFactory, approved, table
from tests.tables import beat, new_round

ADD_BONUS, ADD_POINTS = "/admin/matches/bonus/add/", "/admin/matches/gamepoints/add/"


@pytest.fixture
def team(season, owner):
    """It has won round 1. Round 2 is unplayed, and round 3 is a play-off."""
    team = approved(season, "A", coach=owner)
    beat(new_round(season, 1, "joust"), team, approved(season, "B"))
    new_round(season, 2)
    new_round(season, 3, playoff=True)
    return team


def bonus_form(team, **fields):
    return {"entry": team.entries.get().pk, "points": -2, "reason": "Late", "round": "", **fields}


def test_a_penalty_is_in_the_table_with_its_reason_and_in_the_log(season, team, desk, client, organiser):
    reason = "<b>Loaded</b> dice & lies"
    desk.post(ADD_BONUS, bonus_form(team, reason=reason))
    row = table(season)["A"]
    assert (row["points"], row["bonuses"]) == (1, [{"round": 1, "points": -2, "reason": reason}])
    assert f"−2 in round 1: {escape(reason)}" in client.get(f"/seasons/{season.slug}/").text
    line = LogLine.objects.get(what="Penalty of 2 for A, in round 1")
    assert (line.by, line.why, line.teams.get(), line.season) == (organiser, reason, team, season)


def test_a_double_click_gives_one_bonus(team, desk):
    for _ in range(2):
        desk.post(ADD_BONUS, bonus_form(team, csrfmiddlewaretoken="one page"))
    assert Bonus.objects.count() == 1


def test_an_undone_bonus_leaves_the_table_and_keeps_its_history(season, team, desk, organiser):
    bonus = give_bonus(season=season, team=team, points=2, reason="Painted", by=organiser)
    assert table(season)["A"]["points"] == 5
    desk.post(admin_url(bonus, "undo"), {"reason": "Only primed"})
    assert "undone already" in desk.post(admin_url(bonus, "undo"), {"reason": "Again"}).text
    assert (table(season)["A"]["points"], table(season)["A"]["bonuses"]) == (3, [])
    page = desk.get(admin_url(bonus)).text
    assert ("Painted" in page, "Only primed" in page) == (True, True)
    assert LogLine.objects.get(what__startswith="Undone: Bonus").why == "Only primed"
    assert [desk.post(admin_url(bonus, page)).status_code for page in ("change", "delete")] == [403, 403]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"points": 0}, "Give 1 to 1000 points"),
        ({"points": 10**20}, "Give 1 to 1000 points"),
        ({"reason": " "}, "required"),
        ({"round": 3}, "no round 3 that counts"),
        ({"round": 10**20}, "that counts in its table"),
        ({"round": -1}, "greater than or equal to 0"),
        ({"entry": 0}, "valid choice"),
    ],
)
def test_a_bad_bonus_is_refused_with_its_cause(team, desk, fields, message):
    assert message in desk.post(ADD_BONUS, bonus_form(team, **fields)).text
    assert not Bonus.objects.exists()


def test_the_functions_refuse_what_the_forms_cannot_send(season, team, organiser):
    with pytest.raises(LeagueError, match="A is not in"):
        give_bonus(season=SeasonFactory(), team=team, points=1, reason="Painted", by=organiser)
    bonus = give_bonus(season=season, team=team, points=1, reason="Painted", by=organiser)
    with pytest.raises(LeagueError, match="Give a reason"):
        undo_bonus(bonus=bonus, reason=" ", by=organiser)
    with pytest.raises(LeagueError, match="no outcome “victory”"):
        set_game_points(season=season, game="joust", points={"victory": 1}, by=organiser)


def test_a_coach_reads_their_own_bonus_and_cannot_undo_it(season, team, organiser, owner, rival, signed_in):
    bonus = give_bonus(season=season, team=team, points=-1, reason="Late", by=organiser)
    assert [signed_in(user).get(admin_url(bonus)).status_code for user in (owner, rival)] == [200, 302]
    assert signed_in(owner).post(admin_url(bonus, "undo"), {"reason": "Unfair"}).status_code == 403


def test_a_games_points_can_be_set_changed_and_cleared(season, team, desk, client):
    form = {"season": season.pk, "game": "joust", "win": 1}
    desk.post(ADD_POINTS, form)
    assert table(season)["A"]["points"] == 1
    assert "Joust: 1 for a win" in client.get(f"/seasons/{season.slug}/").text
    own = client.get(f"/api/v1/seasons/{season.slug}/").json()["game_points"]
    assert (list(own), own["joust"]["win"], own["joust"]["shared_win"]) == (["joust"], 1, 2)
    assert "points of its own in this season already" in desk.post(ADD_POINTS, form).text
    row = GamePoints.objects.get()
    desk.post(admin_url(row), {"turning_up": 2})
    assert table(season)["A"]["points"] == 5
    desk.post(admin_url(row, "delete"), {"post": "yes"})
    assert table(season)["A"]["points"] == 3
    assert LogLine.objects.filter(what__contains="Joust", what__regex="^(Set the|Gave)").count() == 3


@pytest.mark.parametrize(("fields", "message"), [({}, "at least one outcome"), ({"win": 2000}, "to 1000")])
def test_bad_points_for_a_game_are_refused(season, desk, fields, message):
    assert message in desk.post(ADD_POINTS, {"season": season.pk, "game": "joust", **fields}).text
    assert not GamePoints.objects.exists()
