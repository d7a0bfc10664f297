"""A battle's taps and its tally as JSON. A side is its team's slug and a knight his roster number."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from api.serializers.common import texts
from api.writing.bodies import Body
from api.writing.report_bodies import (
    DeedBody,
    FallBody,
    Json,
    SideBody,
    deeds_json,
    falls_json,
    roster_number,
    sides_json,
)
from matches.companion.tally import BattleTally, SideTally
from matches.companion.taps import Kind
from matches.models import Battle, BattleStatus
from matches.models.battles import LONGEST_TAP_ID
from rules.catalogue.scenarios import MOST_PLAYERS
from rules.knights import LONGEST_NAME

MOST_AT_ONCE = 200
TAP_KINDS = [kind.value for kind in Kind]


def _tap_id(**kwargs: Any) -> serializers.RegexField:
    return serializers.RegexField(f"^[A-Za-z0-9_-]{{1,{LONGEST_TAP_ID}}}$", trim_whitespace=False, **kwargs)


def _slugs(help_text: str, **kwargs: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.SlugField(), max_length=MOST_PLAYERS, required=False, help_text=help_text, **kwargs
    )


class BeginBody(Body):
    fixture = serializers.IntegerField(min_value=1, max_value=2**31 - 1, required=False)
    teams = _slugs(
        "In place of a fixture: their next one, or in open play a game of their own.", min_length=2
    )

    def validate(self, attrs: Json) -> Json:
        if len(attrs) != 1:
            raise ValidationError("Give either `fixture` or `teams`.")
        if len(set(attrs.get("teams", ()))) < len(attrs.get("teams", ())):
            raise ValidationError({"teams": ["A team is named twice."]})
        return attrs


class TapBody(Body):
    id = _tap_id(help_text="Your own, such as a UUID. A tap that is sent again is noted once.")
    at = serializers.IntegerField(
        min_value=0,
        max_value=2**53 - 1,
        required=False,
        help_text="When it was made, in milliseconds since 1970. Left out, it is now.",
    )
    kind = serializers.ChoiceField(TAP_KINDS)
    team = serializers.SlugField(required=False)
    knight = roster_number(required=False, allow_null=True)
    by_team = serializers.SlugField(required=False, allow_null=True, help_text="Left out for a mishap.")
    by_knight = roster_number(required=False, allow_null=True)
    name = serializers.CharField(
        max_length=LONGEST_NAME, required=False, help_text="Of a scenario or a deed."
    )
    value = serializers.IntegerField(required=False, help_text="Left out of a roll, the server rolls.")
    winners = _slugs("None for a draw.")
    taps = serializers.ListField(
        child=_tap_id(), max_length=MOST_AT_ONCE, required=False, help_text="The ids of those to undo."
    )


class TapsBody(Body):
    taps = serializers.ListField(child=TapBody(), min_length=1, max_length=MOST_AT_ONCE)


class NotedTapSerializer(serializers.Serializer[Any]):
    """It also has the keys that it was sent with, and what a roll came to."""

    id = serializers.CharField()
    at = serializers.IntegerField()
    kind = serializers.ChoiceField(TAP_KINDS)
    late = serializers.BooleanField(help_text="It came when the battle was no longer under way.")
    by_server = serializers.BooleanField(required=False, help_text="The server rolled its `value`.")


class FighterSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="knight.number")
    name = serializers.CharField(source="label")
    has_old_wound = serializers.BooleanField(help_text="He rolls before the battle, and sits out on a 1.")
    old_wound_roll = serializers.IntegerField(allow_null=True)
    sits_out = serializers.BooleanField()
    stance = serializers.CharField(help_text="One of standing, knocked_down, stunned.")
    wounds = serializers.IntegerField(help_text="Those that he has left.")


class RoutTestSerializer(serializers.Serializer[Any]):
    due = serializers.BooleanField(source="must_test", help_text="It tests at the start of each turn.")
    models = serializers.IntegerField(source="rout.models")
    lost = serializers.FloatField(source="rout.lost", help_text="Some warriors count as half, or as none.")
    knight = serializers.IntegerField(
        source="rout.knight.number", allow_null=True, help_text="Whose Ld it is. Null if nobody can lead."
    )
    ld = serializers.IntegerField(source="rout.knight.profile.Ld", allow_null=True)


class BattleSideSerializer(serializers.Serializer[SideTally]):
    team = serializers.SlugField(source="team.slug")
    rating = serializers.IntegerField(source="team.rating")
    underdog_bonus = serializers.IntegerField(help_text="The further XP of each survivor.")
    benefits = serializers.SerializerMethodField(help_text="The names of those in its stash.")
    knights = FighterSerializer(source="fighters", many=True)
    out = serializers.SerializerMethodField()
    deeds = serializers.SerializerMethodField()
    rout_test = RoutTestSerializer(source="*")
    routed = serializers.BooleanField()

    @extend_schema_field(texts())
    def get_benefits(self, side: SideTally) -> list[str]:
        return [item.name for item in side.benefits]

    @extend_schema_field(FallBody(many=True))
    def get_out(self, side: SideTally) -> list[Json]:
        return falls_json([each.team.slug for each in side.tally.sides], side.falls)

    @extend_schema_field(DeedBody(many=True))
    def get_deeds(self, side: SideTally) -> list[Json]:
        return deeds_json(side.deeds)


class BattleReportSerializer(serializers.Serializer[Any]):
    scenario = serializers.CharField(allow_blank=True)
    sides = SideBody(many=True)


class BattleSummarySerializer(serializers.Serializer[Battle]):
    id = serializers.IntegerField()
    season = serializers.SlugField(source="season.slug")
    fixture = serializers.IntegerField(
        source="fixture_id", allow_null=True, help_text="In open play, null until it is reported."
    )
    teams = serializers.SerializerMethodField()
    begun_at = serializers.DateTimeField()

    @extend_schema_field(texts())
    def get_teams(self, battle: Battle) -> list[str]:
        return [team.slug for team in battle.sides]


class BattleSerializer(serializers.Serializer[BattleTally]):
    id = serializers.IntegerField(source="battle.pk")
    season = serializers.SlugField(source="battle.season.slug")
    fixture = serializers.IntegerField(source="battle.fixture_id", allow_null=True)
    status = serializers.ChoiceField(BattleStatus.choices, source="battle.status")
    stamp = serializers.CharField(help_text="Changes when a roster or the season's scenarios do.")
    scenario = serializers.CharField(
        source="scenario_name", allow_blank=True, help_text="Empty until it is set, agreed or rolled."
    )
    lowest_rated = texts(help_text="Who chooses the scenario on a 2 or a 12.")
    defender = serializers.SlugField(source="defender.slug", allow_null=True)
    turn = serializers.IntegerField(help_text="0 before the first.")
    sides = BattleSideSerializer(many=True)
    report = serializers.SerializerMethodField(help_text="Once it is decided, a body that reports it.")
    taps = serializers.SerializerMethodField(help_text="In the order in which they were made.")

    @extend_schema_field(BattleReportSerializer(allow_null=True))
    def get_report(self, tally: BattleTally) -> Json | None:
        if not any(tally.claims):
            return None
        slugs = [side.team.slug for side in tally.sides]
        return {
            "scenario": tally.scenario_name,
            "sides": sides_json(slugs, tally.battle_report, tally.claims),
        }

    @extend_schema_field(NotedTapSerializer(many=True))
    def get_taps(self, tally: BattleTally) -> list[Json]:
        return tally.log
