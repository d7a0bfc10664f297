"""Whether the worker is alive."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils import timezone

from matches.models import WorkerHeartbeat

WRITTEN_EVERY = timedelta(seconds=30)
MISSED_AFTER = timedelta(minutes=2)


def last_heartbeat() -> datetime | None:
    return WorkerHeartbeat.objects.values_list("at", flat=True).first()


def is_alive(last: datetime | None) -> bool:
    return last is not None and timezone.now() - last < MISSED_AFTER


def record_heartbeat(after_absence: Callable[[], None] = lambda: None) -> None:
    """Mostly only a read, since on SQLite any write takes the lock of the whole database."""
    now, last = timezone.now(), last_heartbeat()
    if not is_alive(last):
        after_absence()
    # A heartbeat in the future means that the clock was put back.
    if last is None or abs(now - last) >= WRITTEN_EVERY:
        WorkerHeartbeat.objects.update_or_create(pk=1, defaults={"at": now})
