"""What an organiser does to a webhook. Each only writes rows, and the worker does the sending."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from league.errors import LeagueError
from league.models import Delivery, Event, Webhook
from league.models.feed import WORTH_SENDING_LATE, EventType
from league.models.webhooks import new_secret


def save_webhook(*, hook: Webhook, changed: Sequence[str]) -> None:
    """Only what has changed, so that a sender's claim is not overwritten."""
    fields = list(changed)
    if {"url", "format", "active"}.intersection(changed):
        hook.failures, hook.error, hook.next_try = 0, "", None
        fields += ["failures", "error", "next_try"]
    hook.save(update_fields=fields if hook.pk else None)


@transaction.atomic
def queue_test(*, hook: Webhook) -> Delivery:
    event = Event.objects.create(type=EventType.TEST, text="This is a test. The webhook works.", path="/")
    return Delivery.objects.create(webhook=hook, event=event)


@transaction.atomic
def try_again(*, hook: Webhook, delivery: Delivery | None = None) -> None:
    """End the webhook's wait, and queue that message again, or else all that were given up.

    A message keeps its id, so that a program which has acted on it can tell.
    """
    if not hook.active and not (delivery and delivery.event.type == EventType.TEST):
        raise LeagueError("This webhook is off. Turn it on first.")
    Webhook.objects.filter(pk=hook.pk).update(next_try=None)
    if delivery:
        again = hook.deliveries.filter(pk=delivery.pk).exclude(status=Delivery.Status.SKIPPED)
    else:
        again = hook.deliveries.filter(status=Delivery.Status.FAILED, event__type__in=WORTH_SENDING_LATE)
    again.update(status=Delivery.Status.WAITING, queued_at=timezone.now())


def replace_secret(*, hook: Webhook) -> None:
    Webhook.objects.filter(pk=hook.pk).update(secret=new_secret())
