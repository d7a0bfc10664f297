"""What is sent: an event as JSON or as a Discord message, signed as Standard Webhooks lays down."""

import hmac
import json
from base64 import b64decode, b64encode

from django.utils import timezone

from league.models import Delivery, Webhook
from league.models.webhooks import SECRET_PREFIX
from league.notify.feed import as_json
from league.notify.webhooks.discord import discord_address, discord_user_agent, for_discord


def sign(secret: str, message_id: str, timestamp: int, body: bytes) -> str:
    key = b64decode(secret.removeprefix(SECRET_PREFIX))
    digest = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return f"v1,{b64encode(digest).decode()}"


def request_for(hook: Webhook, delivery: Delivery) -> tuple[str, bytes, dict[str, str]]:
    """The address, the body and the headers of one try."""
    if hook.format == Webhook.Format.DISCORD:
        url, agent, message = discord_address(hook.url), discord_user_agent(), for_discord(delivery.event)
    else:
        url, agent, message = hook.url, "Tiltyard", as_json(delivery.event)
    body = json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode()
    timestamp = int(timezone.now().timestamp())
    return (
        url,
        body,
        {
            "Content-Type": "application/json",
            "User-Agent": agent,
            "Connection": "close",
            "webhook-id": delivery.message_id,
            "webhook-timestamp": str(timestamp),
            "webhook-signature": sign(hook.secret, delivery.message_id, timestamp, body),
        },
    )
