import re

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rules.catalogue.entries import singular
from rules.catalogue.parsing import LONGEST_REMINDER
from rules.catalogue.rewards import Reward
from rules.catalogue.scenarios import (
    ATTACKERS,
    MOST_PLAYERS,
    MOST_TIMES,
    Attacker,
    Award,
    Earner,
    Scenario,
    built_in_scenarios,
)
from rules.knights import LONGEST_NAME

PLAYERS = [MinValueValidator(2), MaxValueValidator(MOST_PLAYERS)]
EARNERS = [
    (Earner.WARRIOR.value, "Any warrior"),
    (Earner.HERO.value, "A hero"),
    (Earner.WARBAND.value, "The warband, whose leader has the XP"),
    (Earner.WINNER.value, "Every winning warband, without being asked"),
]
MOST_XP = 20


def _as_amount(typed: str) -> str:
    return re.sub("[X×*]", "x", "".join(typed.upper().split()))


def validate_amount(typed: str) -> None:
    if not re.fullmatch(r"[1-9]?D[36](x[1-9][0-9]?)?(\+[0-9]{1,3})?|[0-9]{1,3}", _as_amount(typed)):
        raise ValidationError("Give a number up to 999, or dice such as D3, D6+1 or 2D6x5.")


def validate_name(name: str) -> None:
    if not singular(name) or not name.isprintable():
        raise ValidationError("A name needs a letter or a digit, and only characters that can be printed.")


class ClubScenario(models.Model):
    """A club's own scenario, for all its seasons. It replaces a built-in one of the same name."""

    name = models.CharField(max_length=LONGEST_NAME, validators=[validate_name])
    # A round, a season's table or a battle under way may still name it so.
    former_names = models.JSONField(default=list, editable=False)
    text = models.TextField("how to win", max_length=LONGEST_REMINDER)
    min_players = models.PositiveSmallIntegerField("fewest players", default=2, validators=PLAYERS)
    max_players = models.PositiveSmallIntegerField("most players", default=MOST_PLAYERS, validators=PLAYERS)
    attacker = models.CharField(
        "attack and defence",
        max_length=12,
        choices=[(key.value, words) for key, words in ATTACKERS.items()],
        default=Attacker.NOBODY.value,
    )
    rout_tests = models.BooleanField(default=True, help_text="If not, a warband routs only by choice.")

    class Meta:
        ordering = ("name", "id")
        verbose_name = "scenario"

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.min_players and self.max_players and self.min_players > self.max_players:
            raise ValidationError({"max_players": "The most players cannot be fewer than the fewest."})
        others = ClubScenario.objects.exclude(pk=self.pk).values_list("name", flat=True)
        if singular(self.name) in map(singular, others):
            raise ValidationError({"name": "The club has a scenario of that name already."})

    @property
    def scenario(self) -> Scenario:
        return Scenario(
            name=self.name,
            also=tuple(self.former_names),
            text=self.text,
            min_players=self.min_players,
            max_players=self.max_players,
            attacker=Attacker(self.attacker),
            rout_tests=self.rout_tests,
            awards=tuple(each.award for each in self.awards.all()),
        )


class ClubAward(models.Model):
    scenario = models.ForeignKey(ClubScenario, models.CASCADE, related_name="awards")
    name = models.CharField(
        "deed",
        max_length=LONGEST_NAME,
        validators=[validate_name],
        help_text="As the report asks for it, such as “Rang the bell”.",
    )
    earner = models.CharField("done by", max_length=10, choices=EARNERS, default=Earner.WARRIOR.value)
    most = models.PositiveSmallIntegerField(
        "most times for a side", default=1, validators=[MinValueValidator(1), MaxValueValidator(MOST_TIMES)]
    )
    lost_if_out = models.BooleanField("a warrior who is put out of action loses it", default=False)
    xp = models.PositiveSmallIntegerField("XP", default=0, validators=[MaxValueValidator(MOST_XP)])
    shards = models.CharField(
        max_length=16, blank=True, validators=[validate_amount], help_text="A number, or dice such as D3."
    )
    gold = models.CharField(
        max_length=16, blank=True, validators=[validate_amount], help_text="A number, or dice such as 2D6x5."
    )
    chest = models.BooleanField("a chest", default=False, help_text="With the rolls of Hidden Treasure's.")

    class Meta:
        ordering = ("id",)
        verbose_name = "award"
        constraints = (models.UniqueConstraint(fields=("scenario", "name"), name="one_award_a_deed"),)

    def __str__(self) -> str:
        return self.name

    @property
    def award(self) -> Award:
        treasure = Reward(shards=_as_amount(self.shards), gold=_as_amount(self.gold))
        gives = (treasure,) if self.shards or self.gold else ()
        return Award(
            name=self.name,
            earner=Earner(self.earner),
            most=self.most,
            lost_if_out=self.lost_if_out,
            xp=self.xp,
            gives=gives + (built_in_scenarios().chest if self.chest else ()),
        )
