from django.db import models

from league.models import Knight
from matches.models.results import Result


class Tally(models.Model):
    """How often a knight did something in one match record, counted once so that no page reads records."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="tallies", db_index=False)
    # The fixture's, when it was played. An amendment keeps the attempt, and a voiding ends it.
    attempt = models.PositiveIntegerField()
    knight = models.ForeignKey(Knight, models.CASCADE, related_name="tallies")
    kind = models.CharField(max_length=20)
    count = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = (models.UniqueConstraint(fields=("result", "knight", "kind"), name="one_tally_a_kind"),)

    def __str__(self) -> str:
        return f"{self.knight}: {self.count} {self.kind}"
