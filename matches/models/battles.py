"""A battle as it is fought on the table. `matches.companion` holds what happens to it."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models import Offer, Season, Team, Territory, User, Viewer
from matches.models.fixtures import Fixture, FixtureStatus
from matches.models.rounds import Round
from rules.engine.plain import JsonObject
from rules.knights import LONGEST_NAME

# How long after its deadline, or the end of its period, a battle that was under way may still be reported.
GRACE = timedelta(hours=24)
LONGEST_TAP_ID = 64


class BattleStatus(models.TextChoices):
    UNDER_WAY = "under_way"
    REPORTED = "reported"
    ABANDONED = "abandoned"
    # Its fixture was called off, voided, forfeited or left to the dice, or too few of its sides are left.
    OVER = "over"


class BattleQuerySet(models.QuerySet["Battle"]):
    def visible_to(self, user: Viewer) -> Self:
        """It shows its teams as they are now, so it goes when they are free to move to another season."""
        return self.filter(round__season__in=Season.objects.visible_to(user), round__season__finished=False)

    def under_way(self) -> Self:
        """Whatever happens to its fixture ends it or lets it go on, without having to know of it."""
        unplayed = models.Q(
            fixture__status=FixtureStatus.UNPLAYED,
            fixture__reported=False,
            fixture__left_to_dice=False,
            fixture__attempt=models.F("attempt"),
        )
        return self.filter(
            models.Q(fixture=None) | unplayed,
            models.Q(round__settles=None) | models.Q(round__settles__in=Offer.objects.current()),
            abandoned=False,
            round__season__finished=False,
        )

    def of(self, fixture: Fixture, teams: Sequence[Team]) -> "Battle | None":
        """The one under way for a fixture, or for one that open play is about to make between the teams."""
        return self.under_way().filter(fixture=fixture).first() if fixture.pk else self.in_open_play(teams)

    def in_open_play(self, teams: Sequence[Team]) -> "Battle | None":
        battles = self.under_way().filter(round__open_play=True, teams=teams[0]).order_by("-tapped_at")
        return next((battle for battle in battles if set(battle.sides) == set(teams)), None)


class Battle(models.Model):
    """In open play it has `teams`, and no fixture until it is reported. `round` is then its period."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="battles")
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="battles")
    attempt = models.PositiveIntegerField(default=1)
    teams = models.ManyToManyField(Team, related_name="+")
    # Of the server's dice. It is a secret.
    seed = models.CharField(max_length=64)
    # As its taps have it, for lists that do not read them.
    scenario = models.CharField(max_length=LONGEST_NAME, blank=True)
    # Until it has a fixture to keep it.
    stake = models.ForeignKey(Territory, models.SET_NULL, null=True, related_name="+")
    abandoned = models.BooleanField(default=False)
    begun_at = models.DateTimeField(default=timezone.now)
    tapped_at = models.DateTimeField(default=timezone.now)

    objects = BattleQuerySet.as_manager()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return " v ".join(team.name for team in self.sides)

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])

    @property
    def companion_url(self) -> str:
        return reverse("battle-companion", args=[self.pk])

    @property
    def season(self) -> Season:
        return self.round.season

    @cached_property
    def sides(self) -> list[Team]:
        """Without any that has left since it began."""
        if not self.round.open_play:
            return list(Team.objects.filter(sides__fixture=self.fixture_id).order_by("sides__position"))
        return list(self.teams.filter(entries__season=self.round.season_id, entries__left=False))

    @cached_property
    def status(self) -> BattleStatus:
        if self.abandoned:
            return BattleStatus.ABANDONED
        if len(self.sides) > 1 and Battle.objects.under_way().filter(pk=self.pk).exists():
            return BattleStatus.UNDER_WAY
        reported = self.fixture and self.fixture.reports.live().filter(attempt=self.attempt).exists()
        return BattleStatus.REPORTED if reported else BattleStatus.OVER

    @property
    def fighting(self) -> bool:
        """Whether a turn has begun or somebody has fallen, as against being only set up."""
        log = self.log()
        undone = {key for tap in log for key in tap.get("taps", ())}
        return any(tap["kind"] in ("turn", "out") and tap["id"] not in undone for tap in log)

    def is_kept_by(self, user: Viewer) -> bool:
        """The coach of any side may note what befalls them all."""
        return Team.objects.managed_by(user).filter(pk__in=[team.pk for team in self.sides]).exists()

    def log(self) -> list[JsonObject]:
        """Its taps, in the order in which they were made."""
        rows = self.taps.values_list("key", "at", "late", "says")
        taps = [{"id": key, "at": at, "late": late, **says} for key, at, late, says in rows]
        return sorted(taps, key=lambda tap: (tap["at"], tap["id"]))


class Tap(models.Model):
    """One thing that was noted. `key` is the phone's own id for it, so a tap that is sent twice is one."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="taps")
    key = models.CharField(max_length=LONGEST_TAP_ID)
    # In milliseconds since 1970.
    at = models.BigIntegerField()
    says = models.JSONField()
    # It came when the battle was no longer under way, and so is in no report.
    late = models.BooleanField(default=False)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("battle", "key"), name="one_tap_a_key"),)

    def __str__(self) -> str:
        return self.key
