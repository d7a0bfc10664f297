"""Letting a token's holder in, on every route but the admin's."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, get_max_age, patch_cache_control, patch_vary_headers

from league.accounts.tokens.credentials import (
    COOKIE,
    PARAMETER,
    Credentials,
    TokenError,
    may_hold_a_token,
    read_credentials,
    remember,
)
from league.project.middleware import Handler

CHALLENGE = 'Bearer realm="Tiltyard"'
READS = ("GET", "HEAD", "OPTIONS")
# These take a password. A coach who had been shown a season could otherwise enter a team in it.
FOR_ACCOUNTS = ("/admin/", "/join/", "/password/")


def admit_readers(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not may_hold_a_token(request) or request.path_info.startswith(FOR_ACCOUNTS):
            return respond(request)
        in_address = PARAMETER in request.GET
        try:
            credentials = read_credentials(request)
        except TokenError as error:
            response = _refusal(request, str(error))
        else:
            _admit(request, credentials)
            response = respond(request)
            if credentials.coach or credentials.readers:
                _keep_private(response)
            is_page = response.get("Content-Type", "").startswith("text/html")
            if is_page and (in_address or (COOKIE in request.COOKIES and not credentials.kept)):
                remember(request, response, credentials.readers)
        if in_address:
            # Under no-referrer a browser sends "Origin: null" with a form, which the CSRF check refuses.
            response["Referrer-Policy"] = "strict-origin"
        return response

    return middleware


def credentials_of(request: HttpRequest) -> Credentials:
    found: Credentials = getattr(request, "credentials", None) or Credentials()
    return found


def _admit(request: HttpRequest, credentials: Credentials) -> None:
    vars(request)["credentials"] = credentials
    if request.method not in READS:
        return
    if credentials.coach:
        request.user = credentials.coach.user
    if credentials.readers:
        seasons = tuple(token.season_id for token in credentials.readers)
        request.user.admitted_to = seasons  # type: ignore[union-attr]


def _keep_private(response: HttpResponse) -> None:
    patch_cache_control(response, private=True)
    if get_max_age(response) is None:
        patch_cache_control(response, no_cache=True)
    patch_vary_headers(response, ("Authorization", "Cookie"))
    response["X-Robots-Tag"] = "noindex"


def _refusal(request: HttpRequest, reason: str) -> HttpResponse:
    response: HttpResponse
    if request.path_info.startswith("/api/"):
        response = JsonResponse({"detail": reason}, status=401)
    else:
        response = render(request, "tokens/refused.html", {"reason": reason}, status=401)
    response["WWW-Authenticate"] = CHALLENGE
    add_never_cache_headers(response)
    return response
