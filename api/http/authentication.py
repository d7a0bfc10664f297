"""Who is asking. `admit_readers` has read the tokens already, and turned away a bad one."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from league.accounts.tokens.credentials import PARAMETER
from league.accounts.tokens.middleware import CHALLENGE, READS, credentials_of


class TokenOrSession(SessionAuthentication):
    """`request.auth` is the token, if there is one. A session's writes need Django's CSRF token."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        credentials = credentials_of(request._request)
        if credentials.coach:
            return credentials.coach.user, credentials.coach
        if request.method not in READS and credentials.shown:
            raise PermissionDenied("A season's token is read-only. Writes take an account's token.")
        if signed_in := super().authenticate(request):
            return signed_in
        if request.method in READS and credentials.readers:
            # The middleware's anonymous user, who carries the seasons, and not a new one of DRF's.
            return request._request.user, credentials.readers[0]
        return None

    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except PermissionDenied:
            raise PermissionDenied(
                "Nothing was saved, since this page is out of date. Reload it. A script needs an API token."
            ) from None

    def authenticate_header(self, request: Request) -> str:
        return CHALLENGE


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenOrSession
    name = ["token", "seasonToken"]

    def get_security_requirement(self, auto_schema: Any) -> list[dict[str, list[Any]]]:
        public = auto_schema.method in READS and not getattr(auto_schema.view, "for_accounts", False)
        return [{name: []} for name in (self.name if public else self.name[:1])]

    def get_security_definition(self, auto_schema: Any) -> list[dict[str, Any]]:
        return [
            {
                "type": "http",
                "scheme": "bearer",
                "description": "An account's token, or a season's read-only one. Both are made in the admin.",
            },
            {
                "type": "apiKey",
                "in": "query",
                "name": PARAMETER,
                "description": "A season's read-only token, for a client that cannot send a header.",
            },
        ]
