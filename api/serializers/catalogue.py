"""The catalogue, for the schema. `rules.catalogue.as_json` makes the JSON itself."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.serializers.common import texts
from rules.catalogue.entries import Grade, Kind
from rules.catalogue.scenarios import Attacker, Earner
from rules.knights import Role, Trait
from rules.profiles import CHARACTERISTICS


def _one_of(words: Any) -> serializers.CharField:
    return serializers.CharField(help_text=f"One of {', '.join(words)}.")


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(allow_blank=True, help_text=help_text)


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class ListedValueField(serializers.JSONField):
    """A number, or a roll such as 2D6."""


class ReminderSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    text = serializers.CharField(allow_blank=True)
    by_hand = serializers.BooleanField(help_text="Tiltyard does not apply all of it.")
    simulated = serializers.BooleanField(help_text="It makes a difference to a simulated battle.")


class OwnedSerializer(ReminderSerializer):
    warband = serializers.CharField(allow_null=True, help_text="The key of the list whose own it is, if any.")


class CatalogueItemSerializer(OwnedSerializer):
    also = texts(help_text="Other names that a roster may give it.")
    kind = _one_of(Kind)
    price = serializers.IntegerField(help_text="A material's multiplies that of a close combat weapon.")
    dice = _text("Rolled and added to the price, such as 3D6.")
    rarity = serializers.IntegerField(allow_null=True, help_text="Null for a common item.")
    for_sale = serializers.BooleanField(help_text="Whether the trading post has it.")
    only = texts(help_text="Keys or tags of the only warbands that may buy it.")
    never = texts(help_text="Keys or tags of those that may not.")
    strength = _text("A figure such as 4, a change such as +1, or empty for the warrior's own.")
    range = serializers.IntegerField(help_text="In inches.")
    save_modifier = serializers.IntegerField(help_text="To the enemy's save, beyond that of the Strength.")
    qualities = texts()
    save = serializers.IntegerField(help_text="5 is 5+, and 0 is none.")  # type: ignore[assignment]
    save_bonus = serializers.IntegerField()


class CatalogueSkillSerializer(OwnedSerializer):
    table = serializers.CharField()
    only = texts(help_text="The only types that may learn it, or `leader`.")
    needs = _text("A skill that must come first.")


class CatalogueSpellSerializer(OwnedSerializer):
    lore = serializers.CharField()
    roll = serializers.IntegerField(help_text="Its place in the lore, for the D6.")
    difficulty = serializers.IntegerField(allow_null=True, help_text="Null if it always works.")


class ListedWarriorSerializer(serializers.Serializer[Any]):
    role = _one_of(Role)
    cost = serializers.IntegerField()
    upkeep = serializers.IntegerField()
    xp = serializers.IntegerField()
    gains_xp = serializers.BooleanField()
    race = _text("A key of `maxima`.")
    traits = texts(help_text=f"Among {', '.join(Trait)}.")
    rules = ReminderSerializer(many=True)
    skill_tables = texts()
    lore = _text("That of his spells.")
    equipment_lists = texts()
    comes_with = texts(help_text="The equipment that his fee includes.")
    knows = texts(help_text="The skills and spells that he starts with.")

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), **{name: ListedValueField() for name in CHARACTERISTICS}}


class WarriorTypeSerializer(ListedWarriorSerializer):
    type = serializers.CharField()
    min = serializers.IntegerField()
    max = serializers.IntegerField(allow_null=True, help_text="Null for any number.")
    group = serializers.IntegerField(help_text="The most models in a henchman group.")
    needs = _text("A type that the warband must have too.")
    min_mutations = serializers.IntegerField()


class HiredSwordSerializer(ListedWarriorSerializer):
    name = serializers.CharField()
    named_character = serializers.BooleanField()
    grade = _one_of(Grade)
    rating = serializers.IntegerField(allow_null=True)
    kits = serializers.ListField(child=texts(), help_text="He also has one of these.")
    warbands = texts(help_text="The keys of those that may hire him.")


class ListPriceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = _one_of(Kind)
    price = serializers.IntegerField(help_text="To a new warband. A material's is a multiplier.")


class WarbandListSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    also = texts()
    grade = _one_of(Grade)
    tags = texts()
    gold = serializers.IntegerField()
    min_models = serializers.IntegerField()
    max_models = serializers.IntegerField()
    max_heroes = serializers.IntegerField()
    free_weapon = _text("Each warrior's first is free.")
    rules = ReminderSerializer(many=True)
    warriors = WarriorTypeSerializer(many=True)
    equipment_lists = serializers.DictField(child=ListPriceSerializer(many=True))
    changed_items = CatalogueItemSerializer(many=True, help_text="Its own versions of common items.")
    hired_swords = texts(help_text="The names of those whom it may hire.")


class PlaceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    text = serializers.CharField()
    dice = serializers.IntegerField(help_text="An exploration finds it when so many dice show its `face`.")
    face = serializers.IntegerField()


class ScenarioAwardSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="The deed, as a report names it.")
    earner = _one_of(Earner)
    most = serializers.IntegerField(help_text="The most times that one side earns it.")
    once_each = serializers.BooleanField(help_text="No warrior earns it twice.")
    lost_if_out = serializers.BooleanField(help_text="A warrior who is put out of action loses it.")
    xp = serializers.IntegerField(help_text="Each time. What a warband earns is its leader's.")
    worth = _text("All that it gives each time, in words.")


class ScenarioSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    text = serializers.CharField(help_text="How to win.")
    min_players = serializers.IntegerField()
    max_players = serializers.IntegerField()
    attacker = _one_of(Attacker)
    rout_tests = serializers.BooleanField()
    awards = ScenarioAwardSerializer(many=True)


class ScenarioRollSerializer(serializers.Serializer[Any]):
    roll = serializers.IntegerField(help_text="The total of 2D6.")
    for_two = serializers.CharField(allow_null=True, help_text="Null where the lowest rating chooses.")
    for_more = serializers.CharField(allow_null=True, help_text="The same for three warbands.")


class CatalogueSerializer(serializers.Serializer[Any]):
    warbands = WarbandListSerializer(many=True)
    items = CatalogueItemSerializer(many=True, help_text="With the mutations.")
    skills = CatalogueSkillSerializer(many=True)
    spells = CatalogueSpellSerializer(many=True)
    hired_swords = HiredSwordSerializer(many=True, help_text="With the named characters.")
    maxima = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()), help_text="The nine values, by race."
    )
    places = PlaceSerializer(many=True)
    scenarios = ScenarioSerializer(many=True)
    scenario_table = ScenarioRollSerializer(many=True)
