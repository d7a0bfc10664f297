"""Links that set a new password, and the changes that people make to their own accounts."""

from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from league import audit
from league.accounts import throttle
from league.errors import LeagueError
from league.ledger.locks import lock_teams, publish_changes
from league.models import Letter, User
from league.notify.mail_setup import require_mail

DEAD_LINK = "This link has been used, or has expired."


class _Tokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """Otherwise an organiser could keep a link to another's account against the day of being removed."""
        organisers = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
        return f"{super()._make_hash_value(user, timestamp)} {list(organisers.values_list('pk', flat=True))}"


def reset_path(user: User) -> str:
    """For a day, unless the organisers change, or the account's password, address or last sign-in."""
    return reverse("reset", args=[user.pk, _Tokens().make_token(user)])


def link_works(user: User, token: str) -> bool:
    return user.is_active and _Tokens().check_token(user, token)


@transaction.atomic
def make_reset_link(*, user: User, by: User) -> str:
    if not user.is_active:
        raise LeagueError("This account is closed. Tick Active on its page first.")
    audit.note(f"Made a password link for {user}", by=by)
    return reset_path(user)


def ask_for_reset(*, name: str) -> None:
    """By username or mail address. Nothing tells the asker whether there is such an account."""
    require_mail()
    throttle.count_reset(name=name)
    named = User.objects.filter(Q(username__iexact=name) | Q(email__iexact=name), is_active=True)
    with transaction.atomic():
        for user in named.exclude(email="").select_for_update(no_key=True):
            waiting = Letter.objects.filter(user=user, notice=None).exclude(next_try=None)
            # One new letter in place of any that wait, so that an outage does not end in a heap of them.
            waiting.update(next_try=None, error="")
            Letter.objects.create(user=user)


@transaction.atomic
def reset_password(*, user: User, token: str, password: str) -> User:
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if not link_works(user, token):
        raise LeagueError(DEAD_LINK)
    user.set_password(password)
    user.save(update_fields=["password"])
    throttle.forget_tries(user=user)
    Letter.objects.filter(user=user, notice=None, sent=False).delete()
    audit.note(f"{user} set a new password through a link", by=user)
    return user


@transaction.atomic
def update_own_account(
    *, user: User, first_name: str, last_name: str, email: str, wants_mail: bool, password: str = ""
) -> None:
    """An empty password leaves the present one."""
    teams = lock_teams(user.teams.values_list("pk", flat=True))
    given = {"first_name": first_name, "last_name": last_name, "email": email, "wants_mail": wants_mail}
    changed = [name for name, value in given.items() if getattr(user, name) != value]
    for name in changed:
        setattr(user, name, given[name])
    if password:
        user.set_password(password)
        changed.append("password")
    if changed:
        user.save(update_fields=changed)
        labels = ", ".join(str(getattr(User, name).field.verbose_name) for name in changed)
        audit.note(f"{user} changed their account: {labels}", by=user)
        publish_changes(teams)
