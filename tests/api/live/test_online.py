"""Online matches: playing them to the end, refusals, handing over, time limits and restarts."""

import json
from dataclasses import replace
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Cause, Feud, Letter, LogLine
from league.notify import notices
from matches.live.clocks import restart_clocks
from matches.live.engines import forget_engines
from matches.models import Fixture, MatchRecord, Stretch
from matches.results.voiding import void_result
from matches.worker.timed_jobs import run_timed_jobs
from rules import registry
from rules.engine.driver import Match, resume
from rules.engine.fairness import check_dice
from rules.engine.record import Record
from tests.factories import UserFactory, fixture, present_state, reread, resolve_with, table
from tests.live import GAMES, LATER, Player, play_on, row, run_out, start, wind


def stored(match):
    held = row(match)
    return held.version, held.waiting, list(held.stretches.values()), held.remarks.count()


def whose_turn(match, red, blue):
    return (red, blue) if red.prompt(match) else (blue, red)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_two_coaches_play_a_fixture_into_the_table(game, begun, red, blue, season):
    match = begun(game)
    play_on(match, red, blue, most=16)
    for player in (red, blue):
        if player.read(match)["state"] == "playing":
            player.do(match, "hand-over", handed=["match"])

    seen, played = Player().read(match), reread(row(match).fixture)
    assert (seen["state"], played.status, played.live) == ("finished", "played", False)
    assert [line["score_for"] for line in map(table(season).get, ("Reds", "Blues"))] == seen["result"][
        "scores"
    ]
    data = MatchRecord.objects.get().data
    assert data == Player().read(match, "record/")
    assert data["events"] == seen["events"]
    record = Record.from_json(data)
    assert resume(registry.GAMES[game], record).result == record.result
    assert seen["seed"] == played.revealed_seed
    assert check_dice(record, seen["seed"]) > 0


@pytest.mark.slow
def test_a_live_match_has_the_consequences_of_a_simulated_one(red, blue, reds, blues, organiser):
    before = present_state(reds, blues)
    match = start(
        red, blue, fixture=fixture(reds, blues, due=LATER, war=True, knocks=False).pk, at_table=True
    )
    # A roll-off, an unhorsing, a failed save, and death.
    for faces in ([1], [6], [1, 1], [6, 6], [1], [1, 1]):
        red.answer(match, faces)
    for player in (red, blue):
        player.do(match, "confirm", epoch=0)
    after = present_state(reds, blues)
    assert blues.knights.get(number=1).status == "dead"
    assert Feud.objects.open().exists()

    void_result(fixture=reread(row(match).fixture), by=organiser, reason="To compare")
    assert present_state(reds, blues) == before
    Fixture.objects.update(due_at=row(match).moved_at)
    resolve_with(reread(row(match).fixture), 1, 6, (1, 1), (6, 6), 1, (1, 1))
    assert present_state(reds, blues) == after


@pytest.mark.parametrize("game", GAMES)
def test_a_friendly_against_the_bot_leaves_no_mark(game, red, reds, blues, season):
    before = present_state(reds, blues), table(season), Cause.objects.count(), LogLine.objects.count()
    match = start(red, game=game, teams=["reds", "blues"], bots=["blues"])
    if red.read(match)["state"] == "playing":
        red.do(match, "hand-over", handed=["match"])
    assert Record.from_json(Player().read(match, "record/")).result
    assert (
        present_state(reds, blues),
        table(season),
        Cause.objects.count(),
        LogLine.objects.count(),
    ) == before


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_reader_who_asks_for_what_is_new_gets_every_event_once(begun, red, blue):
    match, events, lines = begun(), [], []
    for _ in range(40):
        seen = Player().read(match, after=len(events))
        events, lines = events + seen["events"], lines + seen["lines"]
        assert seen["moments"] == len(events)
        play_on(match, red, blue, most=1)
    whole = Player().read(match)
    assert (whole["state"], whole["events"], whole["lines"]) == ("finished", events, lines)
    assert [Player().read(match, after=at)["events"] for at in (1, 4)] == [events[1:], events[4:]]


@pytest.mark.slow
def test_a_bad_answer_is_refused_with_its_reason_and_changes_nothing(begun, red, blue):
    match = begun()
    roller, other = whose_turn(match, red, blue)
    first = roller.prompt(match)["id"]
    before = stored(match)
    assert "server rolls" in roller.answer(match, [1, 1], 400)["detail"]
    assert "not your turn" in other.do(match, "answer", 403, prompt=first, answer="roll")["detail"]
    stranger = Player(UserFactory())
    assert "not playing" in stranger.do(match, "answer", 403, prompt=first, answer="roll")["detail"]
    Player().do(match, "answer", 401, prompt=first, answer="roll")
    assert stored(match) == before

    roller.answer(match, "roll")
    before = stored(match)
    assert "has been answered" in roller.do(match, "answer", 409, prompt=first, answer="roll")["detail"]
    for illegal in (2, "roll", True, [0], {"a": [[]]}):
        assert "not one of the options" in other.answer(match, illegal, 400)["detail"]
    assert stored(match) == before

    play_on(match, red, blue)
    assert "is over" in roller.do(match, "answer", 409, prompt=first, answer="roll")["detail"]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_restart_at_every_step_gives_the_same_match(game, begun, red, blue):
    def record(restarting):
        point = connection.savepoint()
        match = begun(game)
        for _ in range(8):
            restarting and forget_engines()
            play_on(match, red, blue, most=1)
        kept = list(Stretch.objects.values_list("answers", "events"))
        connection.savepoint_rollback(point)
        return json.dumps(kept, sort_keys=True)

    with patch("matches.live.answering._timed", lambda match, clock, value, now: clock.stamp(value, 0, 1)):
        assert record(restarting=True) == record(restarting=False)


@pytest.mark.slow
def test_a_late_answer_replays_nothing_and_makes_no_more_queries(begun, red, blue):
    match, counts = begun("quidditch"), []
    with patch("matches.live.engines.Match", wraps=Match) as built:
        for _ in range(30):
            player = whose_turn(match, red, blue)[0]
            prompt = player.prompt(match)
            with CaptureQueriesContext(connection) as queries:
                player.follow(match, prompt)
            counts.append(len(queries))
    assert built.call_count == 0
    assert max(counts[15:]) <= max(counts[:15])


@pytest.mark.slow
def test_a_coach_hands_a_phase_a_player_and_the_rest_to_the_bot(begun, red, blue):
    match = begun("quidditch")
    offered = {each["key"] for each in red.read(match)["you"]["hand_overs"]}
    assert {"match", "phase:setup", "knight:0.1"} <= offered
    assert "knight:1.1" in red.do(match, "hand-over", 400, handed=["knight:1.1"])["detail"]
    red.do(match, "hand-over", 403, handed=["match"], team="blues")

    blue.do(match, "hand-over", handed=["match"])
    red.do(match, "hand-over", handed=["phase:setup", *(f"knight:0.{number}" for number in range(2, 8))])
    asked = []
    play_on(match, red, most=10, until=asked.append)
    assert {prompt["knight"] for prompt in asked} == {"0.1"}
    assert "starting lane" not in {prompt["question"] for prompt in asked}

    blue.do(match, "hand-over", handed=[])
    assert play_on(match, red, blue, until=lambda prompt: prompt["side"] == 1)
    assert [each["text"] for each in red.read(match)["remarks"][1:]] == [
        "The bot takes over for Blues.",
        "The bot hands back to Blues.",
    ]


@pytest.mark.slow
def test_a_hexball_move_is_reached_by_narrowing(begun, red, blue):
    match = begun("hexball")
    prompt = play_on(match, red, blue, until=lambda prompt: prompt["question"] == "action")
    player, other = whose_turn(match, red, blue)
    move = next(move for move in prompt["moves"] if move["narrow"])
    other.read(match, "moves/", 403, prompt=prompt["id"], narrow=json.dumps(move["narrow"]))
    for junk in ("", "[", "[]", '{"player": 7}'):
        player.read(match, "moves/", 400, prompt=prompt["id"], narrow=junk)
    while move["narrow"]:
        move = player.read(match, "moves/", prompt=prompt["id"], narrow=json.dumps(move["narrow"]))["moves"][
            0
        ]
    assert player.answer(match, move["answer"])["version"] > match["version"]


def test_a_coach_is_told_of_a_challenge_and_of_each_turn(red, blue, reds, blues, rival, settings):
    settings.MAIL_SERVER_SET, settings.PUBLIC_URL = True, "https://club.example"
    rival.email = "blue@club.example"
    rival.save()

    def told():
        return [(each.team.name, each.text) for each in notices.current().filter(kind="turn")]

    match = red.challenge(fixture=fixture(reds, blues, game="rings", due=LATER).pk)
    assert told() == [("Blues", "Blues is challenged by Reds")]
    blue.do(match, "ready")
    assert told() == [("Reds", "It is the turn of Reds against Blues")]
    red.answer(match, "roll")
    assert told() == []
    play_on(match, red)
    assert told() == [("Blues", "It is the turn of Blues against Reds")]
    letter = Letter.objects.get(notice__kind="turn")
    assert (letter.next_try - letter.at).total_seconds() > 100
    turns = [
        player.client.get("/api/v1/matches/?my_turn=true").json()["results"]
        for player in (red, blue, Player())
    ]
    assert [len(each) for each in turns] == [0, 1, 0]


def test_past_the_time_limit_the_bot_answers(begun, red, blue, season):
    season.turn_minutes = 10
    season.save()
    match = begun("rings")
    wind(match, 9 * 60)
    run_timed_jobs()
    assert red.prompt(match)
    wind(match, 61)
    run_timed_jobs()
    seen = blue.read(match)
    assert seen["prompts"]
    assert seen["seats"][0]["bot"]
    assert "Reds ran out of time" in seen["remarks"][-1]["text"]
    run_out(match)
    assert reread(row(match).fixture).status == "played"


def test_time_while_the_server_was_off_is_given_back(begun, red):
    match = begun("rings")
    wind(match, 3 * 24 * 3600)
    restart_clocks()
    run_timed_jobs()
    assert red.prompt(match)


@pytest.mark.slow
def test_a_match_that_the_rules_no_longer_give_goes_to_the_organiser(begun, red, blue, organiser, signed_in):
    match, desk = begun("rings"), signed_in(organiser)
    red.answer(match, "roll")
    forget_engines()
    with patch("rules.rings.play.RING_SKILL", 1):
        assert "gone to the organiser" in red.answer(match, "roll", 409)["detail"]
        assert red.read(match)["state"] == "stuck"
        assert "Event 1 differs" in desk.get("/admin/").text
        assert "Event 1 differs" in desk.post(f"/admin/matches/livematch/{match['id']}/resume/").text
    desk.post(f"/admin/matches/livematch/{match['id']}/resume/")
    play_on(match, red, blue)
    assert reread(row(match).fixture).status == "played"


def test_a_new_revision_sends_a_match_to_the_organiser_who_calls_it_off(begun, red, organiser, signed_in):
    match = begun("rings")
    newer = {"rings": replace(registry.GAMES["rings"], revision=99)}
    with patch.dict(registry.GAMES, newer), patch.dict("matches.live.challenges.LIVE_GAMES", newer):
        run_timed_jobs()
    assert "revision 99" in red.read(match)["reason"]
    signed_in(organiser).post(f"/admin/matches/livematch/{match['id']}/call_off/", {"reason": "An upgrade"})
    again = reread(row(match).fixture)
    assert (again.status, again.live) == ("unplayed", False)
    assert again.seed_hash != match["seed_hash"]
    assert red.read(match)["seed"] is None
    red.read(match, "record/", 404)
