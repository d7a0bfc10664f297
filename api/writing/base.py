"""What every route for an account has: it asks who is there, and a write that is retried happens once."""

import hashlib
import json
import re
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, cast

from django.db import transaction
from django.utils import timezone
from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.exceptions import APIException, ParseError, ValidationError
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.negotiation import ShallowJson
from api.http.protocol import PublicRead, refuse_unknown_parameters
from api.schema import ProtocolSchema
from league.accounts.tokens.middleware import READS
from league.errors import ClashError, LeagueError
from league.models import Idempotency, User
from rules.errors import RulesError

KEY, REPLAYED = "Idempotency-Key", "Idempotent-Replayed"
KEY_SHAPE = "^[!-~]{1,255}$"
KEY_LASTS = timedelta(hours=24)
DEEPEST_BODY = 100
ERRORS = {
    "409": "It has been done already, or what it answers has changed. Nothing was saved.",
    "422": f"The `{KEY}` was used for another request.",
}
IF_MATCH = OpenApiParameter(
    "If-Match",
    str,
    "header",
    description="The `ETag` that you read. It is needed to replace what you did not send through the API.",
)
STALE = OpenApiResponse(description="It has changed since you read the `ETag` in `If-Match`.")


class Conflict(APIException):
    status_code = 409


class Stale(APIException):
    status_code = 412
    default_detail = "It has changed since you read it, so nothing was saved. Read it again."


class KeyReused(APIException):
    status_code = 422
    default_detail = f"This {KEY} was used for another request. Give each write a key of its own."


class AccountSchema(ProtocolSchema):
    def get_override_parameters(self) -> list[Any]:
        about = "Any text of your own, new for each write. Sent again within a day, it gets the first reply."
        key = OpenApiParameter(KEY, str, "header", description=about, pattern=KEY_SHAPE)
        inherited = super().get_override_parameters()
        return inherited if self.method in READS else [*inherited, key]

    def _get_response_bodies(self, *args: Any, **kwargs: Any) -> Any:
        responses = super()._get_response_bodies(*args, **kwargs)
        responses.setdefault("403", {"description": "This is not yours, or the token is a season's."})
        if self.method in READS:
            return responses
        replayed = {"description": "`true` if this is the reply to an earlier request with the same key."}
        for status, response in responses.items():
            if status.startswith("2"):
                response.setdefault("headers", {})[REPLAYED] = {**replayed, "schema": {"type": "string"}}
        return {status: {"description": words} for status, words in ERRORS.items()} | responses


class AccountView(PublicRead):
    """Write `post`, `put` or `delete` as usual, act as `self.user`, and return a `Response`.

    Each runs in one transaction, which any refusal undoes. A `LeagueError` or a `RulesError` is 400, and a
    `ClashError` 409. A viewset puts this first among its bases.
    """

    for_accounts = True
    permission_classes = (IsAuthenticated,)
    parser_classes = (ShallowJson,)
    schema = AccountSchema()

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = str(request.method).lower()
        if request.method not in READS and method in self.http_method_names and hasattr(self, method):
            refuse_unknown_parameters(request, [*self.parameters, "format"])
            # The framework looks the handler up after this, on a view that serves one request.
            setattr(self, method, partial(self._once, getattr(self, method)))

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, ClashError):
            exc = Conflict(str(exc))
        return super().handle_exception(LeagueError(str(exc)) if isinstance(exc, RulesError) else exc)

    def read_upload(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Runs before a write's transaction, for a body that holds a file."""

    def _once(self, write: Callable[..., Response], request: Request, *args: Any, **kwargs: Any) -> Response:
        # The body is read before anything is locked, since a slow client may still be sending it.
        key, asked = _key_of(request), _digest_of(request)
        self.read_upload(request, *args, **kwargs)
        if key:
            Idempotency.objects.filter(at__lt=timezone.now() - KEY_LASTS).delete()
        with transaction.atomic():
            if key:
                # The unique key makes a second request wait here until the first has ended.
                kept, new = Idempotency.objects.get_or_create({"asked": asked}, user=self.user, key=key)
                if not new:
                    return _again(kept, asked)
            response = write(request, *args, **kwargs)
            if response.status_code >= 400:
                transaction.set_rollback(True)
            elif key:
                kept.status, kept.body = response.status_code, JSONRenderer().render(response.data).decode()
                kept.save()
        return response


def _key_of(request: Request) -> str | None:
    key = request.headers.get(KEY)
    if key is not None and not re.fullmatch(KEY_SHAPE, key):
        raise ValidationError({KEY: ["Give 1 to 255 ASCII characters without spaces, such as a UUID."]})
    return key


def _digest_of(request: Request) -> str:
    """The same for a body whose keys or spaces differ, as they may when a client builds it again."""
    level: list[Any] = [request.data]
    for _ in range(DEEPEST_BODY):
        nests = (each for each in level if isinstance(each, dict | list))
        level = [item for each in nests for item in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise ParseError("The JSON is nested too deeply.")
    asked = json.dumps([request.method, request.get_full_path(), request.data], sort_keys=True)
    return hashlib.sha256(asked.encode()).hexdigest()


def _again(kept: Idempotency, asked: str) -> Response:
    if kept.asked != asked:
        raise KeyReused
    return Response(json.loads(kept.body or "null"), kept.status, headers={REPLAYED: "true"})


def check_seen(request: Request, etag: str | None, *, others_work: bool) -> None:
    """`etag` is that of a GET now, if there is anything to get. The caller holds the team locked."""
    if "If-Match" in request.headers:
        # Compression makes a tag weak, though it still stands for one version.
        seen = {each.removeprefix("W/") for each in parse_etags(request.headers["If-Match"])}
        if etag is None or not seen & {etag, "*"}:
            raise Stale
    elif others_work:
        raise Conflict(
            "This would replace changes that were made in the admin or by somebody else. "
            "To do that, GET this route and send its ETag as If-Match."
        )
