from django.db import models

from league.models.pictures import Picture
from league.models.seasons import Season


class Announcement(models.Model):
    """A word from the organiser to all who follow a season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="announcements")
    title = models.CharField(max_length=120)
    text = models.TextField(
        max_length=5000,
        blank=True,
        help_text="Plain text. Line breaks are kept, and web addresses become links.",
    )
    picture = models.OneToOneField(Picture, models.SET_NULL, null=True, editable=False, related_name="post")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-at", "-id")

    def __str__(self) -> str:
        return self.title
