"""The tokens that came with a request: in its header, its address, or the cookie of an earlier visit."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from league.accounts.tokens.issuing import digest_of
from league.models import CoachToken, SeasonToken

PARAMETER = "token"
COOKIE = "tiltyard_reader"
COOKIE_LASTS = timedelta(days=365)
MOST_IN_COOKIE = 20
# So that a busy reader does not make a write of every read.
USE_NOTED_EVERY = timedelta(minutes=1)
UNKNOWN = "This token is wrong, or has been revoked."


class TokenError(Exception):
    """The message never holds the token."""


@dataclass
class Credentials:
    """`shown` are the season's tokens in the header or the address, and `kept` those in the cookie."""

    coach: CoachToken | None = None
    shown: list[SeasonToken] = field(default_factory=list)
    kept: list[SeasonToken] = field(default_factory=list)

    @property
    def readers(self) -> list[SeasonToken]:
        return list(dict.fromkeys([*self.shown, *self.kept]))


def may_hold_a_token(request: HttpRequest) -> bool:
    return "HTTP_AUTHORIZATION" in request.META or PARAMETER in request.GET or COOKIE in request.COOKIES


def read_credentials(request: HttpRequest) -> Credentials:
    """A token that is shown must be good. One in the cookie that has been revoked is only passed over."""
    found, bearer, in_address = Credentials(), _bearer(request), request.GET.getlist(PARAMETER)
    if len(in_address) > 1:
        raise TokenError("Give one token in the address.")
    if any(secret.startswith(CoachToken.PREFIX) for secret in in_address):
        raise TokenError(
            "An account's token goes in the Authorization header, and never in an address, "
            "which is logged and passed on. Revoke this one, and make another."
        )
    if bearer and bearer.startswith(CoachToken.PREFIX):
        coaches = CoachToken.objects.filter(revoked_at=None, user__is_active=True).select_related("user")
        found.coach, bearer = coaches.filter(digest=digest_of(bearer)).first(), None
        if found.coach is None:
            raise TokenError(UNKNOWN)
    shown = [digest_of(secret) for secret in (bearer, *in_address) if secret is not None]
    kept = request.get_signed_cookie(COOKIE, "").split()
    live = SeasonToken.objects.filter(revoked_at=None, digest__in=[*shown, *kept])
    by_digest = {token.digest: token for token in live}
    if not by_digest.keys() >= set(shown):
        raise TokenError(UNKNOWN)
    found.shown = [by_digest[digest] for digest in shown]
    found.kept = [by_digest[digest] for digest in kept if digest in by_digest]
    _note_use([*filter(None, [found.coach]), *found.readers])
    return found


def _bearer(request: HttpRequest) -> str | None:
    header: str = request.META.get("HTTP_AUTHORIZATION", "").strip()
    scheme, _, secret = header.partition(" ")
    if scheme.lower() == "bearer":
        return secret.strip()
    if CoachToken.PREFIX in header or SeasonToken.PREFIX in header:
        raise TokenError("Send the token as “Authorization: Bearer TOKEN”.")
    # Any other scheme is for a proxy in front of the site.
    return None


def _note_use(tokens: list[CoachToken | SeasonToken]) -> None:
    now = timezone.now()
    for token in tokens:
        if token.used_at is None or now - token.used_at >= USE_NOTED_EVERY:
            type(token).objects.filter(pk=token.pk).update(used_at=now)


def remember(request: HttpRequest, response: HttpResponse, tokens: list[SeasonToken]) -> None:
    """The cookie holds digests, which are signed so that a copy of the database cannot stand in for them."""
    if not tokens:
        response.delete_cookie(COOKIE, samesite="Lax")
        return
    response.set_signed_cookie(
        COOKIE,
        " ".join(token.digest for token in tokens[:MOST_IN_COOKIE]),
        max_age=COOKIE_LASTS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
