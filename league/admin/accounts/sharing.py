"""Showing an organiser a link to pass on."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def link_to_share(request: HttpRequest, path: str) -> dict[str, Any]:
    """For `accounts/share.html`. The Host header may stand in, since only its sender sees this page."""
    link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    return {"share": link, "only_here": urlsplit(link).hostname in THIS_COMPUTER}
