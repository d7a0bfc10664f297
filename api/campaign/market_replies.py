"""The trading post as JSON."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.campaign.base import Json
from api.serializers.common import texts
from league.models import User
from matches.market.receipts import Receipt, receipts_of
from matches.market.shopping import Visit
from rules.catalogue.market import offers, recruiting
from rules.catalogue.market.stall import Holder, Rolled, Stall
from rules.catalogue.recruiting import mutations_for
from rules.errors import OrderError


class PurseSerializer(serializers.Serializer[Any]):
    gold = serializers.IntegerField(source="team.gold")
    shards = serializers.IntegerField(source="team.shards")
    rating = serializers.IntegerField(source="team.rating")


class OrderSerializer(PurseSerializer):
    key = serializers.CharField(help_text="For taking it back.")
    words = serializers.CharField()


class ReceiptSerializer(serializers.Serializer[Receipt]):
    key = serializers.CharField()
    words = serializers.CharField()
    may_take_back = serializers.BooleanField()


class PossessionSerializer(serializers.Serializer[offers.Possession]):
    item = serializers.CharField(source="name")
    copies = serializers.IntegerField(help_text="With each model.")
    fetches = serializers.IntegerField(help_text="The gold from selling one copy of each model's.")


class JoiningSerializer(serializers.Serializer[recruiting.Terms]):
    gold = serializers.IntegerField(help_text="With the group's equipment.")
    veteran_xp = serializers.IntegerField()
    stashed = texts(help_text="What he takes from the stash.")


class HolderSerializer(serializers.Serializer[Any]):
    """The stash, a hero, a hired sword, or a henchman group, whose models are equipped together."""

    holder = serializers.IntegerField(help_text="A roster number, or 0 for the stash.")
    name = serializers.CharField()
    models = serializers.ListField(child=serializers.IntegerField(), help_text="Their roster numbers.")
    possessions = PossessionSerializer(many=True)
    join = JoiningSerializer(allow_null=True, help_text="The terms for one more model, if it can have one.")
    why_not_join = serializers.CharField(allow_blank=True)


class WareSerializer(serializers.Serializer[offers.Ware]):
    item = serializers.CharField(source="item.name")
    kind = serializers.CharField(source="item.kind")
    text = serializers.CharField(source="item.text", allow_blank=True)
    rarity = serializers.IntegerField(
        source="item.rarity", allow_null=True, help_text="Null if it is common."
    )
    count = serializers.IntegerField(help_text="How many the holder needs.")
    gold = serializers.IntegerField(allow_null=True, help_text="For all those. Null until a hero finds them.")


class FindSerializer(serializers.Serializer[Rolled]):
    name = serializers.CharField(help_text="Of a rare item, or of a named character.")
    gold = serializers.IntegerField()


class CandidateSerializer(serializers.Serializer[offers.Candidate]):
    type = serializers.CharField(source="warrior.name")
    role = serializers.CharField(source="warrior.role")
    fee = serializers.IntegerField()
    upkeep = serializers.IntegerField(source="warrior.upkeep")
    refusal = serializers.CharField(allow_blank=True, help_text="Why he cannot be hired now, if he cannot.")
    sought = serializers.BooleanField(help_text="He is a named character whom a hero must find first.")
    kits = serializers.ListField(
        source="warrior.kits", child=texts(), help_text="He comes with one of these."
    )
    mutations = serializers.SerializerMethodField(
        help_text="Their prices. Each after the first costs double."
    )

    @extend_schema_field(serializers.DictField(child=serializers.IntegerField()))
    def get_mutations(self, candidate: offers.Candidate) -> dict[str, int]:
        return mutations_for(self.context["stall"].army, candidate.warrior)


class MarketSerializer(PurseSerializer):
    sequence = serializers.IntegerField(
        allow_null=True, help_text="Its questions have the searches and other rolls. Null between games."
    )
    veterans = serializers.IntegerField(help_text="The XP that recruits to groups may still have.")
    discount = serializers.IntegerField(help_text="What haggling takes off the next item. `wares` counts it.")
    finds = FindSerializer(many=True)
    holders = HolderSerializer(many=True)
    wares = WareSerializer(many=True, help_text="All that the `holder` who was asked for may carry.")
    recruits = CandidateSerializer(many=True)
    done = ReceiptSerializer(many=True, help_text="The latest first.")


def _holder(stall: Stall, holder: Holder) -> Json:
    try:
        terms, refusal = recruiting.terms_to_join(stall, holder), ""
    except OrderError as error:
        terms, refusal = None, str(error)
    return {
        "holder": holder.number,
        "name": str(holder),
        "models": [knight.number for knight in holder.models],
        "possessions": offers.possessions_of(stall, holder),
        "join": terms,
        "why_not_join": refusal,
    }


def market_json(visit: Visit, holder: Holder, by: User) -> Any:
    stall = visit.stall
    state = {
        "team": stall.team,
        "sequence": visit.post_battle.pk if visit.post_battle else None,
        "veterans": stall.veterans,
        "discount": stall.discounts[0].gold if stall.discounts else 0,
        "finds": stall.finds,
        "holders": [_holder(stall, each) for each in stall.holders],
        "wares": offers.wares_for(stall, holder),
        "recruits": offers.candidates(stall),
        "done": receipts_of(visit, by),
    }
    return MarketSerializer(state, context={"stall": stall}).data
