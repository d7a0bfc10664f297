"""Tokens for programs and for readers without an account, and the replies that a retried write is given."""

from django.db import models

from league.models.seasons import Season
from league.models.users import User


class Token(models.Model):
    """Only the secret's SHA-256 is kept. It is random and long, so a slow hash would add nothing."""

    # How its secret begins, which tells the kinds apart.
    PREFIX = ""

    name = models.CharField(max_length=80, help_text="What it is for, so that you know which to revoke.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_at = models.DateTimeField("made", auto_now_add=True)
    used_at = models.DateTimeField("last used", null=True, editable=False)
    revoked_at = models.DateTimeField("revoked", null=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class CoachToken(Token):
    """It acts as its account, whether a coach's or an organiser's."""

    PREFIX = "tyc_"

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens", verbose_name="account")

    class Meta:
        ordering = ("-id",)
        verbose_name = "API token"


class SeasonToken(Token):
    """It shows one season to whoever holds it, and writes nothing."""

    PREFIX = "tys_"

    season = models.ForeignKey(Season, models.CASCADE, related_name="tokens")

    class Meta:
        ordering = ("-id",)
        verbose_name = "read-only token"


class Idempotency(models.Model):
    """A write that came with an `Idempotency-Key`: a digest of what it asked, and the reply that it had."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=255)
    asked = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    # Text, because PostgreSQL's JSON would give the keys back in another order.
    body = models.TextField()
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("user", "key"), name="one_write_a_key"),)

    def __str__(self) -> str:
        return self.key
