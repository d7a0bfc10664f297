"""The caching of whatever programs fetch: it may be kept, but is checked again before each use."""

import hashlib

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers

from league.models.users import admitted_to


def is_personal(request: HttpRequest) -> bool:
    """Whether the answer may hold something of a private season, which no shared cache may keep."""
    return request.user.is_authenticated or bool(admitted_to(request.user))


def revalidated(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """The response with an ETag, unless it has one, or else 304 for a client that has it already."""
    if "ETag" not in response:
        response["ETag"] = f'"{hashlib.sha256(response.content).hexdigest()[:32]}"'
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        # Gzip weakens the tag of a 200, and a 304 must give the same one.
        response["ETag"] = "W/" + response["ETag"].removeprefix("W/")
    response["Cache-Control"] = "no-cache, private" if is_personal(request) else "no-cache"
    patch_vary_headers(response, ["Accept-Encoding", "Authorization", "Cookie"])
    if "HTTP_IF_NONE_MATCH" not in request.META:
        return response
    return get_conditional_response(request, etag=response["ETag"], response=response) or response
