from django.db import models

from rules.catalogue.entries import Warband
from rules.catalogue.loading import read_warband
from rules.knights import LONGEST_NAME


class ClubWarband(models.Model):
    """A club's own list, for all its seasons. `data` has the shape of a built-in warband's file."""

    key = models.SlugField(max_length=LONGEST_NAME, unique=True, editable=False)
    data = models.JSONField(editable=False)

    class Meta:
        ordering = ("key",)
        verbose_name = "warband list"

    def __str__(self) -> str:
        return str(self.data["name"])

    @property
    def warband(self) -> Warband:
        return read_warband(self.data | {"key": self.key}, str(self))
