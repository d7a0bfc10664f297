from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models, transaction
from django.utils import timezone


class User(AbstractUser):
    """An organiser (a superuser) or a coach (anyone else). Django's finer permissions are not used."""

    wants_mail = models.BooleanField("notices by mail", default=True)

    class Meta:
        verbose_name = "account"
        ordering = ("username",)

    def __str__(self) -> str:
        """The public name. A username that is a mail address does not give the address away."""
        return self.get_full_name() or self.username.partition("@")[0] or self.username

    def save(self, **kwargs: Any) -> None:
        """A new password, by any route, or closing the account revokes its tokens.

        Otherwise whoever had got into an account could stay, by a token made meanwhile.
        """
        # Django sets `_password` for a new password, and not when it only hashes the old one afresh.
        shut_out = self.pk and (vars(self).get("_password") is not None or not self.is_active)
        with transaction.atomic():
            super().save(**kwargs)
            if shut_out:
                self.tokens.filter(revoked_at=None).update(revoked_at=timezone.now())


Viewer = User | AnonymousUser


def is_organiser(user: Viewer) -> bool:
    return user.is_active and user.is_superuser


def admitted_to(user: Viewer) -> tuple[int, ...]:
    """The ids of the seasons whose read-only tokens came with this request."""
    return getattr(user, "admitted_to", ())
