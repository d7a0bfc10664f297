"""What was decided about a fixture off the field. Each holds only while `changes` is the fixture's."""

from django.db import models

from league.models import Season, Team
from matches.models.fixtures import Fixture
from matches.models.rounds import Round
from matches.models.stages import Stage


class SentOn(models.Model):
    """The organiser's word on a play-off that nobody won: this team goes on, or none does."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="sent_on")
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    changes = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"The organiser sent {self.team or 'neither team'} on"


class Withdrawal(models.Model):
    """A fixture, or else a bye, that a team gave up by leaving, and gets back if it returns."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="+")
    changes = models.PositiveIntegerField(default=0)
    # The late joiner who has it now.
    taken_by = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"{self.team} withdrew from {self.round}"


class Ending(models.Model):
    """What ending a season changed, which reopening it puts back."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="ending")
    # Each is a list of pairs: a fixture and its `changes`, a round and its deadline, a round and a team.
    called_off = models.JSONField(default=list)
    closed = models.JSONField(default=list)
    byes = models.JSONField(default=list)
    stopped = models.ForeignKey(Stage, models.SET_NULL, null=True, related_name="+")
    stopped_after = models.PositiveSmallIntegerField(null=True)
    open_for_rosters = models.BooleanField(default=False)
    # Its `matches.schedule.final_places.FinalPlaces`, which holds while the season has this stamp.
    places = models.JSONField(default=list)
    stamp = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"The end of {self.season}"
