from django.db import models

from league.models import Cause, Team
from matches.models.fixtures import Fixture, FixtureStatus


class Result(models.Model):
    """One version of a fixture's result. A voided version stays, and no longer stands."""

    fixture = models.ForeignKey(Fixture, models.PROTECT, related_name="results")
    version = models.PositiveIntegerField()
    standing = models.BooleanField(default=True)
    kind = models.CharField(max_length=16, choices=FixtureStatus)
    simulated = models.BooleanField()
    # People played it through the engine, so it has a record and consequences as a simulated one does.
    live = models.BooleanField(default=False)
    grudge = models.BooleanField(default=False)
    options = models.JSONField(default=dict)
    cause = models.OneToOneField(Cause, models.PROTECT, related_name="result")

    class Meta:
        ordering = ("version",)
        constraints = (
            models.UniqueConstraint(fields=("fixture", "version"), name="one_result_a_version"),
            models.UniqueConstraint(
                fields=("fixture",), condition=models.Q(standing=True), name="one_standing_result"
            ),
        )

    def __str__(self) -> str:
        return f"Version {self.version}"


class SideOutcome(models.TextChoices):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT = "forfeit"


class Score(models.Model):
    """One side's part of a result. `score` is null where nothing was played."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="scores")
    team = models.ForeignKey(Team, models.PROTECT, related_name="scores")
    outcome = models.CharField(max_length=8, choices=SideOutcome)
    score = models.PositiveIntegerField(null=True)
    casualties = models.PositiveSmallIntegerField(default=0, help_text="Opponents put out of action.")
    rating = models.IntegerField(default=0, help_text="The team's, before the game.")
    lineup = models.PositiveSmallIntegerField(null=True, help_text="The team's side in the match record.")
    spared = models.BooleanField(default=False, help_text="It had injuries rolled, and they did not last.")
    purse = models.PositiveIntegerField(default=0, help_text="Before a grudge doubles it.")
    npc = models.BooleanField(default=False, help_text="The team looked after itself afterwards.")
    planned_from = models.CharField(
        max_length=64, blank=True, help_text="A digest of what an NPC warband had when it did so."
    )

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=("result", "team"), name="one_score_a_team"),)

    def __str__(self) -> str:
        return f"{self.team} {'–' if self.score is None else self.score} ({self.outcome})"


class MatchRecord(models.Model):
    """A `rules.engine.record.Record` as JSON, apart from its result so that lists never load it."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="record")
    data = models.JSONField()

    def __str__(self) -> str:
        return f"Record of {self.result}"
