"""Apart from `api.protocol`, because the framework loads this while its own views are being defined."""

from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.request import Request


class AlwaysJson(DefaultContentNegotiation):
    """A client gets the route's first format whatever it says that it accepts, unless it names another."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        # The answer to OPTIONS describes the route, and only JSON can hold that.
        wanted = None if request.method == "OPTIONS" else request.query_params.get("format")
        for renderer in renderers:
            if wanted in (None, renderer.format):
                return renderer, renderer.media_type
        raise ValidationError({"format": [f"Give one of: {', '.join(each.format for each in renderers)}."]})


class ShallowJson(JSONParser):
    """Python's reader recurses, so a few thousand brackets would be a server error."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None
