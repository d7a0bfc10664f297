"""Slowing down the guessing of passwords, and requests to reset them.

No address is ever locked, since a club may share one: a count belongs to a name and a source together.
A browser that has signed in under the name is a source of its own, which no stranger's failures touch.
"""

import math
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from league import audit
from league.errors import LeagueError
from league.models import Tries, User

FROM_ONE_SOURCE, FROM_ALL_STRANGERS, RESETS = 5, 25, 3
SIGN_IN_WAIT, RESET_WAIT = timedelta(minutes=15), timedelta(hours=1)
BROWSER_KNOWN_FOR = timedelta(days=365)
STRANGERS, RESETTING = "strangers", "resetting"


def _digest(name: str) -> str:
    """People type passwords in the wrong box, so what was typed is not kept."""
    return salted_hmac("tries", name, algorithm="sha256").hexdigest()


def _cookie(username: str) -> str:
    return f"known-{_digest(username)[:16]}"


def _browser(request: HttpRequest, username: str) -> str | None:
    return request.get_signed_cookie(_cookie(username), None, salt=username, max_age=BROWSER_KNOWN_FOR)


def _limits(request: HttpRequest, username: str) -> dict[str, int]:
    if browser := _browser(request, username):
        return {f"browser {browser}": FROM_ONE_SOURCE}
    address = request.META.get("REMOTE_ADDR", "")[:60]
    return {f"address {address}": FROM_ONE_SOURCE, STRANGERS: FROM_ALL_STRANGERS}


def _count(name: str, limits: dict[str, int], wait: timedelta, refusal: str) -> None:
    now = timezone.now()
    Tries.objects.filter(until__lte=now).delete()
    with transaction.atomic():
        for source, limit in limits.items():
            tries, _ = Tries.objects.select_for_update().get_or_create(
                name=_digest(name), source=source, defaults={"until": now}
            )
            if tries.count >= limit:
                minutes = max(1, math.ceil((tries.until - timezone.now()).total_seconds() / 60))
                raise LeagueError(refusal.format(f"{minutes} minute{'s' * (minutes > 1)}"))
            tries.count, tries.until = tries.count + 1, now + wait
            tries.save()


def count_sign_in(*, request: HttpRequest, username: str) -> None:
    """Before the password is checked, so that guesses which are sent together all count."""
    refusal = (
        "There have been too many failed sign-ins with this username. "
        "Try again in {}, or ask an organiser to lift the lock."
    )
    _count(username, _limits(request, username), SIGN_IN_WAIT, refusal)


def forgive(*, request: HttpRequest, username: str) -> None:
    """After the right password. Failures from other sources still count."""
    rows = Tries.objects.filter(name=_digest(username), source__in=_limits(request, username))
    rows.exclude(source=STRANGERS).delete()
    rows.update(count=F("count") - 1)


def know_browser(request: HttpRequest, response: HttpResponse, user: User) -> None:
    response.set_signed_cookie(
        _cookie(user.username),
        _browser(request, user.username) or secrets.token_hex(8),
        salt=user.username,
        max_age=BROWSER_KNOWN_FOR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def count_reset(*, name: str) -> None:
    refusal = "A link has been asked for too often. Try again in {}, or ask an organiser for one."
    _count(name.casefold(), {RESETTING: RESETS}, RESET_WAIT, refusal)


def _full() -> QuerySet[Tries]:
    full = Q(count__gte=FROM_ALL_STRANGERS) | Q(~Q(source=STRANGERS), count__gte=FROM_ONE_SOURCE)
    return Tries.objects.filter(full, until__gt=timezone.now())


def is_locked(user: User) -> bool:
    return _full().filter(name=_digest(user.username)).exists()


def locked_accounts() -> list[User]:
    names = set(_full().values_list("name", flat=True))
    users = User.objects.filter(is_active=True) if names else ()
    return [user for user in users if _digest(user.username) in names]


def forget_tries(*, user: User) -> None:
    names = (user.username, user.username.casefold(), user.email.casefold())
    Tries.objects.filter(name__in=map(_digest, names)).delete()


@transaction.atomic
def lift_lock(*, user: User, by: User) -> None:
    forget_tries(user=user)
    audit.note(f"Lifted the lock on the account of {user}", by=by)
