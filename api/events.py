"""The feed of events, for bots that have no public address."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.urls import path
from django_filters import rest_framework as filters
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from api.filters import FlagFilter, SlugFilter
from api.http.protocol import Pages, PublicRead
from api.serializers import KnightNameSerializer, TeamNameSerializer
from league.campaign.territories import REASONS
from league.models import Event, Season
from league.models.feed import FEED_TYPES
from league.notify.deaths_and_feuds import FEUD_REASONS
from league.notify.feed import as_json, number_events
from matches.models import FixtureStatus, SideOutcome

LARGEST_ID = 2**53


class EventSideSerializer(serializers.Serializer[Any]):
    team = TeamNameSerializer()
    outcome = serializers.ChoiceField(SideOutcome.choices)
    score = serializers.IntegerField(allow_null=True)


class ResultEventSerializer(serializers.Serializer[Any]):
    """For `result.recorded`, `result.amended` and `result.voided`, which gives the result that has gone."""

    fixture = serializers.IntegerField()
    version = serializers.IntegerField(help_text="Of the fixture's result, from 1.")
    round = serializers.IntegerField()
    game = serializers.CharField()
    status = serializers.ChoiceField(FixtureStatus.choices)
    sides = EventSideSerializer(many=True)


class ImportEventSerializer(serializers.Serializer[Any]):
    """For `result.imported`."""

    fixtures = serializers.ListField(child=serializers.IntegerField())


class DeathEventSerializer(serializers.Serializer[Any]):
    """For `death.recorded` and `death.undone`."""

    knight = KnightNameSerializer()
    killer = KnightNameSerializer(allow_null=True)
    fixture = serializers.IntegerField(allow_null=True)


class FeudEventSerializer(serializers.Serializer[Any]):
    """For `feud.opened` and `feud.ended`."""

    feud = serializers.IntegerField()
    teams = TeamNameSerializer(many=True)
    because = serializers.ChoiceField(FEUD_REASONS)


class TerritoryNameSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class TerritoryEventSerializer(serializers.Serializer[Any]):
    """For `territory.changed`."""

    territory = TerritoryNameSerializer()
    holder = TeamNameSerializer(allow_null=True)
    former_holder = TeamNameSerializer(allow_null=True)
    because = serializers.CharField(help_text=f"One of {', '.join(REASONS)}.")
    fixture = serializers.IntegerField(
        allow_null=True, help_text="The battle that was won, or was corrected."
    )


class FactionEventSerializer(serializers.Serializer[Any]):
    """For `faction.changed`."""

    team = TeamNameSerializer()
    faction = serializers.CharField(allow_null=True)
    former_faction = serializers.CharField(allow_null=True)


@extend_schema_field(
    PolymorphicProxySerializer(
        "EventData",
        [
            ResultEventSerializer,
            ImportEventSerializer,
            DeathEventSerializer,
            FeudEventSerializer,
            TerritoryEventSerializer,
            FactionEventSerializer,
        ],
        resource_type_field_name=None,
    )
)
class DataField(serializers.DictField):
    pass


class EventSerializer(serializers.Serializer[Event]):
    """The body of a JSON webhook is the same."""

    id = serializers.IntegerField(help_text="Higher than that of every event that appeared before it.")
    type = serializers.ChoiceField(FEED_TYPES)
    timestamp = serializers.DateTimeField()
    season = serializers.SlugField()
    text = serializers.CharField(help_text="One line of plain text. Escape it for wherever it goes.")
    url = serializers.CharField(help_text="The page about it.")
    data = DataField()  # type: ignore[assignment]

    def to_representation(self, event: Event) -> dict[str, Any]:
        return as_json(event, site=self.context["request"].build_absolute_uri("/").rstrip("/"))


@extend_schema_field({"type": "integer", "minimum": 0, "maximum": LARGEST_ID})
class IdFilter(filters.Filter):
    field_class = forms.IntegerField


class EventFilter(filters.FilterSet):
    season = SlugFilter("season", Season)
    after = IdFilter("number", "gt", min_value=0, max_value=LARGEST_ID)
    newest = FlagFilter("newest", method="leave_to_pages")

    def leave_to_pages(self, events: QuerySet[Event], name: str, value: bool) -> QuerySet[Event]:
        return events


class EventPages(Pages):
    def get_ordering(self, request: Request, queryset: Any, view: Any) -> tuple[str, ...]:
        return ("-number",) if request.query_params.get("newest") == "true" else ("number",)


class EventList(PublicRead, ListAPIView[Event]):
    """What has happened, oldest first. Send the last `id` back as `after`, and nothing is missed.

    `newest=true` lists the newest first, for a bot that wants to start from now.
    """

    queryset = Event.objects.in_feed().select_related("season")
    serializer_class = EventSerializer
    filterset_class = EventFilter
    pagination_class = EventPages

    def get_queryset(self) -> QuerySet[Event]:
        return self.queryset.visible_to(self.request.user)

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        number_events()
        return super().list(request, *args, **kwargs)


urlpatterns = [path("events/", EventList.as_view(), name="api-event-list")]
