from django.db import models

from league.models import Season


class Forecast(models.Model):
    """A season's latest odds, and the work in hand on its next. There is none until somebody looks."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="forecast")

    # What is served, when it was finished, and the version of the season that it was made from.
    odds = models.JSONField(null=True)
    made_at = models.DateTimeField(null=True)
    made_from = models.CharField(max_length=32, blank=True)

    # When a worker may take the next step, or null if nobody is waiting for new odds.
    work_at = models.DateTimeField(null=True)
    progress = models.JSONField(default=dict)
    failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Odds of {self.season}"


class TrialBattles(models.Model):
    """How the sides of a coming battle fare in many simulations. There is none until a coach asks."""

    fixture = models.OneToOneField("matches.Fixture", models.CASCADE, primary_key=True, related_name="trials")
    # It tells whether a roster has changed since they were fought.
    made_from = models.CharField(max_length=64, blank=True)
    # A `Sample` as JSON.
    sample = models.JSONField(default=dict)
    # When a worker may take the next step, or null once they are done.
    work_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Trial battles of {self.fixture}"
