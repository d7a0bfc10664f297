"""Writing events in the transaction of their change, and numbering them once they are committed."""

from collections.abc import Sequence

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, Max, QuerySet

from league.models import Delivery, Event, Team, Webhook
from rules.engine.plain import JsonObject

NUMBERING_LOCK = 0x7117_FEED
NUMBERED_AT_ONCE = 500


def announce(events: Sequence[Event]) -> None:
    """Store them, and queue each for the webhooks that want it."""
    if not events:
        return
    for event in events:
        event.text = " ".join(event.text.split())
    Event.objects.bulk_create(events)
    hooks = Webhook.objects.filter(active=True)
    Delivery.objects.bulk_create(
        Delivery(webhook=hook, event=event) for event in events for hook in hooks if hook.wants(event)
    )


def withdraw(events: QuerySet[Event], why: str) -> None:
    """Keep those of their messages that have not arrived from being sent."""
    unsent = Delivery.objects.filter(
        event__in=events, status__in=(Delivery.Status.WAITING, Delivery.Status.FAILED)
    )
    unsent.update(status=Delivery.Status.SKIPPED, outcome=why)


def number_events() -> None:
    """Give each committed event a number above all that have been given. Call it outside a transaction.

    On PostgreSQL a row can commit after one with a higher id, and a reader that had gone past that id
    would never see it. Numbers are given here by one process at a time, so they appear in order, and
    results need not wait for each other.
    """
    unnumbered = Event.objects.filter(number=None)
    while unnumbered.exists():
        with transaction.atomic():
            # SQLite has only one writer at a time in any case.
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [NUMBERING_LOCK])
            ids = list(unnumbered.values_list("pk", flat=True)[:NUMBERED_AT_ONCE])
            if ids:
                last = Event.objects.aggregate(last=Max("number", default=0))["last"]
                Event.objects.filter(pk__in=ids).update(number=F("pk") + max(0, last + 1 - ids[0]))
        if len(ids) < NUMBERED_AT_ONCE:
            return


def as_json(event: Event, site: str = "") -> JsonObject:
    """`site` stands in for the public address where none is set."""
    return {
        "id": event.number,
        "type": event.type,
        "timestamp": f"{event.at:%Y-%m-%dT%H:%M:%SZ}",
        "season": event.season and event.season.slug,
        "text": event.text,
        "url": (settings.PUBLIC_URL or site) + event.path,
        "data": event.data,
    }


def team_json(team: Team) -> JsonObject:
    return {"slug": team.slug, "name": team.name}
