"""The Celery app, and the worker and beat that run inside `serve` when there is no Redis."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Thread
from typing import Any

from celery import Celery, Task, beat, signals
from celery.worker import state
from django.db import close_old_connections

from league.project.beat import StandIn
from league.project.outages import bearing_outages


class PatientTask(Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        with nullcontext() if self.request.called_directly else bearing_outages():
            return self.run(*args, **kwargs)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.project.settings")
app: "Celery[Any]" = Celery("tiltyard", task_cls=PatientTask)
app.steps["consumer"].add(StandIn)
app.config_from_object("django.conf:settings", namespace="CELERY")


@signals.task_prerun.connect
def check_connection(sender: Any, **kwargs: Any) -> None:
    """As before a request: a connection that is kept is replaced if it is old, or no longer answers."""
    if not sender.request.is_eager:
        close_old_connections()


@contextmanager
def embedded() -> Iterator[None]:
    """A real worker and beat in threads of this process, joined by the in-memory broker."""
    controller: Any = app.WorkController
    worker = controller(
        pool_cls="solo", concurrency=1, without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    clock: Any = beat.Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    threads = [Thread(target=part.start, daemon=True) for part in (worker, clock)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        # A fixture cut short is rolled back, and the next sweep finds it again.
        clock.stop()
        state.should_stop = 0  # type: ignore[assignment]
        for thread in threads:
            thread.join(timeout=3)
