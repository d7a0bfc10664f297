"""Captives, and what their captors and their own teams do about them."""

from django.db.models import Exists, OuterRef, Subquery
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.campaign.base import Json, OwnViewSet, whole
from api.campaign.filters import CaptiveFilter
from api.serializers import KnightNameSerializer, TeamNameSerializer
from api.writing.bodies import Body
from league.campaign import captives
from league.models import Captivity, Release
from rules.roster_json import LARGEST_AMOUNT


class TermsBody(Body):
    """Give one of the two."""

    ransom = whole(0, LARGEST_AMOUNT, help_text="In gold. 0 frees him at once.")
    swap = whole(1, 2**31 - 1, help_text="The id of a captive of your own whom his team holds.")

    def validate(self, data: Json) -> Json:
        if len(data) != 1:
            raise ValidationError("Give a `ransom`, even if it is 0, or else a `swap`.")
        return data


class AcceptTermsBody(Body):
    terms = serializers.CharField(
        max_length=200, help_text="As you read them, so that no more is paid unseen."
    )


class SellCaptiveBody(Body):
    die = whole(1, 6, help_text="What your own D6 shows. Left out, the server rolls.")


class CaptiveSerializer(serializers.Serializer[Captivity]):
    id = serializers.IntegerField()
    knight = KnightNameSerializer()
    captor = TeamNameSerializer()
    held = serializers.BooleanField()
    ended = serializers.CharField(allow_null=True, help_text=f"One of {', '.join(Release.Kind.values)}.")
    terms = serializers.CharField(allow_blank=True, help_text="The captor's, in words, if he has named any.")
    ransom = serializers.IntegerField(source="asking", allow_null=True)
    swap = serializers.IntegerField(source="swap_id", allow_null=True, help_text="Another captive's id.")
    rites = serializers.SerializerMethodField(
        help_text="Whether this captor's may be `raised` or `sacrificed`."
    )

    def get_rites(self, captivity: Captivity) -> list[str]:
        return [kind.value for kind in captives.rites_of(captivity.captor)]


class CaptiveViewSet(OwnViewSet):
    """The heroes whom your teams have taken, and those who were taken from them."""

    queryset = (
        Captivity.objects.standing()
        .select_related("knight__team", "captor__season", "swap__knight")
        .annotate(
            held=Exists(Captivity.objects.held().filter(pk=OuterRef("pk"))),
            ended=Subquery(Release.objects.standing().filter(captivity=OuterRef("pk")).values("kind")[:1]),
        )
    )
    serializer_class = CaptiveSerializer
    filterset_class = CaptiveFilter
    team_paths = ("knight__team", "captor")

    def ours(self, *, by_us: bool = True) -> Captivity:
        captivity: Captivity = self.get_object()
        self.speak_for(captivity.captor if by_us else captivity.knight.team)
        return captivity

    def reply(self) -> Response:
        return Response(CaptiveSerializer(self.get_object()).data)

    @extend_schema(request=TermsBody)
    @action(detail=True, methods=["post"])
    def terms(self, request: Request, pk: int) -> Response:
        """As the captor, ask for a ransom or an exchange."""
        captivity, body = self.ours(), TermsBody.read(request)
        swap = captives.swaps_for(captivity).filter(pk=body.get("swap", 0)).first()
        if "swap" in body and swap is None:
            raise ValidationError({"swap": [f"{captivity.knight.team} holds no such captive of yours."]})
        captives.name_terms(captivity=captivity, gold=body.get("ransom", 0), swap=swap, by=self.user)
        return self.reply()

    @extend_schema(request=AcceptTermsBody)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: int) -> Response:
        """As his own team, accept the terms and pay."""
        captivity, terms = self.ours(by_us=False), AcceptTermsBody.read(request)["terms"]
        captives.accept_terms(captivity=captivity, terms=terms, by=self.user)
        return self.reply()

    @extend_schema(request=SellCaptiveBody)
    @action(detail=True, methods=["post"])
    def sell(self, request: Request, pk: int) -> Response:
        """As the captor, sell him for D6 × 5 gold, and keep his equipment."""
        captivity, body = self.ours(), SellCaptiveBody.read(request)
        captives.sell_captive(captivity=captivity, face=body.get("die"), by=self.user)
        return self.reply()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="raise")
    def raise_dead(self, request: Request, pk: int) -> Response:
        """As a captor whose list allows it, kill him and raise him as one of your own."""
        captives.kill_captive(captivity=self.ours(), how=Release.Kind.RAISED, by=self.user)
        return self.reply()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def sacrifice(self, request: Request, pk: int) -> Response:
        """As a captor whose list allows it, kill him for your leader's XP."""
        captives.kill_captive(captivity=self.ours(), how=Release.Kind.SACRIFICED, by=self.user)
        return self.reply()
