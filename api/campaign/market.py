"""The trading post, in a team's sequence or between games."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from api.campaign.base import Name, names, whole
from api.campaign.market_replies import MarketSerializer, OrderSerializer, PurseSerializer, market_json
from api.writing.base import AccountView
from api.writing.bodies import Body
from league.models import Team
from matches.market.leading import Lead
from matches.market.receipts import latest_key
from matches.market.shopping import place_order, take_back_entry, visit
from matches.post_battle.sequence import undo_step
from rules.catalogue.learning import SPELLS_ON_A_DIE
from rules.catalogue.market.equipment import Buy, Move, Sell
from rules.catalogue.market.recruiting import Dismiss, Hire, Join
from rules.catalogue.market.stall import STASH
from rules.roster_json import LARGEST_FIGURE, MOST_ITEMS, MOST_MODELS

HOLDER = "The roster number of a knight or of any model of a group. 0, or none, is the stash."


class ItemBody(Body):
    item = Name()
    holder = whole(STASH, LARGEST_FIGURE, help_text=HOLDER)


class MoveItemBody(ItemBody):
    to = whole(STASH, LARGEST_FIGURE, help_text=HOLDER)


class HolderBody(Body):
    holder = whole(1, LARGEST_FIGURE, required=True, help_text="A roster number.")


class HireBody(Body):
    type = Name()
    hired_sword = serializers.BooleanField(
        required=False, help_text="Needed only if the list has his name too."
    )
    name = Name(required=False, help_text="Left out, one is made up.")
    count = whole(1, MOST_MODELS, help_text="The models of a new henchman group.")
    mutations = names()
    kit = whole(1, MOST_ITEMS, help_text="Which of his `kits`, counted from 1.")
    spell_die = whole(1, SPELLS_ON_A_DIE, help_text="For a wizard's first spell. Left out, the server rolls.")

    def validate_mutations(self, mutations: list[str]) -> list[str]:
        if len(set(mutations)) < len(mutations):
            raise ValidationError("A mutation is named twice.")
        return mutations


class OrderTakeBackBody(Body):
    key = serializers.CharField(max_length=80, help_text="From the order's reply, or the market's `done`.")


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


@extend_schema(tags=["market"])
class MarketViewSet(AccountView, ViewSet):
    def team(self, slug: str) -> Team:
        if team := Team.objects.approved().managed_by(self.user).filter(slug=slug).first():
            return team
        raise NotFound("You have no team with that slug.")

    def order(self, slug: str, kind: Any, body: type[Body]) -> Response:
        team = self.team(slug)
        words = place_order(team=team, order=kind(**body.read(self.request)), by=self.user)
        team.refresh_from_db()
        return Response(OrderSerializer({"team": team, "key": latest_key(team), "words": words}).data)

    @extend_schema(
        parameters=[OpenApiParameter("holder", int, description=f"Whom the `wares` are for. {HOLDER}")],
        responses=MarketSerializer,
    )
    @action(detail=False, parameters=("holder",))
    def market(self, request: Request, slug: str) -> Response:
        """What your team has, can buy and can hire. If it cannot trade now, this is 400 and says why."""
        team, number = self.team(slug), request.query_params.get("holder", str(STASH))
        if not _is_number(number):
            raise ValidationError({"holder": ["Give a roster number, or 0 for the stash."]})
        visiting = visit(team, self.user)
        return Response(market_json(visiting, visiting.stall.holder(int(number)), self.user))

    @extend_schema(request=ItemBody, responses=OrderSerializer)
    @action(detail=False, methods=["post"], url_path="market/buy")
    def buy(self, request: Request, slug: str) -> Response:
        """Buy an item, for a whole group at once. A rare one must have been found."""
        return self.order(slug, Buy, ItemBody)

    @extend_schema(request=ItemBody, responses=OrderSerializer)
    @action(detail=False, methods=["post"], url_path="market/sell")
    def sell(self, request: Request, slug: str) -> Response:
        """Sell an item, at half its price."""
        return self.order(slug, Sell, ItemBody)

    @extend_schema(request=MoveItemBody, responses=OrderSerializer)
    @action(detail=False, methods=["post"], url_path="market/move")
    def move(self, request: Request, slug: str) -> Response:
        """Hand an item on. The stash makes up what a group needs, and takes what is over."""
        return self.order(slug, Move, MoveItemBody)

    @extend_schema(request=HireBody, responses=OrderSerializer)
    @action(detail=False, methods=["post"], url_path="market/hire")
    def hire(self, request: Request, slug: str) -> Response:
        """Hire a hero, a hired sword or a new henchman group."""
        return self.order(slug, Hire, HireBody)

    @extend_schema(request=HolderBody, responses=OrderSerializer)
    @action(detail=False, methods=["post"], url_path="market/join")
    def join(self, request: Request, slug: str) -> Response:
        """Hire one more model for a henchman group, with its advances and its equipment."""
        return self.order(slug, Join, HolderBody)

    @extend_schema(request=HolderBody, responses=OrderSerializer)
    @action(detail=False, methods=["post"], url_path="market/dismiss")
    def dismiss(self, request: Request, slug: str) -> Response:
        """Dismiss a knight, or the last model of a group."""
        return self.order(slug, Dismiss, HolderBody)

    @extend_schema(request=HolderBody, responses=OrderSerializer)
    @action(detail=False, methods=["post"], url_path="market/lead")
    def lead(self, request: Request, slug: str) -> Response:
        """Settle a tie to follow a lost leader, before the next game."""
        return self.order(slug, Lead, HolderBody)

    @extend_schema(request=OrderTakeBackBody, responses=PurseSerializer)
    @action(detail=False, methods=["post"], url_path="market/take-back")
    def take_back(self, request: Request, slug: str) -> Response:
        """Undo an order, unless something later rests on it."""
        team, key = self.team(slug), OrderTakeBackBody.read(request)["key"]
        if post_battle := visit(team, self.user).post_battle:
            undo_step(post_battle=post_battle, key=key, by=self.user)
        else:
            take_back_entry(team=team, cause_id=int(key) if _is_number(key) else 0, by=self.user)
        team.refresh_from_db()
        return Response(PurseSerializer({"team": team}).data)
