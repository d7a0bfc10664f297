"""A season's leaders and its odds."""

import hashlib
from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.protocol import PublicRead, visible_season
from api.serializers import KnightNameSerializer, TeamNameSerializer
from matches.forecasts.serving import FixtureOdds, SeasonOdds, SideOdds, TeamOdds, season_odds
from matches.forecasts.snapshot import NoTitle
from matches.standings.leaderboards import BOARDS, MOST_PLACES, USUAL_PLACES, Board, Place, leaders_of


class LeaderSerializer(serializers.Serializer[Place]):
    rank = serializers.IntegerField(help_text="Knights who are level share one.")
    knight = KnightNameSerializer()
    count = serializers.IntegerField()


class LeaderboardSerializer(serializers.Serializer[Board]):
    key = serializers.CharField(help_text=f"One of {', '.join(BOARDS)}. A new game may bring more.")
    title = serializers.CharField()
    leaders = LeaderSerializer(many=True, source="places")
    more_level = serializers.IntegerField(help_text="Knights who are level with the last, but over `limit`.")


class LeadersSerializer(serializers.Serializer[Any]):
    season = serializers.SlugField()
    boards = LeaderboardSerializer(many=True)


def _chance(**more: Any) -> serializers.FloatField:
    return serializers.FloatField(min_value=0, max_value=1, **more)


class SideOddsSerializer(serializers.Serializer[SideOdds]):
    team = TeamNameSerializer()
    win = _chance()
    draw = _chance()
    loss = _chance(help_text="A forfeit counts as a loss.")


class FixtureOddsSerializer(serializers.Serializer[FixtureOdds]):
    id = serializers.IntegerField(source="fixture.pk")
    round = serializers.IntegerField(source="fixture.round.number")
    game = serializers.CharField(source="fixture.round.game")
    method = serializers.ChoiceField(("engine", "rating"))
    samples = serializers.IntegerField(allow_null=True, help_text="The games that the engine played.")
    sides = SideOddsSerializer(many=True)


class TeamOddsSerializer(serializers.Serializer[TeamOdds]):
    team = TeamNameSerializer()
    rank = serializers.IntegerField(allow_null=True, help_text="When the forecast was made.")
    points = serializers.IntegerField(help_text="When the forecast was made.")
    expected_points = serializers.FloatField(help_text="The mean, at the end of the table's rounds.")
    title = _chance(help_text="Exactly 0 or 1 only when it is certain.")
    playoffs = _chance(allow_null=True, help_text="Null if the season has none.")


class PendingForecastSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(("pending",))


class ReadyForecastSerializer(serializers.Serializer[SeasonOdds]):
    status = serializers.ChoiceField(("ready",))
    season = serializers.SlugField(source="season.slug")
    computed_at = serializers.DateTimeField(source="age.computed_at")
    age_seconds = serializers.IntegerField(source="age.seconds", help_text="The ETag leaves this out.")
    outdated = serializers.BooleanField(source="age.outdated", help_text="The season has changed since.")
    samples = serializers.IntegerField(help_text="How many times the season was played out.")
    reason = serializers.ChoiceField(
        [each.value for each in NoTitle], allow_null=True, help_text="Why `teams` is empty, if it is."
    )
    playoff_places = serializers.IntegerField(allow_null=True)
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was assumed, in words.")
    teams = TeamOddsSerializer(many=True, help_text="The favourite first.")
    fixtures = FixtureOddsSerializer(many=True, help_text="Those to come, in the order due.")


class Leaders(PublicRead):
    parameters = ("limit",)

    @extend_schema(
        parameters=[
            OpenApiParameter(
                "limit",
                {"type": "integer", "minimum": 1, "maximum": MOST_PLACES, "default": USUAL_PLACES},
                description="The most knights on a board.",
            )
        ],
        responses=LeadersSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        """The knights with the most unhorsings, goals, tries, kills, horns and other feats."""
        season, limit = visible_season(request, slug), request.query_params.get("limit", str(USUAL_PLACES))
        if not (limit.isdecimal() and len(limit) < 5 and 1 <= int(limit) <= MOST_PLACES):
            raise ValidationError({"limit": [f"Give a number from 1 to {MOST_PLACES}."]})
        return Response(LeadersSerializer({"season": slug, "boards": leaders_of(season, int(limit))}).data)


class Forecast(PublicRead):
    @extend_schema(
        responses=PolymorphicProxySerializer(
            "Forecast", {"ready": ReadyForecastSerializer, "pending": PendingForecastSerializer}, "status"
        )
    )
    def get(self, request: Request, slug: str) -> Response:
        """The latest odds in each coming fixture, and of the title. Asking has them brought up to date."""
        odds = season_odds(visible_season(request, slug))
        if odds is None:
            return Response({"status": "pending"})
        data = ReadyForecastSerializer(odds).data
        # Weak, since the same odds a second older are no news.
        ageless = JSONRenderer().render({**data, "age_seconds": None})
        return Response(data, headers={"ETag": f'W/"{hashlib.sha256(ageless).hexdigest()[:32]}"'})


urlpatterns = [
    path("seasons/<slug:slug>/leaders/", Leaders.as_view(), name="api-season-leaders"),
    path("seasons/<slug:slug>/forecast/", Forecast.as_view(), name="api-season-forecast"),
]
