from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from api import filters, serializers
from api.http.protocol import READS, PublicRead, visible_season
from api.serializers.seasons import MOST_ANNOUNCEMENTS
from league.errors import LeagueError
from league.http_caching import revalidated
from league.models import Announcement, Deed, Drink, Feud, Injury, Knight, Season, Team
from league.sheets import write_csv
from matches.models import Battle, Fixture, MatchRecord
from matches.standings.cache import Standings, read_round, standings_of, unchanged_public_standings
from rules.engine.plain import JsonObject

# Each is the JSON's key, from the row or else its team. `team` is the team's name.
COLUMNS = (
    *("rank", "team", "played", "won", "drawn", "lost", "points", "score_for", "score_against"),
    *("decided_by", "form", "figure", "shared_wins", "forfeited", "byes", "coach", "kind", "rating", "slug"),
)


class CsvRenderer(BaseRenderer):
    """It only offers the format: `standings_csv` makes the response."""

    media_type = "text/csv"
    format = "csv"


def standings_csv(standings: JsonObject) -> HttpResponse:
    rows = [{**row["team"], **row, "team": row["team"]["name"]} for row in standings["standings"]]
    text = write_csv([COLUMNS, *([row[column] for column in COLUMNS] for row in rows)])
    round = f"-round-{standings['round']}" if standings["round"] else ""
    disposition = content_disposition_header(True, f"{standings['season']}-standings{round}.csv")
    return HttpResponse(
        text.encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


class VisibleViewSet(PublicRead, ReadOnlyModelViewSet[Any]):
    filterset_class: Any = None

    def get_queryset(self) -> QuerySet[Any]:
        rows: Any = super().get_queryset()
        visible: QuerySet[Any] = rows.visible_to(self.request.user)
        return visible


class SeasonViewSet(VisibleViewSet):
    """Seasons, with their points, limits and programmes."""

    queryset = Season.objects.prefetch_related(
        "programme",
        "game_points",
        Prefetch(
            "announcements",
            Announcement.objects.select_related("picture")[:MOST_ANNOUNCEMENTS],
            "latest_announcements",
        ),
    )
    serializer_class = serializers.SeasonSerializer
    lookup_field = "slug"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Most requests poll a public table. Those have nothing for the framework to read or to refuse."""
        polling = self.action_map["get"] == "standings" and request.method in READS and not request.GET
        if polling and (standings := unchanged_public_standings(kwargs["slug"])):
            return revalidated(request, _as_response(standings, **self.default_response_headers))
        return super().dispatch(request, *args, **kwargs)

    @extend_schema(
        parameters=[
            OpenApiParameter("round", int, description="The table at the end of that round of the season."),
        ],
        responses={
            (200, "application/json"): serializers.StandingsSerializer,
            (200, "text/csv"): OpenApiTypes.STR,
        },
    )
    @action(
        detail=True, parameters=("round",), throttle_classes=(), renderer_classes=(JSONRenderer, CsvRenderer)
    )
    def standings(self, request: Request, slug: str) -> HttpResponseBase:
        """The table, as JSON or CSV. It has no rate limit."""
        season = visible_season(request, slug)
        round = request.query_params.get("round")
        try:
            standings = standings_of(season, None if round is None else read_round(round))
        except LeagueError as error:
            raise ValidationError({"round": [str(error)]}) from error
        if request.accepted_renderer.format == "csv":
            return standings_csv(standings.data)
        return _as_response(standings)


def _as_response(standings: Standings, **headers: str) -> HttpResponse:
    headers = {"ETag": standings.etag, **headers}
    return HttpResponse(standings.body, content_type="application/json", headers=headers)


class TeamViewSet(VisibleViewSet):
    """Approved teams."""

    queryset = Team.objects.select_related("tale__face", "season", "coach")
    serializer_class = serializers.TeamSerializer
    filterset_class = filters.TeamFilter
    lookup_field = "slug"


class KnightViewSet(VisibleViewSet):
    """The knights of approved teams, living and dead, one for each model."""

    queryset = Knight.objects.with_round().select_related("tale__face", "team")
    serializer_class = serializers.KnightSerializer
    filterset_class = filters.KnightFilter

    def get_queryset(self) -> QuerySet[Any]:
        """A knight's history may run through a private season."""
        seasons = Season.objects.visible_to(self.request.user)
        drinks = Drink.objects.with_fixtures().filter(cause__season__in=seasons)
        deeds = Deed.objects.with_fixtures().filter(cause__season__in=seasons).select_related("against__team")
        knights = super().get_queryset().prefetch_related(Prefetch("drinks", drinks))
        return knights.prefetch_related(Prefetch("deeds", deeds))


class InjuryViewSet(VisibleViewSet):
    """Every result of the injury chart that stands, full recoveries included."""

    queryset = Injury.objects.with_fixtures().select_related("knight__team", "by__team")
    serializer_class = serializers.InjurySerializer
    filterset_class = filters.InjuryFilter


class FeudViewSet(VisibleViewSet):
    """Blood feuds, one for each pair of teams, with every killing and every peace."""

    queryset = Feud.objects.with_history()
    serializer_class = serializers.FeudSerializer
    filterset_class = filters.FeudFilter


class FixtureViewSet(VisibleViewSet):
    """Fixtures, each with its standing result. A bye is not a fixture."""

    queryset = (
        Fixture.objects.with_sides().prefetch_related("stories__pictures").select_related("round__settles")
    )
    serializer_class = serializers.FixtureSerializer
    filterset_class = filters.FixtureFilter

    def get_queryset(self) -> QuerySet[Any]:
        return (
            super()
            .get_queryset()
            .prefetch_related(Prefetch("battles", Battle.objects.under_way(), "under_way"))
        )

    @extend_schema(responses=serializers.RecordSerializer)
    @action(detail=True, filterset_class=None)
    def record(self, request: Request, pk: str) -> Response:
        """The line-ups, and every roll and event, of a match that was simulated or played live."""
        record = MatchRecord.objects.filter(result=self.get_object().result).first()
        if record is None:
            raise NotFound(
                "This fixture has no record: it is unplayed, forfeited or was reported from the table."
            )
        return Response(record.data)
