"""Tourneys, with the placings of the day."""

from typing import Any

from rest_framework import serializers
from rest_framework.routers import SimpleRouter

from api.filters import TourneyFilter
from api.serializers import TeamNameSerializer
from api.views import VisibleViewSet
from matches.models.tourneys import Tourney
from matches.standings.tourneys import GamePlacings, placings_of


class TourneyPlaceSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(help_text="Across all the game's heats. Those that are level share one.")
    team = TeamNameSerializer()
    points = serializers.IntegerField()


class TourneyGameSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(source="round.game")
    ended = serializers.BooleanField()
    fixtures = serializers.SerializerMethodField(help_text="The ids of its heats.")
    places = TourneyPlaceSerializer(many=True, help_text="Empty until it has ended.")

    def get_fixtures(self, game: GamePlacings) -> list[int]:
        return [fixture.pk for fixture in game.round.fixtures.all()]


class TourneyTotalSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    team = TeamNameSerializer()
    points = serializers.IntegerField()
    won = serializers.IntegerField()


class TourneySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="tourney.pk")
    season = serializers.SlugField(source="tourney.season.slug")
    name = serializers.CharField(source="tourney.name")
    starts_at = serializers.DateTimeField(source="tourney.starts_at")
    prize = serializers.CharField(source="tourney.prize", allow_blank=True)
    gold = serializers.IntegerField(source="tourney.gold", help_text="Joint champions divide it.")
    ended = serializers.BooleanField()
    champions = TeamNameSerializer(many=True)
    placings = TourneyTotalSerializer(source="totals", many=True)
    games = TourneyGameSerializer(many=True)

    def to_representation(self, instance: Tourney) -> dict[str, Any]:
        return super().to_representation(placings_of(instance))


class TourneyViewSet(VisibleViewSet):
    """Tourneys: days of several games, with points for placings. They do not count in a season's table."""

    queryset = Tourney.objects.with_games()
    serializer_class = TourneySerializer
    filterset_class = TourneyFilter


router = SimpleRouter()
router.register("tourneys", TourneyViewSet, "api-tourney")
urlpatterns = router.urls
