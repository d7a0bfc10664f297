from django.db import models

from league.models import Entry, Season, User
from league.models.seasons import game_choices

LONGEST_REASON = 200


class GamePoints(models.Model):
    """One game's own points in a season. Where a value is null, the season's holds."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="game_points")
    game = models.CharField(max_length=20, choices=game_choices)
    win = models.SmallIntegerField("for a win", null=True, blank=True)
    shared_win = models.SmallIntegerField("for a shared win", null=True, blank=True)
    draw = models.SmallIntegerField("for a draw", null=True, blank=True)
    loss = models.SmallIntegerField("for a loss", null=True, blank=True)
    forfeit = models.SmallIntegerField("for conceding", null=True, blank=True)
    bye = models.SmallIntegerField("for a bye", null=True, blank=True)
    turning_up = models.SmallIntegerField("for turning up", null=True, blank=True)

    class Meta:
        ordering = ("-season_id", "game")
        verbose_name, verbose_name_plural = "points for a game", "points by game"
        constraints = (
            models.UniqueConstraint(
                fields=("season", "game"),
                name="one_scale_a_game",
                violation_error_message="That game has points of its own in this season already.",
            ),
        )

    def __str__(self) -> str:
        return f"{self.get_game_display()} in {self.season}"


class Bonus(models.Model):
    """Table points that the organiser gave or, if negative, took. One that is undone stays, and is void.

    It has no `Cause`, because it changes a table and nothing about the team.
    """

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="bonuses", verbose_name="team")
    round = models.PositiveIntegerField()
    points = models.SmallIntegerField()
    reason = models.CharField(max_length=LONGEST_REASON)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name="entered by")
    at = models.DateTimeField("entered at", auto_now_add=True)
    void = models.BooleanField(default=False)
    voided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name="undone by")
    voided_at = models.DateTimeField("undone at", null=True)
    voided_because = models.CharField("undone because", max_length=LONGEST_REASON, blank=True)

    class Meta:
        ordering = ("round", "id")
        verbose_name, verbose_name_plural = "bonus or penalty", "bonuses and penalties"

    def __str__(self) -> str:
        return f"{'Bonus' if self.points > 0 else 'Penalty'} of {abs(self.points)} for {self.entry.team}"
