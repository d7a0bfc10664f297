"""At the table: one phone enters real dice, entries are taken back, and the coaches confirm."""

import pytest

from league.models import LogLine
from league.notify import notices
from matches.models import MatchRecord
from rules.engine.driver import resume
from rules.engine.record import Record
from rules.registry import GAMES
from tests import live
from tests.factories import fixture, reread, table
from tests.live import LATER, Player, play_on, row, run_out


def take_back(player, match, status=200):
    return player.do(match, "take-back", status, entry=player.read(match)["you"]["last_entry"]["id"])


@pytest.fixture
def ridden(begun, red):
    """The rings, to the end: Reds skewer all six, and Blues none."""
    match = begun("rings", at_table=True)
    for band in [6] * 6 + [0] * 6:
        red.answer(match, band)
    return match


@pytest.mark.slow
@pytest.mark.parametrize("game", live.GAMES)
def test_a_scorekeeper_takes_each_game_to_the_table(game, begun, red, blue, season):
    match = begun(game, at_table=True)
    play_on(match, red, most=16)
    for team in ("reds", "blues"):
        if red.read(match)["state"] == "playing":
            red.do(match, "hand-over", handed=["match", "dice"], team=team)
    red.do(match, "confirm", epoch=0)
    assert table(season)["Reds"]["played"] == 0
    blue.do(match, "confirm", epoch=0)
    assert table(season)["Reds"]["played"] == 1
    record = Record.from_json(MatchRecord.objects.get().data)
    assert resume(GAMES[game], record).result == record.result


def test_it_asks_for_the_faces_and_does_the_sums(begun, red, blue):
    match = begun("joust", at_table=True)
    red.answer(match, [1])
    red.answer(match, [6])
    prompt = red.prompt(match)
    assert "after any knocks" in prompt["text"]
    assert prompt["detail"] == {"dice": [2, 6]}
    assert "scorekeeper" in blue.do(match, "answer", 403, prompt=prompt["id"], answer=[1, 1])["detail"]
    assert "each from 1 to 6" in red.answer(match, [7, 1], 400)["detail"]
    red.answer(match, [1, 1])
    seen = red.answer(match, [6, 6])
    assert [event["points"] for event in seen["events"] if event["kind"] == "strike"] == [10, 0]
    assert seen["prompts"][0]["question"] == "save"


@pytest.mark.slow
def test_hexball_asks_how_many_sixes_came_up(begun, red):
    match = begun("hexball", at_table=True)
    prompt = play_on(match, red, until=lambda prompt: prompt["question"].startswith("sixes"))
    counts = [move["answer"] for move in prompt["moves"]]
    assert counts == list(range(len(counts)))
    red.answer(match, len(counts), 400)
    red.answer(match, 1)


@pytest.mark.slow
def test_a_mistyped_entry_is_taken_back_and_the_log_says_so(begun, red, blue):
    match = begun("rings", at_table=True)
    red.answer(match, 3)
    before, stale = red.read(match), red.prompt(match)["id"]
    entry = red.answer(match, 6)["you"]["last_entry"]["id"]
    blue.do(match, "take-back", 403, entry=entry)
    after = red.do(match, "take-back", entry=entry)
    red.do(match, "take-back", 409, entry=entry)
    red.do(match, "answer", 409, prompt=stale, answer=6)
    assert (after["events"], after["epoch"]) == (before["events"], 1)
    assert "took back an entry: On the 6" in after["remarks"][-1]["text"]
    assert LogLine.objects.filter(what__contains="took back an entry: On the 6").exists()
    assert take_back(red, match)["you"]["last_entry"] is None
    assert red.answer(match, 5)["events"][-1]["band"] == 5


@pytest.mark.parametrize("game", ["rings", "joust"])
def test_a_roll_of_the_servers_is_never_taken_back(game, begun, red):
    match = begun(game, at_table=True)
    typed = red.answer(match, 3 if game == "rings" else [3])["you"]["last_entry"]["id"]
    assert red.answer(match, "roll")["you"]["last_entry"] is None
    for entry in (typed, row(match).stamp):
        assert "server has rolled" in red.do(match, "take-back", 409, entry=entry)["detail"]


@pytest.mark.slow
def test_sealed_choices_are_not_taken_back_once_opened(begun, red):
    match = begun("quidditch", at_table=True)
    prompt = play_on(match, red, until=lambda prompt: prompt["question"] == "hoop")
    assert "a secret answer" in red.follow(match, prompt)["you"]["last_entry"]["text"]
    assert red.follow(match, red.prompt(match))["you"]["last_entry"] is None


@pytest.mark.slow
def test_a_change_after_the_end_needs_confirming_again(ridden, red, blue):
    blue.do(ridden, "confirm", epoch=0)
    blue.do(ridden, "confirm", 409, epoch=0)
    take_back(red, ridden)
    red.answer(ridden, 6)
    assert "has been changed" in blue.do(ridden, "confirm", 409, epoch=0)["detail"]
    assert red.do(ridden, "confirm", epoch=1)["state"] == "to_confirm"
    assert blue.do(ridden, "confirm", epoch=1)["result"]["scores"] == [18, 3]


@pytest.mark.slow
def test_a_dispute_goes_to_the_organiser_and_silence_does_not_settle_it(
    ridden, red, blue, organiser, signed_in
):
    assert "what is wrong" in blue.do(ridden, "confirm", 400, epoch=0, agrees=False)["detail"]
    blue.do(ridden, "confirm", epoch=0, agrees=False, reason="Our pencil hit")
    assert row(ridden).due_at is None
    take_back(red, ridden)
    assert red.answer(ridden, 0)["state"] == "disputed"
    assert row(ridden).due_at is None
    desk = signed_in(organiser)
    assert "Our pencil hit" in desk.get("/admin/").text
    assert (
        signed_in(blue_coach(ridden)).post(f"/admin/matches/livematch/{ridden['id']}/uphold/").status_code
        == 403
    )
    desk.post(f"/admin/matches/livematch/{ridden['id']}/uphold/", {"reason": "I saw it"})
    assert reread(row(ridden).fixture).result.live


def blue_coach(match):
    return row(match).seats.last().team.coach


def test_silence_confirms(ridden):
    run_out(ridden)
    assert reread(row(ridden).fixture).status == "played"


def test_one_phone_starts_a_table_game_but_not_a_simulated_one(red, reds, blues, npcs, season):
    season.table_games = ["rings"]
    season.save()
    assert red.challenge(fixture=fixture(reds, blues, game="rings").pk, at_table=True)["state"] == "playing"
    simulated = fixture(reds, blues, due=LATER)
    assert red.challenge(fixture=simulated.pk, at_table=True)["awaited"] == ["Blues"]
    simulated.delete()
    alone = fixture(reds, npcs, due=LATER)
    assert "played online" in red.challenge(400, fixture=alone.pk, at_table=True)["detail"]


def test_an_organiser_can_keep_the_score(organiser, reds, blues, red, blue, season):
    season.table_games = ["rings"]
    season.save()
    keeper = Player(organiser)
    match = keeper.challenge(fixture=fixture(reds, blues, game="rings").pk, at_table=True)
    play_on(match, keeper)
    red.do(match, "confirm", epoch=0)
    assert blue.do(match, "confirm", epoch=0)["state"] == "finished"


@pytest.fixture
def unasked(red, reds, blues, season):
    """A table fixture that Red has started on one phone."""
    season.table_games = ["rings"]
    season.save()
    return red.challenge(fixture=fixture(reds, blues, game="rings").pk, at_table=True)


def test_a_coach_hears_of_a_match_begun_without_them_and_can_object(unasked, red, blue, organiser, signed_in):
    assert notices.current().get(kind="turn").text == "owner is keeping the score of a match of Blues"
    blue.do(unasked, "confirm", 409, epoch=0)
    assert blue.do(unasked, "confirm", epoch=0, agrees=False, reason="I am at home")["state"] == "playing"
    assert "I am at home" in signed_in(organiser).get("/admin/").text
    play_on(unasked, red)
    assert red.do(unasked, "confirm", epoch=0)["state"] == "disputed"


def test_calling_off_before_the_first_entry_gives_no_new_dice(unasked, red):
    red.do(unasked, "call-off")
    again = red.challenge(fixture=unasked["fixture"], at_table=True)
    assert again["seed_hash"] == unasked["seed_hash"]
    red.answer(again, 3)
    red.do(again, "call-off", 403)


def test_only_the_scorekeeper_hands_over_the_dice(unasked, red, blue):
    blue.do(unasked, "hand-over", 403, handed=["dice"])
    blue.do(unasked, "hand-over", handed=["match"])
    assert play_on(unasked, red, until=lambda prompt: prompt["side"] == 1)
