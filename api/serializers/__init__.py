from api.serializers.common import KnightNameSerializer, RowSerializer, TeamNameSerializer
from api.serializers.fixtures import FixtureSerializer, RecordSerializer, SideSerializer
from api.serializers.seasons import SeasonSerializer
from api.serializers.standings import StandingSerializer, StandingsSerializer
from api.serializers.teams import (
    FeudSerializer,
    InjurySerializer,
    KnightSerializer,
    TeamSerializer,
    TeamSummarySerializer,
)
