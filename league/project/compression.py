"""Gzip for large JSON. Pages are left alone: their compressed size could give away a secret in a form."""

import gzip
import re
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from league.project.middleware import Handler

SMALLEST = 8 * 1024
LARGEST_KEPT = 512 * 1024
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


def _pack(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=4, mtime=0)


# The standings are the same bytes until the next result, and so are packed once.
_pack_once = lru_cache(maxsize=16)(_pack)


def _is_large_json(response: HttpResponse) -> bool:
    is_json = response.get("Content-Type", "").startswith("application/json")
    return is_json and not response.streaming and len(response.content) >= SMALLEST


def compress_json(respond: Handler) -> Handler:
    """Unlike Django's, this leaves the ETag as it is, so that a 200 and a 304 give the same one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        large = _is_large_json(response)
        if large or response.status_code == 304:
            patch_vary_headers(response, ["Accept-Encoding"])
        if large and ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            body = response.content
            response.content = packed = _pack_once(body) if len(body) <= LARGEST_KEPT else _pack(body)
            response["Content-Encoding"] = "gzip"
            response["Content-Length"] = len(packed)
        return response

    return middleware
