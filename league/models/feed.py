"""What has happened, as the feed lists it and webhooks send it."""

from typing import Self

from django.db import models

from league.models.seasons import Season
from league.models.users import Viewer


class EventType(models.TextChoices):
    RESULT = "result.recorded", "Result"
    AMENDED = "result.amended", "Result amended"
    VOIDED = "result.voided", "Result voided"
    IMPORTED = "result.imported", "Results imported"
    DEATH = "death.recorded", "Death"
    DEATH_UNDONE = "death.undone"
    FEUD = "feud.opened"
    FEUD_ENDED = "feud.ended"
    TERRITORY = "territory.changed"
    FACTION = "faction.changed"
    STANDINGS = "standings.changed", "Standings"
    PAIRINGS = "round.paired", "Pairings"
    ANNOUNCEMENT = "announcement.posted", "Announcement"
    TEST = "webhook.test", "Test"


ONLY_FOR_WEBHOOKS = (EventType.STANDINGS, EventType.PAIRINGS, EventType.ANNOUNCEMENT, EventType.TEST)
FEED_TYPES = [each for each in EventType.values if each not in ONLY_FOR_WEBHOOKS]
# Not an old table or old pairings, which would be taken for the present ones.
WORTH_SENDING_LATE = [*FEED_TYPES, EventType.ANNOUNCEMENT]


class EventQuerySet(models.QuerySet["Event"]):
    def in_feed(self) -> Self:
        return self.filter(number__isnull=False, type__in=FEED_TYPES)

    def visible_to(self, user: Viewer) -> Self:
        seasons = Season.objects.visible_to(user)
        other = models.Q(other_season=None) | models.Q(other_season__in=seasons)
        return self.filter(other, season__in=seasons)


class Event(models.Model):
    """Its words are fixed when it is written. What undoes it is another event."""

    # The id that the world sees. `league.notify.feed.number_events` gives it, once the event is committed.
    number = models.BigIntegerField(null=True, unique=True)
    type = models.CharField(max_length=20, choices=EventType)
    at = models.DateTimeField(auto_now_add=True)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="events")
    # That of a team which it names and which has stayed in an older season.
    other_season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")
    # The id of its knight, feud, round or announcement.
    about = models.BigIntegerField(null=True, db_index=True)
    text = models.TextField()
    path = models.CharField(max_length=120)
    data = models.JSONField(default=dict)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.text

    @property
    def private(self) -> bool:
        return any(season and not season.public for season in (self.season, self.other_season))


class WatchedStandings(models.Model):
    """What webhooks were last told of a season's table, and how the season has stirred since."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="watched_standings")
    told_version = models.CharField(max_length=32, blank=True)
    # Null until the table is first read.
    told_digest = models.CharField(max_length=64, null=True)  # noqa: DJ001
    seen_version = models.CharField(max_length=32, blank=True)
    seen_at = models.DateTimeField(null=True)
    stirred_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"The table of {self.season}"
