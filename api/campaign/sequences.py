"""A post-battle sequence: reading it, and each of its steps."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.campaign import sequence_bodies as bodies
from api.campaign.base import OwnViewSet
from api.campaign.filters import SequenceFilter
from api.serializers import TeamNameSerializer
from api.serializers.catalogue import ReminderSerializer
from api.writing.base import Conflict
from league.models import User
from league.models.users import is_organiser
from matches.models import PostBattle, Step
from matches.post_battle import sequence
from matches.post_battle.questions import Option, Question, questions_of
from matches.post_battle.reading import rules_by_hand
from matches.post_battle.stages import SequenceStage, next_stage
from matches.post_battle.totals import enter_totals, possible_harms, untouched
from matches.reports.wording import told_steps
from rules.engine.prompts import Roll


class StepOptionSerializer(serializers.Serializer[Option]):
    value = serializers.CharField(help_text="Send it as `choice`.")
    text = serializers.CharField(source="label")
    reminder = serializers.CharField(allow_blank=True)


class StepDiceSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    sides = serializers.IntegerField()
    summed = serializers.BooleanField(help_text="Only their total counts.")
    text = serializers.CharField(help_text="Such as `D66, the tens first`.")


class StepQuestionSerializer(serializers.Serializer[Question]):
    key = serializers.CharField(
        source="task.step.key", help_text="Of its step, which may ask several in turn."
    )
    answered = serializers.SerializerMethodField(help_text="How many its step has had answers to.")
    kind = serializers.CharField(
        source="task.step.kind", help_text="Such as `injury`, `advance` or `search`."
    )
    title = serializers.CharField(source="task.title")
    intro = serializers.CharField(source="task.intro", allow_blank=True)
    name = serializers.CharField(help_text="What is asked.")
    about = serializers.CharField(allow_blank=True, help_text="What it is for, and what the last roll meant.")
    so_far = serializers.CharField(allow_blank=True, help_text="The step's earlier answers.")
    dice = serializers.SerializerMethodField(help_text="Null for a choice.")
    options = StepOptionSerializer(many=True, help_text="A choice that has none takes a name.")
    injuries = serializers.SerializerMethodField(
        help_text="For an unrolled casualty, those that totals take."
    )
    may_take_back = serializers.SerializerMethodField()

    def get_answered(self, question: Question) -> int:
        return len(question.task.step.answers)

    @extend_schema_field(StepDiceSerializer(allow_null=True))
    def get_dice(self, question: Question) -> Any:
        if not isinstance(roll := question.prompt, Roll):
            return None
        return {"count": roll.count, "sides": roll.sides, "summed": question.summed, "text": question.dice}

    def get_injuries(self, question: Question) -> list[str]:
        task = question.task
        return list(possible_harms(task)) if task.step.kind == Step.Kind.INJURY and untouched([task]) else []

    def get_may_take_back(self, question: Question) -> bool:
        return sequence.may_undo(question.task.step, self.context["user"])


class DoneStepSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="step.key")
    words = serializers.CharField()
    how = serializers.CharField(allow_blank=True, help_text="Its dice, and whose they were.")
    may_take_back = serializers.BooleanField()


class SequenceSummarySerializer(serializers.Serializer[PostBattle]):
    id = serializers.IntegerField()
    team = TeamNameSerializer()
    fixture = serializers.IntegerField(source="fixture_id")
    finished = serializers.BooleanField()
    old_rating = serializers.IntegerField(source="rating")
    new_rating = serializers.IntegerField(allow_null=True, help_text="Once its coach has finished it.")


class SequenceSerializer(SequenceSummarySerializer):
    gold = serializers.IntegerField(source="team.gold")
    shards = serializers.IntegerField(source="team.shards")
    stage = serializers.CharField(
        allow_null=True, help_text=f"In order: {', '.join(SequenceStage.values)}. Null if nothing is open."
    )
    questions = StepQuestionSerializer(many=True, help_text="In any order. Those of `trading` may be left.")
    done = DoneStepSerializer(many=True, help_text="The oldest first.")
    by_hand = ReminderSerializer(
        many=True, help_text="The team's rules that need a free entry when they apply."
    )


def sequence_reply(post_battle: PostBattle, user: User) -> Response:
    post_battle.refresh_from_db()
    scene, side = sequence.read_scene(post_battle)
    stage, tasks = (None, []) if post_battle.finished else next_stage(scene, side)
    editable = is_organiser(user) or not post_battle.finished
    state = vars(post_battle) | {
        "team": scene.teams[side],
        "stage": stage,
        "questions": questions_of(tasks),
        "done": [
            line | {"may_take_back": editable and sequence.may_undo(line["step"], user)}
            for line in told_steps(scene, side)
        ],
        "by_hand": rules_by_hand(scene, side) if stage else [],
    }
    return Response(SequenceSerializer(state, context={"user": user}).data)  # type: ignore[arg-type]


class SequenceViewSet(OwnViewSet):
    """Your teams' post-battle sequences."""

    queryset = PostBattle.objects.filter(void=False).select_related("team")
    serializer_class = SequenceSummarySerializer
    filterset_class = SequenceFilter
    team_paths = ("team",)

    def unfinished(self) -> PostBattle:
        post_battle: PostBattle = self.get_object()
        if post_battle.finished and not is_organiser(self.user):
            raise Conflict("This sequence is finished. The organiser can open it again.")
        return post_battle

    @extend_schema(responses=SequenceSerializer)
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Its stage, its open questions, and what has been done."""
        return sequence_reply(self.get_object(), self.user)

    @extend_schema(request=bodies.StepAnswerBody, responses=SequenceSerializer)
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, pk: int) -> Response:
        """Answer a question, with the server's dice, your own, their total or a choice."""
        post_battle, body = self.unfinished(), bodies.StepAnswerBody.read(request)
        key, answered = body["key"], body["answered"]
        for question in questions_of(next_stage(*sequence.read_scene(post_battle))[1]):
            if (question.task.step.key, len(question.task.step.answers)) == (key, answered):
                given = bodies.given_in(body, question)
                sequence.answer(
                    post_battle=post_battle, key=key, answered=answered, given=given, by=self.user
                )
                return sequence_reply(post_battle, self.user)
        raise Conflict("That has been answered already, or does not come next. Read the sequence again.")

    @extend_schema(request=bodies.TotalsBody, responses=SequenceSerializer)
    @action(detail=True, methods=["post"])
    def totals(self, request: Request, pk: int) -> Response:
        """Enter at once what you have worked out on paper."""
        post_battle, body = self.unfinished(), bodies.TotalsBody.read(request)
        totals = bodies.totals_of(body, *sequence.read_scene(post_battle))
        enter_totals(post_battle=post_battle, totals=totals, by=self.user)
        return sequence_reply(post_battle, self.user)

    @extend_schema(request=bodies.FreeEntryBody, responses=SequenceSerializer)
    @action(detail=True, methods=["post"])
    def entry(self, request: Request, pk: int) -> Response:
        """Make a free entry, at any stage after a battle."""
        post_battle, body = self.unfinished(), bodies.FreeEntryBody.read(request)
        sequence.make_deal(
            post_battle=post_battle, deal=bodies.entry_of(body, post_battle.team), by=self.user
        )
        return sequence_reply(post_battle, self.user)

    @extend_schema(request=bodies.RecruitBody, responses=SequenceSerializer)
    @action(detail=True, methods=["post"])
    def recruit(self, request: Request, pk: int) -> Response:
        """Hire a recruit whose figures you give, for a team that has no list."""
        post_battle, body = self.unfinished(), bodies.RecruitBody.read(request)
        if post_battle.team.warband:
            raise ValidationError(f"{post_battle.team} has a list, so it hires at the market.")
        sequence.make_deal(post_battle=post_battle, deal=bodies.hiring_of(body), by=self.user)
        return sequence_reply(post_battle, self.user)

    @extend_schema(request=bodies.StepTakeBackBody, responses=SequenceSerializer)
    @action(detail=True, methods=["post"], url_path="take-back")
    def take_back(self, request: Request, pk: int) -> Response:
        """Undo a deal, a total, a choice or dice that you typed. The server's dice never change."""
        post_battle, body = self.unfinished(), bodies.StepTakeBackBody.read(request)
        if is_organiser(self.user) and "reason" not in body:
            raise ValidationError({"reason": ["An organiser gives the reason, for the log."]})
        sequence.undo_step(post_battle=post_battle, by=self.user, **body)
        return sequence_reply(post_battle, self.user)

    @extend_schema(request=None, responses=SequenceSerializer)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, pk: int) -> Response:
        """Finish it, and give up any rare item or veteran that you have not bought."""
        sequence.finish(post_battle=(post_battle := self.unfinished()), by=self.user)
        return sequence_reply(post_battle, self.user)
