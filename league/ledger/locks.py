"""How a write to a team begins and ends: with its lock, and with the news of the change."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from league.models import Entry, Team
from league.models.seasons import new_token, outdate_standings
from league.notify.deaths_and_feuds import announce_deaths_and_feuds


def locking(team_ids: Iterable[int]) -> QuerySet[Team]:
    """Always in slug order, so that two transactions cannot each hold a team that the other needs."""
    return (
        Team.objects.filter(pk__in=list(team_ids))
        .order_by("slug")
        .select_for_update(of=("self",), no_key=True)
    )


def lock_teams(team_ids: Iterable[int]) -> list[Team]:
    return list(locking(team_ids).select_related("season"))


def publish_changes(teams: Iterable[Team]) -> None:
    """Announce the teams' deaths and feuds, and outdate their standings. Call it last in a transaction."""
    teams = list(teams)
    announce_deaths_and_feuds(teams)
    outdate_standings(Entry.objects.filter(team__in=teams).values_list("season_id", flat=True))


@contextmanager
def adding_to(*team_ids: int) -> Iterator[list[Team]]:
    """A transaction that locks the teams, and afterwards gives them new versions and publishes the change.

    Whoever writes rows in it calls `add_to_totals`.
    """
    with transaction.atomic():
        teams = lock_teams(team_ids)
        yield teams
        outdate_teams(teams)
        publish_changes(teams)


def outdate_teams(teams: Iterable[Team]) -> None:
    """A worker that is in mid-match with one of them then starts over."""
    Team.objects.filter(pk__in=[team.pk for team in teams]).update(version=new_token())
