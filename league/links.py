from typing import Any

from django.conf import settings


def absolute_url(request: Any, path: str) -> str:
    """For a link that will be followed from elsewhere. Mail has no request to trust, and must not use it."""
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path
