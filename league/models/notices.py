"""What coaches are told, and the mail that waits to be sent."""

from django.db import models
from django.utils import timezone

from league.models.invitations import Invitation
from league.models.seasons import new_token
from league.models.teams import Team
from league.models.users import User


class Notice(models.Model):
    """`about` is the id of what it concerns, such as a knight, and `key` tells its occasions apart."""

    class Kind(models.TextChoices):
        ROSTER = "roster"
        FIXTURE = "fixture"
        CONFIRM = "confirm"
        TURN = "turn"
        DEATH = "death"
        FEUD = "feud"
        DEAL = "deal"
        OFFER = "offer"

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    team = models.ForeignKey(Team, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=10, choices=Kind)
    about = models.BigIntegerField(default=0)
    key = models.CharField(max_length=80)
    text = models.TextField()
    detail = models.TextField(blank=True)
    # The time that it announces, so that it lapses when a fixture is moved.
    due_at = models.DateTimeField(null=True)
    at = models.DateTimeField(auto_now_add=True)
    dismissed = models.BooleanField(default=False)

    class Meta:
        ordering = ("-id",)
        constraints = (
            models.UniqueConstraint(fields=("team", "kind", "about", "user"), name="one_notice_a_matter"),
        )

    def __str__(self) -> str:
        return self.text


class Letter(models.Model):
    """A notice, an invitation, or with neither a password reset. It is worded only as it is sent."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    notice = models.OneToOneField(Notice, models.CASCADE, null=True, related_name="letter")
    invitation = models.ForeignKey(Invitation, models.CASCADE, null=True, related_name="letters")
    # For an invitation. An account's address is read as the letter is sent.
    address = models.EmailField(blank=True)
    message_id = models.CharField(max_length=32, default=new_token)
    at = models.DateTimeField(auto_now_add=True)
    # Null once it has been sent or given up.
    next_try = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    tries = models.PositiveIntegerField(default=0)
    sent = models.BooleanField(default=False)
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Mail to {self.user or self.address}"

    @property
    def progress(self) -> str:
        if self.sent:
            return "Sent."
        return f"Not sent{' yet' if self.next_try else ''}. {self.error}".strip()
