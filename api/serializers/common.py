"""What several subjects share."""

from typing import Any

from rest_framework import serializers

from league.models import Knight, Team


def texts(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **kwargs)


class TeamNameSerializer(serializers.Serializer[Team]):
    slug = serializers.SlugField()
    name = serializers.CharField()


class KnightNameSerializer(serializers.Serializer[Knight]):
    id = serializers.IntegerField()
    name = serializers.CharField(source="label", help_text="A henchman's ends with his roster number.")
    team = TeamNameSerializer()


class RowSerializer(serializers.Serializer[Any]):
    """When something happened. `fixture` is null for what was entered between fixtures."""

    season = serializers.SlugField(source="cause.season.slug")
    round = serializers.IntegerField(source="cause.round")
    fixture = serializers.IntegerField(source="cause.fixture_id", allow_null=True)
