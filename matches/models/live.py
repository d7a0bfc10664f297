"""Matches that people play, a prompt at a time. `matches.live` holds what happens to them."""

from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models import Season, Team, User, Viewer
from league.models.seasons import game_choices, new_token
from matches.models.fixtures import Fixture
from rules.engine.dice import hash_of
from rules.engine.game import Game
from rules.engine.guide import Guide
from rules.registry import GAMES


class MatchState(models.TextChoices):
    LOBBY = "lobby", "Waiting to start"
    PLAYING = "playing", "In play"
    TO_CONFIRM = "to_confirm", "Waiting to be confirmed"
    DISPUTED = "disputed"
    STUCK = "stuck", "With the organiser"
    FINISHED = "finished"
    CALLED_OFF = "called_off", "Called off"


CLOSED = (MatchState.FINISHED, MatchState.CALLED_OFF)
PLAYED_OUT = (MatchState.TO_CONFIRM, MatchState.DISPUTED)


class LiveMatchQuerySet(models.QuerySet["LiveMatch"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(season__in=Season.objects.visible_to(user))

    def open(self) -> Self:
        return self.filter(state__in=sorted(set(MatchState) - set(CLOSED)))

    def of(self, user: User) -> Self:
        """Those in which the user plays, judges or keeps the score."""
        seated = Seat.objects.filter(team__coach=user, bot=False).values("match")
        return self.filter(models.Q(pk__in=seated) | models.Q(judge=user) | models.Q(opened_by=user))

    def with_seats(self) -> Self:
        seats = models.Prefetch("seats", Seat.objects.select_related("team__coach"))
        return self.select_related("season", "fixture__round", "judge", "opened_by").prefetch_related(seats)


class LiveMatch(models.Model):
    """A friendly has no fixture. `seed`, `setup`, `waiting` and the stretches hold secrets."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="live_matches")
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="live_matches")
    # The fixture's `changes` when it was last seen to be this match's still.
    fixture_changes = models.PositiveIntegerField(default=0)
    game = models.CharField(max_length=20, choices=game_choices)
    options = models.JSONField(default=dict)
    at_table = models.BooleanField("at the table", default=False)
    opened_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    judge = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    judge_ready_at = models.DateTimeField(null=True)
    state = models.CharField(max_length=10, choices=MatchState, default=MatchState.LOBBY, db_index=True)
    # Why it is disputed, stuck or called off.
    reason = models.TextField(blank=True)
    moved_at = models.DateTimeField("last move", default=timezone.now)
    version = models.PositiveIntegerField(default=0)

    seed = models.CharField(max_length=64, default=new_token)
    revision = models.PositiveIntegerField(null=True)
    setup = models.JSONField(null=True)
    # The number of stretches, the stamp of the last, and the events in them all.
    length = models.PositiveIntegerField(default=0)
    stamp = models.CharField(max_length=32, blank=True)
    moments = models.PositiveIntegerField(default=0)
    # Rises when an entry is taken back, which outdates every prompt and event that was read before.
    epoch = models.PositiveIntegerField(default=0)
    # The open prompts, worded when they were put, so that reading a match runs no rules.
    waiting = models.JSONField(default=list)
    # For a timed answer: when its clock starts, and when its first word came.
    clock_from = models.DateTimeField(null=True)
    begun_at = models.DateTimeField(null=True)
    # When the wait ends: the challenge lapses, the bot answers, or silence confirms.
    due_at = models.DateTimeField(null=True, db_index=True)
    result = models.JSONField(null=True)

    objects = LiveMatchQuerySet.as_manager()

    class Meta:
        ordering = ("-id",)
        verbose_name_plural = "live matches"
        constraints = (
            models.UniqueConstraint(
                fields=("fixture",), condition=~models.Q(state__in=CLOSED), name="one_open_match_a_fixture"
            ),
        )

    def __str__(self) -> str:
        names = [seat.team.name for seat in self.seats.all()]
        return " v ".join(names) if len(names) <= 3 else f"{self.rules.name}: {len(names)} teams"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def guide(self) -> Guide:
        assert self.rules.guide
        return self.rules.guide

    @property
    def title(self) -> str:
        return self.rules.title(self.options)

    @property
    def one_sitting(self) -> bool:
        return self.guide.clock is not None

    @property
    def scorekeeper(self) -> User | None:
        return self.opened_by if self.at_table else None

    @property
    def closed(self) -> bool:
        return self.state in CLOSED

    @property
    def seed_hash(self) -> str:
        return hash_of(self.seed)

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.state == MatchState.FINISHED else None


class Seat(models.Model):
    """One team's place. `side` is its side in the record, and null if it has not taken the field."""

    match = models.ForeignKey(LiveMatch, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    team = models.ForeignKey(Team, models.CASCADE, related_name="seats")
    side = models.PositiveSmallIntegerField(null=True)
    bot = models.BooleanField(default=False)
    # It met an enemy when the match began.
    feuding = models.BooleanField(default=False)
    # What its coach leaves to the bot: "match", "dice", "phase:KEY" and "knight:ID".
    handed = models.JSONField(default=list)
    ready_at = models.DateTimeField(null=True)
    agrees = models.BooleanField(null=True)
    # The match waits for its coach, who has been sent a notice and has done nothing since if `called`.
    wanted = models.BooleanField(default=False)
    called = models.BooleanField(default=False)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=("match", "team"), name="one_seat_a_team"),)

    def __str__(self) -> str:
        return self.team.name


class Stretch(models.Model):
    """One person's answer, if any, with all that followed until somebody was needed again."""

    match = models.ForeignKey(LiveMatch, models.CASCADE, related_name="stretches")
    number = models.PositiveIntegerField()
    # Random, so that a stretch is not taken for one of its number that was rolled or taken back.
    stamp = models.CharField(max_length=32, default=new_token)
    answers = models.JSONField()
    events = models.JSONField()
    # The number of events in the match at its end.
    moments = models.PositiveIntegerField()
    # The person's answer in words that give no secret away.
    entry = models.TextField(blank=True)
    # It holds a roll of the server's, or opened sealed choices, and so can never be taken back.
    final = models.BooleanField(default=False)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("match", "number"), name="one_stretch_a_number"),)
        indexes = (models.Index(fields=("match", "moments")),)

    def __str__(self) -> str:
        return f"Stretch {self.number}"


class Remark(models.Model):
    """A line of a match's public log that no event tells, such as an entry that was taken back."""

    match = models.ForeignKey(LiveMatch, models.CASCADE, related_name="remarks")
    at = models.DateTimeField(default=timezone.now)
    moment = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.text
