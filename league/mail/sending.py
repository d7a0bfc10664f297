"""Sending the letters that are due. No transaction is open while the mail server is spoken to."""

import logging
from datetime import timedelta
from threading import Lock, Thread

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from league.mail.smtp import blames_the_address
from league.mail.wording import message_of
from league.models import Letter
from league.notify.mail_setup import mail_is_on
from league.notify.notices import current

logger = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(minutes=15)
# Longer than a sending can take. A letter whose sender died is tried again after this.
CLAIMED_FOR = timedelta(minutes=5)
GIVEN_UP_AFTER = timedelta(days=7)

_sending = Lock()


def waiting() -> QuerySet[Letter]:
    """A notice that is untrue for now keeps its letter, since an amended report may make it true again."""
    letters = Letter.objects.filter(next_try__isnull=False, at__gt=timezone.now() - GIVEN_UP_AFTER)
    return letters.filter(Q(notice=None) | Q(notice__in=current()))


def _due() -> QuerySet[Letter]:
    return waiting().filter(next_try__lte=timezone.now())


def send_due() -> int:
    """Returns how many were sent. Any number of processes may do this at once."""
    ids = list(_due().values_list("pk", flat=True)) if mail_is_on() else []
    return sum(_send(letter) for pk in ids if (letter := _claim(pk)))


def send_in_background() -> None:
    """In a thread, since a mail server that does not answer would otherwise keep the worker from fixtures."""
    if mail_is_on() and _due().exists() and _sending.acquire(blocking=False):
        Thread(target=_send_and_release, name="mail", daemon=True).start()


def _send_and_release() -> None:
    try:
        send_due()
    except Exception:
        logger.exception("Mail could not be sent")
    finally:
        _sending.release()
        connection.close()


def _claim(pk: int) -> Letter | None:
    """The count of tries lets only one of two senders through."""
    letter = _due().select_related("user", "notice", "invitation").filter(pk=pk).first()
    if letter is None:
        return None
    unclaimed = Letter.objects.filter(pk=pk, tries=letter.tries, next_try=letter.next_try)
    letter.tries += 1
    return letter if unclaimed.update(tries=letter.tries, next_try=timezone.now() + CLAIMED_FOR) else None


def _send(letter: Letter) -> bool:
    row = Letter.objects.filter(pk=letter.pk)
    message = message_of(letter)
    try:
        sent = bool(message and message.send())
    except (OSError, ValueError) as error:
        wait = min(FIRST_WAIT * 2 ** min(letter.tries - 1, 10), LONGEST_WAIT)
        words = " ".join(str(error).replace("\0", "").split())[:300] or type(error).__name__
        logger.warning("Letter %s was not sent: %s", letter.pk, words)
        row.exclude(next_try=None).update(
            error=words, next_try=None if blames_the_address(error) else timezone.now() + wait
        )
        return False
    row.update(sent=sent, next_try=None, error="")
    return sent


def trouble() -> list[Letter]:
    """The newest letter that waits after a failure, and those that were refused with none sent since."""
    failing = waiting().exclude(error="").order_by("-id")[:1]
    recent = Letter.objects.filter(next_try=None, at__gt=timezone.now() - GIVEN_UP_AFTER)
    last = {
        (letter.user_id, letter.address): letter
        for letter in recent.filter(Q(sent=True) | ~Q(error="")).select_related("user")
    }
    return [*failing, *(letter for letter in last.values() if letter.error)]
