"""Teams, their knights, what befalls them, and their feuds."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.serializers.common import KnightNameSerializer, RowSerializer, TeamNameSerializer, texts
from api.serializers.pictures import AddressField, PictureSerializer
from league.models import Feud, Knight, Peace, Team
from league.models.pictures import tale_of
from rules.campaign.d20 import full_sobriety
from rules.campaign.injuries import NAMES


class TeamSummarySerializer(TeamNameSerializer):
    coach = serializers.CharField(allow_null=True)
    kind = serializers.CharField(allow_blank=True)
    rating = serializers.IntegerField()
    npc = serializers.BooleanField()


class TaleFields(serializers.Serializer[Any]):
    tale = serializers.SerializerMethodField(help_text="A few lines by the coach, or nothing.")
    picture = PictureSerializer(source="tale.picture", allow_null=True)

    def get_tale(self, subject: Team | Knight) -> str:
        return tale_of(subject).text


class TeamSerializer(TeamSummarySerializer, TaleFields):
    season = serializers.SlugField(source="season.slug")
    warband = serializers.CharField(
        allow_blank=True, help_text="The key of its list in the catalogue, if any."
    )
    station = serializers.CharField()
    motto = serializers.CharField(allow_blank=True)
    gold = serializers.IntegerField()
    shards = serializers.IntegerField()
    stash = texts(source="stash_now")
    arms = AddressField(source="arms_url", help_text="The address of its coat of arms, an SVG.")


class DrinkSerializer(RowSerializer):
    left_with = serializers.IntegerField()
    full = serializers.IntegerField()
    sobering = serializers.IntegerField(help_text="Regained each later round.")


class DeedSerializer(RowSerializer):
    kind = serializers.CharField()
    against = KnightNameSerializer(allow_null=True)
    text = serializers.CharField(source="words")


class SobrietySerializer(serializers.Serializer[Any]):
    value = serializers.IntegerField(help_text="The SV in the season's latest round with a result.")
    next_round = serializers.IntegerField()
    full = serializers.IntegerField()
    penalty = serializers.IntegerField(help_text="What drink takes off WS, BS and I now.")
    history = DrinkSerializer(many=True)


class KnightSerializer(serializers.ModelSerializer[Knight], TaleFields):
    team = TeamNameSerializer()
    role = serializers.CharField(source="role_now")
    leader = serializers.BooleanField(source="leader_now")
    profile = serializers.SerializerMethodField(help_text="The nine values as they play now.")
    submitted_profile = serializers.DictField(source="typed", child=serializers.CharField())
    xp = serializers.IntegerField(source="xp_now")
    skills = texts(source="skills_now")
    equipment = texts(source="equipment_now")
    conditions = texts()
    traits = texts(help_text="Those that his type has in the catalogue, such as `no_experience`.")
    sobriety = serializers.SerializerMethodField()
    deeds = DeedSerializer(many=True)

    class Meta:
        model = Knight
        fields = (
            *("id", "team", "number", "name", "type", "role", "race", "leader", "large", "status"),
            *("profile", "submitted_profile", "xp", "skills", "equipment", "conditions", "misses", "games"),
            *("traits", "sobriety", "deeds", "tale", "picture"),
        )

    def get_profile(self, knight: Knight) -> dict[str, int]:
        return knight.as_playing().profile._asdict()

    @extend_schema_field(SobrietySerializer)
    def get_sobriety(self, knight: Knight) -> Any:
        now, later = knight.as_playing(), knight.as_playing(1)
        full = full_sobriety(now)
        value, next_round = (full if each.sobriety is None else each.sobriety for each in (now, later))
        figures = {"value": value, "next_round": next_round, "full": full, "penalty": now.hangover}
        return SobrietySerializer({**figures, "history": knight.drinks}).data


class InjurySerializer(RowSerializer):
    """One result of the injury chart."""

    id = serializers.IntegerField()
    knight = KnightNameSerializer()
    by = KnightNameSerializer(allow_null=True)
    result = serializers.ChoiceField(list(NAMES))
    name = serializers.CharField(source="get_result_display")
    roll = serializers.IntegerField()
    effect = serializers.CharField(allow_blank=True)
    changes = serializers.DictField(child=serializers.IntegerField())
    misses = serializers.IntegerField()
    condition = serializers.CharField(allow_blank=True)
    fate = serializers.CharField(
        allow_blank=True, help_text="`dead` or `retired`, if it took him off the roster."
    )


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
