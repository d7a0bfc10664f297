"""Reading the public address and the mail server from the environment."""

from email.utils import parseaddr
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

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


def mail_settings(text: str, sender: str, site: str) -> dict[str, Any]:
    if not text:
        return {}
    refusal = (
        "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587, or begin with smtp+ssl:// or smtp://. "
        "In the password, write / as %2F, ? as %3F and # as %23."
    )
    url = _split(text, tuple(USUAL_PORTS), refusal)
    if sender and ("@" not in parseaddr(sender)[1] or not sender.isprintable()):
        raise ImproperlyConfigured("EMAIL_FROM must look like Our Club <league@example.org>.")
    user = unquote(url.username or "")
    # Most mail providers let an account send only under its own address.
    own = user if "@" in user else f"tiltyard@{urlsplit(site).hostname or 'localhost'}"
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or USUAL_PORTS[url.scheme],
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtp+ssl",
        "DEFAULT_FROM_EMAIL": sender or f"Tiltyard <{own}>",
    }
