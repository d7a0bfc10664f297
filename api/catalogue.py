"""The built-in catalogue, and a season's."""

import hashlib

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from api.http.protocol import PublicRead, visible_season
from api.serializers.catalogue import CatalogueSerializer
from rules.campaign.limits import Limits
from rules.catalogue.as_json import catalogue_json
from rules.catalogue.lists import Catalogue
from rules.catalogue.scenarios import Scenarios

# A body takes a tenth of a second to make, and most of a megabyte to keep.
BODIES = LocMemCache("catalogues", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 12}})


def _response(catalogue: Catalogue, limits: Limits, scenarios: Scenarios) -> HttpResponse:
    """The key is made of all that can differ, so no change has to outdate it."""
    key = hashlib.sha256(repr((catalogue, limits, scenarios)).encode()).hexdigest()
    body = BODIES.get_or_set(key, lambda: JSONRenderer().render(catalogue_json(catalogue, limits, scenarios)))
    return HttpResponse(body, content_type="application/json")


class BuiltInCatalogue(PublicRead):
    @extend_schema(responses=CatalogueSerializer)
    def get(self, request: Request) -> HttpResponse:
        """The built-in warband lists, items, skills, spells, hired swords, places and scenarios."""
        return _response(Catalogue(), Limits(), Scenarios())


class SeasonCatalogue(PublicRead):
    @extend_schema(responses=CatalogueSerializer)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """What the season's house rules allow, at its prices, with the club's own lists and scenarios."""
        season = visible_season(request, slug)
        return _response(season.catalogue, season.limits, season.scenarios)


urlpatterns = [
    path("catalogue/", BuiltInCatalogue.as_view(), name="api-catalogue"),
    path("seasons/<slug:slug>/catalogue/", SeasonCatalogue.as_view(), name="api-season-catalogue"),
]
