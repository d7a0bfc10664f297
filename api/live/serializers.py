"""What is sent about a live match."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.serializers.common import TeamNameSerializer, texts
from matches.live.lobby import is_ready
from matches.live.runner import WHOLE_MATCH
from matches.live.viewing import AMENDED, VOIDED
from matches.models import LiveMatch, Remark, Seat


class SeatSerializer(serializers.Serializer[Seat]):
    team = TeamNameSerializer()
    arms = serializers.CharField(source="team.arms_url", help_text="The path of its coat of arms.")
    side = serializers.IntegerField(allow_null=True, help_text="In events and prompts. Null until it plays.")
    bot = serializers.SerializerMethodField(help_text="The bot plays it, for now or throughout.")
    ready = serializers.SerializerMethodField()
    awaited = serializers.BooleanField(source="wanted", help_text="The match waits for its coach.")
    agrees = serializers.BooleanField(allow_null=True, help_text="With the result of a match at the table.")

    def get_bot(self, seat: Seat) -> bool:
        return seat.bot or WHOLE_MATCH in seat.handed

    def get_ready(self, seat: Seat) -> bool:
        return seat.bot or seat.side is not None or is_ready(seat.match, seat.ready_at)


class MatchSummarySerializer(serializers.ModelSerializer[LiveMatch]):
    season = serializers.SlugField(source="season.slug")
    fixture = serializers.IntegerField(source="fixture_id", allow_null=True, help_text="Null for a friendly.")
    game = serializers.CharField()
    options = serializers.DictField()
    title = serializers.CharField()
    one_sitting = serializers.BooleanField(help_text="It starts only when all have been ready within 30 s.")
    scorekeeper = serializers.CharField(allow_null=True)
    judge = serializers.CharField(allow_null=True)
    reason = serializers.CharField(allow_blank=True, help_text="Why it is disputed, stuck or called off.")
    version = serializers.IntegerField(help_text="Rises with every change.")
    due_at = serializers.DateTimeField(
        allow_null=True, help_text="When the challenge lapses, the bot answers, or silence confirms."
    )
    seats = SeatSerializer(many=True)

    class Meta:
        model = LiveMatch
        fields = read_only_fields = (
            "id",
            "season",
            "fixture",
            "game",
            "options",
            "title",
            "at_table",
            "one_sitting",
            "scorekeeper",
            "judge",
            "state",
            "reason",
            "version",
            "due_at",
            "seats",
        )


class MoveOddsSerializer(serializers.Serializer[Any]):
    outcome = serializers.CharField()
    chance = serializers.FloatField(help_text="Exact, from 0 to 1.")


class MoveSerializer(serializers.Serializer[Any]):
    """A whole `answer`, or with `narrow` the first part of one."""

    label = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    answer = serializers.JSONField(allow_null=True)
    narrow = serializers.DictField(allow_null=True, help_text="Send it to `moves/` for those that follow.")
    odds = MoveOddsSerializer(many=True, help_text="The outcome that is hoped for comes first.")
    cell = serializers.ListField(allow_null=True)
    knight = serializers.CharField(allow_null=True)
    path = serializers.ListField()
    group = serializers.CharField(allow_blank=True)


class QuestionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True)
    moves = MoveSerializer(many=True)
    odds = MoveOddsSerializer(many=True, help_text="Of a roll.")
    detail = serializers.DictField(help_text="`dice` is [count, sides] to type in; `verse` asks for one.")
    private = serializers.DictField(help_text="For the side's own coach alone.")


class TimeAllowedSerializer(serializers.Serializer[Any]):
    seconds = serializers.IntegerField()
    begin_within = serializers.IntegerField(allow_null=True)


class WaitingSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    side = serializers.IntegerField(allow_null=True)
    knight = serializers.CharField(allow_null=True)
    question = serializers.CharField()
    text = serializers.CharField(allow_blank=True)
    judged = serializers.BooleanField(help_text="The judge answers it, and not the side.")
    clock = TimeAllowedSerializer(allow_null=True)


class PromptSerializer(WaitingSerializer, QuestionSerializer):
    chance = serializers.BooleanField(help_text='The answer "roll" leaves it to the server\'s dice.')
    secret = serializers.BooleanField()
    suggested = MoveSerializer(allow_null=True, help_text="Null only for another side's secret.")


class ClockSerializer(serializers.Serializer[Any]):
    elapsed = serializers.FloatField(help_text="In seconds. Below 0, it is about to start.")
    begun = serializers.BooleanField()


class LineSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    style = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    moment = serializers.IntegerField(help_text="The number of events that have happened when it is told.")


class RemarkSerializer(serializers.Serializer[Remark]):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    moment = serializers.IntegerField()
    text = serializers.CharField()


class EntrySerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    text = serializers.CharField()


class HandOverSerializer(serializers.Serializer[Any]):
    team = serializers.SlugField()
    key = serializers.CharField()
    name = serializers.CharField()
    handed = serializers.BooleanField()


class YouSerializer(serializers.Serializer[Any]):
    teams = texts(help_text="The slugs of those that you play.")
    scorekeeper = serializers.BooleanField()
    judge = serializers.BooleanField()
    ready = serializers.BooleanField()
    may_judge = serializers.BooleanField()
    may_confirm = serializers.BooleanField()
    may_object = serializers.BooleanField()
    may_call_off = serializers.BooleanField()
    last_entry = EntrySerializer(allow_null=True, help_text="What can be taken back.")
    hand_overs = HandOverSerializer(many=True)


class MatchSerializer(MatchSummarySerializer):
    """The match as you may see it."""

    epoch = serializers.IntegerField(help_text="When it changes, read the events again from the first.")
    moments = serializers.IntegerField(help_text="The number of events so far: your next `after`.")
    seed_hash = serializers.CharField()
    seed = serializers.CharField(source="revealed_seed", allow_null=True, help_text="Once it is finished.")
    result = serializers.DictField(
        source="visible.verdict.result",
        allow_null=True,
        help_text="Its `scores` and `outcomes` follow an amendment. Null once it is voided.",
    )
    verdict = serializers.CharField(source="visible.verdict.words", allow_blank=True)
    counts_for = serializers.CharField(
        source="visible.verdict.counts_for", allow_blank=True, help_text="In words, once it is finished."
    )
    correction = serializers.ChoiceField(
        (AMENDED, VOIDED),
        source="visible.verdict.correction",
        allow_null=True,
        help_text="What the organiser has since done to its result.",
    )
    setup = serializers.DictField(source="visible.setup", allow_null=True, help_text="Not sent with `after`.")
    events = serializers.ListField(source="visible.events", child=serializers.DictField())
    lines = LineSerializer(source="visible.lines", many=True, help_text="The commentary on `events`.")
    remarks = RemarkSerializer(source="visible.remarks", many=True)
    awaited = texts(source="visible.awaited", help_text="Who is not ready yet.")
    waiting = WaitingSerializer(source="visible.waiting", many=True, help_text="Every open prompt.")
    prompts = serializers.SerializerMethodField(help_text="Those that you may answer.")
    clock = ClockSerializer(source="visible.clock", allow_null=True)
    you = YouSerializer(source="visible.you", allow_null=True)

    class Meta(MatchSummarySerializer.Meta):
        fields: tuple[str, ...] = (  # type: ignore[assignment]
            *MatchSummarySerializer.Meta.fields,
            *("epoch", "moments", "seed_hash", "seed", "result", "verdict", "counts_for", "correction"),
            *("setup", "events", "lines", "remarks", "awaited", "waiting", "prompts", "clock", "you"),
        )

    @extend_schema_field(PromptSerializer(many=True))
    def get_prompts(self, match: Any) -> Any:
        """Stored in this shape, and with hundreds of moves too slow to pass through a serializer."""
        return match.visible.prompts
