"""Changes to an approved roster: what is asked for, and the rows that an approval writes."""

from typing import Self

from django.db import models

from league.models.history import Cause, Row
from league.models.knights import Knight
from league.models.teams import Team
from league.models.users import User


class RevisionQuerySet(models.QuerySet["Revision"]):
    def pending(self) -> Self:
        """Those with the organiser, or back with the coach."""
        return self.filter(status__in=(Revision.Status.WAITING, Revision.Status.RETURNED))


class Revision(models.Model):
    """`changes` holds `league.rosters.revisions.cards.Changes`, and `file` what a file said."""

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting for approval"
        RETURNED = "returned"
        APPROVED = "approved"
        WITHDRAWN = "withdrawn"
        AGREED = "agreed", "A file that changed nothing"
        EXPORTED = "exported"

    team = models.ForeignKey(Team, models.CASCADE, related_name="revisions")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    changes = models.JSONField(default=dict)
    file = models.JSONField(default=dict)
    note = models.CharField(max_length=200, blank=True)
    returned_because = models.TextField(max_length=2000, blank=True)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    cause = models.OneToOneField(Cause, models.PROTECT, null=True, related_name="revision")

    objects = RevisionQuerySet.as_manager()

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(
                fields=("team",),
                condition=models.Q(status__in=("waiting", "returned")),
                name="one_pending_revision_a_team",
            ),
        )

    def __str__(self) -> str:
        return f"Changes to {self.team}"


class Amendment(Row):
    """A correction to a knight's description, or without a knight to the team's.

    `now` holds new values for columns such as the name, and `was` those that they replaced. `values`
    shifts the submitted profile, beneath any advance or injury. `advances` is how many come with
    the XP that was given, and so are not to be rolled. `fixed_xp` is for a knight whose type turns out to
    gain no experience: he has that much XP and none of his advances, whatever his earlier games gave.
    """

    team = models.ForeignKey(Team, models.CASCADE, related_name="amendments")
    knight = models.ForeignKey(Knight, models.CASCADE, null=True, related_name="amendments")
    was = models.JSONField(default=dict)
    now = models.JSONField(default=dict)
    role = models.CharField(max_length=12, blank=True)
    values = models.JSONField(default=dict)
    rolls = models.JSONField(default=dict)
    learnt = models.JSONField(default=list)
    forgotten = models.JSONField(default=list)
    conditions = models.JSONField(default=list)
    advances = models.SmallIntegerField(default=0)
    fixed_xp = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.knight or self.team}: {self.cause}"
