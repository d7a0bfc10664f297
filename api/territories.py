"""A season's territories, and picking one as a battle's stake."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.protocol import PublicRead, visible_season
from api.serializers import TeamNameSerializer
from api.writing.bodies import Body
from api.writing.report_bodies import stake_id
from api.writing.reports import Reporting
from league.campaign.territories import holders_after, read_transfers
from league.errors import LeagueError
from league.ledger.history_rows import LAST
from league.models import Territory
from matches.consequences.territory_stakes import NOTHING, Stakes, may_pick, pick_stake
from matches.models import Fixture
from matches.standings.cache import check_round, read_round


class BenefitsSerializer(serializers.ModelSerializer[Territory]):
    class Meta:
        model = Territory
        fields = Territory.TERMS[1:]


class TerritorySerializer(serializers.ModelSerializer[Territory]):
    holder = TeamNameSerializer(allow_null=True)
    benefits = BenefitsSerializer(source="*")

    class Meta:
        model = Territory
        fields = ("id", "number", "name", "holder", "x", "y", "neighbours", "benefits")


class TerritoriesSerializer(serializers.Serializer[Any]):
    season = serializers.SlugField()
    round = serializers.IntegerField(allow_null=True, help_text="The round asked for; null for the present.")
    adjacent_only = serializers.BooleanField(help_text="A stake must lie beside one of its challenger's.")
    points_territory = serializers.IntegerField(help_text="What each is worth in the table while it is held.")
    territories = TerritorySerializer(many=True, help_text="Empty for a season without a map.")


class TerritoriesView(PublicRead):
    parameters = ("round",)

    @extend_schema(
        parameters=[OpenApiParameter("round", int, description="At the end of that round. 0 is the start.")],
        responses=TerritoriesSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        """Who holds what on a season's map."""
        season, asked = visible_season(request, slug), request.query_params.get("round")
        try:
            if round := None if asked is None else read_round(asked):
                check_round(season, round)
        except LeagueError as error:
            raise ValidationError({"round": [str(error)]}) from error
        holders = holders_after(read_transfers(season), LAST if round is None else round)
        teams = {entry.team_id: entry.team for entry in season.entries.select_related("team")}
        territories = list(season.territories.prefetch_related("neighbours"))
        for territory in territories:
            territory.holder = teams.get(holders.get(territory.pk, 0))
        told = vars(season) | {"season": season.slug, "round": round, "territories": territories}
        return Response(TerritoriesSerializer(told).data)


class StakeBody(Body):
    stake = stake_id()


class StakeSerializer(serializers.Serializer[Any]):
    stake = serializers.IntegerField(allow_null=True, help_text="A territory's id.")
    options = serializers.ListField(
        child=serializers.IntegerField(), help_text="Those that may be picked now."
    )


class StakeView(Reporting):
    @extend_schema(responses=StakeSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What is at stake in one of your battles, and what could be."""
        fixture = Fixture.objects.with_sides().get(pk=self.own_fixture(id).pk)
        options = Stakes(fixture, [team for team, _ in fixture.lines]).open if may_pick(fixture) else []
        return Response({"stake": fixture.stake_id, "options": [each.pk for each in options]})

    @extend_schema(request=StakeBody, responses=StakeSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Pick the territory that one of your battles is for, before it is reported."""
        fixture = self.own_fixture(id)
        pick_stake(fixture=fixture, stake=StakeBody.read(request)["stake"] or NOTHING, by=self.user)
        return self.get(request, id)


urlpatterns = [
    path("seasons/<slug:slug>/territories/", TerritoriesView.as_view(), name="api-season-territories"),
    path("fixtures/<int:id>/stake/", StakeView.as_view(), name="api-fixture-stake"),
]
