"""Redis or PostgreSQL is lost in mid-season, and none of Tiltyard's processes is started again."""

from tests.drills.club import UNPLAYED, Visitor
from tests.servers import wait_for

STANDINGS = "/api/v1/seasons/demo/standings/"


def test_the_site_answers_while_redis_is_down_and_play_goes_on_when_it_comes_back_empty(large, undisturbed):
    large.make_all_overdue()
    large.lay_wire("hold")
    visitor = Visitor(large.serve())
    processes = [large.start("beat"), large.start("worker")]
    large.held_process()
    large.kill_redis()
    large.release()
    wait_for(lambda: large.count(f"matches_result WHERE fixture_id = {large.wired}"), "the held commit")
    for log in large.logs[1:]:
        wait_for(lambda log=log: "Connection refused" in log.read_text(), "Redis to be missed")
    assert "Redis cannot be used" in large.logs[1].read_text()

    assert any(row["played"] for row in visitor.get(STANDINGS).json()["standings"])
    assert "The Tourney of Ashes" in visitor.page("/seasons/demo/")
    assert "To be simulated" in visitor.sign_in().page("/admin/matches/fixture/")
    ((season,),) = large.rows("SELECT id FROM league_season")
    visitor.submit("/admin/league/announcement/add/", season=season, title="The bell is broken", text="Wait.")
    assert "The bell is broken" in visitor.page("/seasons/demo/")
    status, health = visitor.health()
    assert (status, health["status"]) == (503, "stalled")
    assert "fell due over ten minutes ago. Check Redis" in health["reason"]

    assert large.count(UNPLAYED)
    large.start_redis()
    large.finishes_as(undisturbed)
    assert visitor.health() == (200, {"status": "ok"})
    assert visitor.get("/api/v1/seasons/demo/forecast/").json() == {"status": "pending"}
    wait_for(lambda: large.count("matches_forecast WHERE made_at IS NOT NULL"), "the odds")
    favourite = visitor.get("/api/v1/seasons/demo/forecast/").json()["teams"][0]
    assert (favourite["rank"], favourite["title"]) == (1, 1)
    # A worker's turn is shorter than this, so it is beat that sends again.
    wait_for(lambda: large.broker.ttl("tiltyard:sent:matches.tasks.sweep") > 5, "beat to be back")
    assert [process.poll() for process in processes] == [None, None]


def test_beat_that_starts_before_redis_says_so_and_sends_when_it_is_there(large):
    large.kill_redis()
    large.start("beat")
    wait_for(lambda: "Redis cannot be used" in large.output, "Redis to be missed")
    large.start_redis()
    wait_for(lambda: large.broker.llen("celery"), "the first task")
    assert "Traceback" not in large.output


def test_postgresql_crashes_under_a_commit_and_every_process_finds_it_again(large, postgres, undisturbed):
    large.lay_wire("hold")
    visitor = Visitor(large.serve()).sign_in()
    large.start("beat")
    large.start("worker", "--concurrency", 2)
    large.held_process()
    with postgres.crashed():
        large.release()
        assert visitor.health() == (503, {"status": "down", "reason": "The database does not answer."})
        wait_for(lambda: "Connection refused" in large.logs[-1].read_text(), "a task to find it down")
    large.finishes_as(undisturbed)
    assert "could not be resolved" not in large.output
    # Each of the server's threads has a connection of its own.
    for _ in range(10):
        assert visitor.health() == (200, {"status": "ok"})
        assert visitor.get(STANDINGS).json() == undisturbed["table"]
    assert "Played" in visitor.page("/admin/matches/fixture/")
