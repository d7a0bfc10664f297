"""What a finished match says of its result, on its page and in the API."""

import pytest

from matches.lineups.battle_report import Part
from matches.models import Round
from tests.battles import corrected
from tests.factories import score
from tests.live import row, start


def ride(match, red, blue, bands=(6, 0)):
    for band in bands:
        for _ in range(6):
            red.answer(match, band)
    for player in (red, blue):
        player.do(match, "confirm", epoch=0)
    return match


@pytest.fixture
def won_by_reds(begun, red, blue):
    return ride(begun("rings", at_table=True), red, blue)


def page_of(client, match):
    return client.get(f"/play/{match['id']}/").text


@pytest.mark.slow
def test_an_amendment_replaces_the_winner(won_by_reds, red, organiser, client):
    assert "Victory to Reds" in page_of(client, won_by_reds)
    assert red.read(won_by_reds)["correction"] is None
    corrected(row(won_by_reds).fixture, Part(score=2), Part(score=9), by=organiser)
    seen, page = red.read(won_by_reds), page_of(client, won_by_reds)
    assert seen["verdict"] == "The organiser amended the result: Reds lost (2), Blues won (9)."
    assert (seen["result"]["scores"], seen["result"]["outcomes"]) == ([2, 9], ["loss", "win"])
    assert seen["correction"] == "amended"
    assert seen["verdict"] in page
    assert "Victory to Reds" not in page


@pytest.mark.slow
@pytest.mark.parametrize("then", ["nothing", "a score", "another live match"])
def test_a_voided_match_names_no_winner_whatever_comes_after(then, won_by_reds, red, blue, organiser, client):
    fixture = row(won_by_reds).fixture
    corrected(fixture, by=organiser)
    if then == "a score":
        score(fixture, 1, 2, by=organiser)
    if then == "another live match":
        again = ride(start(red, blue, fixture=fixture.pk, at_table=True), red, blue, bands=(0, 6))
        assert red.read(again)["verdict"].endswith("Victory to Blues.")
    seen, page = red.read(won_by_reds), page_of(client, won_by_reds)
    assert (seen["correction"], seen["result"]) == ("voided", None)
    assert seen["verdict"] == "The organiser voided the result."
    assert "This match counts for nothing." in page
    assert "Victory to" not in page


@pytest.mark.slow
def test_a_voided_fixture_is_offered_for_live_play_again(won_by_reds, organiser, owner, signed_in):
    fixture = row(won_by_reds).fixture
    corrected(fixture, by=organiser)
    assert "Play it live" in signed_in(owner).get(f"/admin/matches/fixture/{fixture.pk}/change/").text


@pytest.mark.slow
def test_a_match_that_was_called_off_at_its_end_names_no_winner(red, blue):
    match = start(red, game="rings", teams=["reds", "blues"], at_table=True)
    for band in [6] * 6 + [0] * 6:
        red.answer(match, band)
    seen = red.do(match, "call-off")
    assert (seen["verdict"], seen["result"]) == ("", None)


@pytest.mark.slow
def test_a_play_off_is_said_to_earn_no_points(won_by_reds, red):
    assert red.read(won_by_reds)["counts_for"] == "The result stands."
    Round.objects.update(playoff=True)
    assert red.read(won_by_reds)["counts_for"] == "The result stands. A play-off earns no points."


@pytest.mark.slow
def test_the_replay_of_a_friendly_says_that_its_injuries_do_not_last(red, blue, client):
    match = ride(start(red, game="rings", teams=["reds", "blues"], at_table=True), red, blue)
    assert "A friendly leaves no mark: no points, gold, injuries or deaths." in page_of(client, match)
