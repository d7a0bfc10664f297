"""A worker, beat or the whole server is lost in mid-season."""

import json
import os
import signal
from collections import Counter
from threading import Event

from tests.drills.club import UNPLAYED, WAITING_FOR_A_LOCK, Visitor
from tests.receiver import receiving
from tests.servers import PATIENCE_SECONDS, wait_for

HOOK = "from league.models import Webhook; Webhook.objects.create(name='Bot', url={url!r}, format='json')"


def two_workers_and_a_wire(club):
    """The workers by process id. Both are running before either comes to the wire."""
    club.put_off_second_half()
    club.lay_wire("hold")
    club.start("beat")
    workers = [club.start("worker"), club.start("worker")]
    wait_for(lambda: club.output.count("[queues]") == 2, "the workers")
    club.make_all_due()
    return {worker.pid: worker for worker in workers}


def test_a_worker_is_killed_as_it_commits_and_the_other_finishes_the_season(large, undisturbed):
    workers = two_workers_and_a_wire(large)
    # Only the process that a supervisor knows of. Its child, which holds the locks, must go with it.
    victim = workers[os.getpgid(large.held_process())]
    victim.kill()
    assert victim.wait(PATIENCE_SECONDS) == -signal.SIGKILL
    large.finishes_as(undisturbed)
    assert "Traceback" not in large.output


def test_a_frozen_worker_loses_its_locks_and_when_it_thaws_stores_nothing_and_works_on(large, undisturbed):
    workers = two_workers_and_a_wire(large)
    frozen = workers.pop(os.getpgid(large.held_process()))
    os.killpg(frozen.pid, signal.SIGSTOP)
    try:
        assert os.WIFSTOPPED(os.waitpid(frozen.pid, os.WUNTRACED)[1])
        large.release()
        wait_for(lambda: large.count(WAITING_FOR_A_LOCK), "the other worker to queue behind it")
        large.finish()
    finally:
        os.killpg(frozen.pid, signal.SIGCONT)
    wait_for(lambda: "The database cannot be used" in large.output, "its commit to be refused")
    (other,) = workers.values()
    other.terminate()
    assert other.wait(PATIENCE_SECONDS) == 0
    large.finishes_as(undisturbed)
    large.add_a_game()
    assert "Traceback" not in large.output


def test_beat_queues_each_task_once_while_no_worker_runs_and_is_not_missed_when_it_dies(large, undisturbed):
    # A worker goes from one due fixture to the next by itself. Only a sweep finds those that fall due later.
    large.put_off_second_half()
    beat = large.start("beat")
    large.serve()

    def looks_at_the_queue():
        return large.broker.info("commandstats").get("cmdstat_lrange", {}).get("calls", 0)

    wait_for(lambda: looks_at_the_queue() > 2 * large.broker.llen("celery") > 0, "beat to come round again")
    queued = Counter(json.loads(each)["headers"]["task"] for each in large.broker.lrange("celery", 0, -1))
    assert (queued["matches.tasks.sweep"], set(queued.values())) == (1, {1})
    assert large.count("matches_result") == 0

    large.start("worker")
    wait_for(lambda: large.count(f"{UNPLAYED} AND due_at < now()") == 0, "the first half of the season")
    beat.kill()
    assert beat.wait(PATIENCE_SECONDS) == -signal.SIGKILL
    large.drain()
    assert large.count(UNPLAYED) >= 16
    large.make_all_due()
    large.finishes_as(undisturbed)
    assert "Traceback" not in large.output


def test_the_embedded_server_is_killed_as_it_commits_and_sends_and_goes_on_when_started(small, undisturbed):
    killed = Event()

    def told():
        return {each["id"]: each for each in receiver.events if each["type"] != "standings.changed"}

    with receiving() as receiver:
        receiver.answers = [lambda _: killed.wait(PATIENCE_SECONDS) and None] * 100
        small.env["TILTYARD_PRIVATE_WEBHOOKS"] = "1"
        small.python(HOOK.format(url=receiver.url))
        # The first rounds, so that a message is on its way before the worker is held.
        small.put_off_second_half()
        small.lay_wire("hold")
        small.serve()
        wait_for(lambda: receiver.received, "the first message")
        small.make_all_due()
        assert small.held_process() == small.server.pid
        small.server.kill()
        assert small.server.wait(PATIENCE_SECONDS) == -signal.SIGKILL
        receiver.answers.clear()
        killed.set()
        assert small.count("league_delivery WHERE status = 'sent'") == 0
        # The dead sender's claim on the webhook would run out in a minute.
        small.execute("UPDATE league_webhook SET claimed_until = '2000-01-01 00:00:00'")

        visitor = Visitor(small.serve())
        small.finishes_as(undisturbed)
        assert visitor.get("/api/v1/seasons/demo/standings/").json() == undisturbed["table"]
        wait_for(lambda: len(told()) == len(undisturbed["feed"]), "every message")
        assert sorted((each["type"], each["text"]) for each in told().values()) == undisturbed["feed"]
        assert list(told()) == sorted(told())
        assert len({each.headers["webhook-id"] for each in receiver.received[:2]}) == 1
