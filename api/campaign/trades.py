"""Trades between coaches."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.campaign.base import OwnViewSet, names, whole
from api.campaign.filters import TradeFilter
from api.serializers import TeamNameSerializer
from api.writing.bodies import Body
from matches.market.trades import Goods, answer_trade, offer_trade, partners_of, tell_trade
from matches.models import Trade
from rules.roster_json import LARGEST_AMOUNT


class GoodsBody(Body):
    gold = whole(0, LARGEST_AMOUNT)
    shards = whole(0, LARGEST_AMOUNT)
    items = names(help_text="From the stash, with a name for each copy.")


class TradeBody(Body):
    team = serializers.SlugField(max_length=80, help_text="Yours.")
    to = serializers.SlugField(max_length=80, help_text="Another coach's, in the same season.")
    gives = GoodsBody(required=False)
    asks = GoodsBody(required=False)


class GoodsSerializer(serializers.Serializer[Goods]):
    gold = serializers.IntegerField()
    shards = serializers.IntegerField()
    items = serializers.ListField(child=serializers.CharField())


class TradeSerializer(serializers.Serializer[Trade]):
    id = serializers.IntegerField()
    team = TeamNameSerializer(source="by", help_text="The one that offered.")
    to = TeamNameSerializer()
    gives = GoodsSerializer()
    asks = GoodsSerializer()
    words = serializers.SerializerMethodField()
    status = serializers.ChoiceField(Trade.Status.choices)
    undone = serializers.SerializerMethodField(help_text="It was accepted, and the organiser has undone it.")

    def get_words(self, trade: Trade) -> str:
        return tell_trade(trade)

    def get_undone(self, trade: Trade) -> bool:
        return bool(trade.cause and trade.cause.void)


class TradeViewSet(OwnViewSet):
    """The trades that your teams have offered, and been offered."""

    queryset = Trade.objects.select_related("by", "to", "cause")
    serializer_class = TradeSerializer
    filterset_class = TradeFilter
    team_paths = ("by", "to")

    @extend_schema(request=TradeBody, responses={201: TradeSerializer})
    def create(self, request: Request) -> Response:
        """Offer a trade, in place of any that you have offered that team. Nothing moves until it accepts."""
        body = TradeBody.read(request)
        if (team := self.teams.filter(slug=body["team"]).first()) is None:
            raise ValidationError({"team": ["You have no team with that slug."]})
        if (to := partners_of(team).filter(slug=body["to"]).first()) is None:
            raise ValidationError({"to": ["Give another coach's team that is playing in the same season."]})
        gives, asks = Goods(**body.get("gives", {})), Goods(**body.get("asks", {}))
        trade = offer_trade(team=team, to=to, gives=gives, asks=asks, by=self.user)
        return Response(TradeSerializer(trade).data, 201)

    def reply(self, answer: Trade.Status) -> Response:
        trade = self.get_object()
        self.speak_for(trade.by if answer == Trade.Status.WITHDRAWN else trade.to)
        answer_trade(trade=trade, answer=answer, by=self.user)
        return Response(TradeSerializer(self.get_object()).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: int) -> Response:
        """Accept an offer. Both teams must be able to trade now, and still have the goods."""
        return self.reply(Trade.Status.ACCEPTED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: int) -> Response:
        """Decline an offer."""
        return self.reply(Trade.Status.DECLINED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: int) -> Response:
        """Withdraw your own offer."""
        return self.reply(Trade.Status.WITHDRAWN)
