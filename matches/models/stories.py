"""What each side's coach tells of a game. It changes no result, and so needs nobody's agreement."""

from django.db import models

from league.models import Team
from league.models.pictures import Picture
from matches.models.fixtures import Fixture
from matches.models.reports import LONGEST_STORY

MOST_PICTURES = 6


class Story(models.Model):
    """It outlasts disputes, amendments and voiding."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="stories")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    text = models.TextField(max_length=LONGEST_STORY, blank=True)

    class Meta:
        ordering = ("id",)
        verbose_name_plural = "stories"
        constraints = (models.UniqueConstraint(fields=("fixture", "team"), name="one_story_a_side"),)

    def __str__(self) -> str:
        return f"{self.fixture}, as {self.team} tells it"


class StoryPicture(Picture):
    """A picture of its fixture's season. As a child of `Picture`, it takes its files with it when it goes."""

    story = models.ForeignKey(Story, models.CASCADE, related_name="pictures")
