"""The Celery tasks. The database says what is due; a message only rings the bell."""

import time
from contextlib import ExitStack

from django.db import connection

from league.audit import acting_through
from league.models import Via
from league.project.celery import app
from matches.live.clocks import restart_clocks
from matches.schedule import due
from matches.worker.crashes import DIED, watching
from matches.worker.health import record_heartbeat
from matches.worker.resolving import note_failure, resolve_fixtures
from matches.worker.timed_jobs import run_timed_jobs

# SQLite has one writer at a time. Without a pause, a worker with a backlog keeps the admin waiting.
SQLITE_PAUSE_SECONDS = 0.01


# A stuck timed job rests by itself, and a stuck fixture is parked.
@app.task(rests=False)
@acting_through(Via.WORKER)
def sweep() -> None:
    record_heartbeat(after_absence=restart_clocks)
    run_timed_jobs()
    for batch in due.ready_batches():
        resolve.delay(*batch)


@app.task(rests=False)
@acting_through(Via.WORKER)
def resolve(*fixture_ids: int) -> None:
    with ExitStack() as notes:
        if died := [each for each in fixture_ids if notes.enter_context(watching(each))]:
            note_failure(died, DIED)
        played = resolve_fixtures(fixture_ids)
    if played:
        # Sweeps wait behind a long backlog, and a worker that is busy is not dead.
        record_heartbeat(after_absence=restart_clocks)
        for batch in due.ready_batches(after=played):
            resolve.delay(*batch)
        if connection.vendor == "sqlite":
            time.sleep(SQLITE_PAUSE_SECONDS * len(played))
