from copy import copy
from dataclasses import fields, replace
from enum import StrEnum
from typing import Self

from django.core.validators import MaxValueValidator
from django.db import models

from league.heraldry.coats import Coat, read_code
from league.heraldry.naming import coat_for
from league.models.seasons import MODEL_COUNT, Season, game_choices, new_token
from league.models.users import User, Viewer, is_organiser
from rules.campaign.limits import Limits
from rules.catalogue.lists import WarbandList
from rules.knights import LONGEST_NAME, Station
from rules.roster_json import LARGEST_AMOUNT, LONGEST_TEXT

LONGEST_FACTION = 40


def choices_of(words: type[StrEnum]) -> list[tuple[str, str]]:
    return [(word.value, word.replace("_", " ").capitalize()) for word in words]


class RosterStatus(models.TextChoices):
    DRAFT = "draft"
    SUBMITTED = "submitted", "Waiting for approval"
    RETURNED = "returned"
    APPROVED = "approved"


class TeamQuerySet(models.QuerySet["Team"]):
    def approved(self) -> Self:
        return self.filter(status=RosterStatus.APPROVED)

    def managed_by(self, user: Viewer) -> Self:
        if is_organiser(user):
            return self
        return self.filter(coach=user) if user.is_authenticated else self.none()

    def visible_to(self, user: Viewer) -> Self:
        """What the pages and the API show. A roster appears there only once approved."""
        return self.approved().filter(season__in=Season.objects.visible_to(user))


class Team(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    # Random until approval, so that a draft's name cannot be guessed from the slugs that are free.
    slug = models.SlugField(max_length=80, unique=True, default=new_token, editable=False)
    season = models.ForeignKey(Season, models.PROTECT, related_name="teams")
    coach = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="teams")
    npc = models.BooleanField("NPC team", default=False, help_text="It has no coach, and looks after itself.")
    kind = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Such as Mercenaries or Undead.")
    # The key of its list in the season's catalogue. A roster that was typed freely has none.
    warband = models.CharField(max_length=LONGEST_NAME, blank=True, editable=False)
    motto = models.CharField(max_length=LONGEST_TEXT, blank=True)
    # The code of the coat of arms that its coach chose. Without one, the name gives the arms.
    arms = models.CharField(max_length=80, blank=True, editable=False)
    station = models.CharField(
        max_length=12,
        choices=choices_of(Station),
        default=Station.COMMONERS.value,
        help_text="Gentry and hill tribes fly at Quidditch. Others need seven brooms.",
    )
    stash = models.JSONField(default=list, blank=True, help_text="Equipment that no knight carries.")
    status = models.CharField(max_length=10, choices=RosterStatus, default=RosterStatus.DRAFT, editable=False)
    returned_because = models.TextField("reason for returning", max_length=2000, blank=True)

    # An invited coach may submit though the season is closed to others.
    invited = models.BooleanField(default=False, editable=False)

    # What a warband brings with it from earlier games.
    veteran = models.BooleanField(
        "over the starting limits",
        default=False,
        help_text="For a warband that has played before. The organiser is asked to raise its limits.",
    )
    stated_gold = models.PositiveIntegerField(
        "treasury",
        null=True,
        blank=True,
        validators=[MaxValueValidator(LARGEST_AMOUNT)],
        help_text="Leave empty to keep the starting gold that is not spent.",
    )
    stated_shards = models.PositiveIntegerField(
        "wyrdstone", null=True, blank=True, validators=[MaxValueValidator(LARGEST_AMOUNT)]
    )

    # Each overrides the season's limit of the same name.
    starting_gold = models.PositiveSmallIntegerField(null=True, blank=True)
    min_models = models.PositiveSmallIntegerField(
        "fewest models", null=True, blank=True, validators=MODEL_COUNT
    )
    max_models = models.PositiveSmallIntegerField(
        "most models", null=True, blank=True, validators=MODEL_COUNT
    )
    max_heroes = models.PositiveSmallIntegerField("most heroes", null=True, blank=True)

    # The key of each broken rule of its list that an organiser has approved as an exception (W6).
    exceptions = models.JSONField(default=list, editable=False)

    # The key of each `Conflict` that an organiser has let stand, with the debt that this covers.
    conflicts_accepted = models.JSONField(default=dict, editable=False)

    # The last `Cause.position` that its history has reached.
    last_position = models.PositiveIntegerField(default=0, editable=False)

    # Running totals of the standing rows, saved with a new version. See `league.ledger.running_totals`.
    gold = models.IntegerField("treasury", default=0, editable=False)
    shards = models.IntegerField("wyrdstone", default=0, editable=False)
    rating = models.IntegerField(default=0, editable=False)
    stash_now = models.JSONField(default=list, editable=False)
    # The kinds that are open. `league.ledger.conflicts.open_conflicts` has the conflicts themselves.
    conflicts = models.JSONField(default=list, editable=False)
    version = models.CharField(max_length=32, default=new_token, editable=False)

    objects = TeamQuerySet.as_manager()

    class Meta:
        ordering = ("name", "slug")
        constraints = (
            models.CheckConstraint(
                condition=models.Q(npc=False) | models.Q(coach=None),
                name="npc_team_has_no_coach",
                violation_error_message="An NPC team cannot have a coach.",
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def coat(self) -> Coat:
        return (read_code(self.arms) if self.arms else None) or coat_for(self.name)

    @property
    def arms_url(self) -> str:
        return self.coat.url

    @property
    def approved(self) -> bool:
        return self.status == RosterStatus.APPROVED

    @property
    def with_coach(self) -> bool:
        """Whether the roster is the coach's to edit."""
        return self.status in (RosterStatus.DRAFT, RosterStatus.RETURNED)

    @property
    def stamp(self) -> str:
        """Differs after any change to an unapproved roster, so that a stale form can be told."""
        return self.status if self.approved else self.version

    @property
    def may_be_submitted(self) -> bool:
        """One that was invited, returned or let start again may come after the season has closed."""
        if self.season.open_for_rosters or self.invited or self.status == RosterStatus.RETURNED:
            return True
        return bool(self.pk) and self.season.restarts.filter(new=self.pk).exists()

    @property
    def army_list(self) -> WarbandList:
        """Without a warband, it has only the common tables."""
        catalogue = self.season.catalogue
        return catalogue.find(self.warband) or WarbandList(house_rules=catalogue.house_rules)

    def as_in(self, season: Season) -> Self:
        """A copy under the rules of a season that it may have left. It must not be saved."""
        then = copy(self)
        then.season = season
        return then

    @property
    def price_list(self) -> WarbandList:
        """Its list, at the prices that it pays now."""
        return replace(self.army_list, has_fought=self.approved and self.knights.filter(games__gt=0).exists())

    @property
    def limits(self) -> Limits:
        usual = self.army_list.limits(self.season.limits) if self.warband else self.season.limits
        own = {field.name: getattr(self, field.name) for field in fields(Limits)}
        return replace(usual, **{name: value for name, value in own.items() if value is not None})


class Entry(models.Model):
    """A team's place in a season's table. It outlasts the team's move to a later season."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="entries")
    team = models.ForeignKey(Team, models.CASCADE, related_name="entries")
    left = models.BooleanField(default=False)
    # It left, and no game that it played counts in the table, for any side.
    struck = models.BooleanField(default=False)
    # The teams of a season that have one name here are a faction.
    faction = models.CharField(max_length=LONGEST_FACTION, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = (models.UniqueConstraint(fields=("season", "team"), name="one_entry_a_season"),)

    def __str__(self) -> str:
        return f"{self.team} in {self.season}"


class StandingOrder(models.Model):
    """A coach's wishes for one game: `picks` is [roster number, position] pairs, the first preferred."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="orders")
    game = models.CharField(max_length=20, choices=game_choices)
    picks = models.JSONField(default=list)
    settings = models.JSONField(default=dict)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("team", "game"), name="one_order_a_game"),)

    def __str__(self) -> str:
        return f"{self.get_game_display()} orders of {self.team}"
