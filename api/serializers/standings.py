"""The shape of the table, for the schema. `matches.standings.cache` writes the JSON itself."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from api.serializers.common import TeamNameSerializer, texts
from api.serializers.teams import TeamSummarySerializer
from league.models.seasons import RankedBy
from matches.standings.ranking import Unplaced


class BonusSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(help_text="0 is before the first.")
    points = serializers.IntegerField(help_text="Negative for a penalty.")
    reason = serializers.CharField()


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null for a team without a place.")
    placed = serializers.BooleanField(help_text="Teams without a place are listed last.")
    unplaced_because = serializers.ChoiceField([each.value for each in Unplaced], allow_null=True)
    team = TeamSummarySerializer()
    left = serializers.BooleanField(help_text="It has left the season.")
    played = serializers.IntegerField(help_text="Forfeits count; byes do not.")
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    shared_wins = serializers.IntegerField(help_text="How many of those won were shared with an ally.")
    forfeited = serializers.IntegerField(help_text="How many of those lost were forfeited.")
    byes = serializers.IntegerField(help_text="In rounds that have begun.")
    uncounted = serializers.IntegerField(
        help_text="Games in no other figure: over open play's cap, or against a leaver's replacement."
    )
    points = serializers.IntegerField(
        help_text="The total from games, byes, bonuses and territories, whatever ranks."
    )
    bonuses = BonusSerializer(many=True)
    figure = serializers.FloatField(help_text="What `ranked_by` names. An average has four decimal places.")
    score_for = serializers.IntegerField()
    score_against = serializers.IntegerField()
    scores_by_game = serializers.DictField(
        child=serializers.ListField(child=serializers.IntegerField()),
        required=False,
        help_text="For and against at each game, in a table of several games.",
    )
    decided_by = serializers.CharField(allow_null=True, help_text="The tie-breaker that placed the row.")
    form = serializers.CharField(allow_blank=True, help_text="The last five results, the latest last.")
    territories = serializers.IntegerField(
        required=False, help_text="How many it holds, in a season with a map."
    )
    faction = serializers.CharField(required=False, help_text="If it is in one.")


class FactionSerializer(serializers.Serializer[Any]):
    """Each figure is that of its teams together."""

    rank = serializers.IntegerField()
    name = serializers.CharField()
    teams = TeamNameSerializer(many=True)
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    points = serializers.IntegerField()
    territories = serializers.IntegerField(required=False, help_text="In a season with a map.")


@extend_schema_serializer(many=False)
class StandingsSerializer(serializers.Serializer[Any]):
    """A season's table."""

    season = serializers.SlugField()
    round = serializers.IntegerField(allow_null=True, help_text="The round asked for; null for the present.")
    ranked_by = serializers.ChoiceField(RankedBy.choices)
    tiebreakers = texts()
    standings = StandingSerializer(many=True)
    factions = FactionSerializer(many=True, required=False, help_text="In a season that has any.")
