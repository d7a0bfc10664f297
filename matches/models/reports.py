"""What coaches say happened on the table, and what each team does afterwards."""

from typing import Self

from django.db import models

from league.models import Cause, Team, User
from matches.models.fixtures import Fixture
from matches.models.results import Result

LONGEST_STORY = 5000


class ReportQuerySet(models.QuerySet["Report"]):
    def pending(self) -> Self:
        return self.filter(status__in=Report.PENDING)

    def live(self) -> Self:
        return self.filter(status__in=Report.LIVE)


class Report(models.Model):
    """One version of what happened in a fixture. `battle_report` is a `BattleReport` as JSON."""

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting to be confirmed"
        DISPUTED = "disputed"
        CONFIRMED = "confirmed"
        REPLACED = "replaced"
        VOID = "void"

    PENDING = (Status.WAITING, Status.DISPUTED)
    LIVE = (*PENDING, Status.CONFIRMED)

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="reports")
    # The fixture's, which rises when an organiser voids it.
    attempt = models.PositiveIntegerField(default=1)
    battle_report = models.JSONField()
    scenario = models.CharField(max_length=80, blank=True)
    # Its scenario's, each an `Award` as JSON, as they were when it was first named.
    awards = models.JSONField(default=list)
    story = models.TextField(max_length=LONGEST_STORY, blank=True)
    options = models.JSONField(default=dict)
    # For each side, whether it met an enemy (C24).
    feuding = models.JSONField(default=list)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    confirm_by = models.DateTimeField()
    result = models.OneToOneField(Result, models.SET_NULL, null=True, related_name="report")

    objects = ReportQuerySet.as_manager()

    class Meta:
        ordering = ("id",)
        indexes = (models.Index(fields=("status", "confirm_by")),)
        constraints = (
            models.UniqueConstraint(
                fields=("fixture",),
                condition=models.Q(status__in=("waiting", "disputed", "confirmed")),
                name="one_live_report",
            ),
        )

    def __str__(self) -> str:
        return f"Report of {self.fixture}"


class Reply(models.Model):
    """An opponent's answer to a report. `agrees` is null until it is given."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="replies")
    team = models.ForeignKey(Team, models.PROTECT, related_name="+")
    agrees = models.BooleanField(null=True)
    reason = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ("id",)
        verbose_name_plural = "replies"
        constraints = (models.UniqueConstraint(fields=("report", "team"), name="one_reply_a_team"),)

    def __str__(self) -> str:
        if self.agrees is None:
            return f"{self.team} has not answered"
        return f"{self.team} agrees" if self.agrees else f"{self.team} disputes it: {self.reason}"


class PostBattle(models.Model):
    """One team's post-battle sequence for one fixture. It outlasts disputes and amendments, but not voiding.

    `roster` is the team's knights as they went in, each a `rules.knights.Knight` as JSON.
    """

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="post_battles")
    team = models.ForeignKey(Team, models.PROTECT, related_name="post_battles")
    roster = models.JSONField()
    rating = models.IntegerField("rating before")
    new_rating = models.IntegerField("rating after", null=True)
    finished = models.BooleanField(default=False)
    void = models.BooleanField(default=False)

    class Meta:
        ordering = ("-id",)
        verbose_name = "post-battle sequence"
        constraints = (
            models.UniqueConstraint(
                fields=("fixture", "team"), condition=models.Q(void=False), name="one_post_battle_a_side"
            ),
        )

    def __str__(self) -> str:
        return f"{self.team} after {self.fixture}"

    def find_step(self, key: str) -> "Step | None":
        return next((step for step in self.steps.all() if step.key == key), None)


class Step(models.Model):
    """One part of a sequence, such as one casualty's injury, with every die that was rolled for it.

    `answers` are `rules.campaign.kept.Answer`s, and `outcome` is a result that was given instead of them.
    `subject` freezes what it was begun with, such as those whom an advance is for. `basis` is what the rows
    under `cause` were written from, and is null while the step is open.
    """

    class Kind(models.TextChoices):
        TURNOUT = "turnout"
        INJURY = "injury"
        EXPERIENCE = "experience"
        EXPLORATION = "exploration"
        PEACE = "peace"
        ADVANCE = "advance"
        SALE = "sale"
        UPKEEP = "upkeep"
        VETERANS = "veterans"
        SEARCH = "search"
        DEAL = "deal"
        LEADER = "leader"
        LOOT = "loot"
        PLACE = "place"
        HAGGLE = "haggle"
        READING = "reading"
        INCOME = "income"

    # These follow from the report, and belong to the game whenever their dice are thrown.
    REPORTED = (
        Kind.TURNOUT,
        Kind.INJURY,
        Kind.EXPERIENCE,
        Kind.INCOME,
        Kind.LOOT,
        Kind.EXPLORATION,
        Kind.PLACE,
        Kind.PEACE,
    )
    # The rolls that a coach may make at the trading post, or leave.
    AT_MARKET = (Kind.VETERANS, Kind.SEARCH, Kind.HAGGLE, Kind.READING)

    post_battle = models.ForeignKey(PostBattle, models.CASCADE, related_name="steps")
    kind = models.CharField(max_length=12, choices=Kind)
    # The roster number of its knight, or a deal's or an award's place among the others, or else 0.
    number = models.PositiveIntegerField(default=0)
    # For an advance: the XP that earned it, and how many of the sequence's steps were for the same one.
    at_xp = models.PositiveIntegerField(default=0)
    repeat = models.PositiveSmallIntegerField(default=0)
    subject = models.JSONField(null=True)
    answers = models.JSONField(default=list)
    outcome = models.JSONField(null=True)
    basis = models.JSONField(null=True)
    words = models.TextField(blank=True)
    cause = models.OneToOneField(Cause, models.PROTECT, null=True, related_name="step")

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(
                fields=("post_battle", "kind", "number", "at_xp", "repeat"), name="one_step_a_key"
            ),
        )

    def __str__(self) -> str:
        return self.words or self.key

    @property
    def key(self) -> str:
        """Names it in a form. Its dice are seeded from this text, which therefore must never change."""
        numbers = [str(number) for number in (self.number, self.at_xp) if number]
        return " ".join([self.kind, *numbers]) + "+" * self.repeat
