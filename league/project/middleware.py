"""What applies to every request."""

from collections.abc import Callable, Mapping
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from league.project.hosts import is_this_machine
from league.project.outages import is_database_fault, log_outage

Handler = Callable[[HttpRequest], HttpResponse]


def read_address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add a port, and a server on both protocols writes IPv4 inside IPv6."""
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def visitor_of(meta: Mapping[str, Any]) -> str:
    """The address that limits count by. With IPv6, one household has a whole /64 to pick from."""
    address = read_address(meta.get("REMOTE_ADDR", ""))
    return str(ip_network((address, 64), strict=False) if address and address.version == 6 else address)


def _is_proxy(text: str) -> bool:
    address = read_address(text)
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)


def see_past_proxies(respond: Handler) -> Handler:
    """Each proxy appends the address that it was reached from. What comes before those may be forged."""
    if not settings.TRUSTED_PROXIES:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if _is_proxy(meta.get("REMOTE_ADDR", "")):
            hops = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")
            while hops and _is_proxy(meta["REMOTE_ADDR"]) and (client := read_address(hops.pop())):
                meta["REMOTE_ADDR"] = str(client)
            if meta.get("HTTP_X_FORWARDED_PROTO") == "https":
                meta["wsgi.url_scheme"] = "https"
        return respond(request)

    return middleware


def expect_https(respond: Handler) -> Handler:
    """Two requests that the redirect to HTTPS, and the check of the host, would only get in the way of."""
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            # A container's check asks by whatever address it has.
            request.META["HTTP_HOST"] = settings.SECURE_SSL_HOST
        elif request.META.get("HTTP_X_FORWARDED_PROTO") == "https" and not request.is_secure():
            # The redirect would lead back here for ever.
            detail = f"The proxy at {request.META.get('REMOTE_ADDR')} is not listed in TILTYARD_PROXIES."
            return JsonResponse({"detail": detail}, status=400)
        return respond(request)

    return middleware


def answer_to_own_addresses(respond: Handler) -> Handler:
    """`ALLOWED_HOSTS` is a fixed list, and a machine's addresses come and go."""
    if settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            host: str = request.META.get("HTTP_HOST", "")
            if is_this_machine(split_domain_port(host)[0]):
                request.get_host = lambda: host  # type: ignore[method-assign]
        return respond(request)

    return middleware


def refuse_null_characters(respond: Handler) -> Handler:
    """PostgreSQL cannot compare text that holds a NUL, so such an address would be a server error."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "\0" in unquote(request.META.get("QUERY_STRING", "")):
            return JsonResponse({"detail": "The address holds a null character."}, status=400)
        return respond(request)

    return middleware


class ExplainDatabaseFaults(MiddlewareMixin):
    """Whoever sent a form is told that it was not saved, and that the fault is not theirs."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_database_fault(error):
            return None
        log_outage("The database cannot be used", error)
        # Without the request, since looking up its user may need the database.
        return HttpResponse(render_to_string("503.html"), status=503)
