from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache

from league.project.writing import CANNOT_WRITE, can_write
from matches.schedule.due import count_due
from matches.worker.health import last_heartbeat
from rules.engine.commentary import counted

LONGEST_WAIT = timedelta(minutes=10)


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        reason = _stall()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "down", "reason": "The database does not answer."}, status=503)
    if not can_write():
        return JsonResponse({"status": "down", "reason": CANNOT_WRITE}, status=503)
    if reason:
        remedy = "Check Redis and the worker." if settings.REDIS_URL else "Start Tiltyard again."
        return JsonResponse({"status": "stalled", "reason": f"{reason} {remedy}"}, status=503)
    return JsonResponse({"status": "ok"})


def _stall() -> str:
    long_ago = timezone.now() - LONGEST_WAIT
    if overdue := count_due(by=long_ago):
        return f"{counted(overdue, 'fixture')} fell due over ten minutes ago."
    # A league that plays only on the table still needs a worker, for its deadlines, draws and mail.
    if (last := last_heartbeat()) and last < long_ago:
        return "No worker has run for over ten minutes."
    return ""


urlpatterns = [
    path("healthz", health, name="health"),
]
