"""What the campaign's routes share: bounded fields, and lists of a coach's own rows."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.viewsets import ReadOnlyModelViewSet

from api.writing.base import AccountView
from league.models import Team
from rules.knights import LONGEST_NAME
from rules.roster_json import MOST_ITEMS

Json = dict[str, Any]


class Name(serializers.CharField):
    """On one line."""

    def __init__(self, max_length: int = LONGEST_NAME, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return " ".join(super().to_internal_value(data).split())


def names(longest: int = LONGEST_NAME, **kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=Name(longest), max_length=MOST_ITEMS, required=False, **kwargs)


def whole(least: int, most: int, **kwargs: Any) -> serializers.IntegerField:
    """It may be left out, unless it is `required`."""
    return serializers.IntegerField(min_value=least, max_value=most, **{"required": False, **kwargs})


# As in the admin, `team_paths` lead from a row to its teams, and it is for their coaches and for organisers.
# A docstring would be inherited, and shown in the schema.
class OwnViewSet(AccountView, ReadOnlyModelViewSet[Any]):
    team_paths: Sequence[str] = ()
    filterset_class: Any = None
    lookup_value_converter = "int"

    @property
    def teams(self) -> QuerySet[Team]:
        return Team.objects.managed_by(self.user)

    def get_queryset(self) -> QuerySet[Any]:
        theirs = Q(pk__in=[])
        for path in self.team_paths:
            theirs |= Q(**{f"{path}__in": self.teams})
        return super().get_queryset().filter(theirs)

    def speak_for(self, team: Team) -> None:
        if not self.teams.filter(pk=team.pk).exists():
            raise PermissionDenied(f"That is for the coach of {team} to do.")
