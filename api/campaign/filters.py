from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters

from api.filters import FlagFilter, IntegerFilter, SlugFilter
from league.models import Captivity, Team
from matches.models import Trade


class SequenceFilter(filters.FilterSet):
    team = SlugFilter("team", Team)
    fixture = IntegerFilter("fixture")
    finished = FlagFilter("finished")


class TradeFilter(filters.FilterSet):
    status = filters.ChoiceFilter(choices=Trade.Status.choices)


class CaptiveFilter(filters.FilterSet):
    held = FlagFilter("held", method="by_state")

    def by_state(self, captives: QuerySet[Captivity], name: str, value: bool) -> QuerySet[Captivity]:
        held = Q(pk__in=Captivity.objects.held())
        return captives.filter(held if value else ~held)
