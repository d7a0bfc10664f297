"""Reading a write's JSON exactly as the schema describes it."""

import json
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from rest_framework import serializers
from rest_framework.request import Request

from api.http.protocol import WHOLE

# The framework would take "3" for 3, and 3 for "3".
KINDS: dict[type, tuple[type, str]] = {
    serializers.BooleanField: (bool, "true or false"),
    serializers.IntegerField: (int, "a whole number"),
    serializers.CharField: (str, "text"),
    serializers.ChoiceField: (str, "text"),
}


# It refuses a key that it does not know, or what a misspelt one says would be lost in silence.
# A docstring would be inherited, and shown in the schema as every body's description.
class Body(serializers.Serializer[Any]):
    @classmethod
    def read(cls, request: Request) -> dict[str, Any]:
        if request.data is None:
            raise serializers.ValidationError("The body must be an object, in braces.")
        body = cls(data=request.data)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise serializers.ValidationError({WHOLE: ["Give an object, in braces."]})
        if unknown := [name for name in data if name not in self.fields]:
            # Quoted as JSON, since a key may hold what cannot be encoded.
            words = f"There is no key {json.dumps(unknown[0][:40])}. "
            raise serializers.ValidationError({WHOLE: [words + f"Give only: {', '.join(self.fields)}."]})
        if wrong := {name: [why] for name in data if (why := _mistyped(self.fields[name], data[name]))}:
            raise serializers.ValidationError(wrong)
        return super().to_internal_value(data)


def _mistyped(field: Any, value: Any) -> str:
    if isinstance(field, serializers.ListField) and isinstance(value, list):
        return next(filter(None, (_mistyped(field.child, item) for item in value)), "")
    for kind, (expected, words) in KINDS.items():
        if isinstance(field, kind) and value is not None and type(value) is not expected:
            return f"Give {words}."
    # The framework's own refusal would quote it, and it may hold what cannot be encoded.
    if isinstance(field, serializers.ChoiceField) and value and not value.isprintable():
        return f"Give one of: {', '.join(field.choices)}."
    return ""


class BodySchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Body
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> Any:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        return schema | {"additionalProperties": False}
