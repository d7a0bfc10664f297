from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Self

from django.apps import apps
from django.db import models

from league.campaign.territories import next_map_position
from league.ledger.causes import AFTER_EVERY_FIXTURE, next_position
from league.ledger.history_rows import LAST, Until
from league.models import Feud, Offer, Season, Team, Territory, Viewer
from league.words import Played
from matches.models.rounds import Round
from rules.engine.dice import derive_seed, hash_of
from rules.engine.options import Options

if TYPE_CHECKING:
    from matches.models.results import Result, Score

# An unsaved fixture's place in its round: after every game so far.
NEXT_SLOT = 999_999


class FixtureStatus(models.TextChoices):
    UNPLAYED = "unplayed"
    PLAYED = "played"
    FORFEIT = "forfeit"
    DOUBLE_FORFEIT = "double_forfeit"
    VOID = "void", "Called off"

    @classmethod
    def of_result(cls, sides_present: int) -> "FixtureStatus":
        return (cls.DOUBLE_FORFEIT, cls.FORFEIT, cls.PLAYED)[min(sides_present, 2)]


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.current().filter(round__season__in=Season.objects.visible_to(user))

    def current(self) -> Self:
        """All but the settlement matches whose feud has ended, and open play's withdrawn games."""
        lapsed = Round.objects.exclude(settles=None).exclude(settles__in=Offer.objects.current())
        gone = models.Q(round__in=lapsed) | models.Q(round__open_play=True)
        return self.exclude(gone & models.Q(status=FixtureStatus.UNPLAYED, reported=False, live=False))

    def not_begun(self) -> Self:
        """Without those that people have played or are playing, which a change of schedule leaves alone."""
        return self.filter(reported=False, live=False)

    def with_sides(self) -> Self:
        """Ready for `Fixture.lines` and `grudge`, in a fixed number of queries."""
        standing = apps.get_model("matches.Result").objects.filter(standing=True)
        standing = standing.select_related("report").prefetch_related("scores")
        feuds = Feud.objects.open().filter(
            first__sides__fixture=models.OuterRef("pk"), second__sides__fixture=models.OuterRef("pk")
        )
        return (
            self.annotate(feuding=models.Exists(feuds))
            .select_related("round__season", "imported_row")
            .prefetch_related(
                models.Prefetch("sides", Side.objects.select_related("team")),
                models.Prefetch("results", standing, to_attr="standing_results"),
            )
        )


class Fixture(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    slot = models.PositiveIntegerField()
    due_at = models.DateTimeField()
    # When it was fought, and its `Cause.position`. An amendment keeps both, and a voiding clears them.
    played_at = models.DateTimeField(null=True)
    position = models.PositiveIntegerField(null=True)
    # The kind of the standing result, kept here so that the sweep reads one index.
    status = models.CharField(max_length=16, choices=FixtureStatus, default=FixtureStatus.UNPLAYED)
    # Rises when a result is voided, so that a replay has new dice.
    attempt = models.PositiveIntegerField(default=1)
    # Rises with every report, result and voiding.
    changes = models.PositiveIntegerField(default=0)
    # A report of it waits for an answer, so no deadline touches it.
    reported = models.BooleanField(default=False)
    # A live match of it has started, so no worker, deadline or report touches it.
    live = models.BooleanField(default=False)
    # What the season says then happens to a table game that is still unplayed.
    deadline = models.DateTimeField(null=True)
    # Its deadline has passed, and a worker plays it although it was meant for the table.
    left_to_dice = models.BooleanField(default=False)
    # It came from a club's sheet, so it is theirs to play and no worker touches it.
    imported = models.BooleanField(default=False)
    stake = models.ForeignKey(Territory, models.SET_NULL, null=True, related_name="fixtures")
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
        if len(names) <= 3:
            return " v ".join(names)
        game = self.round.rules
        return f"{game.name}: {len(names)} {Played((game,)).word('teams')}"

    @property
    def season(self) -> Season:
        return self.round.season

    @property
    def date(self) -> datetime:
        """When it was played, or else when it is due."""
        return self.played_at or self.due_at

    @property
    def local_time(self) -> datetime:
        return self.date.astimezone(self.season.zone)

    @property
    def on_table(self) -> bool:
        """Whether people play it, so that no worker will."""
        if self.reported or self.imported or self.round.open_play:
            return True
        for_table = self.round.game in self.season.table_games and not self.left_to_dice
        return for_table and not all(side.team.npc for side in self.sides.all())

    @property
    def on_map(self) -> bool:
        """Whether it may have a stake, and brings the benefits of territories."""
        return self.season.has_map and self.round.rules.post_battle

    @property
    def stamp(self) -> str:
        """Differs after any report, result or voiding, so that a stale form can be told."""
        return f"{self.changes}-{self.status}"

    @property
    def result(self) -> "Result | None":
        return next(iter(self.standing_results), None)

    @property
    def lines(self) -> list[tuple[Team, "Score | None"]]:
        """Each side's team, with its part of the standing result."""
        scores = {score.team_id: score for score in self.result.scores.all()} if self.result else {}
        return [(side.team, scores.get(side.team_id)) for side in self.sides.all()]

    @property
    def scenario(self) -> str:
        """As the confirmed report names it, or else an imported sheet."""
        told = getattr(self.result, "report", None) or getattr(self, "imported_row", None)
        return told.scenario if told else ""

    @property
    def grudge(self) -> bool:
        if report := self.reported and self.reports.pending().first():
            return any(report.feuding)
        return self.result.grudge if self.result else self.feuding

    @property
    def options(self) -> Options:
        """As it was played, or else as it is scheduled."""
        options: Options = self.result.options if self.result else self.round.options
        return options

    @property
    def title(self) -> str:
        return self.round.rules.title(self.options)

    @property
    def cause_slot(self) -> int:
        return AFTER_EVERY_FIXTURE if self.round.settles_id else self.slot

    @property
    def eve(self) -> Until:
        """The part of its teams' histories that it met, or would meet if it were fought now."""
        return Until(self.round.season_id, before=self.position if self.position and self.played_at else LAST)

    def take_position(self, teams: Sequence[Team], fought_at: datetime | None) -> bool:
        """Put it last in its locked teams' histories, unless it was fought before. `mark` saves that."""
        if self.played_at:
            return False
        self.position = next_map_position(self.season, teams) if self.on_map else next_position(teams)
        self.played_at = fought_at
        return True

    def mark(self, status: str, *, reported: bool = False) -> None:
        """The caller holds the sides locked."""
        self.status, self.reported, self.changes = status, reported, self.changes + 1
        self.live, self.parked, self.failures, self.error = False, False, 0, ""
        marked = ["status", "reported", "changes", "live", "parked", "failures", "error"]
        self.save(update_fields=[*marked, "position", "played_at"])

    def seed(self, *purpose: str | int) -> str:
        return derive_seed(self.season.secret, *self.round.seed_key, self.slot, self.attempt, *purpose)

    @property
    def seed_hash(self) -> str:
        return hash_of(self.seed("match"))

    @property
    def revealed_seed(self) -> str | None:
        """Only while a result stands. Whatever takes a result away begins a new attempt."""
        return self.seed("match") if self.result else None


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
