"""How every route pages, caches and refuses."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from django.core.exceptions import NON_FIELD_ERRORS
from django.core.exceptions import ValidationError as ModelValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from rest_framework.exceptions import NotFound, PermissionDenied, ValidationError
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import APIView, exception_handler

from league.errors import LeagueError, NotYoursError
from league.http_caching import revalidated
from league.models import Season

READS = ("GET", "HEAD")
# The place, in `errors`, of a message about the request as a whole.
WHOLE = "non_field_errors"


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

    def get_schema_operation_parameters(self, view: APIView) -> list[dict[str, Any]]:
        cursor, size = super().get_schema_operation_parameters(view)
        cursor["description"] = "From the link in `next` or `previous`."
        size["schema"] |= {"minimum": 1, "maximum": self.max_page_size, "default": self.page_size}
        return [cursor, size]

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


class PublicRead(APIView):
    """What every read has: an ETag, caching headers, and the refusal of unknown parameters.

    Put it first among a view's bases, and name the view's own query parameters in `parameters`.
    A list also takes its `filterset_class`'s filters and its paginator's parameters.
    """

    parameters: Sequence[str] = ()

    def known_parameters(self) -> list[str]:
        known = list(self.parameters)
        if getattr(self, "action", "list") == "list" and hasattr(self, "list"):
            known += getattr(getattr(self, "filterset_class", None), "base_filters", ())
            if isinstance(getattr(self, "paginator", None), Pages):
                known += ["cursor", "page_size"]
        return [*known, "format", "token"]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in READS:
            refuse_unknown_parameters(request, self.known_parameters())
            refuse_empty_parameters(request)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if request.method not in READS or response.status_code != 200:
            return response
        if isinstance(response, Response):
            response.render()
        return revalidated(request, cast(HttpResponse, response))


def refuse_unknown_parameters(request: Request, known: Sequence[str]) -> None:
    """A misspelt filter must not quietly give everything. Names like `_` are left to cache-busters."""
    unknown = [name for name in request.query_params if name not in known and not name.startswith("_")]
    if unknown:
        raise ValidationError(
            {name: [f"No such parameter. This route takes {', '.join(known)}."] for name in unknown}
        )


def refuse_empty_parameters(request: Request) -> None:
    """Nor must a filter whose value a script forgot. An empty cursor is the first page."""
    empty = [
        name
        for name, values in request.query_params.lists()
        if name not in ("cursor", "token") and not name.startswith("_") and not all(map(str.strip, values))
    ]
    if empty:
        raise ValidationError({name: ["Give a value, or leave the parameter out."] for name in empty})


def _problems(detail: Any, place: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Each message of a nested error, with its place: `knights.2.WS`. Lists count from 0."""
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _problems(inner, place if name in (WHOLE, NON_FIELD_ERRORS) else (*place, str(name)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _problems(inner, place if isinstance(inner, str) else (*place, str(index)))
    else:
        yield ".".join(place) or WHOLE, str(detail)


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error has a `detail`; bad input also has its messages under `errors`, by place."""
    if isinstance(error, NotYoursError):
        error = PermissionDenied(str(error))
    elif isinstance(error, LeagueError):
        error = ValidationError(str(error))
    elif isinstance(error, ModelValidationError):
        error = ValidationError(as_serializer_error(error))
    response = exception_handler(error, context)
    if request := context.get("request"):
        # Whatever format was asked for.
        request.accepted_renderer, request.accepted_media_type = JSONRenderer(), JSONRenderer.media_type
    if response is not None and isinstance(error, ValidationError):
        errors: dict[str, list[str]] = {}
        for place, message in _problems(error.detail):
            errors.setdefault(place, []).append(message)
        detail = " ".join(
            ("" if place == WHOLE else f"{place}: ") + " ".join(messages)
            for place, messages in errors.items()
        )
        response.data = {"detail": detail, "errors": errors}
    return response


def visible_season(request: Request, slug: str) -> Season:
    if season := Season.objects.visible_to(request.user).filter(slug=slug).first():
        return season
    raise NotFound("There is no season with that slug.")
