from datetime import timedelta

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache

from matches.due import count_due

LONGEST_WAIT = timedelta(minutes=10)


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        overdue = count_due(by=timezone.now() - LONGEST_WAIT)
    except DatabaseError:
        return JsonResponse({"status": "down", "reason": "The database does not answer."}, status=503)
    if overdue:
        reason = f"{overdue} fixture(s) fell due over ten minutes ago. Are the worker and beat running?"
        return JsonResponse({"status": "stalled", "reason": reason}, status=503)
    return JsonResponse({"status": "ok"})


urlpatterns = [
    path("healthz", health, name="health"),
]
