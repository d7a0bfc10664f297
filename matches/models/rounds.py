from typing import Self

from django.db import models

from league.models import Offer, Season, Team
from league.models.seasons import game_choices
from rules.engine.game import Game
from rules.registry import GAMES


class RoundQuerySet(models.QuerySet["Round"]):
    def league(self) -> Self:
        return self.filter(settles=None)


class Round(models.Model):
    """A round of the league, or one settlement match, which takes the number of the round before it."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=20, choices=game_choices)
    options = models.JSONField(default=dict)
    starts_at = models.DateTimeField()
    settles = models.OneToOneField(Offer, models.PROTECT, null=True, related_name="round")
    # Tells apart the settlement matches of one number, in seeds and in order.
    key = models.CharField(max_length=64, blank=True)
    # Coaches arrange their own games in it, and each report makes a fixture.
    open_play = models.BooleanField(default=False)
    playoff = models.BooleanField(default=False)

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ("season_id", "number", "key")
        constraints = (
            models.UniqueConstraint(fields=("season", "number", "key"), name="one_round_a_number"),
        )

    def __str__(self) -> str:
        return "Settlement match" if self.settles_id else f"Round {self.number}"

    @property
    def needs_winner(self) -> bool:
        return self.playoff or self.settles_id is not None

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def title(self) -> str:
        return self.rules.title(self.options)


class Bye(models.Model):
    """A round in which a team has no fixture. It is no game, and has no score."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    team = models.ForeignKey(Team, models.PROTECT, related_name="byes")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("round", "team"), name="one_bye_a_round"),)

    def __str__(self) -> str:
        return f"{self.team} has a bye in {self.round}"
