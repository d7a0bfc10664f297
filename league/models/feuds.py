"""Blood feuds (C23, C25). One is open while it has a standing grievance that no standing peace settles."""

from functools import cached_property
from typing import Self

from django.db import models

from league.models.history import Cause, Row
from league.models.knights import Knight
from league.models.seasons import Season, game_choices
from league.models.teams import Team
from league.models.users import Viewer


class FeudQuerySet(models.QuerySet["Feud"]):
    def real(self) -> Self:
        """All but those whose every killing was voided."""
        return self.filter(models.Exists(Grievance.objects.standing().filter(feud=models.OuterRef("pk"))))

    def open(self) -> Self:
        return self.filter(models.Exists(_unsettled().filter(feud=models.OuterRef("pk"))))

    def among(self, teams: "list[Team]") -> Self:
        return self.filter(first__in=teams, second__in=teams)

    def of(self, team: Team) -> Self:
        return self.filter(models.Q(first=team) | models.Q(second=team))

    def visible_to(self, user: Viewer) -> Self:
        """Each with its history, which leaves out what happened in seasons that the user cannot see."""
        teams = Team.objects.visible_to(user)
        shown = models.Q(cause__season__in=Season.objects.visible_to(user))
        killings = Grievance.objects.standing().filter(shown, feud=models.OuterRef("pk"))
        feuds = self.filter(models.Exists(killings), first__in=teams, second__in=teams)
        return feuds.prefetch_related(None)._with_rows(shown)

    def with_history(self) -> Self:
        """With only the standing grievances and peaces, in order, in a fixed number of queries.

        Before `visible_to` or after it, it never brings back what that leaves out.
        """
        fetched = [getattr(each, "prefetch_to", each) for each in vars(self)["_prefetch_related_lookups"]]
        return self if "grievances" in fetched else self._with_rows(models.Q())

    def _with_rows(self, shown: models.Q) -> Self:
        grievances = Grievance.objects.with_fixtures().select_related("victim__team", "killer__team")
        # By name, since the annotation fills in the cached property that is called so.
        settled: dict[str, models.Exists] = {"settled": _settled()}
        peaces = Peace.objects.with_fixtures().select_related("payer")
        return (
            self.select_related("first", "second")
            .prefetch_related(models.Prefetch("grievances", grievances.filter(shown).annotate(**settled)))
            .prefetch_related(models.Prefetch("peaces", peaces.filter(shown)))
        )


class Feud(models.Model):
    """All the bad blood between two teams, in slug order. A killing after a peace opens it again.

    `dead`, `is_open`, `story` and `unsettled` are for a feud fetched `with_history`. A list of feuds
    sets the first three itself, so as not to read every killing.
    """

    first = models.ForeignKey(Team, models.PROTECT, related_name="+")
    second = models.ForeignKey(Team, models.PROTECT, related_name="+")

    objects = FeudQuerySet.as_manager()

    class Meta:
        ordering = ("-id",)
        constraints = (models.UniqueConstraint(fields=("first", "second"), name="one_feud_a_pair"),)

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"

    @cached_property
    def dead(self) -> int:
        return len(self.grievances.all())

    @property
    def dead_untold(self) -> int:
        return self.dead - sum(isinstance(row, Grievance) for row in self.story)

    @cached_property
    def is_open(self) -> bool:
        return bool(self.unsettled)

    @property
    def teams(self) -> list[Team]:
        return [self.first, self.second]

    @cached_property
    def story(self) -> "list[Grievance | Peace]":
        """The grievances and peaces as they were written. In one cause, the killings come first."""
        rows: list[Grievance | Peace] = [*self.grievances.all(), *self.peaces.all()]
        return sorted(rows, key=lambda row: row.cause_id)

    @property
    def unsettled(self) -> "list[Grievance]":
        return [grievance for grievance in self.grievances.all() if not grievance.settled]

    def enemy_of(self, team: Team) -> Team:
        return self.second if team == self.first else self.first


class Grievance(Row):
    """One killing. `worth` is the victim's blood price."""

    feud = models.ForeignKey(Feud, models.CASCADE, related_name="grievances")
    victim = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    killer = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    worth = models.PositiveIntegerField()

    @cached_property
    def settled(self) -> bool:
        """`with_history` fetches it for a whole feud."""
        return self.peaces.filter(cause__void=False).exists()

    def __str__(self) -> str:
        return f"{self.killer} of {self.killer.team} killed {self.victim}"


class Peace(Row):
    """The end of the grievances that it names."""

    class Kind(models.TextChoices):
        SETTLEMENT = "settlement"
        BLOOD_PRICE = "blood_price"
        ORGANISER = "organiser"

    feud = models.ForeignKey(Feud, models.CASCADE, related_name="peaces")
    settles = models.ManyToManyField(Grievance, related_name="peaces")
    kind = models.CharField(max_length=12, choices=Kind)
    payer = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    gold = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        if self.kind == self.Kind.BLOOD_PRICE:
            return f"{self.payer} paid a blood price of {self.gold} gold"
        if self.kind == self.Kind.SETTLEMENT:
            return "A settlement match was played"
        return f"The organiser ended the feud: {self.cause.note.rstrip('.')}"


def _settled() -> models.Exists:
    return models.Exists(Peace.objects.standing().filter(settles=models.OuterRef("pk")))


def _unsettled() -> "models.QuerySet[Grievance]":
    return Grievance.objects.standing().filter(~_settled())


class OfferQuerySet(models.QuerySet["Offer"]):
    def current(self) -> Self:
        """An offer lapses with its cause, or when none of the grievances that it is about remains."""
        about = _unsettled().filter(offers=models.OuterRef("pk"))
        return self.filter(models.Exists(about)).exclude(cause__void=True)

    def waiting(self) -> Self:
        return self.current().filter(status=Offer.Status.WAITING)


class Offer(models.Model):
    """A challenge to a settlement match of `game`, or else a blood price of `gold`."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    feud = models.ForeignKey(Feud, models.CASCADE, related_name="offers")
    grievances = models.ManyToManyField(Grievance, related_name="offers")
    # The result after which an NPC team made it; null for an offer made by a person.
    cause = models.ForeignKey(Cause, models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey(Team, models.PROTECT, related_name="+")
    to = models.ForeignKey(Team, models.PROTECT, related_name="+")
    game = models.CharField(max_length=20, choices=game_choices, blank=True)
    gold = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    reply = models.CharField(max_length=200, blank=True)

    objects = OfferQuerySet.as_manager()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        if self.game:
            return f"A challenge from {self.by}: {self.get_game_display()}"
        return f"A blood price from {self.by}: {self.gold} gold"
