from typing import Any

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers

from league.models import Injury, Knight, ProgrammeStep, Season, Team
from matches.models import Fixture, SideOutcome
from rules.profiles import CHARACTERISTICS


def _names(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **kwargs)


class ProgrammeStepSerializer(serializers.ModelSerializer[ProgrammeStep]):
    options = serializers.DictField()

    class Meta:
        model = ProgrammeStep
        fields = ("game", "options", "all_teams")


class PointsSerializer(serializers.Serializer[Season]):
    win = serializers.IntegerField(source="points_win")
    draw = serializers.IntegerField(source="points_draw")
    loss = serializers.IntegerField(source="points_loss")
    forfeit = serializers.IntegerField(source="points_forfeit")


class LimitsSerializer(serializers.ModelSerializer[Season]):
    class Meta:
        model = Season
        fields = ("starting_gold", "min_models", "max_models", "max_heroes")


class SeasonSerializer(serializers.ModelSerializer[Season]):
    time_zone = serializers.CharField()
    points = PointsSerializer(source="*")
    tiebreakers = _names()
    limits = LimitsSerializer(source="*")
    programme = ProgrammeStepSerializer(many=True)
    table_games = _names()

    class Meta:
        model = Season
        fields = (
            "slug",
            "name",
            "time_zone",
            "open_for_rosters",
            "points",
            "tiebreakers",
            "limits",
            "programme",
            "table_games",
        )


class TeamNameSerializer(serializers.Serializer[Team]):
    slug = serializers.SlugField()
    name = serializers.CharField()


class TeamSummarySerializer(TeamNameSerializer):
    coach = serializers.CharField(allow_null=True)
    kind = serializers.CharField(allow_blank=True)
    rating = serializers.IntegerField()
    npc = serializers.BooleanField()


class TeamSerializer(TeamSummarySerializer):
    season = serializers.SlugField(source="season.slug")
    motto = serializers.CharField(allow_blank=True)
    gold = serializers.IntegerField()
    shards = serializers.IntegerField()


class KnightNameSerializer(serializers.Serializer[Knight]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    team = TeamNameSerializer()


class KnightSerializer(serializers.ModelSerializer[Knight]):
    team = TeamNameSerializer()
    role = serializers.CharField(source="role_now")
    profile = serializers.SerializerMethodField(help_text="The nine values as they play now.")
    submitted_profile = serializers.DictField(source="typed", child=serializers.CharField())
    xp = serializers.IntegerField(source="xp_now")
    skills = _names(source="skills_now")
    equipment = _names(source="equipment_now")
    conditions = _names()

    class Meta:
        model = Knight
        fields = (
            *("id", "team", "number", "name", "type", "role", "race", "leader", "large", "status"),
            *("profile", "submitted_profile", "xp", "skills", "equipment", "conditions", "misses", "games"),
        )

    def get_profile(self, knight: Knight) -> dict[str, int]:
        return dict(zip(CHARACTERISTICS, knight.profile_now, strict=True))


class InjurySerializer(serializers.ModelSerializer[Injury]):
    knight = KnightNameSerializer()
    by = KnightNameSerializer(allow_null=True)
    season = serializers.SlugField(source="cause.season.slug")
    round = serializers.IntegerField(source="cause.round")
    fixture = serializers.IntegerField(source="cause.result.fixture_id", allow_null=True)
    name = serializers.CharField(source="get_result_display")
    effect = serializers.CharField(allow_blank=True)
    changes = serializers.DictField(child=serializers.IntegerField())

    class Meta:
        model = Injury
        fields = (
            *("id", "knight", "by", "season", "round", "fixture", "result", "name", "roll"),
            *("effect", "changes", "misses", "condition", "fate"),
        )


class SideSerializer(serializers.Serializer[Any]):
    team = TeamNameSerializer()
    outcome = serializers.ChoiceField(SideOutcome.choices, source="score.outcome", allow_null=True)
    score = serializers.IntegerField(source="score.score", allow_null=True)


class FixtureSerializer(serializers.ModelSerializer[Fixture]):
    season = serializers.SlugField(source="season.slug")
    round = serializers.IntegerField(source="round.number")
    game = serializers.CharField(source="round.game")
    options = serializers.DictField(source="round.options")
    on_table = serializers.BooleanField(help_text="People play it, and the organiser enters the score.")
    version = serializers.IntegerField(source="result.version", allow_null=True, help_text="Of the result.")
    sides = serializers.SerializerMethodField()

    class Meta:
        model = Fixture
        fields = (
            "id",
            "season",
            "round",
            "slot",
            "game",
            "options",
            "due_at",
            "on_table",
            "status",
            "version",
            "sides",
        )

    @extend_schema_field(SideSerializer(many=True))
    def get_sides(self, fixture: Fixture) -> Any:
        return SideSerializer(
            [{"team": team, "score": score} for team, score in fixture.lines], many=True
        ).data


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    team = TeamSummarySerializer()
    played = serializers.IntegerField(help_text="Forfeits count; byes do not.")
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    forfeited = serializers.IntegerField(help_text="How many of those lost were forfeited.")
    points = serializers.IntegerField()
    score_for = serializers.IntegerField()
    score_against = serializers.IntegerField()
    decided_by = serializers.CharField(allow_null=True, help_text="The tie-breaker that placed the row.")
    form = serializers.CharField(allow_blank=True, help_text="The last five results, the latest last.")


@extend_schema_serializer(many=False)
class StandingsSerializer(serializers.Serializer[Any]):
    """A season's table."""

    season = serializers.SlugField()
    tiebreakers = _names()
    standings = StandingSerializer(many=True)
