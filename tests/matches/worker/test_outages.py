"""The parts of surviving a fault that need no servers. The whole is tried in `tests/drills`."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from django.db import InternalError, OperationalError
from django.utils import timezone
from psycopg.errors import IdleInTransactionSessionTimeout, InFailedSqlTransaction

from league.project import outages, time_limits
from league.project.beat import Scheduler
from league.project.celery import app
from matches import tasks
from matches.models import WorkerHeartbeat
from matches.worker import timed_jobs
from matches.worker.crashes import watching
from tests.factories import fixture, reread, teams


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


def test_a_process_that_still_plays_a_fixture_or_has_finished_is_not_taken_for_dead(tmp_path):
    with watching(7) as first, watching(7) as meanwhile:
        left_by_a_death = (tmp_path / "playing/7").read_bytes()
    with watching(7) as afterwards:
        assert (first, meanwhile, afterwards) == (False, False, False)
    assert not list((tmp_path / "playing").iterdir())
    (tmp_path / "playing/7").write_bytes(left_by_a_death)
    with watching(8) as another, watching(7) as died, watching(7) as counted_twice:
        assert (another, died, counted_twice) == (False, True, False)


@pytest.mark.parametrize(("ending", "counts"), [(SystemExit, True), (OperationalError, False)])
def test_a_process_that_is_told_to_exit_counts_as_dead_but_one_that_lost_its_database_does_not(
    ending, counts
):
    with pytest.raises(ending), watching(7):
        raise ending
    with watching(7) as died:
        assert died is counts


def test_a_fixture_is_played_although_no_note_of_it_can_be_written(season, tmp_path):
    (tmp_path / "playing").touch()
    match = fixture(*teams(season, "AB"))
    tasks.resolve(match.pk)
    assert reread(match).result


@pytest.mark.parametrize(
    ("cause", "fault"), [(IdleInTransactionSessionTimeout, True), (InFailedSqlTransaction, False)]
)
def test_a_frozen_workers_time_out_is_the_databases_fault_but_a_botched_transaction_is_not(cause, fault):
    error = InternalError()
    error.__cause__ = cause()
    assert outages.is_database_fault(error) is fault


def test_an_outage_is_logged_once_a_minute_and_other_errors_are_let_through(caplog):
    for second in (0, 59, 60):
        with patch("league.project.outages.time") as clock, outages.bearing_outages():
            clock.monotonic.return_value = second
            raise OperationalError("it is asleep\nIs the server running?")
    assert caplog.messages == ["The database cannot be used: it is asleep"] * 2
    with pytest.raises(ZeroDivisionError), outages.bearing_outages():
        raise ZeroDivisionError


def test_coaches_get_their_time_back_even_if_a_fixture_comes_before_the_first_sweep(season):
    WorkerHeartbeat.objects.create(pk=1, at=timezone.now() - timedelta(hours=3))
    with patch("matches.tasks.restart_clocks") as restart:
        tasks.resolve(fixture(*teams(season, "AB")).pk)
        tasks.sweep()
    restart.assert_called_once()


def test_the_embedded_beat_sends_no_task_while_a_copy_of_it_waits():
    scheduler = Scheduler(app)
    entries = list(scheduler.schedule.values())
    app.control.purge()
    for _ in range(2):
        for entry in entries * 3:
            scheduler.apply_entry(entry)
        assert app.control.purge() == len(entries) == len(app.conf.beat_schedule)


def test_a_timed_job_that_was_stuck_is_left_out_for_a_while_and_the_others_go_on(monkeypatch, settings):
    now, done = [0], []

    def stuck():
        done.append("stuck")
        now[0] += settings.CELERY_TASK_SOFT_TIME_LIMIT
        raise SoftTimeLimitExceeded

    monkeypatch.setattr(time_limits, "_resting_until", {})
    monkeypatch.setattr(
        timed_jobs, "_due_jobs", lambda: [("Stuck", stuck), ("Quick", lambda: done.append("quick"))]
    )
    with patch("league.project.time_limits.time") as clock:
        clock.monotonic = lambda: now[0]
        for later in (0, 3, time_limits.REST_SECONDS):
            now[0] += later
            timed_jobs.run_timed_jobs()
    assert done == ["stuck", "quick", "quick", "stuck", "quick"]
