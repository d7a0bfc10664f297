"""Every change to a team, as a row that points at its cause."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self, TypeVar

from django.db import models

from league.models.knights import Knight
from league.models.seasons import Season
from league.models.teams import Team
from league.models.users import User, Viewer
from rules.campaign.commentary import effects
from rules.campaign.injuries import NAMES
from rules.engine.result import Harm
from rules.registry import deed_named

CAUSE_ORDER = ("cause__season_id", "cause__position", "cause__round", "cause__slot", "cause_id", "id")


class Cause(models.Model):
    """Why some rows were written. Voiding it undoes them all, and deletes none."""

    class Kind(models.TextChoices):
        FOUNDING = "founding"
        RESULT = "result"
        UPKEEP = "upkeep", "NPC upkeep"
        STEP = "step", "Post-battle step"
        ENTRY = "entry"
        PRIZE = "prize"

    season = models.ForeignKey(Season, models.PROTECT, related_name="causes")
    # The round and the slot are labels from the calendar.
    round = models.PositiveIntegerField()
    slot = models.PositiveIntegerField()
    # Its place in the history of each of its teams, which runs in the order of play. All that befell them in
    # one game shares the game's position, and a correction writes there again.
    position = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=12, choices=Kind)
    note = models.CharField(max_length=200)
    teams = models.ManyToManyField(Team, related_name="causes")
    # The result after which an NPC team did this.
    follows = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    void = models.BooleanField(default=False)
    # It was voided only to be written again, corrected.
    superseded = models.BooleanField(default=False)
    voided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    voided_at = models.DateTimeField(null=True)
    voided_because = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ("season_id", "round", "slot", "id")
        indexes = (models.Index(fields=("season", "round")),)

    def __str__(self) -> str:
        return self.note

    @cached_property
    def new_rows(self) -> list["Row"]:
        """What has been written through this instance, for `add_to_totals`."""
        return []

    def write(self, *rows: "Row") -> None:
        """Save the rows under this cause."""
        write_rows([(self, rows)])

    @property
    def fixture_id(self) -> int | None:
        """That of the result or the post-battle step that owns it. Both belong to the `matches` app."""
        owner = getattr(self.follows or self, "result", None) or getattr(
            getattr(self, "step", None), "post_battle", None
        )
        return owner.fixture_id if owner else None


R = TypeVar("R", bound="Row")


class RowQuerySet(models.QuerySet[R]):
    def standing(self) -> Self:
        return self.filter(cause__void=False)

    def in_order(self) -> Self:
        return self.order_by(*CAUSE_ORDER)

    def with_fixtures(self) -> Self:
        """The standing rows in order, each with its season and its fixture."""
        return (
            self.standing()
            .in_order()
            .select_related(
                "cause__season", "cause__result", "cause__follows__result", "cause__step__post_battle"
            )
        )

    def visible_to(self, user: Viewer) -> Self:
        """For the rows of knights."""
        return self.standing().filter(
            knight__in=Knight.objects.visible_to(user), cause__season__in=Season.objects.visible_to(user)
        )


class Row(models.Model):
    cause = models.ForeignKey(Cause, models.PROTECT, related_name="+")

    objects = RowQuerySet.as_manager()

    class Meta:
        abstract = True


def write_rows(written: Iterable[tuple[Cause, Sequence[Row]]]) -> None:
    """Save each cause's rows under it, with one statement for each kind of row."""
    by_kind: dict[type[Row], list[Row]] = defaultdict(list)
    for cause, rows in written:
        for row in rows:
            row.cause = cause
            by_kind[type(row)].append(row)
        cause.new_rows.extend(rows)
    for kind, alike in by_kind.items():
        kind.objects.bulk_create(alike)


class Injury(Row):
    """One result of the Serious Injury chart; the fields are those of `rules.engine.result.Harm`."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="injuries")
    by = models.ForeignKey(
        Knight, models.PROTECT, null=True, related_name="injuries_caused", verbose_name="caused by"
    )
    result = models.CharField(max_length=30, choices=NAMES)
    roll = models.PositiveSmallIntegerField()
    changes = models.JSONField(default=dict)
    misses = models.PositiveSmallIntegerField(default=0)
    condition = models.CharField(max_length=30, blank=True)
    detail = models.CharField(max_length=200, blank=True)
    fate = models.CharField(max_length=10, blank=True)
    lost_equipment = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "injuries"

    def __str__(self) -> str:
        return f"{self.knight}: {self.get_result_display()}"

    @property
    def effect(self) -> str:
        harm = Harm(self.result, self.roll, self.changes, self.misses, self.condition, self.detail, self.fate)
        lost = "loses " + ", ".join(self.lost_equipment) if self.lost_equipment and not self.fate else ""
        return ", ".join(filter(None, (effects(harm), lost)))


class Appearance(Row):
    """A game that a knight played in."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="appearances")

    def __str__(self) -> str:
        return f"{self.knight} played: {self.cause}"


class Absence(Row):
    """A full game that a knight sat out. It serves a game that he then has to miss (C9)."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="absences")

    def __str__(self) -> str:
        return f"{self.knight} sat out: {self.cause}"


class Experience(Row):
    knight = models.ForeignKey(Knight, models.CASCADE, related_name="experience")
    xp = models.SmallIntegerField()
    reason = models.CharField(max_length=200)

    def __str__(self) -> str:
        return f"{self.knight}: {self.xp:+d} XP"


class Advance(Row):
    """What a knight took for reaching `at_xp`."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="advances")
    at_xp = models.PositiveSmallIntegerField()
    characteristic = models.CharField(max_length=2, blank=True)
    skill = models.CharField(max_length=80, blank=True)
    promoted = models.BooleanField(default=False)
    # The tables of skills that he picked with it, having been a henchman (W12).
    tables = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{self.knight}: {self.skill or self.characteristic} at {self.at_xp} XP"


class Drink(Row):
    """The SV that a knight left a slam with, out of `full`, and what he regains each round (C22)."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="drinks")
    # The round that the season had reached, which for a postponed game is not the game's own.
    round = models.PositiveIntegerField(default=0)
    left_with = models.SmallIntegerField("SV left")
    full = models.SmallIntegerField("out of")
    sobering = models.PositiveSmallIntegerField("regained each round")

    class Meta:
        verbose_name, verbose_name_plural = "drink", "sobriety"

    def __str__(self) -> str:
        return f"{self.knight} {self.words}"

    @property
    def words(self) -> str:
        return f"{'passed out at' if self.left_with < 0 else 'left with'} SV {self.left_with} of {self.full}"


class Deed(Row):
    """Something that a knight may boast of (S3), and the knight who suffered it."""

    knight = models.ForeignKey(Knight, models.CASCADE, related_name="deeds")
    kind = models.CharField(max_length=30)
    against = models.ForeignKey(Knight, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.knight} {self.words}"

    @property
    def words(self) -> str:
        return deed_named(self.kind).words.format(victim=self.against and self.against.label)


class LedgerEntry(Row):
    team = models.ForeignKey(Team, models.CASCADE, related_name="ledger")
    gold = models.IntegerField(default=0)
    shards = models.IntegerField("wyrdstone", default=0)
    reason = models.CharField(max_length=200)

    class Meta:
        verbose_name = "treasury entry"
        verbose_name_plural = "treasury"

    def __str__(self) -> str:
        return f"{self.team}: {self.reason}"
