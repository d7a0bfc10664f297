import json
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from api.filters import FlagFilter, IntegerFilter, SlugFilter
from api.http.limits import RateLimit
from api.http.protocol import PublicRead
from api.live import bodies
from api.live.serializers import MatchSerializer, MatchSummarySerializer, QuestionSerializer
from api.serializers import RecordSerializer
from api.writing.base import AccountView
from api.writing.bodies import Body
from league.errors import ClashError
from league.models import Season, Team, Viewer
from matches.live import answering, challenges, confirming, lobby
from matches.live.endings import hand_to_organiser
from matches.live.engines import record_of
from matches.live.viewing import VisibleMatch
from matches.models import Fixture, LiveMatch, MatchState, Seat
from rules.errors import RecordError

LONGEST_NARROW = 2000
AFTER = OpenApiParameter("after", int, description="Leave out so many events: the last `moments` you read.")


class LiveRateLimit(RateLimit):
    """A whole club may watch from one address, and a bot answers at once."""

    scope, times = "live", 10


def _match(request: Request, pk: int) -> LiveMatch:
    match = LiveMatch.objects.visible_to(request.user).with_seats().filter(pk=pk).first()
    if match is None:
        raise NotFound("There is no match with that id.")
    return match


def _after(request: Request) -> int | None:
    text = request.query_params.get("after")
    if text is not None and not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise ValidationError({"after": ["Give a number of events, from 0."]})
    return None if text is None else int(text)


def _seen(request: Request, pk: int, status: int = 200) -> Response:
    match = _match(request, pk)
    vars(match)["visible"] = VisibleMatch(match, request.user, _after(request))
    return Response(MatchSerializer(match).data, status)


def _teams(user: Viewer, slugs: list[str], key: str) -> list[Team]:
    teams = Team.objects.visible_to(user).select_related("season").in_bulk(slugs, field_name="slug")
    if missing := [slug for slug in slugs if slug not in teams]:
        raise ValidationError({key: [f"There is no team “{missing[0]}”."]})
    return [teams[slug] for slug in slugs]


class MatchFilter(filters.FilterSet):
    season = SlugFilter("season", Season)
    team = SlugFilter("seats__team", Team)
    fixture = IntegerFilter("fixture")
    state = filters.ChoiceFilter(choices=MatchState.choices)
    my_turn = FlagFilter("my_turn", method="by_turn", help_text="It waits for a team of yours.")

    def by_turn(self, matches: QuerySet[LiveMatch], name: str, value: bool) -> QuerySet[LiveMatch]:
        seats = Seat.objects.filter(wanted=True, team__coach__isnull=False, team__coach=self.request.user.pk)
        return (matches.filter if value else matches.exclude)(pk__in=seats.values("match"))


class MatchList(PublicRead, ListAPIView[LiveMatch]):
    """Live matches, friendlies included."""

    throttle_classes = (LiveRateLimit,)
    queryset = LiveMatch.objects.none()
    serializer_class = MatchSummarySerializer
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[LiveMatch]:
        return LiveMatch.objects.visible_to(self.request.user).with_seats().defer("setup", "waiting")


class MatchView(PublicRead):
    throttle_classes = (LiveRateLimit,)
    parameters = ("after",)

    @extend_schema(operation_id="matches_retrieve", parameters=[AFTER], responses=MatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Where a match stands, its events, and any prompt that you may answer. Poll it once a second."""
        return _seen(request, pk)


class RecordView(PublicRead):
    @extend_schema(responses=RecordSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Every roll and event of a finished match."""
        match = _match(request, pk)
        if match.state != MatchState.FINISHED:
            raise NotFound("A match has a record only once it is finished.")
        return Response(record_of(match).as_json())


class ChallengeView(AccountView):
    @extend_schema(
        operation_id="matches_create", request=bodies.ChallengeBody, responses={201: MatchSerializer}
    )
    def post(self, request: Request) -> Response:
        """Open a match: a fixture, a game of open play, or a friendly."""
        given = bodies.ChallengeBody.read(request)
        shared = {"by": self.user, "at_table": given["at_table"]}
        if "fixture" in given:
            fixture = Fixture.objects.visible_to(self.user).filter(pk=given["fixture"]).first()
            if fixture is None:
                raise ValidationError({"fixture": ["There is no fixture with that id."]})
            return _seen(request, challenges.play_fixture(fixture=fixture, **shared).pk, 201)
        shared |= {"game": given["game"], "teams": _teams(self.user, given["teams"], "teams")}
        if not given.get("friendly", True):
            return _seen(request, challenges.play_open_game(**shared).pk, 201)
        bots = _teams(self.user, given.get("bots", []), "bots")
        return _seen(
            request, challenges.play_friendly(options=given.get("options"), bots=bots, **shared).pk, 201
        )


class PlayerView(AccountView):
    throttle_classes = (LiveRateLimit,)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.came_at = timezone.now()
        return super().dispatch(request, *args, **kwargs)

    def handle_exception(self, exc: Exception) -> Response:
        """Here the write's own transaction has been undone, and so does not take the hand-over with it."""
        if isinstance(exc, RecordError):
            hand_to_organiser(match=LiveMatch.objects.get(pk=self.kwargs["pk"]), reason=str(exc))
            exc = ClashError(f"This match cannot be resumed, and has gone to the organiser. {exc}")
        return super().handle_exception(exc)


class MovesView(PlayerView):
    parameters = ("prompt", "narrow")

    @extend_schema(
        parameters=[
            OpenApiParameter("prompt", str, required=True, description="The prompt's `id`."),
            OpenApiParameter("narrow", str, required=True, description="A move's `narrow`, as JSON."),
        ],
        responses={200: QuestionSerializer, 409: None},
    )
    def get(self, request: Request, pk: int) -> Response:
        """The moves that follow the first part of one."""
        match, text = _match(request, pk), request.query_params.get("narrow", "")
        try:
            to = json.loads(text) if len(text) <= LONGEST_NARROW else None
        except (ValueError, RecursionError):
            to = None
        if not isinstance(to, dict):
            raise ValidationError({"narrow": ["Give a move's `narrow`, as JSON."]})
        prompt = request.query_params.get("prompt", "")
        return Response(answering.narrow(match=match, prompt=prompt, by=self.user, to=to))


def action(body: type[Body], about: str, act: Callable[..., None]) -> Callable[..., Any]:
    """A write that replies with the match as it then is. `act` takes the view, the match and the body."""

    class ActionView(PlayerView):
        parameters = ("after",)

        @extend_schema(description=about, parameters=[AFTER], request=body, responses=MatchSerializer)
        def post(self, request: Request, pk: int) -> Response:
            act(self, _match(request, pk), **body.read(request))
            return _seen(request, pk)

    return ActionView.as_view()


def _answer(view: PlayerView, match: LiveMatch, prompt: str, answer: Any) -> None:
    answering.answer(match=match, prompt=prompt, value=answer, by=view.user, at=view.came_at)


def _begin(view: PlayerView, match: LiveMatch, prompt: str) -> None:
    answering.begin(match=match, prompt=prompt, by=view.user, at=view.came_at)


def _hand_over(view: PlayerView, match: LiveMatch, handed: list[str], team: str = "") -> None:
    named = _teams(view.user, [team], "team")[0] if team else None
    answering.hand_over(match=match, handed=handed, team=named, by=view.user)


def _as_is(write: Callable[..., None]) -> Callable[..., None]:
    return lambda view, match, **given: write(match=match, by=view.user, **given)


ACTIONS = {
    "ready": action(
        bodies.ReadyBody, "Accept a challenge, or say that you are here.", _as_is(lobby.set_ready)
    ),
    "judge": action(bodies.JudgeBody, "Judge a slam that has not started.", _as_is(lobby.set_judge)),
    "answer": action(bodies.AnswerBody, "Answer a prompt.", _answer),
    "begin": action(bodies.BeginBody, "Begin a timed answer. At the table, start its clock.", _begin),
    "hand-over": action(bodies.HandOverBody, "Say what the bot answers for you.", _hand_over),
    "take-back": action(
        bodies.TakeBackBody, "Take back the last entry at the table.", _as_is(answering.take_back)
    ),
    "confirm": action(
        bodies.SignatureBody, "Confirm or dispute a table's result.", _as_is(confirming.confirm)
    ),
    "call-off": action(
        bodies.CallOffBody, "Decline a challenge, or end a friendly.", _as_is(confirming.call_off)
    ),
}
