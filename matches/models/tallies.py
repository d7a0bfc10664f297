from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q

from league.models import Appearance, Knight
from matches.models.fixtures import FixtureStatus
from matches.models.results import Result


class TallyQuerySet(models.QuerySet["Tally"]):
    def standing(self) -> Self:
        """An amended result has no record of its own. A knight keeps his part if he still played."""
        still_played = Appearance.objects.standing().filter(
            knight=OuterRef("knight"), cause__step__post_battle__fixture=OuterRef("result__fixture")
        )
        amended = Q(attempt=F("result__fixture__attempt"), result__fixture__status=FixtureStatus.PLAYED)
        return self.filter(Q(result__standing=True) | (amended & Q(Exists(still_played))))


class Tally(models.Model):
    """How often a knight did something in one match record, counted once so that no page reads records."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="tallies", db_index=False)
    # The fixture's, when it was played. An amendment keeps the attempt, and a voiding ends it.
    attempt = models.PositiveIntegerField()
    knight = models.ForeignKey(Knight, models.CASCADE, related_name="tallies")
    kind = models.CharField(max_length=20)
    count = models.PositiveIntegerField()

    objects = TallyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = (models.UniqueConstraint(fields=("result", "knight", "kind"), name="one_tally_a_kind"),)

    def __str__(self) -> str:
        return f"{self.knight}: {self.count} {self.kind}"
