from datetime import datetime
from typing import Self

from django.db import models

from league.models import Cause, Feud, Offer, Season, Team, Viewer
from league.models.seasons import game_choices
from rules.engine.dice import derive_seed
from rules.engine.game import Game
from rules.engine.options import Options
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

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ("season_id", "number", "key")
        constraints = (
            models.UniqueConstraint(fields=("season", "number", "key"), name="one_round_a_number"),
        )

    def __str__(self) -> str:
        return "Settlement match" if self.settles_id else f"Round {self.number}"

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


class FixtureStatus(models.TextChoices):
    UNPLAYED = "unplayed"
    PLAYED = "played"
    FORFEIT = "forfeit"
    DOUBLE_FORFEIT = "double_forfeit"


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.current().filter(round__season__in=Season.objects.visible_to(user))

    def current(self) -> Self:
        """All but the settlement matches whose feud ended before they were played."""
        lapsed = Round.objects.exclude(settles=None).exclude(settles__in=Offer.objects.current())
        return self.exclude(status=FixtureStatus.UNPLAYED, round__in=lapsed)

    def with_sides(self) -> Self:
        """Ready for `Fixture.lines` and `grudge`, in a fixed number of queries."""
        standing = Result.objects.filter(standing=True).prefetch_related("scores")
        feuds = Feud.objects.open().filter(
            first__sides__fixture=models.OuterRef("pk"), second__sides__fixture=models.OuterRef("pk")
        )
        return (
            self.annotate(feuding=models.Exists(feuds))
            .select_related("round__season")
            .prefetch_related(
                models.Prefetch("sides", Side.objects.select_related("team")),
                models.Prefetch("results", standing, to_attr="standing_results"),
            )
        )


class Fixture(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    slot = models.PositiveIntegerField()
    due_at = models.DateTimeField()
    # The kind of the standing result, kept here so that the sweep reads one index.
    status = models.CharField(max_length=16, choices=FixtureStatus, default=FixtureStatus.UNPLAYED)
    # Rises when a result is voided, so that a replay has new dice.
    attempt = models.PositiveIntegerField(default=1)
    failures = models.PositiveSmallIntegerField(default=0)
    parked = models.BooleanField(default=False)
    error = models.TextField(blank=True)

    objects = FixtureQuerySet.as_manager()

    standing_results: list["Result"]
    feuding: bool

    class Meta:
        ordering = ("round__season_id", "round__number", "round__key", "slot")
        constraints = (models.UniqueConstraint(fields=("round", "slot"), name="one_fixture_a_slot"),)
        indexes = (models.Index(fields=("status", "due_at")),)

    def __str__(self) -> str:
        names = [side.team.name for side in self.sides.all()]
        return " v ".join(names) if len(names) <= 3 else f"{self.round.rules.name}: {len(names)} teams"

    @property
    def season(self) -> Season:
        return self.round.season

    @property
    def local_time(self) -> datetime:
        return self.due_at.astimezone(self.season.zone)

    @property
    def on_table(self) -> bool:
        """Whether people play it, so that no worker will."""
        return self.round.game in self.season.table_games and not all(
            side.team.npc for side in self.sides.all()
        )

    @property
    def stamp(self) -> str:
        """Differs after any result or voiding, so that a stale form can be told."""
        return f"{self.attempt}-{self.status}"

    @property
    def result(self) -> "Result | None":
        return next(iter(self.standing_results), None)

    @property
    def lines(self) -> list[tuple[Team, "Score | None"]]:
        """Each side's team, with its part of the standing result."""
        scores = {score.team_id: score for score in self.result.scores.all()} if self.result else {}
        return [(side.team, scores.get(side.team_id)) for side in self.sides.all()]

    @property
    def grudge(self) -> bool:
        return self.result.grudge if self.result else self.feuding

    @property
    def options(self) -> Options:
        """As it was played, or else as it is scheduled."""
        options: Options = self.result.options if self.result else self.round.options
        return options

    @property
    def title(self) -> str:
        return self.round.rules.title(self.options)

    def seed(self, *purpose: str | int) -> str:
        return derive_seed(
            self.season.secret, self.round.key or self.round.number, self.slot, self.attempt, *purpose
        )


class Side(models.Model):
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="sides")
    position = models.PositiveSmallIntegerField()
    team = models.ForeignKey(Team, models.PROTECT, related_name="sides")

    class Meta:
        ordering = ("position",)
        constraints = (
            models.UniqueConstraint(fields=("fixture", "position"), name="one_side_a_position"),
            models.UniqueConstraint(fields=("fixture", "team"), name="one_side_a_team"),
        )

    def __str__(self) -> str:
        return self.team.name


class Result(models.Model):
    """One version of a fixture's result. A voided version stays, and no longer stands."""

    fixture = models.ForeignKey(Fixture, models.PROTECT, related_name="results")
    version = models.PositiveIntegerField()
    standing = models.BooleanField(default=True)
    kind = models.CharField(max_length=16, choices=FixtureStatus)
    simulated = models.BooleanField()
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
    lineup = models.PositiveSmallIntegerField(null=True, help_text="The team's side in the match record.")
    spared = models.BooleanField(default=False, help_text="It had injuries rolled, and they did not last.")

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
