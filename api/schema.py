"""What the schema says of every route: its errors, its ETag and its rate limit."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from api.http.protocol import PublicRead

ERRORS = {
    "400": "A parameter or the body is wrong.",
    "401": "The token is missing, unknown or revoked.",
    "403": "This is not yours to do, or a signed-in browser sent no CSRF token.",
    "404": "It does not exist, or is private.",
    "413": "The body is too large.",
    "415": "The body is not of a type that the route takes.",
    "429": "Too many requests. Wait for as long as `Retry-After` says.",
    "500": "A fault of the server's.",
}
RATE_HEADERS = {
    "RateLimit-Limit": "The requests allowed in any minute. Absent if the limit is turned off.",
    "RateLimit-Remaining": "How many of them are left.",
    "RateLimit-Reset": "The seconds until one more is.",
}


class ErrorSerializer(serializers.Serializer[Any]):
    """Every error, whatever its status."""

    detail = serializers.CharField(help_text="The cause, fit to show to a person.")
    # A serializer has `errors` already, but its metaclass takes the field away first.
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="For bad input: the messages by parameter, or by place in the body, as in `knights.0.WS`.",
    )


def _described(description: str, kind: str = "string", **more: Any) -> dict[str, Any]:
    return {"description": description, "schema": {"type": kind}, **more}


def _describe_read(operation: dict[str, Any]) -> None:
    parameters = operation.setdefault("parameters", [])
    if all(each["name"] != "If-None-Match" for each in parameters):
        parameters.append({"name": "If-None-Match", "in": "header", **_described("The last ETag seen.")})
    operation["responses"].setdefault("304", {"description": "Unchanged since that ETag."})
    etag = _described("Send it back as `If-None-Match`.", required=True)
    for status in ("200", "304"):
        operation["responses"][status].setdefault("headers", {})["ETag"] = etag


def _describe_limit(responses: dict[str, Any]) -> None:
    stated = {name: _described(description, "integer") for name, description in RATE_HEADERS.items()}
    for status, response in responses.items():
        if status.startswith("2") or status == "429":
            response.setdefault("headers", {}).update(stated)
    responses["429"]["headers"]["Retry-After"] = _described("In seconds.", "integer", required=True)


class ProtocolSchema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        """A match and a report are both answered, and two bodies of one name would get one schema."""
        prefix = "Match" if type(serializer).__module__ == "api.live.bodies" else ""
        return prefix + super().get_serializer_name(serializer, direction)

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        writes, limited = self.method != "GET", bool(self.view.throttle_classes)
        applies = {"403": writes, "404": "{" in self.path, "413": writes, "415": writes, "429": limited}
        error = self.resolve_serializer(ErrorSerializer, "response").ref
        responses = operation["responses"]
        for status, description in ERRORS.items():
            if applies.get(status, True):
                responses.setdefault(status, {"description": description})
        for status, response in responses.items():
            if status >= "400":
                response["content"] = {"application/json": {"schema": error}}
        if isinstance(self.view, PublicRead) and not writes:
            _describe_read(operation)
        if limited:
            _describe_limit(responses)
        operation["responses"] = dict(sorted(responses.items()))
        return operation
