"""Where events are sent, and what became of each."""

import secrets
from base64 import b64encode

from django.db import models
from django.utils import timezone

from league.models.feed import Event
from league.models.seasons import Season

SECRET_PREFIX = "whsec_"


def new_secret() -> str:
    return SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def new_message_id() -> str:
    """Random, because a counter would repeat after a restore, and a receiver would drop the message."""
    return f"msg_{secrets.token_hex(12)}"


class Webhook(models.Model):
    class Format(models.TextChoices):
        DISCORD = "discord", "Messages in a Discord channel"
        JSON = "json", "JSON, for a bot or another program"

    name = models.CharField(max_length=80, help_text="For your own use, such as “Club Discord”.")
    # Whoever knows it can post to the channel, so it goes into no log and no message.
    url = models.CharField(
        "address",
        max_length=1000,
        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL. "
        "Keep it to yourself, since anyone who has it can post there.",
    )
    format = models.CharField(max_length=10, choices=Format, default=Format.DISCORD)
    active = models.BooleanField(
        "on", default=True, help_text="What happens while it is off is not sent later."
    )
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="webhooks")
    private_seasons = models.BooleanField(
        "private seasons too",
        default=False,
        help_text="Without this, nothing of a private season is sent. With it, everyone who can read "
        "the channel sees that season's news.",
    )
    results = models.BooleanField(default=True, help_text="With their corrections.")
    standings = models.BooleanField(default=True, help_text="The table, once a run of results is over.")
    deaths = models.BooleanField(default=True)
    feuds = models.BooleanField(default=True)
    territories = models.BooleanField("territories and factions", default=True)
    pairings = models.BooleanField(default=True, help_text="Who meets whom, as each round comes up.")
    announcements = models.BooleanField(default=True)
    secret = models.CharField(max_length=100, default=new_secret, editable=False)
    at = models.DateTimeField(auto_now_add=True)

    # One sender holds the whole webhook, which keeps its messages in order.
    claimed_until = models.DateTimeField(null=True, editable=False)
    next_try = models.DateTimeField(null=True, editable=False)
    # Since the last message that arrived.
    failures = models.PositiveIntegerField(default=0, editable=False)
    error = models.CharField(max_length=300, blank=True, editable=False)

    class Meta:
        ordering = ("name", "id")

    def __str__(self) -> str:
        return self.name

    def covers(self, event: Event) -> bool:
        return self.season_id in (None, event.season_id) and (self.private_seasons or not event.private)

    def wants(self, event: Event) -> bool:
        subject = event.type.partition(".")[0]
        ticked = {
            "result": self.results,
            "standings": self.standings,
            "death": self.deaths,
            "feud": self.feuds,
            "territory": self.territories,
            "faction": self.territories,
            "round": self.pairings,
            "announcement": self.announcements,
        }
        return ticked[subject] and self.covers(event)


class Delivery(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed", "Given up"
        SKIPPED = "skipped"

    # With a constraint, deleting a webhook would fail a result that is being stored at that moment.
    webhook = models.ForeignKey(Webhook, models.CASCADE, db_constraint=False, related_name="deliveries")
    event = models.ForeignKey(Event, models.CASCADE, related_name="deliveries")
    message_id = models.CharField(max_length=40, default=new_message_id)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    queued_at = models.DateTimeField(default=timezone.now, db_index=True)
    tried_at = models.DateTimeField(null=True)
    tries = models.PositiveIntegerField(default=0)
    # What came of the last try, in words for the organiser.
    outcome = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ("-id",)
        verbose_name = "webhook message"
        indexes = (models.Index(fields=("webhook", "status")),)

    def __str__(self) -> str:
        return f"{self.event.get_type_display()}, to {self.webhook}"
