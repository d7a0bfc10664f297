"""Opening a match, and how a live fixture sits with the rest of the season."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from league.errors import LeagueError
from league.rosters.approval import delete_team
from matches.lineups.battle_report import BattleReport, Part
from matches.live.challenges import MOST_OPEN
from matches.models import Fixture, LiveMatch
from matches.reports.filing import file_report
from matches.reports.versions import Filing
from matches.schedule.leavers import leave_season
from matches.schedule.rescheduling import call_off_fixture
from matches.schedule.rollover import end_season
from matches.schedule.rounds import alter, close_round, create_round
from matches.worker.timed_jobs import run_timed_jobs, work_until_idle
from rules.engine.driver import play
from tests.battles import conflicts
from tests.factories import (
    SeasonFactory,
    UserFactory,
    fixture,
    reread,
    resolve_fixture,
    score,
    table,
    unhorse,
)
from tests.live import LATER, Player, play_on, row, run_out, side, start


def fall_due():
    Fixture.objects.update(due_at=timezone.now())
    return list(work_until_idle())


def test_a_fixture_is_simulated_if_the_challenge_is_not_accepted(red, blue, reds, blues):
    game = fixture(reds, blues, due=LATER)
    match = red.challenge(fixture=game.pk)
    assert (match["state"], match["awaited"]) == ("lobby", ["Blues"])
    blue.challenge(409, fixture=game.pk)
    assert fall_due() == [game.pk]
    assert reread(game).result.simulated
    assert "settled another way" in blue.read(match)["reason"]
    assert reread(game).attempt == 1


def test_a_live_fixture_is_left_alone_and_holds_up_nobody(begun, reds, npcs):
    match = begun()
    later = fixture(reds, npcs, due=2 * LATER)
    assert fall_due() == [later.pk]
    assert row(match).state == "playing"


def test_a_worker_gives_up_a_fixture_that_goes_live_under_it(red, reds, npcs):
    game = fixture(reds, npcs)

    def slowly(*arguments):
        red.challenge(fixture=game.pk)
        return play(*arguments)

    with patch("matches.worker.resolving.play", slowly):
        assert not resolve_fixture(fixture_id=game.pk)
    assert reread(game).live


def test_a_fixture_cannot_jump_the_queue(red, reds, npcs):
    fixture(reds, npcs, due=LATER)
    assert "played first" in red.challenge(400, fixture=fixture(reds, npcs, due=2 * LATER).pk)["detail"]


def test_a_live_table_fixture_takes_no_report_and_meets_no_deadline(begun, season, owner):
    season.table_games, season.at_deadline = ["joust"], "forfeit"
    season.save()
    game = row(begun()).fixture
    with pytest.raises(LeagueError, match="played live"):
        file_report(
            fixture=reread(game), filing=Filing(BattleReport((Part(score=1), Part(score=0)))), by=owner
        )
    Fixture.objects.update(deadline=timezone.now())
    run_timed_jobs()
    assert reread(game).status == "unplayed"


def test_the_organisers_result_overtakes_a_match(begun, red, blue, organiser):
    match = begun("rings")
    score(row(match).fixture, 3, 1, by=organiser)
    assert "settled another way" in red.answer(match, "roll", 409)["detail"]
    run_timed_jobs()
    assert red.read(match)["state"] == "called_off"
    assert red.read(match)["seed"] is None


@pytest.mark.slow
def test_a_change_of_schedule_does_not_throw_a_match_away(begun, red, blue, reds, npcs, season, organiser):
    match = begun("rings")
    game, asked = row(match).fixture, {"by": organiser, "reason": "Snow"}
    for change in (
        lambda: call_off_fixture(fixture=game, **asked),
        lambda: leave_season(season=season, team=reds, **asked),
        lambda: end_season(season=season, **asked),
    ):
        with pytest.raises(LeagueError, match="being played live"):
            change()
    close_round(game.round)
    play_on(match, red, blue)
    assert reread(game).status == "played"


def test_only_the_organiser_calls_off_a_fixture_under_way(begun, red, organiser):
    match = begun()
    assert not red.read(match)["you"]["may_call_off"]
    assert "Only the organiser" in red.do(match, "call-off", 403)["detail"]
    assert Player(organiser).do(match, "call-off", reason="Asked by both")["state"] == "called_off"


def test_a_challenge_can_be_declined_or_lapse(red, blue):
    declined, lapsed = (red.challenge(game="joust", teams=["reds", "blues"]) for _ in range(2))
    Player(UserFactory()).do(declined, "call-off", 403)
    assert blue.do(declined, "call-off")["state"] == "called_off"
    run_out(lapsed)
    assert "not taken up" in red.read(lapsed)["reason"]


@pytest.mark.slow
def test_a_game_of_open_play_is_made_by_playing_it(red, blue, season):
    season.table_games = ["rings"]
    season.save()
    create_round(
        season=season,
        game="rings",
        options={},
        starts_at=timezone.now() - timedelta(1),
        meetings=[],
        open_play=True,
    )
    asked = {"game": "rings", "teams": ["reds", "blues"], "friendly": False}
    blue.do(red.challenge(**asked), "call-off")
    assert not Fixture.objects.current().exists()
    match = start(red, blue, **asked)
    assert Fixture.objects.current().get().live
    play_on(match, red, blue)
    assert table(season)["Reds"]["played"] == 1


@pytest.mark.slow
def test_three_teams_ride_at_the_rings_with_the_bot_among_them(red, blue, reds, blues, npcs, season):
    match = start(red, blue, fixture=fixture(reds, npcs, blues, game="rings", due=LATER).pk)
    play_on(match, red, blue)
    assert [line["played"] for line in table(season).values()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 400, "Give a fixture"),
        ({"fixture": 1, "game": "joust"}, 400, "settles this"),
        ({"fixture": 999}, 400, "no fixture"),
        ({"game": "battle", "teams": ["reds", "blues"]}, 400, "not a valid choice"),
        ({"game": "joust", "teams": ["blues", "greys"]}, 403, "only your own"),
        ({"game": "joust", "teams": ["reds", "reds"]}, 400, "different teams"),
        ({"game": "joust", "teams": ["reds", "blues", "greys"]}, 400, "two sides"),
        ({"game": "joust", "teams": ["reds", "moles"]}, 400, "no team “moles”"),
        ({"game": "joust", "teams": ["reds", "strangers"]}, 400, "one season"),
        ({"game": "joust", "teams": ["reds", "blues"], "options": {"style": "x"}}, 400, "style must be"),
        ({"game": "joust", "teams": ["reds", "blues"], "bots": ["reds"]}, 400, "every side of yours"),
        ({"game": "joust", "teams": ["reds", "blues"], "bots": ["greys"]}, 400, "not a side"),
        ({"game": "joust", "teams": ["reds", "blues"], "friendly": False}, 400, "no joust left"),
        ({"game": "quidditch", "teams": ["reds", "few"]}, 400, "Few cannot field"),
        ({"game": "slam", "teams": ["reds", "blues"], "options": {"real_mead": True}}, 400, "at a table"),
    ],
)
def test_a_bad_challenge_is_refused_with_its_cause(body, status, cause, red, blues, npcs, season):
    side(SeasonFactory(public=False), "Moles")
    side(SeasonFactory(), "Strangers")
    side(season, "Few", size=3).knights.update(misses=1)
    assert cause in red.challenge(status, **body)["detail"]
    assert not LiveMatch.objects.exists()


def test_a_season_may_keep_its_fixtures_from_live_play(red, reds, npcs, season):
    season.live_fixtures = False
    season.save()
    assert "only friendlies" in red.challenge(400, fixture=fixture(reds, npcs, due=LATER).pk)["detail"]


def test_a_coach_has_only_so_many_matches_open(red, blues):
    for _ in range(MOST_OPEN):
        red.challenge(game="joust", teams=["reds", "blues"])
    assert "Finish one first" in red.challenge(400, game="joust", teams=["reds", "blues"])["detail"]


def test_a_private_seasons_match_is_hidden(begun, blue, season):
    match = begun()
    season.public = False
    season.save()
    stranger = Player(UserFactory())
    stranger.read(match, status=404)
    stranger.do(match, "ready", 404)
    assert stranger.client.get("/api/v1/matches/").json()["results"] == []
    assert stranger.client.get(f"/play/{match['id']}/").status_code == 404
    assert "Reds" not in stranger.client.get("/play/").text
    assert blue.read(match)["state"] == "playing"


def test_a_friendly_does_not_keep_a_team_from_being_deleted(red, npcs):
    red.challenge(game="joust", teams=["reds", "greys"])
    delete_team(team=npcs)
    assert not LiveMatch.objects.exists()


@pytest.mark.slow
def test_a_knight_who_dies_elsewhere_in_mid_match_shows_as_a_conflict(begun, red, blue, blues, npcs):
    match = begun("joust", at_table=True, war=True, knocks=False)
    unhorse(npcs, blues, (1, 1))
    for faces in ([1], [6], [1, 1], [6, 6], [1], [1, 1]):
        red.answer(match, faces)
    for player in (red, blue):
        player.do(match, "confirm", epoch=0)
    blues.refresh_from_db()
    assert "Blues 1" in " ".join(conflicts(blues))


def test_a_challenge_lasts_as_long_as_its_fixture_is_put_off(red, reds, blues):
    game = fixture(reds, blues, due=LATER)
    match = red.challenge(fixture=game.pk)
    alter(Fixture.objects.all(), due_at=game.due_at + LATER)
    run_timed_jobs()
    assert row(match).due_at == game.due_at + LATER
