"""What people have written for the chronicle: coaches' stories, and the organiser's posts."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Min, prefetch_related_objects
from django.db.models.functions import Coalesce

from league.models import Announcement, Season
from matches.models import Fixture, FixtureStatus
from matches.models.stories import Story
from matches.reports.stories import shown_stories
from matches.site.chronicle.reading import rounds_to_tell

Told = list[tuple[Fixture, list[Story]]]


def games_told(fixtures: Sequence[Fixture]) -> dict[int, Told]:
    """By round number, the games whose results stand, and which have a story in or beside their reports."""
    played = [each for each in fixtures if each.result and each.status == FixtureStatus.PLAYED]
    prefetch_related_objects(played, "stories__pictures")
    told: dict[int, Told] = defaultdict(list)
    for fixture in played:
        report = getattr(fixture.result, "report", None)
        if (stories := shown_stories(fixture)) or (report and report.story):
            told[fixture.round.number].append((fixture, stories))
    return told


class Posts:
    """Each follows the last round that had begun when it was posted. The earliest come first."""

    def __init__(self, season: Season) -> None:
        self.before: dict[int, list[Announcement]] = defaultdict(list)
        self.after: dict[int, list[Announcement]] = defaultdict(list)
        posts = list(season.announcements.select_related("picture").reverse())
        if not (numbers := rounds_to_tell(season) if posts else []):
            return
        decided = Fixture.objects.filter(
            round__season=season, round__number__in=numbers, results__standing=True
        )
        begun = (
            decided.order_by().values_list("round__number").annotate(at=Min(Coalesce("played_at", "due_at")))
        )
        for post in posts:
            if earlier := [number for number, at in begun if at <= post.at]:
                self.after[max(earlier)].append(post)
            else:
                self.before[min(numbers)].append(post)
