"""A side's own story of a game, and its pictures."""

from collections.abc import Collection, Mapping, Sequence

from django.db import transaction

from league import audit
from league.errors import LeagueError, NotYoursError
from league.ledger.locks import lock_teams
from league.models import Team, User
from league.models.seasons import outdate_standings
from league.pictures.decoding import Decoded
from league.pictures.storing import digest_of, store_picture
from matches.models import Fixture, FixtureStatus
from matches.models.stories import MOST_PICTURES, Story, StoryPicture


def was_fought(fixture: Fixture) -> bool:
    """Whether there is a game to tell of. A report counts while it waits, and while it is disputed."""
    return fixture.reported or fixture.status == FixtureStatus.PLAYED


def may_be_told(fixture: Fixture) -> bool:
    """After a voiding too, so that what was told can be changed or taken away."""
    return was_fought(fixture) or fixture.stories.exists()


def shown_stories(fixture: Fixture) -> list[Story]:
    """In the order of the sides. Fetch a list of fixtures `with_sides`, and with `stories__pictures`."""
    told = {story.team_id: story for story in fixture.stories.all()} if was_fought(fixture) else {}
    shown = []
    for team, _ in fixture.lines:
        if (story := told.get(team.pk)) and (story.text or story.pictures.all()):
            story.team = team
            shown.append(story)
    return shown


@transaction.atomic
def tell_story(
    *,
    fixture: Fixture,
    team: Team,
    text: str,
    by: User,
    added: Sequence[Decoded] = (),
    removed: Collection[int] = (),
    captions: Mapping[int, str] | None = None,
) -> None:
    """`removed` and `captions` name pictures by their ids. One that the story has is not added again."""
    lock_teams([team.pk])
    if not fixture.sides.filter(team=team, team__in=Team.objects.managed_by(by)).exists():
        raise NotYoursError("Only the coach of a side tells its story.")
    if not may_be_told(Fixture.objects.get(pk=fixture.pk)):
        raise LeagueError("Report the game first. Then you can add its story and pictures.")
    story, _ = Story.objects.update_or_create(fixture=fixture, team=team, defaults={"text": text})
    story.pictures.filter(pk__in=removed).delete()
    for pk, caption in (captions or {}).items():
        story.pictures.filter(pk=pk).update(caption=caption)
    for decoded in added:
        if not story.pictures.filter(digest=digest_of(decoded)).exists():
            store_picture(picture=StoryPicture(story=story, season=fixture.season, by=by), decoded=decoded)
    if (count := story.pictures.count()) > MOST_PICTURES:
        raise LeagueError(f"That would make {count} pictures, and a side may have {MOST_PICTURES} of a game.")
    season_id = fixture.round.season_id
    audit.note(f"Changed the story or the pictures of {fixture}", by=by, season_id=season_id, team=team)
    outdate_standings([season_id])
