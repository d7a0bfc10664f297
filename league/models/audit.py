from django.db import models

from league.models.history import Cause
from league.models.seasons import Season
from league.models.teams import Team
from league.models.users import User


class Via(models.TextChoices):
    ADMIN = "admin"
    SITE = "site"
    API = "api", "API"
    COMMAND = "command"
    WORKER = "worker"


class LogLine(models.Model):
    """One line of the audit log. A coach sees it if it names their team, itself or through its cause."""

    at = models.DateTimeField("when", auto_now_add=True)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name="who")
    via = models.CharField("through", max_length=10, choices=Via)
    what = models.TextField()
    why = models.TextField(blank=True)
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="+")
    teams = models.ManyToManyField(Team, related_name="log")
    cause = models.ForeignKey(Cause, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("-id",)
        verbose_name, verbose_name_plural = "log line", "audit log"

    def __str__(self) -> str:
        return self.what
