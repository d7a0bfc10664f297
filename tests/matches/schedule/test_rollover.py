import pytest

from league.errors import LeagueError
from league.models import Deed, Feud, Season
from matches.consequences.feuds import make_offer
from matches.corrections.entries import enter_drink, enter_injury
from matches.models import Fixture
from matches.schedule.rollover import end_season, roll_over
from matches.worker.timed_jobs import run_timed_jobs
from rules.campaign.feuds import Terms
from rules.engine.result import Harm
from tests.factories import SeasonFactory, approved, feud_between, fixture, knight_of, table, teams
from tests.formats import begin, clock, club, mark_reported, plan, weekly


def next_season(season, sides, by):
    end_season(season=season, by=by)
    new = roll_over(season=season, teams=sides, name="Spring", by=by)
    for team in sides:
        team.refresh_from_db()
    return new


@pytest.mark.clause("C28")
def test_the_new_season_clears_a_missed_game_and_drink_and_keeps_a_lost_point_of_toughness(season, organiser):
    (team,) = teams(season, "A")
    harm = Harm(result="chest_wound", roll=26, changes={"T": -1}, misses=1)
    enter_injury(knight=knight_of(team), harm=harm, reason="Last round", by=organiser)
    enter_drink(knight=knight_of(team), left_with=-1, reason="The feast", by=organiser)
    before = knight_of(team).in_round(0)
    assert (before.misses, before.sobriety, before.profile.T) == (1, -1, 2)
    next_season(season, [team], organiser)
    after = knight_of(team).in_round(0)
    assert (after.misses, after.sobriety, after.profile.T) == (0, None, 2)


@pytest.mark.clause("C28")
def test_knights_gold_deeds_and_feuds_go_on_and_the_old_table_stays(season, organiser, client):
    a, b = sides = teams(season, "AB")
    feud = feud_between(a, b)
    a.refresh_from_db()
    gold, old_table, deeds = a.gold, table(season), list(Deed.objects.standing())
    new = next_season(season, sides, organiser)
    assert (a.season, a.gold, list(Deed.objects.standing())) == (new, gold, deeds)
    assert [knight.status for knight in b.knights.all()] == ["dead", "active", "active"]
    assert Feud.objects.open().get() == feud
    assert Fixture.objects.with_sides().get(pk=fixture(a, b).pk).grudge
    assert "Unhorsed B 1" in client.get(f"/knights/{knight_of(a).pk}/").text
    assert (table(season), [row["played"] for row in table(new).values()]) == (old_table, [0, 0])


def test_a_new_season_has_the_same_settings_programme_and_stages_but_its_own_dice(season, organiser):
    sides = club(season, "AB", points_win=5, time_zone="Europe/Berlin")
    weekly(season, double=True)
    plan(season, "knock_out", count=2)
    new = next_season(season, sides, organiser)
    assert (new.slug, new.points_win, new.time_zone, new.table_games) == (
        "spring",
        5,
        "Europe/Berlin",
        ["joust"],
    )
    assert (new.finished, new.open_for_rosters, new.secret == season.secret) == (False, True, False)
    assert (new.programme.get().game, season.programme.count(), run_timed_jobs()) == ("joust", 1, 0)
    weekly(new)
    assert [str(stage) for stage in new.stages.all()] == ["Round robin", "Play-offs for the top 2"]


def test_ending_a_season_calls_off_what_is_unplayed_but_not_over_a_report(season, organiser):
    a, b = teams(season, "AB")
    feud = feud_between(a, b)
    b.npc = True
    b.save(update_fields=["npc"])
    club(season, "C")
    begin(season, "round_robin")
    plan(season, "knock_out", count=2)
    make_offer(feud=feud, team=a, terms=Terms(game="joust"), by=organiser)
    mark_reported(Fixture.objects.last())
    with pytest.raises(LeagueError, match="waiting for an answer"):
        end_season(season=season, by=organiser)
    mark_reported(Fixture.objects.last(), False)
    end_season(season=season, by=organiser)
    assert sorted(Fixture.objects.values_list("status", flat=True)) == ["played"] + ["void"] * 4
    assert run_timed_jobs() == 0
    for attempt in (lambda: end_season(season=season, by=organiser), lambda: fixture(a, b)):
        with pytest.raises(LeagueError, match="has ended"):
            attempt()


def test_ending_a_season_closes_open_play(season, organiser):
    club(season, "AB")
    begin(season, "open_play", count=3)
    with clock(9):
        end_season(season=season, by=organiser)
        assert (run_timed_jobs(), season.rounds.open_now().count()) == (0, 0)
    assert roll_over(season=season, teams=[], name="Spring", by=organiser).stages.get().length == 3


def test_a_team_goes_only_from_an_ended_season_to_one_newer_unfinished_one(organiser):
    older, season, ended, newer, newest = (SeasonFactory(finished=at == 2) for at in range(5))
    a, b = teams(season, "AB")
    approved(newer, "b")

    def refused(message, sides=(a,), **where):
        with pytest.raises(LeagueError, match=message):
            roll_over(season=season, teams=sides, by=organiser, **where)

    refused("one unfinished season", into=newer)
    end_season(season=season, by=organiser)
    refused("newer season", into=older)
    refused("has ended", into=ended)
    refused("a name")
    refused("called B already", [a, b], into=newer)
    roll_over(season=season, teams=[a], into=newer, by=organiser)
    refused("another season already", into=newest)
    refused("another season already", name="Summer")
    assert (Season.objects.count(), list(season.teams.all())) == (5, [b])
