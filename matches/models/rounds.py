from typing import Any, Self

from django.db import models
from django.utils import timezone

from league.models import Offer, Season, Team
from league.models.seasons import game_choices
from matches.models.stages import Stage
from matches.models.tourneys import Tourney
from rules.engine.game import Game
from rules.registry import GAMES


class RoundQuerySet(models.QuerySet["Round"]):
    def league(self) -> Self:
        return self.filter(settles=None, tourney=None, withdrawn=False)

    def periods(self) -> Self:
        """The periods of open play, without the rounds that hold their other games."""
        return self.league().filter(open_play=True, key="")

    def open_now(self) -> Self:
        """The periods in which coaches may arrange games at this moment."""
        now = timezone.now()
        return self.periods().filter(closed=False, starts_at__lte=now).exclude(deadline__lte=now)


class Round(models.Model):
    """A round of the league, one settlement match, or one game of a tourney.

    The last two, and a round that is put in between others, take the number of the round before them.
    """

    season = models.ForeignKey(Season, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=20, choices=game_choices)
    options = models.JSONField(default=dict)
    starts_at = models.DateTimeField()
    settles = models.OneToOneField(Offer, models.PROTECT, null=True, related_name="round")
    tourney = models.ForeignKey(Tourney, models.PROTECT, null=True, related_name="rounds")
    # Tells apart the rounds of one number, in seeds and in order.
    key = models.CharField(max_length=64, blank=True)
    # Coaches arrange their own games in it, and each report makes a fixture.
    open_play = models.BooleanField(default=False)
    playoff = models.BooleanField(default=False)
    stage = models.ForeignKey(Stage, models.PROTECT, null=True, related_name="rounds")
    # Such as "Final" or "Club night". Most rounds go by their number.
    name = models.CharField(max_length=40, blank=True)
    scenario = models.CharField(max_length=80, blank=True)
    venue = models.CharField(max_length=120, blank=True)
    # Every team meets at once.
    event = models.BooleanField(default=False)
    # For its table fixtures. In open play, the end of the period.
    deadline = models.DateTimeField(null=True)
    # The organiser ended it early.
    closed = models.BooleanField(default=False)
    # Its draw was taken back, and it is kept only for the voided results and reports in it.
    withdrawn = models.BooleanField(default=False)
    # Rises whenever its times are saved again, so that calendars take the new ones.
    moves = models.PositiveIntegerField(default=0, editable=False)
    # A digest of the pairings that webhooks were last told of.
    announced = models.CharField(max_length=64, blank=True, editable=False)

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ("season_id", "number", "key")
        constraints = (
            models.UniqueConstraint(fields=("season", "number", "key"), name="one_round_a_number"),
        )

    def __str__(self) -> str:
        return "Settlement match" if self.settles_id else self.name or f"Round {self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if {"starts_at", "deadline"}.intersection(kwargs.get("update_fields") or ()):
            Round.objects.filter(pk=self.pk).update(moves=models.F("moves") + 1)

    @property
    def seed_key(self) -> tuple[int | str, ...]:
        return (self.number, self.key) if self.key else (self.number,)

    @property
    def needs_winner(self) -> bool:
        return self.playoff or self.settles_id is not None

    @property
    def in_standings(self) -> bool:
        return not (self.needs_winner or self.tourney_id or self.withdrawn)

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
