from typing import Self

from django.db import models

from league.models.seasons import Season
from league.models.teams import RosterStatus, Team
from league.models.users import User


class RestartQuerySet(models.QuerySet["Restart"]):
    def live(self) -> Self:
        """All but those whose draft was moved to another season."""
        return self.filter(models.Q(done=True) | models.Q(new__season=models.F("season")))

    def approved(self) -> Self:
        """Those whose new team is in the season, and has yet to take the old one's place."""
        return self.live().filter(done=False, new__status=RosterStatus.APPROVED, season__finished=False)

    def heirs(self) -> dict[int, int]:
        """For each team that has been replaced, the id of the last in its line."""
        heirs: dict[int, int] = {}
        for old, new in self.filter(done=True).order_by("-id").values_list("old", "new"):
            heirs[old] = heirs.get(new, new)
        return heirs


class Restart(models.Model):
    """A new team that takes an old one's place in a season. It is `done` once it has."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="restarts")
    old = models.ForeignKey(Team, models.CASCADE, related_name="+")
    new = models.OneToOneField(Team, models.CASCADE, related_name="+")
    keeps_points = models.BooleanField()
    done = models.BooleanField(default=False)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    objects = RestartQuerySet.as_manager()

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=("season", "old"), name="one_restart_a_team"),)

    def __str__(self) -> str:
        return f"{self.old} starts again as {self.new}"
