from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models


class User(AbstractUser):
    """An organiser (a superuser) or a coach (anyone else). Django's finer permissions are not used."""

    wants_mail = models.BooleanField("notices by mail", default=True)

    class Meta:
        verbose_name = "account"
        ordering = ("username",)

    def __str__(self) -> str:
        """The public name. A username that is a mail address does not give the address away."""
        return self.get_full_name() or self.username.partition("@")[0] or self.username


Viewer = User | AnonymousUser


def is_organiser(user: Viewer) -> bool:
    return user.is_active and user.is_superuser


def admitted_to(user: Viewer) -> tuple[int, ...]:
    """The ids of the seasons whose read-only tokens came with this request."""
    return getattr(user, "admitted_to", ())
