from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models

from league.models.seasons import MODEL_COUNT
from league.models.teams import Team
from league.models.users import Viewer
from rules.campaign.injuries import CONDITIONS
from rules.engine.commentary import counted
from rules.errors import RosterError
from rules.knights import Role
from rules.profiles import CHARACTERISTICS, PLAIN_HUMAN, plays_as
from rules.roster_json import LONGEST_NAME

ROLES = [(role.value, role.replace("_", " ").capitalize()) for role in Role]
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
    UNHIRED = "unhired", "Never hired"


class KnightQuerySet(models.QuerySet["Knight"]):
    def hired(self) -> Self:
        """All but the recruits whose hiring was voided."""
        return self.exclude(status=KnightStatus.UNHIRED)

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

    # As submitted. Nothing that happens in play overwrites these (C5).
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
    skills = models.JSONField(default=list, blank=True)
    equipment = models.JSONField(default=list, blank=True)
    race = models.CharField(max_length=LONGEST_NAME, blank=True)
    leader = models.BooleanField(default=False)
    large = models.BooleanField("large creature", default=False)
    rating = models.PositiveSmallIntegerField("hired sword's rating", null=True, blank=True)
    named_character = models.BooleanField(default=False)
    told_deeds = models.JSONField(default=list, editable=False)

    # Present values, which `league.present` rewrites from the standing rows.
    status = models.CharField(
        max_length=10, choices=KnightStatus, default=KnightStatus.ACTIVE, editable=False
    )
    role_now = models.CharField("role", max_length=12, choices=ROLES, default=Role.HERO.value, editable=False)
    profile_now = models.JSONField(default=list, editable=False)
    xp_now = models.IntegerField("XP", default=0, editable=False)
    skills_now = models.JSONField(default=list, editable=False)
    equipment_now = models.JSONField(default=list, editable=False)
    conditions = models.JSONField(default=list, editable=False)
    raised = models.JSONField(default=list, editable=False)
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
        return {name: text for name, text in self.typed.items() if "d" in text.lower()}

    @property
    def shown_profile(self) -> dict[str, str]:
        """The present values. A rolled one is shown as typed, with any change to it, as in "2D6−1"."""
        shown = {name: str(value) for name, value in zip(CHARACTERISTICS, self.profile_now, strict=True)}
        for name, text in self.rolled.items():
            change = int(shown[name]) - plays_as(text)
            shown[name] = text + (f"{change:+d}".replace("-", "−") if change else "")
        return shown

    @property
    def state(self) -> str:
        """How he is, in a few words."""
        if self.status != KnightStatus.ACTIVE:
            return self.get_status_display()
        notes = [f"Misses {counted(self.misses, 'game')}" if self.misses else "Fit"]
        return "; ".join(notes + [CONDITIONS[condition] for condition in self.conditions])
