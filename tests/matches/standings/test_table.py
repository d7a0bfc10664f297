"""What counts in a season's table, from the rows in the database."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.campaign.deals import FreeEntry, enter_deal
from league.ledger.causes import open_cause
from league.ledger.rebuilding import rebuilding
from league.ledger.snapshots import as_roster
from league.models import Cause, Entry, Experience, LedgerEntry, Team
from league.rosters.approval import enrol_npc_team
from matches.consequences.feuds import make_offer
from matches.corrections.entries import undo_entry
from matches.models import Bye, PostBattle, Step
from matches.results.voiding import void_result
from matches.standings.cache import compute_standings
from matches.standings.points import give_bonus, set_game_points
from rules.campaign.feuds import Terms
from tests.factories import SeasonFactory, approved, feud_between, knight_of, reread, score, table, teams
from tests.tables import beat, column, configure, decide, mark_entry, meeting, new_round


def gain(cause, team, *, xp=0, shards=0):
    with rebuilding(team.pk):
        Experience.objects.create(cause=cause, knight=knight_of(team), xp=xp, reason="Valour")
        LedgerEntry.objects.create(cause=cause, team=team, shards=shards, reason="Found")


def explore(result, team, shards):
    """As a step of the team's post-battle sequence."""
    at = {"season_id": team.season_id, "round": result.cause.round, "slot": result.cause.slot}
    cause = open_cause(Cause(kind="step", note="Exploration", **at), [team])
    post_battle = PostBattle.objects.create(fixture=result.fixture, team=team, roster=[], rating=0)
    Step.objects.create(post_battle=post_battle, kind="exploration", cause=cause)
    gain(cause, team, shards=shards)


@pytest.mark.parametrize(
    ("tiebreakers", "top", "words"),
    [
        (["head_to_head", "difference"], "A", "head-to-head points"),
        (["difference", "head_to_head"], "B", "score difference"),
    ],
)
def test_the_page_and_the_api_name_the_rule_that_decided(season, organiser, client, tiebreakers, top, words):
    a, b, c = teams(season, "ABC")
    score(meeting(new_round(season, 1), a, b), 1, 0, by=organiser)
    score(meeting(new_round(season, 2), b, c), 9, 0, by=organiser)
    configure(season, tiebreakers=tiebreakers)
    row = client.get(f"/api/v1/seasons/{season.slug}/standings/").json()["standings"][0]
    assert (row["team"]["name"], row["decided_by"]) == (top, tiebreakers[0])
    assert f"placed by {words}" in client.get(f"/seasons/{season.slug}/").text


@pytest.mark.parametrize("ranked_by", ["points", "average", "best", "rating", "wyrdstone"])
def test_losing_the_playoff_final_does_not_change_the_table(season, ranked_by):
    configure(season, ranked_by=ranked_by, min_games=1, points_bye=3)
    a, b, c = teams(season, "ABC")
    beat(new_round(season, 1), a, b)
    beat(new_round(season, 2), b, c)
    before = compute_standings(season)
    final = new_round(season, 3, playoff=True)
    Bye.objects.create(round=final, team=c)
    gain(beat(final, b, a).cause, b, xp=5, shards=4)
    assert compute_standings(season) == before
    assert compute_standings(season, 3)["standings"] == before["standings"]


def test_a_settlement_match_earns_no_points_and_no_wyrdstone(season, organiser):
    configure(season, ranked_by="wyrdstone")
    a, b = teams(season, "AB")
    offer = make_offer(feud=feud_between(a, b), team=a, terms=Terms(gold=1), by=organiser)
    before = column(season, "played", "points", "figure")
    explore(beat(new_round(season, 1, key="settlement", settles=offer), b, a), b, 3)
    assert column(season, "played", "points", "figure") == before


def test_unplayed_fixtures_are_not_draws(season):
    a, b, c, d = teams(season, "ABCD")
    rounds = [new_round(season, number) for number in (1, 2, 3)]
    pairs = [(a, b), (c, d), (a, c), (b, d), (a, d), (b, c)]
    first, *_ = [meeting(rounds[at // 2], *pair) for at, pair in enumerate(pairs)]
    decide(first, "win", "loss")
    assert sorted(column(season, "played", "drawn")) == [("A", 1, 0), ("B", 1, 0), ("C", 0, 0), ("D", 0, 0)]


def test_a_concession_earns_less_than_a_loss_and_is_marked(season, client):
    configure(season, points_loss=1)
    a, b, c, d = teams(season, "ABCD")
    round = new_round(season, 1)
    beat(round, a, b)
    decide(meeting(round, c, d), "win", "forfeit")
    assert column(season, "lost", "points", "forfeited")[2:] == [("B", 1, 1, 0), ("D", 1, 0, 1)]
    page = client.get(f"/seasons/{season.slug}/").text
    assert page.count("1 forfeited") == 1
    assert "1 for a loss, 0 for conceding" in page


def test_allies_each_get_the_points_for_a_shared_win(season):
    decide(meeting(new_round(season, 1), *teams(season, "ABC")), "win", "win", "loss")
    assert column(season, "won", "shared_wins", "points") == [("A", 1, 1, 2), ("B", 1, 1, 2), ("C", 0, 0, 0)]


def test_a_struck_teams_games_count_for_nobody_and_its_history_stays(season, organiser, client):
    a, _, d = teams(season, "ABD")
    result = beat(new_round(season, 1), a, d)
    give_bonus(season=season, team=d, points=9, reason="Painted", by=organiser)
    mark_entry(d, left=True, struck=True)
    assert column(season, "rank", "placed", "played", "points", "unplaced_because") == [
        ("A", 1, True, 0, 0, None),
        ("B", 1, True, 0, 0, None),
        ("D", None, False, 0, 0, "struck"),
    ]
    assert reread(result.fixture).result == result
    assert "has left, and its games are struck out" in client.get(f"/seasons/{season.slug}/").text


def test_a_team_that_left_and_forfeits_the_rest_keeps_its_place_and_is_marked(season, client):
    a, b, d = teams(season, "ABD")
    beat(new_round(season, 1), a, d)
    decide(meeting(new_round(season, 2), b, d), "win", "forfeit")
    mark_entry(d, left=True)
    assert column(season, "rank", "points", "left") == [
        ("A", 1, 3, False),
        ("B", 2, 3, False),
        ("D", 3, 0, True),
    ]
    assert "<small>has left</small>" in client.get(f"/seasons/{season.slug}/").text


def test_npc_teams_can_be_kept_out_of_the_places(season):
    configure(season, npcs_placed=False, points_loss=1)
    beat(new_round(season, 1), approved(season, "N", npc=True), approved(season, "A"))
    assert column(season, "rank", "points", "unplaced_because") == [("A", 1, 1, None), ("N", None, 3, "npc")]


def test_a_game_with_points_of_its_own_takes_the_rest_from_the_season(season, organiser):
    configure(season, points_loss=1)
    a, b = teams(season, "AB")
    beat(new_round(season, 1, "joust"), a, b)
    beat(new_round(season, 2, "rings"), b, a)
    assert column(season, "points") == [("A", 4), ("B", 4)]
    set_game_points(season=season, game="joust", points={"win": 0}, by=organiser)
    assert column(season, "points") == [("B", 4), ("A", 1)]


def test_a_bye_is_no_game_and_earns_its_points_only_while_its_round_has_a_result(season, organiser):
    configure(season, points_bye=2, points_turning_up=1)
    a, b, c = teams(season, "ABC")
    fixture = meeting(new_round(season, 1), a, b)
    Bye.objects.create(round=fixture.round, team=c)
    assert table(season)["C"]["points"] == 0
    decide(fixture, "win", "loss")
    assert ("C", 2, 1, 0, "") in column(season, "points", "byes", "played", "form")
    void_result(fixture=reread(fixture), by=organiser, reason="Wrong fixture")
    assert table(season)["C"]["points"] == 0


def test_a_forfeit_written_ahead_of_its_round_does_not_bring_the_bye_forward(season):
    configure(season, points_bye=2)
    a, b, c, d, e = teams(season, "ABCDE")
    round = new_round(season, 1)
    Bye.objects.create(round=round, team=e)
    other = meeting(round, c, d)
    decide(meeting(round, a, b), "win", "forfeit")
    assert table(season)["E"]["points"] == 0
    decide(other, "forfeit", "forfeit")
    assert table(season)["E"]["points"] == 2


def test_a_team_that_plays_in_the_round_after_all_has_had_no_bye(season):
    configure(season, points_bye=2)
    a, b = teams(season, "AB")
    Bye.objects.create(round=new_round(season, 1), team=b)
    beat(new_round(season, 1, "joust", key="joust", open_play=True), a, b)
    assert column(season, "points", "byes") == [("A", 3, 0), ("B", 0, 0)]


@pytest.mark.slow
def test_open_play_counts_a_teams_first_games_as_reported_even_after_a_correction(season, organiser, client):
    configure(season, games_a_round=2, points_loss=1)
    a, b, c, d = teams(season, "ABCD")
    rings, joust = (
        new_round(season, 1, open_play=True),
        new_round(season, 1, "joust", key="joust", open_play=True),
    )
    first = beat(rings, a, b).fixture
    beat(joust, c, a)
    beat(rings, a, d)
    beat(new_round(season, 2, open_play=True), a, d)
    score(first, 5, 0, by=organiser)
    rows = column(season, "form", "points", "uncounted")
    assert rows == [("A", "WLW", 7, 1), ("C", "W", 3, 0), ("D", "LL", 2, 0), ("B", "L", 1, 0)]
    assert "1 game not counted" in client.get(f"/seasons/{season.slug}/").text
    void_result(fixture=reread(first), by=organiser, reason="Never played")
    assert column(season, "form", "uncounted")[0] == ("A", "LWW", 0)


def test_the_cap_leaves_scheduled_rounds_alone(season):
    configure(season, games_a_round=1)
    a, b = teams(season, "AB")
    round = new_round(season, 1)
    beat(round, a, b)
    beat(round, a, b)
    beat(new_round(season, 1, "joust", key="joust", open_play=True), a, b)
    assert column(season, "points", "uncounted")[0] == ("A", 9, 0)


def test_wyrdstone_is_what_was_found_and_stands_sold_or_not(season, organiser):
    configure(season, ranked_by="wyrdstone")
    a, b = teams(season, "AB")
    rich = as_roster(a, a.knights.all())
    enrol_npc_team(season=season, roster=type(rich)(**{**vars(rich), "name": "C", "shards": 9}))
    explore(beat(new_round(season, 1), a, b), b, 3)
    enter_deal(team=b, deal=FreeEntry("Sold", gold=60, shards=-3), by=organiser)
    mistake = enter_deal(team=a, deal=FreeEntry("A slip", shards=5), by=organiser)
    undo_entry(cause=mistake, by=organiser, reason="A slip")
    gain(beat(new_round(season, 2), a, b).cause, a, shards=4)
    assert column(season, "figure") == [("A", 4), ("B", 3), ("C", 0)]
    assert column(season, "figure", round=1)[0] == ("B", 3)


def test_wyrdstone_from_a_game_over_the_cap_does_not_rank(season):
    configure(season, ranked_by="wyrdstone", games_a_round=1)
    a, b, c = teams(season, "ABC")
    round = new_round(season, 1, open_play=True)
    explore(beat(round, a, b), a, 1)
    second = beat(round, a, c)
    explore(second, a, 5)
    explore(second, c, 2)
    assert column(season, "figure") == [("C", 2), ("A", 1), ("B", 0)]


@pytest.mark.parametrize("ranked_by", ["points", "average", "best", "rating", "wyrdstone"])
def test_the_table_as_of_a_round_is_the_table_that_stood_then(season, organiser, ranked_by):
    configure(season, ranked_by=ranked_by, min_games=2, best_games=2, points_bye=1)
    sides, stood = teams(season, "ABC"), []
    for number in (1, 2, 3):
        winner, loser, resting = sides[number:] + sides[:number]
        round = new_round(season, number)
        Bye.objects.create(round=round, team=resting)
        gain(beat(round, winner, loser).cause, loser, xp=number, shards=number)
        give_bonus(season=season, team=loser, points=number, reason="Sporting", by=organiser)
        stood.append(compute_standings(season)["standings"])
    assert [compute_standings(season, number)["standings"] for number in (1, 2, 3)] == stood


@pytest.mark.parametrize("ranked_by", ["rating", "wyrdstone"])
def test_a_past_seasons_table_does_not_move_when_its_teams_play_on(season, ranked_by):
    configure(season, ranked_by=ranked_by)
    a, b = teams(season, "AB")
    gain(beat(new_round(season, 1), a, b).cause, a, xp=2, shards=1)
    before, later = compute_standings(season), SeasonFactory()
    Team.objects.update(season=later)
    Entry.objects.bulk_create(Entry(season=later, team=team) for team in (a, b))
    gain(beat(new_round(later, 1), b, a).cause, b, xp=9, shards=9)
    assert compute_standings(season) == before
    assert table(later)["B"]["team"]["rating"] == 24


@pytest.mark.parametrize("round", [None, 1])
def test_a_table_asks_no_more_queries_as_the_season_grows(season, organiser, round):
    configure(season, ranked_by="wyrdstone")
    first = new_round(season, 1)

    def queries_after(names):
        for pair in names:
            a, b = teams(season, pair)
            explore(beat(first, a, b), a, 1)
            give_bonus(season=season, team=b, points=1, reason="Painted", by=organiser)
        with CaptureQueriesContext(connection) as captured:
            compute_standings(season, round)
        return len(captured)

    assert queries_after(["AB"]) == queries_after(["CD", "EF"])
