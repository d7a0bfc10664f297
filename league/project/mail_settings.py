"""Reading the public address and the mail server from the environment."""

from email.utils import parseaddr
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

USUAL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def _split(text: str, schemes: tuple[str, ...], refusal: str) -> SplitResult:
    try:
        url = urlsplit(text)
        whole = url.path in ("", "/") and not url.query and not url.fragment and len(text.split()) == 1
        if whole and url.scheme in schemes and url.hostname and url.port != 0:
            return url
    except ValueError as error:
        raise ImproperlyConfigured(refusal) from error
    raise ImproperlyConfigured(refusal)


def public_url(text: str) -> str:
    if not text:
        return ""
    url = _split(
        text, ("http", "https"), "TILTYARD_URL must look like https://league.example.org, with no path."
    )
    return f"{url.scheme}://{url.netloc.lower()}"


def mail_server(env: environ.Env) -> dict[str, Any]:
    """django-environ takes any address, and a password with a bare / in it would be read as the host."""
    if not (text := env.str("EMAIL_URL", default="").strip()):
        return {}
    refusal = (
        "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587, or begin with smtp+ssl:// or smtp://. "
        "In the password, write / as %2F, ? as %3F and # as %23."
    )
    url = _split(text, tuple(USUAL_PORTS), refusal)
    return {**env.email_url_config(text), "EMAIL_PORT": url.port or USUAL_PORTS[url.scheme]}


def mail_sender(sender: str, user: str, site: str) -> str:
    if sender and ("@" not in parseaddr(sender)[1] or not sender.isprintable()):
        raise ImproperlyConfigured("EMAIL_FROM must look like Our Club <league@example.org>.")
    # Most mail providers let an account send only under its own address.
    own = user if "@" in user else f"tiltyard@{urlsplit(site).hostname or 'localhost'}"
    return sender or f"Tiltyard <{own}>"
