"""Fixtures, their results and their records."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.serializers.common import TeamNameSerializer
from api.serializers.pictures import StorySerializer
from matches.models import Fixture, SideOutcome
from matches.reports.stories import shown_stories


class SideSerializer(serializers.Serializer[Any]):
    team = TeamNameSerializer()
    outcome = serializers.ChoiceField(SideOutcome.choices, source="score.outcome", allow_null=True)
    score = serializers.IntegerField(source="score.score", allow_null=True)


class FixtureSerializer(serializers.ModelSerializer[Fixture]):
    season = serializers.SlugField(source="season.slug")
    round = serializers.IntegerField(source="round.number")
    game = serializers.CharField(source="round.game")
    options = serializers.DictField(help_text="As played, or else as scheduled.")
    grudge = serializers.BooleanField(help_text="Between teams at feud.")
    settles = serializers.IntegerField(
        source="round.settles.feud_id",
        allow_null=True,
        help_text="The feud, for a settlement match: it earns no points.",
    )
    tourney = serializers.IntegerField(
        source="round.tourney_id", allow_null=True, help_text="If it is part of one, and so not in the table."
    )
    on_table = serializers.BooleanField(help_text="People play it, and report it.")
    reported = serializers.BooleanField(help_text="A report waits to be confirmed, and does not count yet.")
    live = serializers.BooleanField(help_text="A live match of it is under way.")
    played_at = serializers.DateTimeField(allow_null=True, help_text="When it was played, or first reported.")
    scenario = serializers.SerializerMethodField(
        help_text="As reported, as settled at the table, or else the round's."
    )
    stake = serializers.IntegerField(source="stake_id", allow_null=True, help_text="A territory's id.")
    venue = serializers.CharField(source="round.venue", allow_blank=True)
    story = serializers.SerializerMethodField(help_text="As told in the report, if there is one.")
    stories = serializers.SerializerMethodField(help_text="As each side tells it, with its pictures.")
    version = serializers.IntegerField(source="result.version", allow_null=True, help_text="Of the result.")
    seed_hash = serializers.CharField(help_text="The SHA-256 of the seed, from when it is scheduled.")
    seed = serializers.CharField(source="revealed_seed", allow_null=True, help_text="Once it has a result.")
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
            "played_at",
            "deadline",
            "on_table",
            "reported",
            "live",
            "scenario",
            "stake",
            "venue",
            "story",
            "stories",
            "grudge",
            "settles",
            "tourney",
            "status",
            "version",
            "seed_hash",
            "seed",
            "sides",
        )

    def get_scenario(self, fixture: Fixture) -> str:
        at_table = next((battle.scenario for battle in getattr(fixture, "under_way", ())), "")
        return fixture.scenario or at_table or fixture.round.scenario

    @extend_schema_field(StorySerializer(many=True))
    def get_stories(self, fixture: Fixture) -> Any:
        return StorySerializer(shown_stories(fixture), many=True, context=self.context).data

    def get_story(self, fixture: Fixture) -> str:
        report = getattr(fixture.result, "report", None)
        return report.story if report else ""

    @extend_schema_field(SideSerializer(many=True))
    def get_sides(self, fixture: Fixture) -> Any:
        return SideSerializer(
            [{"team": team, "score": score} for team, score in fixture.lines], many=True
        ).data


class RecordSerializer(serializers.Serializer[Any]):
    """A match as it was stored. What its line-ups and events hold depends on the game."""

    format = serializers.IntegerField()
    game = serializers.CharField()
    revision = serializers.IntegerField(help_text="Of the game's rules.")
    options = serializers.DictField()
    lineups = serializers.ListField(child=serializers.DictField(), help_text="By side, as they played.")
    needs_winner = serializers.BooleanField()
    at_table = serializers.BooleanField()
    grudge = serializers.BooleanField()
    judged = serializers.BooleanField()
    answers = serializers.ListField(child=serializers.DictField(), help_text="Every roll and choice.")
    events = serializers.ListField(child=serializers.DictField())
    result = serializers.DictField()
