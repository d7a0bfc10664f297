"""The backups that the worker makes: one each night, and one when the organiser asks."""

import logging
from datetime import date, timedelta
from threading import Thread
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from league.backups.files import check_file
from league.backups.folder import BY_HAND, NIGHTLY, new_path, prune
from league.backups.saving import back_up
from league.errors import LeagueError
from league.models import Backups, Season

logger = logging.getLogger(__name__)

# After club nights have ended, and after the hour at which clocks change.
HOUR = 4
# If the worker dies, another begins again after this.
CLAIMED_FOR = timedelta(minutes=10)
RETRY_AFTER = timedelta(minutes=30)


def club_zone() -> ZoneInfo:
    """That of the newest season."""
    return ZoneInfo(Season.objects.values_list("time_zone", flat=True).first() or "UTC")


def _last_night() -> date:
    return (timezone.now().astimezone(club_zone()) - timedelta(hours=HOUR)).date()


def _state() -> Backups:
    """A new installation's first backup is on its first night."""
    return (
        Backups.objects.first() or Backups.objects.get_or_create(pk=1, defaults={"night": _last_night()})[0]
    )


def ask_for_backup() -> None:
    Backups.objects.filter(pk=_state().pk).update(asked=True, retry_at=None)


def _owed(night: date) -> Q:
    # A season in another time zone may put the night back by one. More than that was a wrong clock.
    owed = ~Q(night__range=(night, night + timedelta(days=1)))
    return owed if settings.BACKUPS_KEPT else Q(pk__in=[])


def _due(night: date) -> QuerySet[Backups]:
    now = timezone.now()
    busy = Q(busy_until__range=(now, now + 2 * CLAIMED_FOR)) | Q(retry_at__range=(now, now + 2 * RETRY_AFTER))
    return Backups.objects.filter(Q(asked=True) | _owed(night)).exclude(busy)


def back_up_in_background() -> Thread | None:
    """In a thread, so that fixtures go on. An empty league would only push better backups out."""
    if not (_state().asked or Season.objects.exists()) or not _due(_last_night()).exists():
        return None
    thread = Thread(target=_back_up_and_close, name="backup", daemon=True)
    thread.start()
    return thread


def _back_up_and_close() -> None:
    try:
        back_up_if_due()
    except DatabaseError as error:
        logger.warning("The backup must wait for the database: %s", error)
    finally:
        connection.close()


def back_up_if_due() -> bool:
    """Says whether this call made one. Any number of processes may do this at once."""
    night, until = _last_night(), timezone.now() + CLAIMED_FOR
    # One statement, so that only one of two workers gets through.
    if not _due(night).update(busy_until=until):
        return False
    ours = Backups.objects.filter(busy_until=until)
    nightly = ours.filter(_owed(night)).exists()
    try:
        _make(NIGHTLY if nightly else BY_HAND)
    except Exception as error:
        foreseen = isinstance(error, LeagueError | OSError | DatabaseError)
        logger.error("The backup failed: %s", error, exc_info=not foreseen)
        words = str(error) if foreseen else "Something went wrong, and the server's log says what."
        ours.update(busy_until=None, retry_at=timezone.now() + RETRY_AFTER, error=words)
        return False
    ours.update(
        busy_until=None, retry_at=None, asked=False, error="", **({"night": night} if nightly else {})
    )
    return True


def _make(kind: str) -> None:
    """An older backup goes only when the new one has been read back whole."""
    back_up(path=(path := new_path(kind)))
    try:
        check_file(path)
    except LeagueError:
        path.unlink()
        raise
    prune(newest=path, kind=kind)
