from django.db import models

from league.models import Cause, Team


class Trade(models.Model):
    """One coach's offer to another (W11). `gives` and `asks` are each the market's `Goods` as JSON."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    by = models.ForeignKey(Team, models.CASCADE, related_name="+")
    to = models.ForeignKey(Team, models.CASCADE, related_name="+")
    gives = models.JSONField()
    asks = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    cause = models.OneToOneField(Cause, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return f"A trade between {self.by} and {self.to}"
