"""The lists' parameters. A season or team that does not exist, or is hidden, is a bad parameter."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field

from league.models import Feud, KnightStatus, Season, Team
from league.models.seasons import game_choices
from matches.models import FixtureStatus


@extend_schema_field(str)
class SlugFilter(filters.ModelChoiceFilter):
    def __init__(self, field_name: str, model: type[Season] | type[Team], **kwargs: Any) -> None:
        noun = model._meta.verbose_name

        def visible(request: Any) -> QuerySet[Any]:
            return model.objects.visible_to(request.user) if request else model.objects.none()

        super().__init__(
            field_name,
            queryset=visible,
            to_field_name="slug",
            help_text=f"A {noun}'s slug.",
            error_messages={"invalid_choice": f"There is no {noun} with that slug."},
            **kwargs,
        )


@extend_schema_field(int)
class IntegerFilter(filters.Filter):
    field_class = forms.IntegerField

    def __init__(self, field_name: str) -> None:
        super().__init__(field_name, min_value=1, max_value=2**31 - 1)


@extend_schema_field(bool)
class FlagFilter(filters.TypedChoiceFilter):
    """Unlike django-filter's own, it refuses an unknown word. `opposite` asks for the reverse."""

    def __init__(self, field_name: str, *, opposite: bool = False, **kwargs: Any) -> None:
        words = [("true", "true"), ("false", "false")]
        super().__init__(
            field_name, choices=words, coerce=lambda word: (word == "true") != opposite, **kwargs
        )


class TeamFilter(filters.FilterSet):
    season = SlugFilter("entries__season", Season)
    npc = FlagFilter("npc")


class KnightFilter(filters.FilterSet):
    season = SlugFilter("team__entries__season", Season)
    team = SlugFilter("team", Team)
    status = filters.ChoiceFilter(
        choices=[each for each in KnightStatus.choices if each[0] != KnightStatus.UNHIRED]
    )


class InjuryFilter(filters.FilterSet):
    season = SlugFilter("cause__season", Season)
    team = SlugFilter("knight__team", Team)
    knight = IntegerFilter("knight")


class FeudFilter(filters.FilterSet):
    season = SlugFilter("entries__season", Season, method="either_side")
    team = SlugFilter("pk", Team, method="either_side")
    open = FlagFilter("open", method="by_state")

    def by_state(self, feuds: QuerySet[Feud], name: str, value: bool) -> QuerySet[Feud]:
        is_open = Q(pk__in=Feud.objects.open())
        return feuds.filter(is_open if value else ~is_open)

    def either_side(self, feuds: QuerySet[Feud], name: str, value: Season | Team) -> QuerySet[Feud]:
        teams = Team.objects.filter(**{name: value.pk})
        return feuds.filter(Q(first__in=teams) | Q(second__in=teams))


class FixtureFilter(filters.FilterSet):
    season = SlugFilter("round__season", Season)
    team = SlugFilter("sides__team", Team)
    round = IntegerFilter("round__number")
    settlement = FlagFilter("round__settles", lookup_expr="isnull", opposite=True)
    tourney = IntegerFilter("round__tourney")
    game = filters.ChoiceFilter("round__game", choices=game_choices)
    status = filters.ChoiceFilter(choices=FixtureStatus.choices)


class BattleFilter(filters.FilterSet):
    season = SlugFilter("round__season", Season)
    fixture = IntegerFilter("fixture")


class TourneyFilter(filters.FilterSet):
    season = SlugFilter("season", Season)
