"""What the odds say."""

from datetime import timedelta

import pytest

from league.models import Season, Team
from league.rosters.approval import generate_npc_teams
from matches.forecasts.computing import forecast_step
from matches.forecasts.ratings import Evidence, Ratings, fit_strengths
from matches.models import Fixture, Forecast
from matches.results.voiding import void_result
from matches.standings.counting import Part
from rules.engine.dice import Dice
from rules.registry import GAMES
from tests.factories import StepFactory, approved, fixture, reread, teams
from tests.forecasts import chances, forecast, look, sized, work
from tests.formats import begin, between, club, last_round, plan, play_out, play_round, weekly, win

LATER = timedelta(days=1)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_sampled_by_its_engine(season, game, caplog):
    generate_npc_teams(season=season, count=2)
    fixture(*season.teams.all(), game=game, due=LATER)
    (row,) = forecast(season, games=2, runs=5).fixtures
    home, away = row.sides
    assert (row.method, row.samples, caplog.text) == ("engine", 2, "")
    assert (home.win, home.draw) == pytest.approx((away.loss, away.draw), abs=0.001)


def test_the_better_lance_is_the_favourite_and_his_teams_title_goes_with_the_fixture(season):
    strong = approved(season, "Strong", [{"ws": 6, "s": 5, "t": 5}] * 3)
    fixture(approved(season, "Weak", [{"ws": 1, "s": 2, "t": 2}] * 3), strong, due=LATER)
    odds = forecast(season, games=100, runs=500)
    _, favourite = odds.fixtures[0].sides
    assert (favourite.team, odds.teams[0].team) == (strong, strong)
    assert 0.75 < favourite.win < 1
    assert odds.teams[0].title == pytest.approx(favourite.win + favourite.draw / 2, abs=0.05)


def test_an_event_for_all_teams_has_a_chance_for_each(season):
    fixture(*teams(season, "ABCD"), game="rings", due=LATER)
    (row,) = forecast(season).fixtures
    assert [side.team.name for side in row.sides] == list("ABCD")
    assert 0.3 < sum(side.win for side in row.sides) <= 1


def test_nothing_stored_or_served_depends_on_the_seasons_secret(season):
    StepFactory(season=season)
    teams(season, "ABCD")
    begin(season, "swiss", count=3)
    plan(season, "knock_out", count=2)
    stored = []
    for secret in ("one secret", "another"):
        Season.objects.update(secret=secret)
        Forecast.objects.all().delete()
        look(season)
        with sized(10, 100):
            # The step ends after the trial games of both fixtures, and stores them.
            forecast_step(iter([False] * 20 + [True]).__next__)
            samples = Forecast.objects.get().progress["samples"]
            work()
        assert look(season).fixtures[0].method == "engine"
        stored.append(
            (Forecast.objects.get().odds, {key: each["scorelines"] for key, each in samples.items()})
        )
    assert stored[0] == stored[1]


def test_table_games_go_by_results_and_a_voided_one_is_forgotten(season, organiser):
    a, b = club(season, "AB")
    games = [fixture(a, b, due=LATER) for _ in range(3)]
    assert forecast(season).fixtures[0].sides[0].win == forecast(season).fixtures[0].sides[1].win

    win(games[0], "B", organiser)
    row = forecast(season).fixtures[0]
    assert (row.fixture, row.method, row.samples) == (games[1], "rating", None)
    assert row.sides[1].win > row.sides[0].win + 0.04

    void_result(fixture=reread(games[0]), by=organiser, reason="Wrong game")
    home, away = forecast(season).fixtures[0].sides
    assert home.win == away.win


def test_a_result_in_one_game_says_nothing_of_another_and_a_rating_says_most_of_a_battle(season, organiser):
    a, b = club(season, "AB", table_games=["joust", "slam", "battle"])
    win(fixture(a, b, game="slam"), "B", organiser)
    for game in ("joust", "battle"):
        fixture(a, b, game=game, due=LATER)
    Team.objects.update(rating=100)
    Team.objects.filter(pk=a.pk).update(rating=150)
    joust, battle = (row.sides[0] for row in forecast(season).fixtures)
    assert joust.win + joust.draw / 2 == pytest.approx(3 / 5, abs=0.001)
    assert battle.win + battle.draw / 2 == pytest.approx(9 / 13, abs=0.001)


def test_only_what_the_points_prove_is_called_certain(season, organiser):
    a, b, c, d = club(season, "ABCD")
    weekly(season)
    assert all(0 < chance < 1 for chance in chances(forecast(season, runs=1)).values())

    for loser in (b, c):
        win(between(a, loser), "A", organiser)
    win(between(b, c), "B", organiser)
    titles = chances(forecast(season))
    assert titles["C"] == 0
    assert all(0 < titles[name] < 1 for name in "ABD")
    assert sum(titles.values()) == pytest.approx(1, abs=0.001)

    win(between(a, d), "A", organiser)
    assert chances(forecast(season)) == {"A": 1, "B": 0, "C": 0, "D": 0}


@pytest.mark.slow
def test_the_odds_follow_a_swiss_season_through_its_play_offs(season, organiser):
    club(season, "ABCDEFG")
    begin(season, "swiss", count=2)
    plan(season, "knock_out", count=4)
    odds = forecast(season)
    assert (odds.playoff_places, len(odds.fixtures)) == (4, 3)
    assert sum(chances(odds, "playoffs").values()) == pytest.approx(4, abs=0.01)
    assert sum(chances(odds).values()) == pytest.approx(1, abs=0.01)
    # Each round has three games of two or three points, and a bye.
    assert 16 < sum(chances(odds, "expected_points").values()) <= 24.5

    play_round(season, organiser)
    semi_finals = play_round(season, organiser)
    seeded = {side.team.name for each in semi_finals.fixtures.all() for side in each.sides.all()}
    odds = forecast(season)
    assert chances(odds, "playoffs") == {name: name in seeded for name in "ABCDEFG"}
    assert {name for name, chance in chances(odds).items() if chance} == seeded
    assert [side.draw for row in odds.fixtures for side in row.sides] == [0] * 4

    play_round(season, organiser)
    play_out(last_round(season).fixtures, organiser)
    assert chances(forecast(season)) == {name: name == min(seeded) for name in "ABCDEFG"}


@pytest.mark.parametrize(
    ("format", "settings", "reason"),
    [
        (None, {}, "no_schedule"),
        ("open_play", {}, "open_play"),
        ("round_robin", {"ranked_by": "rating"}, "not_by_points"),
    ],
)
def test_a_season_whose_title_cannot_be_played_out_says_why(season, format, settings, reason):
    club(season, "ABCD", **settings)
    if format:
        begin(season, format, count=3 * (format == "open_play"))
    odds = forecast(season)
    assert (odds.reason, odds.teams, odds.samples) == (reason, [], 0)
    assert odds.reason_words
    assert len(odds.fixtures) == Fixture.objects.count()


def test_a_season_over_the_limit_says_so(season, monkeypatch):
    monkeypatch.setattr("matches.forecasts.reading.MOST_GAMES", 5)
    club(season, "ABCD")
    weekly(season)
    assert forecast(season).reason == "too_large"


def test_the_fit_finds_the_strengths_that_made_the_results():
    true = {"a": 1, "b": 2, "c": 4}
    games = [Evidence((x, y), [1000 * true[x], 1000 * true[y]]) for x, y in ("ab", "bc", "ac")]
    fitted = fit_strengths(dict.fromkeys(true, 100), games)
    assert {team: each / fitted["a"] for team, each in fitted.items()} == pytest.approx(true, rel=0.03)


def test_a_rating_picks_results_as_often_as_it_says():
    ratings, dice = (
        Ratings({"a": 1, "b": 2, "c": 4}, 0.2, [(Part("", "win", 1), Part("", "loss", 0))]),
        Dice("picks"),
    )
    games = [ratings.pick("abc", dice, needs_winner=False) for _ in range(5000)]
    for side, chance in enumerate(ratings.chances("abc", needs_winner=False)):
        seen = [sum(game[side].outcome == each for game in games) / len(games) for each in ("win", "draw")]
        assert seen == pytest.approx(chance, abs=0.025)
