import pytest
from django.db import IntegrityError

from league.errors import LeagueError
from league.ledger.causes import open_cause
from league.models import Cause, Injury
from matches.models import Result
from matches.reports.filing import rule_on
from matches.results.voiding import void_result
from tests.battles import filing, side
from tests.factories import fixture, knight_of, present_state, reread, score, table, teams, unhorse


def test_one_of_six_fixtures_played_shows_one_game_each_and_no_draws(season, organiser):
    a, b, c, d = teams(season, "ABCD")
    first, *_ = [fixture(*pair) for pair in ((a, b), (c, d), (a, c), (b, d), (a, d), (b, c))]
    score(first, 2, 1, by=organiser)
    assert {name: (row["played"], row["drawn"]) for name, row in table(season).items()} == {
        "A": (1, 0),
        "B": (1, 0),
        "C": (0, 0),
        "D": (0, 0),
    }


def test_a_loss_and_a_forfeit_earn_their_own_points_and_the_forfeit_is_marked(season, organiser, client):
    season.points_loss = 1
    season.save()
    a, b, c = teams(season, "ABC")
    score(fixture(a, b), 5, 1, by=organiser)
    score(fixture(a, c), 5, None, by=organiser)
    assert [(row["points"], row["forfeited"], row["score_for"]) for row in table(season).values()] == [
        (6, 0, 5),
        (1, 0, 1),
        (0, 1, 0),
    ]
    assert "1 forfeited" in client.get(f"/seasons/{season.slug}/").text


def test_a_table_game_pays_its_purse_and_counts_for_those_who_played(season, organiser):
    a, b = teams(season, "AB")
    score(fixture(a, b), 9, 3, fielded=[knight_of(a, 2), knight_of(b)], by=organiser)
    assert [(k.games, k.xp_now) for k in (knight_of(a), knight_of(a, 2), knight_of(b))] == [
        (0, 0),
        (1, 1),
        (1, 0),
    ]
    assert a.ledger.last().gold == 10


def test_a_voided_result_leaves_the_fixture_unplayed_and_the_old_version_in_the_log(season, organiser):
    match = fixture(*teams(season, "AB"))
    seed = match.seed("match")
    score(match, 2, 1, by=organiser)
    void_result(fixture=reread(match), by=organiser, reason="Wrong fixture")
    match = reread(match)
    (old,) = match.results.all()
    assert (match.status, match.round.number, match.result) == ("unplayed", 1, None)
    assert (old.standing, old.cause.voided_by, old.cause.voided_because) == (
        False,
        organiser,
        "Wrong fixture",
    )
    assert match.seed("match") != seed


@pytest.mark.parametrize("injury", [[(1, 1)], [(6, 1), 4], [(1, 6), 2, (3, 6), (3, 5), 3]])
def test_voiding_twice_undoes_points_gold_experience_injuries_and_recruits_once(season, organiser, injury):
    sides = teams(season, "AB", npc=True, knights=[{"equipment": ["Warhorse"], "xp": 1}, {}, {}])
    before = present_state(*sides), table(season)
    match = unhorse(*sides, *injury)
    assert present_state(*sides) != before[0]
    void_result(fixture=match, by=organiser, reason="Never happened")
    for again in (match, reread(match)):
        with pytest.raises(LeagueError):
            void_result(fixture=again, by=organiser, reason="Again")
    assert (present_state(*sides), table(season)) == before
    assert Injury.objects.exists()
    assert not Injury.objects.standing().exists()


def test_a_recruit_who_has_played_since_leaves_and_keeps_his_game_when_his_hiring_is_voided(
    season, organiser
):
    a, b = teams(season, "AB", npc=True)
    killing = unhorse(a, b, (1, 1))
    score(fixture(a, b), 1, 0, fielded=[knight_of(b, 4)], by=organiser)
    void_result(fixture=killing, by=organiser, reason="Never happened")
    assert (knight_of(b).status, knight_of(b, 4).status, knight_of(b, 4).games) == ("active", "left", 1)


def test_a_corrected_score_is_a_new_version_and_moves_the_purse(season, organiser):
    a, b = teams(season, "AB")
    match = fixture(a, b)
    score(match, 2, 1, by=organiser)
    score(match, 1, 2, by=organiser)
    assert list(match.results.values_list("version", "standing")) == [(1, False), (2, True)]
    assert [each["gold"] for each in present_state(a, b)[0]] == [500, 510]


def test_entering_round_two_before_round_one_gives_the_same_table(season, organiser):
    a, b = teams(season, "AB")
    first, second = fixture(a, b), fixture(b, a)
    score(second, 7, 0, by=organiser)
    score(first, 3, 1, by=organiser)
    assert [(name, row["form"], row["score_for"]) for name, row in table(season).items()] == [
        ("B", "LW", 8),
        ("A", "WL", 3),
    ]


def test_a_second_click_is_refused_and_one_result_stands(season, organiser):
    a, b = teams(season, "AB")
    match, won = fixture(a, b), filing(side("win", fielded=[]), side(fielded=[]))
    rule_on(fixture=match, filing=won, by=organiser)
    with pytest.raises(LeagueError, match="changed since"):
        rule_on(fixture=match, filing=won, by=organiser)
    assert Result.objects.count() == 1


def test_the_database_itself_allows_one_standing_result(season, organiser):
    match = fixture(*teams(season, "AB"))
    score(match, 1, 0, by=organiser)
    cause = open_cause(Cause(kind="result", season=season, round=1, slot=1), [], position=2)
    with pytest.raises(IntegrityError):
        Result.objects.create(fixture=match, version=2, kind="played", simulated=False, cause=cause)
