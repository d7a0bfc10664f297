"""What the organiser's desk needs to know: the places in a season, and that the worker runs."""

from django.db import models

from league.models import Season


class Plan(models.Model):
    """How many teams a season is to start with. NPC teams take the places that coaches leave empty."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="plan")
    places = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.places} places in {self.season}"


class WorkerHeartbeat(models.Model):
    """The one row that says when a worker last ran."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A worker ran at {self.at}"
