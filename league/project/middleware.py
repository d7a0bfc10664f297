"""Checks that apply to every request."""

from collections.abc import Callable
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse, JsonResponse

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_null_characters(respond: Handler) -> Handler:
    """PostgreSQL cannot compare text that holds a NUL, so such an address would be a server error."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "\0" in unquote(request.META.get("QUERY_STRING", "")):
            return JsonResponse({"detail": "The address holds a null character."}, status=400)
        return respond(request)

    return middleware
