"""A season and its settings."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.serializers.common import texts
from api.serializers.pictures import PictureSerializer
from league.models import Announcement, ProgrammeStep, Season
from matches.standings.counting import Scale
from matches.standings.points import own_scales, usual_scale

MOST_ANNOUNCEMENTS = 20


class ProgrammeStepSerializer(serializers.ModelSerializer[ProgrammeStep]):
    options = serializers.DictField()

    class Meta:
        model = ProgrammeStep
        fields = ("game", "options", "all_teams")


class PointsSerializer(serializers.Serializer[Scale]):
    win = serializers.IntegerField()
    shared_win = serializers.IntegerField(help_text="For each of two or more winners.")
    draw = serializers.IntegerField()
    loss = serializers.IntegerField()
    forfeit = serializers.IntegerField()
    bye = serializers.IntegerField()
    turning_up = serializers.IntegerField(help_text="Added for each game that is not forfeited.")


class LimitsSerializer(serializers.ModelSerializer[Season]):
    class Meta:
        model = Season
        fields = ("starting_gold", "min_models", "max_models", "max_heroes")


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    picture = PictureSerializer(allow_null=True)

    class Meta:
        model = Announcement
        fields = ("id", "title", "text", "picture", "at")


class SeasonSerializer(serializers.ModelSerializer[Season]):
    time_zone = serializers.CharField()
    points = serializers.SerializerMethodField()
    game_points = serializers.SerializerMethodField(help_text="By game, for those with points of their own.")
    tiebreakers = texts()
    limits = LimitsSerializer(source="*")
    programme = ProgrammeStepSerializer(many=True)
    table_games = texts()
    announcements = AnnouncementSerializer(
        source="latest_announcements", many=True, help_text=f"The latest {MOST_ANNOUNCEMENTS}, newest first."
    )

    class Meta:
        model = Season
        fields = (
            "slug",
            "name",
            "time_zone",
            "public",
            "finished",
            "open_for_rosters",
            "points",
            "game_points",
            "ranked_by",
            "min_games",
            "best_games",
            "games_a_round",
            "npcs_placed",
            "tiebreakers",
            "limits",
            "programme",
            "table_games",
            "lasting_harm",
            "sobering",
            "feuds",
            "feuds_to_war",
            "has_map",
            "house_rules",
            "announcements",
        )

    @extend_schema_field(PointsSerializer)
    def get_points(self, season: Season) -> Any:
        return PointsSerializer(usual_scale(season)).data

    @extend_schema_field(serializers.DictField(child=PointsSerializer()))
    def get_game_points(self, season: Season) -> Any:
        return {game: PointsSerializer(scale).data for game, scale in own_scales(season).items()}
