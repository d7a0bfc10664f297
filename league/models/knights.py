from functools import cached_property
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models

from league.models.seasons import MODEL_COUNT, Season
from league.models.teams import Team, choices_of
from league.models.users import Viewer
from league.words import worded_lazy
from rules import knights as plain
from rules.campaign.injuries import CONDITIONS, NAMES, by_result
from rules.campaign.sobriety import after_drinking, describe_sobriety, hung_over
from rules.engine.commentary import counted
from rules.errors import RosterError
from rules.knights import LONGEST_NAME, Role
from rules.profiles import CHARACTERISTICS, PLAIN_HUMAN, Profile, plays_as, rolled_values

ROLES = choices_of(Role)
# The fields that the rules take as they are.
UNCHANGING = ("name", "type", "race", "cost", "large", "rating", "named_character")
VALUE_FIELDS = tuple(name.lower() for name in CHARACTERISTICS)


def validate_value(typed: str) -> None:
    try:
        plays_as(typed)
    except RosterError as error:
        raise ValidationError(str(error)) from error


def _value(name: str) -> "models.CharField[Any, str]":
    return models.CharField(
        name, max_length=8, default=str(getattr(PLAIN_HUMAN, name)), validators=[validate_value]
    )


class KnightStatus(models.TextChoices):
    ACTIVE = "active"
    DEAD = "dead"
    RETIRED = "retired"
    CAPTIVE = "captive"
    SOLD = "sold", "Sold as a captive"
    LEFT = "left", worded_lazy("Left the team")
    UNHIRED = "unhired", "Never hired"


# A captive cannot play, but counts in the rating and against the limits.
ON_ROSTER = (KnightStatus.ACTIVE, KnightStatus.CAPTIVE)


class KnightQuerySet(models.QuerySet["Knight"]):
    def hired(self) -> Self:
        """All but the recruits whose hiring was voided."""
        return self.exclude(status=KnightStatus.UNHIRED)

    def with_round(self) -> Self:
        played = Season.objects.filter(pk=models.OuterRef("team__season"), causes__void=False)
        return self.annotate(round_now=played.order_by("-causes__round").values("causes__round")[:1])

    def visible_to(self, user: Viewer) -> Self:
        return self.hired().filter(team__in=Team.objects.visible_to(user))


class Knight(models.Model):
    """One model. Until approval a row may stand for a whole group, and has no roster number."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="knights")
    number = models.PositiveIntegerField(null=True, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    hired_by = models.ForeignKey(
        "league.Cause", models.PROTECT, null=True, editable=False, related_name="recruits"
    )
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    # The roster number of the first model of his henchman group. Two groups may share a name.
    group = models.PositiveIntegerField(default=0, editable=False)

    # As submitted. Nothing that happens in play overwrites these (C5). An `Amendment` may replace the name
    # and the other words that describe him, and keeps the old ones.
    type = models.CharField(max_length=LONGEST_NAME, blank=True)
    role = models.CharField(max_length=12, choices=ROLES, default=Role.HERO.value)
    count = models.PositiveSmallIntegerField("models", default=1, validators=MODEL_COUNT)
    m = _value("M")
    ws = _value("WS")
    bs = _value("BS")
    s = _value("S")
    t = _value("T")
    w = _value("W")
    i = _value("I")
    a = _value("A")
    ld = _value("Ld")
    xp = models.PositiveSmallIntegerField("XP", default=0)
    cost = models.PositiveSmallIntegerField("gold each", default=0)
    upkeep = models.PositiveSmallIntegerField("hired sword's upkeep", null=True, blank=True)
    skills = models.JSONField(default=list, blank=True)
    equipment = models.JSONField(default=list, blank=True)
    race = models.CharField(max_length=LONGEST_NAME, blank=True)
    leader = models.BooleanField(default=False)
    large = models.BooleanField("large creature", default=False)
    rating = models.PositiveSmallIntegerField("hired sword's rating", null=True, blank=True)
    named_character = models.BooleanField(default=False)
    # Each is a `Trait`, as his type had them when he was hired.
    traits = models.JSONField(default=list, editable=False)
    told_deeds = models.JSONField("deeds", default=list, blank=True)
    # From before he joined: results of the chart, or conditions. His profile shows them already.
    old_injuries = models.JSONField(default=list, blank=True)
    old_misses = models.PositiveSmallIntegerField("games to miss", null=True, blank=True)
    # The values that his group had raised before he joined it, and so cannot raise again (C13).
    old_raised = models.JSONField(default=list, editable=False)
    # The d20 scores that an organiser has set (Q2).
    scores = models.JSONField(default=dict, editable=False)

    # Running totals of the standing rows. See `league.ledger.running_totals`.
    status = models.CharField(
        max_length=10, choices=KnightStatus, default=KnightStatus.ACTIVE, editable=False
    )
    role_now = models.CharField("role", max_length=12, choices=ROLES, default=Role.HERO.value, editable=False)
    leader_now = models.BooleanField(default=False, editable=False)
    profile_now = models.JSONField(default=list, editable=False)
    rolls_now = models.JSONField(default=dict, editable=False)
    xp_now = models.IntegerField("XP", default=0, editable=False)
    skills_now = models.JSONField(default=list, editable=False)
    equipment_now = models.JSONField(default=list, editable=False)
    conditions = models.JSONField(default=list, editable=False)
    raised = models.JSONField(default=list, editable=False)
    # [round, SV left with, sobering] for each of his drinks this season.
    drinking = models.JSONField(default=list, editable=False)
    advanced_to = models.IntegerField(default=0, editable=False)
    misses = models.IntegerField("games to miss", default=0, editable=False)
    games = models.IntegerField("games played", default=0, editable=False)

    objects = KnightQuerySet.as_manager()

    class Meta:
        ordering = ("team_id", "number", "id")
        constraints = (models.UniqueConstraint(fields=("team", "number"), name="one_knight_a_number"),)

    def __str__(self) -> str:
        return self.name

    @property
    def typed(self) -> dict[str, str]:
        """The nine values as they were written."""
        return {name: getattr(self, name.lower()) for name in CHARACTERISTICS}

    @property
    def rolled(self) -> dict[str, str]:
        return rolled_values(self.typed | self.rolls_now)

    @property
    def old_conditions(self) -> list[str]:
        found = (key if key in CONDITIONS else by_result(key).condition for key in self.old_injuries)
        return list(filter(None, found))

    @property
    def old_injury_names(self) -> list[str]:
        return [NAMES.get(key) or CONDITIONS[key] for key in self.old_injuries]

    @property
    def gains_xp(self) -> bool:
        return not self.named_character and plain.Trait.NO_EXPERIENCE not in self.traits

    @property
    def label(self) -> str:
        """With his roster number if he is a henchman, since the models of a group share a name."""
        return f"{self.name} #{self.number}" if self.role == Role.HENCHMAN and self.number else self.name

    def in_round(self, round: int | None) -> plain.Knight:
        """As the rules see him, with his SV in that round of his season; sober if the round is None."""
        knight = plain.Knight(
            number=self.number or 0,
            profile=Profile(*self.profile_now),
            typed=self.rolled,
            role=Role(self.role_now),
            xp=self.xp_now,
            advanced_to=self.advanced_to,
            raised=tuple(self.raised),
            skills=tuple(self.skills_now),
            equipment=tuple(self.equipment_now),
            conditions=tuple(self.conditions),
            misses=self.misses,
            leader=self.leader_now,
            upkeep=self.upkeep or 0,
            scores=self.scores,
            group=self.group,
            falls_as_hero=self.named_character,
            traits=tuple(self.traits),
            **{name: getattr(self, name) for name in UNCHANGING},
        )
        for drunk_in, left_with, sobering in reversed(self.drinking):
            if round is not None and drunk_in <= round:
                return after_drinking(knight, left_with, round - drunk_in, sobering)
        return knight

    @cached_property
    def round_now(self) -> int:
        """The latest round of his season to have a result. `with_round` fetches it for a whole list."""
        return Knight.objects.with_round().get(pk=self.pk).round_now

    def as_playing(self, rounds_ahead: int = 0) -> plain.Knight:
        return hung_over(self.in_round(self.round_now + rounds_ahead if self.drinking else None))

    @property
    def shown_profile(self) -> dict[str, str]:
        """The present values. A rolled one is shown as typed, with any change to it, as in "2D6−1"."""
        shown = {name: str(value) for name, value in self.as_playing().profile._asdict().items()}
        for name, text in self.rolled.items():
            change = int(shown[name]) - plays_as(text)
            shown[name] = text + (f"{change:+d}".replace("-", "−") if change else "")
        return shown

    @property
    def state(self) -> str:
        """How he is, in a few words."""
        if self.status != KnightStatus.ACTIVE:
            return self.get_status_display()
        now = self.as_playing()
        notes = [f"misses {counted(self.misses, 'game')}"] if self.misses else []
        if now.sobriety is not None:
            notes.append("dead drunk" if now.sobriety < 0 else "hung over" if now.hangover else "merry")
        return "; ".join((notes or ["fit"]) + [CONDITIONS[each] for each in self.conditions]).capitalize()

    @property
    def drink_note(self) -> str:
        """His SV now and in the next round, or "" if he is sober."""
        now, later = self.as_playing(), self.as_playing(1)
        if now.sobriety is None or self.status != KnightStatus.ACTIVE:
            return ""
        return f"{describe_sobriety(now)}. Next round: {describe_sobriety(later)}."
