import hashlib
import secrets

from django.db import models
from django.utils import timezone

from league.models.seasons import Season
from league.models.teams import Team
from league.models.users import User, is_organiser
from league.words import worded

# How a hashed token begins. No link does.
HASHED = "!"


def new_link_token() -> str:
    """In hex, since chat apps leave a last dash out of a link, and take underscores for italics."""
    return secrets.token_hex(16)


def hashed_token(token: str) -> str:
    """What a backup holds of a link: enough to know the link again, and not enough to follow it."""
    return token if token.startswith(HASHED) else HASHED + hashlib.sha256(token.encode()).hexdigest()[:31]


class Invitation(models.Model):
    """A link that leads to an account, and to a team or an organiser's rights."""

    class Kind(models.TextChoices):
        CLUB = "club", "Any number of coaches"
        COACH = "coach", "One coach"
        ORGANISER = "organiser", "Another organiser"
        FIRST = "first", "The first organiser"

    token = models.CharField(max_length=32, unique=True, default=new_link_token, editable=False)
    kind = models.CharField("for", max_length=10, choices=Kind)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="invitations")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="invitations")
    note = models.CharField(max_length=80, blank=True)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name="made by")
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ("-id",)
        constraints = (
            models.UniqueConstraint(
                fields=("kind",), condition=models.Q(kind="first"), name="one_first_organiser_link"
            ),
        )

    def __str__(self) -> str:
        if self.makes_organiser:
            return "Invitation to be an organiser"
        return f"Invitation to coach {self.team}" if self.team else f"Invitation to {self.season}"

    @property
    def makes_organiser(self) -> bool:
        return self.kind in (self.Kind.ORGANISER, self.Kind.FIRST)

    @property
    def from_backup(self) -> bool:
        """Its link works, and cannot be shown."""
        return self.token.startswith(HASHED)

    @property
    def problem(self) -> str:
        """Why the link no longer works, or nothing if it does."""
        if self.kind == self.Kind.FIRST and User.objects.filter(is_superuser=True, is_active=True).exists():
            return "This league has an organiser already."
        if self.kind != self.Kind.CLUB and self.acceptances.all():
            return "This link has been used."
        if self.team and self.team.coach_id:
            return worded("The team has a coach already.")
        # Otherwise an organiser could keep a way back in against the day of being removed.
        if self.revoked or (self.makes_organiser and self.by and not is_organiser(self.by)):
            return "This link has been revoked."
        if self.expires_at <= timezone.now():
            return "This link has expired."
        season = self.team.season if self.team else self.season
        return "The season has ended." if season and season.finished else ""


class Acceptance(models.Model):
    """One use of an invitation. `receipt` is a digest of the form, by which a double click is known."""

    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="acceptances")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    receipt = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"{self.user}, with {self.team}" if self.team else str(self.user)
