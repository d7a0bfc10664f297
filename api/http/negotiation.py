"""Apart from `api.http.protocol`, because the framework loads this while its own views are being defined."""

from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any

from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.request import Request

# Each costs 60 bytes or more of memory, for the two that it takes to write.
MOST_BRACKETS = 200_000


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
        body = stream.read()
        if body.count(b"{") + body.count(b"[") > MOST_BRACKETS:
            raise ParseError(f"The JSON has more than {MOST_BRACKETS:,} objects and lists.")
        try:
            return super().parse(BytesIO(body), media_type, parser_context)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None
