from typing import Any

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers

from league.models import Feud, Knight, Peace, ProgrammeStep, Season, Team
from league.models.seasons import RankedBy
from matches.counting import Scale
from matches.models import Fixture, SideOutcome
from matches.points import own_scales, usual_scale
from matches.ranking import Unplaced
from rules.campaign.d20 import full_sobriety
from rules.campaign.injuries import NAMES


def _names(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **kwargs)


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


class SeasonSerializer(serializers.ModelSerializer[Season]):
    time_zone = serializers.CharField()
    points = serializers.SerializerMethodField()
    game_points = serializers.SerializerMethodField(help_text="By game, for those with points of their own.")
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
            "feuds_to_war",
        )

    @extend_schema_field(PointsSerializer)
    def get_points(self, season: Season) -> Any:
        return PointsSerializer(usual_scale(season)).data

    @extend_schema_field(serializers.DictField(child=PointsSerializer()))
    def get_game_points(self, season: Season) -> Any:
        return {game: PointsSerializer(scale).data for game, scale in own_scales(season).items()}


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
    station = serializers.CharField()
    motto = serializers.CharField(allow_blank=True)
    gold = serializers.IntegerField()
    shards = serializers.IntegerField()
    stash = _names(source="stash_now")


class KnightNameSerializer(serializers.Serializer[Knight]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    team = TeamNameSerializer()


class RowSerializer(serializers.Serializer[Any]):
    """When something happened. `fixture` is null for what was entered between fixtures."""

    season = serializers.SlugField(source="cause.season.slug")
    round = serializers.IntegerField(source="cause.round")
    fixture = serializers.IntegerField(source="cause.fixture_id", allow_null=True)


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


class KnightSerializer(serializers.ModelSerializer[Knight]):
    team = TeamNameSerializer()
    role = serializers.CharField(source="role_now")
    leader = serializers.BooleanField(source="leader_now")
    profile = serializers.SerializerMethodField(help_text="The nine values as they play now.")
    submitted_profile = serializers.DictField(source="typed", child=serializers.CharField())
    xp = serializers.IntegerField(source="xp_now")
    skills = _names(source="skills_now")
    equipment = _names(source="equipment_now")
    conditions = _names()
    sobriety = serializers.SerializerMethodField()
    deeds = DeedSerializer(many=True)

    class Meta:
        model = Knight
        fields = (
            *("id", "team", "number", "name", "type", "role", "race", "leader", "large", "status"),
            *("profile", "submitted_profile", "xp", "skills", "equipment", "conditions", "misses", "games"),
            *("sobriety", "deeds"),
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
    on_table = serializers.BooleanField(help_text="People play it, and report it.")
    reported = serializers.BooleanField(help_text="A report waits to be confirmed, and does not count yet.")
    scenario = serializers.CharField(allow_blank=True)
    story = serializers.CharField(source="result.report.story", default="")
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
            "reported",
            "scenario",
            "story",
            "grudge",
            "settles",
            "status",
            "version",
            "sides",
        )

    @extend_schema_field(SideSerializer(many=True))
    def get_sides(self, fixture: Fixture) -> Any:
        return SideSerializer(
            [{"team": team, "score": score} for team, score in fixture.lines], many=True
        ).data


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
        help_text="Games over open play's cap, which are in no other figure."
    )
    points = serializers.IntegerField(help_text="The total from games, byes and bonuses, whatever ranks.")
    bonuses = BonusSerializer(many=True)
    figure = serializers.FloatField(help_text="What `ranked_by` names. An average has four decimal places.")
    score_for = serializers.IntegerField()
    score_against = serializers.IntegerField()
    decided_by = serializers.CharField(allow_null=True, help_text="The tie-breaker that placed the row.")
    form = serializers.CharField(allow_blank=True, help_text="The last five results, the latest last.")


@extend_schema_serializer(many=False)
class StandingsSerializer(serializers.Serializer[Any]):
    """A season's table."""

    season = serializers.SlugField()
    round = serializers.IntegerField(allow_null=True, help_text="The round asked for; null for the present.")
    ranked_by = serializers.ChoiceField(RankedBy.choices)
    tiebreakers = _names()
    standings = StandingSerializer(many=True)
