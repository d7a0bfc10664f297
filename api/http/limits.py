"""Rate limits. Each process counts for itself, in memory, so they need no Redis and write no rows."""

import math
from threading import Lock
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Model
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle

from league.project.middleware import visitor_of

if TYPE_CHECKING:
    from rest_framework.views import APIView

CLIENTS_KEPT = 10_000
# Where a request keeps the headers for `api.http.middleware` to put on its response.
STATED = "tiltyard.rate_headers"
_counting = Lock()


def client_of(request: Request) -> str:
    """Only a token that was accepted counts, so inventing tokens earns nothing."""
    if isinstance(request.auth, Model):
        return f"{request.auth._meta.model_name}-{request.auth.pk}"
    if request.user.is_authenticated:
        return f"user-{request.user.pk}"
    return visitor_of(request.META)


class RateLimit(SimpleRateThrottle):
    """So many in any minute, with reads and writes counted apart. A refused request is not counted."""

    cache = LocMemCache("rate limits", {"OPTIONS": {"MAX_ENTRIES": CLIENTS_KEPT}})
    rate = "1/minute"
    # A subclass with a `scope` of its own is counted apart, and allowed so many times the usual.
    times = 1

    def get_cache_key(self, request: Request, view: "APIView") -> str:
        return f"{'read' if request.method in SAFE_METHODS else 'write'}-{self.scope}-{client_of(request)}"

    def allow_request(self, request: Request, view: "APIView") -> bool:
        limit = self.times * (settings.READ_LIMIT if request.method in SAFE_METHODS else settings.WRITE_LIMIT)
        if not limit:
            return True
        self.num_requests = limit
        with _counting:
            allowed = super().allow_request(request, view)
        request.META[STATED] = {
            "RateLimit-Limit": limit,
            "RateLimit-Remaining": max(0, limit - len(self.history)),
            "RateLimit-Reset": math.ceil(self.wait()),
        }
        return allowed

    def wait(self) -> float:
        """Until the oldest request that counts is a minute old."""
        return max(1.0, self.history[-1] + 60 - self.now)
