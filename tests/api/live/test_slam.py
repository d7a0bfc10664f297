"""The slam against the server's clock, with and without a judge."""

from datetime import timedelta
from unittest.mock import patch

import pytest

from matches.live.clocks import restart_clocks
from matches.worker.timed_jobs import run_timed_jobs
from tests.factories import UserFactory, fixture
from tests.live import LATER, Player, play_on, row, run_out, start, verse, wind

SLAM = {"game": "slam", "teams": ["reds", "blues"]}


def speaker(match, *players):
    return next(player for player in players if player.prompt(match))


def fates(match):
    return [event["reason"] for event in Player().read(match)["events"] if event["kind"] == "out"]


@pytest.fixture
def judge(db):
    return Player(UserFactory(username="judge"))


def test_it_starts_only_when_all_are_present(red, blue):
    match = red.challenge(**SLAM)
    red.do(match, "ready")
    wind(match, 31)
    assert blue.do(match, "ready")["awaited"] == ["Reds"]
    assert red.do(match, "ready")["state"] == "playing"
    asked = blue.read(match)["waiting"]
    assert blue.do(match, "ready")["waiting"] == asked
    blue.do(match, "ready", 409, ready=False)


@pytest.mark.clause("S7", "S11")
@pytest.mark.parametrize(("taken", "fate"), [(120, []), (120.1, ["overran"])])
def test_a_verse_is_timed_by_the_server(taken, fate, begun, red, blue):
    match = begun("slam")
    poet = speaker(match, red, blue)
    assert poet.prompt(match)["clock"] == {"seconds": 120, "begin_within": None}
    forged = {"text": verse(1), "deed": 0, "seconds": 1, "began": 0}
    assert "nothing else" in poet.answer(match, forged, 400)["detail"]
    prompt, then = poet.prompt(match), row(match).clock_from + timedelta(seconds=taken)
    with patch("django.utils.timezone.now", lambda: then):
        poet.do(match, "answer", prompt=prompt["id"], answer={"text": verse(1), "deed": 0})
    assert fates(match) == fate


def test_a_poet_who_says_nothing_is_out_and_cannot_be_saved_by_the_bot(begun, red, blue):
    match = begun("slam")
    wind(match, 200)
    speaker(match, red, blue).do(match, "hand-over", handed=["match"])
    assert fates(match) == ["overran"]
    run_out(silent := begun("slam"))
    assert fates(silent) == ["overran"]


def test_no_verse_is_suggested_and_a_short_one_is_out(begun, red, blue):
    match = begun("slam")
    poet = speaker(match, red, blue)
    suggested = poet.prompt(match)["suggested"]["answer"]
    assert suggested["text"] == ""
    poet.answer(match, suggested | {"text": "One line"})
    assert fates(match) == ["short"]


@pytest.mark.clause("S11")
@pytest.mark.parametrize(("before", "fate"), [(5, []), (5.1, ["hesitated"])])
def test_at_sobriety_0_the_poet_must_begin_within_five_seconds(before, fate, red, blue, monkeypatch):
    monkeypatch.setattr("rules.slam.state.arriving_sobriety", lambda knight: 0)
    match = start(red, blue, **SLAM)
    poet = speaker(match, red, blue)
    prompt = poet.prompt(match)
    assert prompt["clock"] == {"seconds": 20, "begin_within": 5}
    began = row(match).clock_from + timedelta(seconds=before)
    with patch("django.utils.timezone.now", lambda: began):
        poet.do(match, "begin", prompt=prompt["id"])
    with patch("django.utils.timezone.now", lambda: began + timedelta(seconds=10)):
        poet.answer(match, {"text": verse(1), "deed": 0})
    assert [each for each in fates(match) if each != "passed_out"] == fate


def test_a_restart_gives_the_poet_the_whole_clock_again(begun, red, blue):
    match = begun("slam")
    wind(match, 500)
    restart_clocks()
    run_timed_jobs()
    speaker(match, red, blue).answer(match, {"text": verse(1), "deed": 0})
    assert fates(match) == []


def test_a_judge_rules_and_nobody_else_can(red, blue, judge):
    match = red.challenge(**SLAM)
    red.do(match, "ready")
    assert "own team" in blue.do(match, "judge", 403)["detail"]
    assert judge.do(match, "judge")["awaited"] == ["Reds", "Blues"]
    Player(UserFactory()).do(match, "judge", 409)
    red.do(match, "ready")
    blue.do(match, "ready")

    play_on(match, red, blue)
    ruling = judge.prompt(match)
    for coach in (red, blue):
        assert "the judge" in coach.do(match, "answer", 403, prompt=ruling["id"], answer="stands")["detail"]
    judge.answer(match, "no_insult")
    assert fates(match) == ["no_insult"]


def test_the_coaches_can_send_a_judge_away_and_a_silent_one_finds_no_fault(red, blue, judge):
    match = red.challenge(**SLAM)
    judge.do(match, "judge")
    assert blue.do(match, "judge", judging=False)["judge"] is None
    judge.do(match, "judge")
    red.do(match, "ready")
    blue.do(match, "ready")
    play_on(match, red, blue)
    run_out(match)
    assert fates(match) == []
    assert "for the judge" in red.read(match)["remarks"][-1]["text"]


@pytest.mark.clause("S13")
def test_a_judge_runs_a_slam_with_real_mead(red, blue, reds, blues, judge, season):
    season.table_games = ["slam"]
    season.save()
    match = red.challenge(
        fixture=fixture(reds, blues, game="slam", due=LATER, real_mead=True).pk, at_table=True
    )
    judge.do(match, "judge")
    assert judge.do(match, "ready")["state"] == "lobby"
    assert "judge has changed" in red.do(match, "ready", 409, judge="")["detail"]
    red.do(match, "ready", judge="judge")
    assert "match" in red.do(match, "hand-over", 400, handed=["match"])["detail"]
    prompt = play_on(match, judge, until=lambda prompt: prompt["clock"])
    assert prompt["clock"]["seconds"] == 120
    assert "Start the clock" in judge.answer(match, {"text": None, "deed": 0}, 400)["detail"]
    judge.do(match, "begin", prompt=prompt["id"])
    judge.answer(match, {"text": None, "deed": 0})
    assert red.prompt(match) is None
    judge.answer(match, "stands")
    judge.answer(match, [20])
    assert judge.answer(match, "passed_out")["state"] == "to_confirm"


def test_real_mead_is_left_out_of_a_fixture_that_is_played_online(begun):
    assert begun("slam", real_mead=True)["options"]["real_mead"] is False


def test_the_log_says_when_an_entry_that_is_taken_back_had_shown_a_lie(begun, red):
    match = begun("slam", at_table=True)
    prompt = play_on(match, red, until=lambda prompt: prompt["clock"])
    red.do(match, "begin", prompt=prompt["id"])
    red.answer(match, {"text": None, "deed": "invention"})
    assert red.answer(match, "stands")["prompts"][0]["detail"]["check"]
    entry = red.answer(match, [20])["you"]["last_entry"]["id"]
    assert "given a secret away" in red.do(match, "take-back", entry=entry)["remarks"][-1]["text"]
