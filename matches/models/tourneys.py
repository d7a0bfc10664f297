"""A day of several short games. Each game is a `Round`, and the placings are worked out from the results."""

from datetime import datetime
from typing import Self

from django.apps import apps
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse

from league.models import Cause, Season, Team, Viewer
from rules.registry import GAMES

MOST_GOLD = 10_000
# Drink comes last, since it leaves hangovers.
TOURNEY_GAMES = sorted(
    (game for game in GAMES.values() if not game.full_game), key=lambda game: game.drinking
)


class TourneyQuerySet(models.QuerySet["Tourney"]):
    def held(self) -> Self:
        """Without those whose games were all taken off the calendar, and the latest `starts_at` first."""
        dated = self.annotate(starts_at=models.Min("rounds__starts_at"))
        return dated.filter(starts_at__isnull=False).order_by("-starts_at", "-id")

    def visible_to(self, user: Viewer) -> Self:
        return self.held().filter(season__in=Season.objects.visible_to(user))

    def with_games(self) -> Self:
        """Ready for `matches.standings.tourneys`, in a fixed number of queries."""
        fixtures = models.Prefetch("rounds__fixtures", apps.get_model("matches.Fixture").objects.with_sides())
        return self.select_related("season").prefetch_related(fixtures, "rounds__byes__team")

    def with_champions(self) -> Self:
        paid = Prize.objects.filter(cause__void=False).select_related("team")
        return self.prefetch_related(models.Prefetch("prizes", paid, to_attr="won"))


class Tourney(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="tourneys")
    name = models.CharField(max_length=40)
    prize = models.CharField(max_length=120, help_text="Such as “A silver spur” or “The first round”.")
    gold = models.PositiveSmallIntegerField(
        "gold with it",
        default=0,
        validators=[MaxValueValidator(MOST_GOLD)],
        help_text="Paid into the champion's treasury. Joint champions divide it.",
    )
    # The sum of its fixtures' `changes` when its prize was last settled.
    settled = models.PositiveIntegerField(default=0, editable=False)

    objects = TourneyQuerySet.as_manager()

    starts_at: datetime
    won: list["Prize"]

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tourney", args=[self.pk])

    @property
    def reward(self) -> str:
        """The prize and its gold, in words."""
        return ", and ".join(filter(None, (self.prize, f"{self.gold} gold" if self.gold else "")))


class Prize(models.Model):
    """A team is champion of a tourney while this cause stands. Any gold is a row under it."""

    tourney = models.ForeignKey(Tourney, models.CASCADE, related_name="prizes")
    team = models.ForeignKey(Team, models.PROTECT, related_name="prizes")
    cause = models.OneToOneField(Cause, models.PROTECT, related_name="+")

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"{self.team}: {self.cause}"
