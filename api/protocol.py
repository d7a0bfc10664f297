"""How every route pages, refuses and chooses its format."""

from collections.abc import Sequence
from typing import Any

from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler


class Pages(CursorPagination):
    """By id, so a page costs the same however deep it is, and new rows shift nothing."""

    ordering = "id"
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500

    def get_page_size(self, request: Request) -> int:
        text = request.query_params.get(self.page_size_query_param, str(self.page_size))
        if not (text.isdecimal() and len(text) < 5 and 1 <= int(text) <= self.max_page_size):
            raise ValidationError({"page_size": [f"Give a number from 1 to {self.max_page_size}."]})
        return int(text)

    def decode_cursor(self, request: Request) -> Cursor | None:
        refusal = ValidationError({"cursor": ["Use a link from `next` or `previous`."]})
        try:
            cursor = super().decode_cursor(request)
        except NotFound:
            raise refusal from None
        position = str(cursor.position) if cursor and cursor.position is not None else "0"
        if not (position.isdecimal() and len(position) < 19):
            raise refusal
        return cursor


class AlwaysJson(DefaultContentNegotiation):
    """A client gets the route's first format whatever it says that it accepts, unless it names another."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        wanted = request.query_params.get("format")
        for renderer in renderers:
            if wanted in (None, renderer.format):
                return renderer, renderer.media_type
        raise ValidationError({"format": [f"Give one of: {', '.join(each.format for each in renderers)}."]})


def refuse_unknown_parameters(request: Request, known: Sequence[str]) -> None:
    """A misspelt filter must not quietly give everything. Names like `_` are left to cache-busters."""
    unknown = [name for name in request.query_params if name not in known and not name.startswith("_")]
    if unknown:
        raise ValidationError(
            {name: [f"No such parameter. This route takes {', '.join(known)}."] for name in unknown}
        )


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error has a `detail`; a bad parameter also has its messages under `errors`."""
    response = exception_handler(error, context)
    if response is not None and isinstance(error, ValidationError):
        problems = " ".join(f"{name}: {' '.join(messages)}" for name, messages in response.data.items())
        response.data = {"detail": problems, "errors": response.data}
    return response
