"""The API's description of itself: the list of routes, the schema and its browser."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils.cache import patch_vary_headers
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import (
    OpenApiJsonRenderer,
    OpenApiJsonRenderer2,
    OpenApiYamlRenderer,
    OpenApiYamlRenderer2,
)
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.protocol import PublicRead

ROOT = "/api/v1/"
LINKS = (
    "seasons",
    "teams",
    "knights",
    "injuries",
    "feuds",
    "fixtures",
    "tourneys",
    "matches",
    "battles",
    "events",
    "catalogue",
    "schema",
    "docs",
)


@cache
def whole_schema() -> dict[str, Any]:
    """The same for everybody, and slow to make."""
    generator: Any = SchemaGenerator
    schema: dict[str, Any] = generator().get_schema(public=True)
    return schema


@cache
def _rendered(format: str) -> Any:
    renderer: Any = OpenApiJsonRenderer if format == "json" else OpenApiYamlRenderer
    return renderer().render(whole_schema(), renderer_context={})


class RouteSerializer(serializers.Serializer[Any]):
    method = serializers.CharField()
    path = serializers.CharField()
    description = serializers.CharField(allow_blank=True)


class IndexSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {**{name: serializers.CharField() for name in LINKS}, "routes": RouteSerializer(many=True)}


class IndexView(PublicRead):
    @extend_schema(operation_id="index", tags=["index"], responses=IndexSerializer)
    def get(self, request: Request) -> Response:
        """A link to each list, and every route."""
        routes = [
            {"method": method.upper(), "path": path, "description": about.get("description", "")}
            for path, operations in whole_schema()["paths"].items()
            for method, about in operations.items()
        ]
        links = {name: request.build_absolute_uri(f"{ROOT}{name}/") for name in LINKS}
        return Response({**links, "routes": routes})


class SchemaView(PublicRead):
    """YAML, unless `format` or the Accept header asks for JSON."""

    renderer_classes = (OpenApiYamlRenderer, OpenApiYamlRenderer2, OpenApiJsonRenderer, OpenApiJsonRenderer2)
    content_negotiation_class = DefaultContentNegotiation

    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        renderer: Any = request.accepted_renderer
        response = HttpResponse(_rendered(renderer.format), content_type=renderer.media_type)
        response["Content-Disposition"] = f'inline; filename="tiltyard.{renderer.format}"'
        patch_vary_headers(response, ["Accept"])
        return response


class DocsView(SpectacularSwaggerSplitView):
    template_name = "api/docs.html"
    throttle_classes = ()
    http_method_names = ["get", "head"]
