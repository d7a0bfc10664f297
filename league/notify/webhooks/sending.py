"""Sending what waits, one message at a time for each webhook. No transaction is open during a send."""

import logging
import random
import traceback
from dataclasses import dataclass
from datetime import timedelta
from threading import Thread

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from league import audit
from league.errors import LeagueError
from league.models import Delivery, Event, Via, Webhook
from league.models.feed import ONLY_FOR_WEBHOOKS, EventType
from league.notify.feed import number_events
from league.notify.webhooks.discord import DEAD
from league.notify.webhooks.messages import request_for
from league.notify.webhooks.posting import Reply, post

logger = logging.getLogger(__name__)
Status = Delivery.Status

FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
GIVEN_UP_AFTER, KEPT_FOR = timedelta(hours=24), timedelta(days=30)
# Longer than a send and the writing of its outcome can take. If the sender dies, another goes on after this.
CLAIMED_FOR = timedelta(minutes=1)
PRUNED_AT_ONCE = 500
FAILURES_BEFORE_WARNING = 3

NO_REPLY = Reply(0)
GONE, TOO_FAST = 410, 429
# The message itself is refused, so another try would only hold up those behind it.
UNWELCOME = (400, 413, 415, 422)
ANSWERS = {
    **dict.fromkeys(range(200, 300), "It arrived"),
    **dict.fromkeys(range(300, 400), "The receiver points to another address. Enter that one instead"),
    **dict.fromkeys(range(500, 600), "The receiver has a fault of its own"),
    **dict.fromkeys(UNWELCOME, "The receiver would not take this message. Check the webhook's format"),
    **dict.fromkeys((401, 403), "The receiver would not let Tiltyard in. Check the address and the secret"),
    **dict.fromkeys((404, 405), "The receiver knows no such webhook. It may have been deleted there"),
    GONE: "The receiver says that it is gone for good",
    TOO_FAST: "The receiver asked for a pause",
}


@dataclass(frozen=True)
class Try:
    words: str
    reply: Reply = NO_REPLY

    @property
    def arrived(self) -> bool:
        return 200 <= self.reply.status < 300


def _due() -> QuerySet[Webhook]:
    now = timezone.now()
    waiting = Delivery.objects.filter(webhook=OuterRef("pk"), status=Status.WAITING)
    return Webhook.objects.exclude(claimed_until__gt=now).filter(
        Q(Exists(waiting), ~Q(next_try__gt=now), active=True)
        | Exists(waiting.filter(event__type=EventType.TEST))
    )


def send_in_background() -> list[Thread]:
    """A thread for each webhook, so that a slow receiver holds up neither the worker nor the others."""
    threads = [
        Thread(target=_send_and_close, args=[pk], name="webhook", daemon=True)
        for pk in _due().values_list("pk", flat=True)
    ]
    for thread in threads:
        thread.start()
    return threads


@audit.acting_through(Via.WORKER)
def _send_and_close(hook_id: int) -> None:
    try:
        send_due(hook_id)
    except Exception as error:
        _log_fault(hook_id, error)
    finally:
        connection.close()


def _log_fault(hook_id: int, error: Exception) -> None:
    """Without the error's own words, which might hold the address."""
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Webhook %s could not be sent: %s\n%s", hook_id, type(error).__name__, where)


def send_due(hook_id: int) -> None:
    """Any number of processes may do this at once."""
    while hook := _claim(hook_id):
        try:
            if not (delivery := _next(hook)):
                return
            if delivery.event.type == EventType.TEST or hook.covers(delivery.event):
                _record(hook, delivery, _try(hook, delivery))
            else:
                Delivery.objects.filter(pk=delivery.pk).update(
                    status=Status.SKIPPED, outcome="Its season is private now, or no longer the webhook's."
                )
        finally:
            Webhook.objects.filter(pk=hook.pk, claimed_until=hook.claimed_until).update(claimed_until=None)


def _claim(hook_id: int) -> Webhook | None:
    until = timezone.now() + CLAIMED_FOR
    # One statement, so that only one of two senders gets through.
    if not _due().filter(pk=hook_id).update(claimed_until=until):
        return None
    return Webhook.objects.filter(pk=hook_id, claimed_until=until).first()


def _next(hook: Webhook) -> Delivery | None:
    """A test goes first, even while the webhook is off or waits. The rest go in the order of the feed."""
    number_events()
    waiting = hook.deliveries.filter(status=Status.WAITING, event__number__isnull=False)
    waiting = waiting.select_related("event__season", "event__other_season").order_by("event__number")
    held = not hook.active or (hook.next_try is not None and hook.next_try > timezone.now())
    return waiting.filter(event__type=EventType.TEST).first() or (None if held else waiting.first())


def _try(hook: Webhook, delivery: Delivery) -> Try:
    try:
        reply = post(*request_for(hook, delivery))
    except LeagueError as error:
        return Try(str(error))
    except Exception as error:
        _log_fault(hook.pk, error)
        return Try("Something went wrong in Tiltyard, and the server's log says where.")
    return Try(f"{ANSWERS.get(reply.status, 'The receiver refused it')} (status {reply.status}).", reply)


@transaction.atomic
def _record(hook: Webhook, delivery: Delivery, tried: Try) -> None:
    now, row = timezone.now(), Delivery.objects.filter(pk=delivery.pk)
    # What the old address said is not held against one that the organiser has entered since.
    same = Webhook.objects.filter(pk=hook.pk, url=hook.url)
    if tried.arrived:
        pause = tried.reply.pause
        same.update(failures=0, error="", next_try=now + timedelta(seconds=pause) if pause else None)
        row.update(status=Status.SENT)
    elif delivery.event.type == EventType.TEST:
        row.update(status=Status.FAILED)
    elif same.update(failures=F("failures") + 1, error=tried.words, next_try=now + _wait(hook, tried.reply)):
        if tried.reply.status in UNWELCOME:
            row.update(status=Status.FAILED)
        if tried.reply.status == GONE or (
            hook.format == Webhook.Format.DISCORD and tried.reply.status in DEAD
        ):
            same.update(active=False, error=f"{tried.words} The webhook was turned off.")
            audit.note(f"Turned off the webhook {hook}", by=None, why="Its receiver is gone for good")
        hook.deliveries.filter(status=Status.WAITING, queued_at__lte=now - GIVEN_UP_AFTER).update(
            status=Status.FAILED, outcome=f"It waited a day behind others. {tried.words}"
        )
    row.update(tries=F("tries") + 1, tried_at=now, outcome=tried.words)


def _wait(hook: Webhook, reply: Reply) -> timedelta:
    if reply.status in UNWELCOME:
        return timedelta(0)
    if reply.status == TOO_FAST and reply.retry_after is not None:
        return timedelta(seconds=max(reply.retry_after, 1))
    wait: timedelta = min(FIRST_WAIT * 2 ** min(hook.failures, 20) * random.uniform(1, 1.2), LONGEST_WAIT)
    return max(wait, timedelta(seconds=reply.retry_after or 0))


def in_trouble() -> QuerySet[Webhook]:
    """Those that keep failing, and those that their receivers had turned off."""
    return Webhook.objects.filter(Q(failures__gte=FAILURES_BEFORE_WARNING) | Q(active=False, failures__gt=0))


def prune() -> None:
    """Old messages go, and with them the events that no feed shows."""
    before = timezone.now() - KEPT_FOR
    if old := list(
        Delivery.objects.filter(queued_at__lt=before).values_list("pk", flat=True)[:PRUNED_AT_ONCE]
    ):
        Delivery.objects.filter(pk__in=old).delete()
        # The newest stays, so that its number is never given again.
        newest = Event.objects.exclude(number=None).order_by("-number").values("number")[:1]
        unused = Event.objects.filter(type__in=ONLY_FOR_WEBHOOKS, deliveries=None, number__lt=newest)
        unused.only("pk").delete()
