"""Rows for what a team does between battles: its equipment, its captives, its leader and its house rules."""

from typing import Self

from django.db import models

from league.models.history import Row, RowQuerySet
from league.models.knights import Knight, KnightStatus
from league.models.teams import Team
from rules.knights import LONGEST_NAME


class Kit(Row):
    """One item that a knight, or else the team's stash, gained or gave up."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="kit")
    knight = models.ForeignKey(Knight, models.CASCADE, null=True, related_name="kit")
    item = models.CharField(max_length=LONGEST_NAME)
    gained = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.knight or 'The stash'} {'gains' if self.gained else 'gives up'} {self.item}"


class Change(Row):
    """What befalls a knight outside the charts. `fate` is the status with which he leaves the roster."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="changes")
    changes = models.JSONField(default=dict)
    skill = models.CharField(max_length=LONGEST_NAME, blank=True)
    misses = models.SmallIntegerField(default=0)
    fate = models.CharField(max_length=10, blank=True)

    def __str__(self) -> str:
        return f"{self.knight}: {self.cause}"


class Succession(Row):
    """The hero who leads once `follows` has left the roster (C18), or without one by his coach's choice."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="+")
    follows = models.ForeignKey(Knight, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.knight} leads in place of {self.follows}" if self.follows else f"{self.knight} leads"


class CaptivityQuerySet(RowQuerySet["Captivity"]):
    def held(self) -> Self:
        ended = Release.objects.standing().filter(captivity=models.OuterRef("pk"))
        return self.standing().filter(~models.Exists(ended), knight__status=KnightStatus.CAPTIVE)


class Captivity(Row):
    """A hero held by another team (C6). `asking` and `swap` are the captor's terms, which may change."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="captivities")
    captor = models.ForeignKey(Team, models.PROTECT, related_name="+")
    asking = models.PositiveIntegerField(null=True)
    swap = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    objects = CaptivityQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        verbose_name, verbose_name_plural = "captive", "captives"

    def __str__(self) -> str:
        return f"{self.knight}, taken by {self.captor}"

    @property
    def terms(self) -> str:
        if self.swap:
            return f"an exchange for {self.swap.knight}"
        return f"a ransom of {self.asking} gold" if self.asking else ""


class Release(Row):
    """How a captivity ended."""

    class Kind(models.TextChoices):
        RANSOMED = "ransomed"
        EXCHANGED = "exchanged"
        FREED = "freed"
        SOLD = "sold"
        RAISED = "raised"
        SACRIFICED = "sacrificed"

    captivity = models.ForeignKey(Captivity, models.CASCADE, related_name="releases")
    kind = models.CharField(max_length=10, choices=Kind)

    def __str__(self) -> str:
        return f"{self.captivity.knight} was {self.kind}"
