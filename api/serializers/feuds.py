"""Feuds, with their killings and peaces."""

from rest_framework import serializers

from api.serializers.common import KnightNameSerializer, RowSerializer, TeamNameSerializer
from league.models import Feud, Peace


class GrievanceSerializer(RowSerializer):
    victim = KnightNameSerializer()
    killer = KnightNameSerializer()
    worth = serializers.IntegerField(help_text="The victim's blood price.")
    settled = serializers.BooleanField()


class PeaceSerializer(RowSerializer):
    by = serializers.ChoiceField(Peace.Kind.choices, source="kind")
    payer = TeamNameSerializer(allow_null=True)
    gold = serializers.IntegerField()


class FeudSerializer(serializers.Serializer[Feud]):
    id = serializers.IntegerField()
    teams = TeamNameSerializer(many=True)
    open = serializers.BooleanField(source="is_open")
    grievances = GrievanceSerializer(many=True)
    peaces = PeaceSerializer(many=True)
