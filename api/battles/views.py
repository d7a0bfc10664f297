"""Beginning a battle, noting what happens in it, and following it."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from api.battles.serializers import BattleSerializer, BattleSummarySerializer, BeginBody, TapsBody
from api.filters import BattleFilter
from api.http.protocol import PublicRead
from api.writing.base import AccountView
from league.models import Team
from matches.companion.beginning import abandon_battle, begin_battle, begin_fixture
from matches.companion.tally import BattleTally
from matches.companion.taps import note_taps
from matches.models import Battle, Fixture

in_battles = extend_schema(tags=["battles"])


def _visible(request: Request, id: int) -> Battle:
    if (
        battle := Battle.objects.visible_to(request.user)
        .select_related("round__season")
        .filter(pk=id)
        .first()
    ):
        return battle
    raise NotFound("There is no battle with that id.")


def _respond(battle: Battle) -> Response:
    return Response(BattleSerializer(BattleTally(battle)).data)


@in_battles
class BattlesView(PublicRead, ListAPIView[Any]):
    """The battles that are under way on the table."""

    queryset = Battle.objects.none()
    serializer_class = BattleSummarySerializer
    filterset_class = BattleFilter

    def get_queryset(self) -> QuerySet[Battle]:
        return Battle.objects.visible_to(self.request.user).under_way().select_related("round__season")


@in_battles
class BattleView(PublicRead):
    @extend_schema(responses=BattleSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A battle's tally, and every tap of it."""
        return _respond(_visible(request, id))


@in_battles
class BeginView(AccountView):
    @extend_schema(request=BeginBody, responses=BattleSerializer)
    def post(self, request: Request) -> Response:
        """Begin a battle of yours on the table. If it has been begun already, this gives that one."""
        body = BeginBody.read(request)
        if "fixture" in body:
            fixture = Fixture.objects.visible_to(self.user).filter(pk=body["fixture"]).first()
            if fixture is None:
                raise ValidationError({"fixture": ["There is no fixture with that id."]})
            return _respond(begin_fixture(fixture=fixture, by=self.user))
        found = Team.objects.visible_to(self.user).in_bulk(body["teams"], field_name="slug")
        if unknown := [at for at, slug in enumerate(body["teams"]) if slug not in found]:
            raise ValidationError({f"teams.{unknown[0]}": ["There is no team with that slug."]})
        return _respond(begin_battle(teams=list(found.values()), by=self.user))


@in_battles
class TapsView(AccountView):
    @extend_schema(request=TapsBody, responses=BattleSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Note what has happened to any side. If one tap is refused, none is noted."""
        battle = _visible(request, id)
        return _respond(note_taps(battle=battle, taps=TapsBody.read(request)["taps"], by=self.user))


@in_battles
class AbandonView(AccountView):
    @extend_schema(request=None, responses=BattleSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Give a battle up without a result. Its fixture is still to be played."""
        return _respond(abandon_battle(battle=_visible(request, id), by=self.user))


urlpatterns = [
    path("battles/", BattlesView.as_view(), name="api-battles"),
    path("battles/new/", BeginView.as_view(), name="api-battle-begin"),
    path("battles/<int:id>/", BattleView.as_view(), name="api-battle"),
    path("battles/<int:id>/taps/", TapsView.as_view(), name="api-battle-taps"),
    path("battles/<int:id>/abandon/", AbandonView.as_view(), name="api-battle-abandon"),
]
