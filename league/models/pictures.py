"""Tales and photographs. The pictures are in the database, so that a backup and a transaction cover them."""

from typing import Self

from django.db import models
from django.urls import reverse

from league.models.knights import Knight
from league.models.seasons import Season
from league.models.teams import Team
from league.models.users import User, Viewer

LONGEST_CAPTION, LONGEST_TALE = 200, 1000


class Tale(models.Model):
    """What a coach says of a team or of one knight: a few lines, a `face`, or both."""

    team = models.OneToOneField(Team, models.CASCADE, null=True, related_name="tale")
    knight = models.OneToOneField(Knight, models.CASCADE, null=True, related_name="tale")
    text = models.TextField(max_length=LONGEST_TALE, blank=True)

    def __str__(self) -> str:
        return f"The tale of {self.knight or self.team}"

    @property
    def picture(self) -> "Picture | None":
        return getattr(self, "face", None)


def tale_of(subject: Team | Knight) -> Tale:
    """An empty one, if nothing has been told."""
    return getattr(subject, "tale", None) or Tale()


class PictureQuerySet(models.QuerySet["Picture"]):
    def visible_to(self, user: Viewer) -> Self:
        teams = Team.objects.visible_to(user) | Team.objects.managed_by(user)
        return self.filter(models.Q(season__in=Season.objects.visible_to(user)) | models.Q(team__in=teams))


class Picture(models.Model):
    """It is a season's, or else a team's, with which it goes from season to season.

    Whoever may see that may see the picture.
    """

    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="pictures")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="pictures")
    tale = models.OneToOneField(Tale, models.CASCADE, null=True, related_name="face")
    caption = models.CharField(max_length=LONGEST_CAPTION, blank=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    digest = models.CharField(max_length=32)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField("added", auto_now_add=True)

    objects = PictureQuerySet.as_manager()

    class Meta:
        ordering = ("id",)
        constraints = (
            models.CheckConstraint(
                condition=models.Q(season=None, team__isnull=False)
                | models.Q(season__isnull=False, team=None),
                name="picture_has_one_owner",
            ),
        )

    def __str__(self) -> str:
        return self.caption or f"Picture {self.pk}"

    @property
    def url(self) -> str:
        return reverse("picture", args=[self.pk])

    @property
    def thumbnail_url(self) -> str:
        return reverse("picture-thumbnail", args=[self.pk])


class PictureFile(models.Model):
    """The two JPEGs, apart so that no list of pictures reads them."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="file")
    small = models.BinaryField()
    large = models.BinaryField()

    def __str__(self) -> str:
        return str(self.picture)
