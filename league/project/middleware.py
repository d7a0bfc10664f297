"""What applies to every request."""

from collections.abc import Callable
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse, JsonResponse

from league.audit import acting_through
from league.models import Via

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_null_characters(respond: Handler) -> Handler:
    """PostgreSQL cannot compare text that holds a NUL, so such an address would be a server error."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "\0" in unquote(request.META.get("QUERY_STRING", "")):
            return JsonResponse({"detail": "The address holds a null character."}, status=400)
        return respond(request)

    return middleware


def name_the_route(respond: Handler) -> Handler:
    """Tell the audit log which way a request came in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with acting_through(Via.API if request.path.startswith("/api/") else Via.ADMIN):
            return respond(request)

    return middleware
