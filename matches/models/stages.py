from datetime import time

from django.db import models

from league.models import Season, Team
from league.models.seasons import game_choices
from rules.engine.commentary import counted


class Format(models.TextChoices):
    ROUND_ROBIN = "round_robin", "Round robin"
    SWISS = "swiss", "Swiss"
    KNOCK_OUT = "knock_out", "Play-offs"
    OPEN_PLAY = "open_play", "Open play"
    TOURNEY = "tourney", "Tourney"


class Stage(models.Model):
    """A part of a season in one format. `count` is its Swiss rounds, play-off teams or open periods."""

    class State(models.TextChoices):
        PLANNED = "planned"
        RUNNING = "running", "Under way"
        OVER = "over"
        STOPPED = "stopped", "Ended early"

    season = models.ForeignKey(Season, models.CASCADE, related_name="stages")
    position = models.PositiveIntegerField()
    format = models.CharField(max_length=12, choices=Format)
    double = models.BooleanField(default=False)
    count = models.PositiveSmallIntegerField(default=0)
    # One game of the programme for every round. If blank, they take its games in turn.
    game = models.CharField(max_length=20, choices=game_choices, blank=True)

    # Without a first date, it follows on from the stage before.
    first = models.DateField(null=True)
    every_days = models.PositiveSmallIntegerField(default=7)
    at = models.TimeField(default=time(19))
    days_to_play = models.PositiveSmallIntegerField(null=True)

    state = models.CharField(max_length=8, choices=State, default=State.PLANNED)
    # The date of its next round, once one has been drawn.
    next_on = models.DateField(null=True)
    # The rounds that it had when it was ended early. A correction that draws them again draws no more.
    stopped_after = models.PositiveSmallIntegerField(null=True)
    # Why its last draw failed. It is tried again when the season's version is no longer `failed_on`.
    problem = models.TextField(blank=True)
    failed_on = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ("season_id", "position")
        constraints = (
            models.UniqueConstraint(fields=("season", "position"), name="one_stage_a_position"),
            models.UniqueConstraint(
                fields=("season",), condition=models.Q(state="running"), name="one_running_stage"
            ),
        )

    def __str__(self) -> str:
        if self.format == Format.SWISS:
            return f"Swiss, {counted(self.count, 'round')}"
        if self.format == Format.KNOCK_OUT:
            return f"Play-offs for the top {self.count}"
        if self.format == Format.OPEN_PLAY:
            return f"Open play, {counted(self.count, 'period')} of {counted(self.every_days, 'day')}"
        if self.format == Format.TOURNEY:
            return "Tourney"
        return "Double round robin" if self.double else "Round robin"

    @property
    def length(self) -> int:
        """The Swiss rounds or the open periods that are to be drawn."""
        return self.count if self.stopped_after is None else self.stopped_after

    @property
    def running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def ended(self) -> bool:
        return self.state in (self.State.OVER, self.State.STOPPED)


class Seed(models.Model):
    """A team's place in the draw of a round robin or of play-offs. 1 is the top seed."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="seeds")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("stage", "team"), name="one_seed_a_team"),)

    def __str__(self) -> str:
        return f"{self.number}. {self.team}"
