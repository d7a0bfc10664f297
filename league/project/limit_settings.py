"""Reading the rate limits and the trusted proxies from the environment."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

from django.core.exceptions import ImproperlyConfigured


def requests_a_minute(env: Any, name: str, usual: int) -> int:
    text = env.str(name, default="").strip() or str(usual)
    if not (text.isdecimal() and len(text) < 10):
        raise ImproperlyConfigured(f"{name} must be a number of requests a minute, or 0 for no limit.")
    return int(text)


def proxy_networks(texts: list[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(text.strip(), strict=False) for text in texts]
    except ValueError as error:
        raise ImproperlyConfigured("TILTYARD_PROXIES must look like 127.0.0.1,10.0.0.0/8.") from error
