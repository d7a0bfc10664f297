"""A season's map, its territories, and the rows by which they change hands (W24)."""

from dataclasses import dataclass
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from league.models.history import Cause, Row
from league.models.pictures import Picture
from league.models.seasons import Season
from league.models.teams import Team
from rules.catalogue.entries import Rule
from rules.engine.commentary import counted, listed

PERCENT = [MinValueValidator(0), MaxValueValidator(100)]


class MapManager(models.Manager["SeasonMap"]):
    def get_queryset(self) -> models.QuerySet["SeasonMap"]:
        return super().get_queryset().defer("drawing")


class SeasonMap(models.Model):
    """What the territories lie on: a city that Tiltyard drew, as SVG, or else the organiser's picture."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="+")
    drawing = models.TextField(blank=True)
    # Of the drawing.
    digest = models.CharField(max_length=32, blank=True)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    # The last `Cause.position` of any of the season's battles or grants, which all come in one order.
    last_position = models.PositiveIntegerField(default=0)

    objects = MapManager()

    def __str__(self) -> str:
        return f"The map of {self.season}"

    @property
    def url(self) -> str:
        """It is empty if the picture has been removed."""
        if self.digest:
            return reverse("season-city", args=[self.season.slug])
        return self.picture.url if self.picture else ""


@dataclass(frozen=True, kw_only=True)
class Benefit(Rule):
    """A territory as a rule of its holder's, with two things that no place gives."""

    gold: int = 0
    discount: int = 0

    @property
    def words(self) -> str:
        dice = (
            "an exploration die"
            if self.exploration_dice == 1
            else f"{self.exploration_dice} exploration dice"
        )
        amounts = {
            f"{self.gold} gold": self.gold,
            dice: self.exploration_dice,
            f"{counted(self.exploration_rerolls, 're-roll')} when exploring": self.exploration_rerolls,
            f"+{self.rare_rolls} on rolls for rare items": self.rare_rolls,
            f"{self.discount} gold off the first purchase": self.discount,
        }
        given = [words for words, amount in amounts.items() if amount]
        return f"{f'After each battle: {listed(given)}.' if given else ''} {self.text}".strip()


def _up_to(most: int, label: str) -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(label, default=0, validators=[MaxValueValidator(most)])


class Territory(models.Model):
    TERMS = ("name", "gold", "exploration_dice", "exploration_rerolls", "rare_rolls", "discount", "text")

    season = models.ForeignKey(Season, models.CASCADE, related_name="territories")
    number = models.PositiveSmallIntegerField(editable=False)
    name = models.CharField(max_length=40)
    x = models.FloatField("per cent across", default=50, validators=PERCENT)
    y = models.FloatField("per cent down", default=50, validators=PERCENT)
    # A district's border in a drawn city, as an SVG path.
    outline = models.TextField(blank=True, editable=False)
    neighbours = models.ManyToManyField("self", blank=True)

    gold = _up_to(500, "gold after each battle")
    exploration_dice = _up_to(3, "more exploration dice")
    exploration_rerolls = _up_to(3, "exploration re-rolls")
    rare_rolls = _up_to(6, "bonus on rolls for rare items")
    discount = _up_to(500, "gold off the first purchase")
    text = models.CharField(
        "any other benefit", max_length=200, blank=True, help_text="Coaches apply it by hand."
    )
    # The `TERMS` that it had before each edit, oldest first, with the position up to which they held.
    earlier = models.JSONField(default=list, editable=False)

    # As the standing claims give it, and as the feed last said.
    holder = models.ForeignKey(Team, models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        ordering = ("season_id", "number")
        verbose_name_plural = "territories"
        constraints = (models.UniqueConstraint(fields=("season", "number"), name="one_territory_a_number"),)

    def __str__(self) -> str:
        return self.name

    @property
    def terms(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.TERMS}

    @property
    def benefit(self) -> Benefit:
        return Benefit(**self.terms)

    def benefit_at(self, position: int) -> Benefit:
        """An edit changes nothing that a battle before it gave."""
        return next((Benefit(**terms) for until, terms in self.earlier if position <= until), self.benefit)


class Claim(Row):
    """A battle's winner claims its stake, or the organiser gives a territory to a team or to nobody.

    Without a territory, it passes on all that `leaver` then holds. `league.campaign.territories` works out
    what each claim comes to, so a correction rewrites none.
    """

    # A walkover is deleted with its cause when a team's approval is undone.
    cause = models.ForeignKey(Cause, models.CASCADE, related_name="+")
    territory = models.ForeignKey(Territory, models.CASCADE, null=True, related_name="claims")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="+")
    leaver = models.ForeignKey(Team, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.territory or f'All that {self.leaver} held'} goes to {self.team or 'nobody'}"
