from django.db import models

from league.models import Season


class Forecast(models.Model):
    """A season's latest odds, and the work in hand on its next. Only a worker writes it."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="forecast")

    # What is served, when it was finished, and the version of the season that it was made from.
    odds = models.JSONField(null=True)
    made_at = models.DateTimeField(null=True)
    made_from = models.CharField(max_length=32, blank=True)

    # The season as it was read at `version`, and how far the slices have got with it.
    version = models.CharField(max_length=32, blank=True)
    prospect = models.JSONField(null=True)
    progress = models.JSONField(null=True)
    # The version for which nothing is left to do.
    done_with = models.CharField(max_length=32, blank=True)

    # Rises with each stored slice. Of two workers that began at the same count, only the first stores.
    slices = models.PositiveBigIntegerField(default=0)
    worked_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Odds of {self.season}"


class Sampling(models.Model):
    """The games sampled so far between some line-ups. They hold for as long as `digest` describes those."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="samplings")
    digest = models.CharField(max_length=32)
    sample = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("season", "digest"), name="one_sampling_a_digest"),)

    def __str__(self) -> str:
        return self.digest
