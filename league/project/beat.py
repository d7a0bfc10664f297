"""Sending the tasks that go by the clock: from beat, or from the workers while beat is away."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, beat, bootsteps
from django.conf import settings

from league.project.outages import bearing_outages

# How late beat may be with a task before a worker sends it.
GRACE_SECONDS = 10
# A longer queue is not read to its end, and may hold one copy of a task for each such stretch.
MESSAGES_READ = 2000


class Scheduler(beat.Scheduler):
    """The schedule is fixed, so beat needs no file of its own."""

    # Celery would connect one for its first task, and wait out an absent Redis with ever longer pauses.
    producer: Any = None

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        with bearing_outages(), _broker(self.app) as channel:
            if settings.REDIS_URL:
                seconds = entry.schedule.seconds + GRACE_SECONDS
                _take_turn(channel, entry.task, seconds, only_if_free=False)
            _send(self.app, channel, entry.task, entry.options)


class StandIn(bootsteps.StartStopStep):
    """The part of a worker that sends what beat has not. Of several workers, one gets each turn."""

    timer: Any = None

    def start(self, parent: Any) -> None:
        if settings.REDIS_URL:
            self.timer = parent.timer.call_repeatedly(1, stand_in, (parent.app,))

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()

    shutdown = stop


def stand_in(app: Celery) -> None:
    with bearing_outages(), _broker(app) as channel:
        for entry in app.conf.beat_schedule.values():
            if _take_turn(channel, entry["task"], entry["schedule"], only_if_free=True):
                _send(app, channel, entry["task"], entry.get("options", {}))


@contextmanager
def _broker(app: Any) -> Iterator[Any]:
    with app.pool.acquire(block=True) as connection:
        yield connection.ensure_connection(max_retries=0).default_channel


def _take_turn(channel: Any, task: str, seconds: float, *, only_if_free: bool) -> bool:
    with channel.conn_or_acquire() as redis:
        return bool(redis.set(f"tiltyard:sent:{task}", 1, px=int(seconds * 1000), nx=only_if_free))


def _send(app: Celery, channel: Any, task: str, options: dict[str, Any]) -> None:
    """Not while a copy still waits.

    Copies would fill Redis while the workers are away. Behind a backlog, each sweep would queue it again.
    """
    if not _is_waiting(channel, app.conf.task_default_queue, task):
        app.send_task(task, connection=channel.connection.client, retry=False, ignore_result=True, **options)


def _is_waiting(channel: Any, queue: str, task: str) -> bool:
    if not settings.REDIS_URL:
        messages = list(channel.queues[queue].queue) if queue in channel.queues else []
        return any(message["headers"]["task"] == task for message in messages)
    name = f'"{task}"'.encode()
    with channel.conn_or_acquire() as redis:
        return any(name in message for message in redis.lrange(queue, 0, MESSAGES_READ - 1))
