"""Locking a fixture, which is done by locking its teams."""

from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Entry, Team
from matches.models import Fixture, Side


def lock_sides(fixture_id: int) -> list[Team]:
    """A fixture's teams, in the order of its sides. Their locks serve as the fixture's own."""
    order = list(Side.objects.filter(fixture=fixture_id).values_list("team_id", flat=True))
    return sorted(lock_teams(order), key=lambda team: order.index(team.pk))


def lock_game(fixture_id: int) -> list[Team]:
    """`lock_sides`, for a change that later games may have to follow."""
    _lock_later_rivals(fixture_id)
    return lock_sides(fixture_id)


def lock_unchanged(seen: Fixture, stamp: str | None) -> tuple[Fixture, list[Team]]:
    """`stamp` is the fixture's as the user saw it: a second click, or a change in between, is refused."""
    teams = lock_game(seen.pk)
    fixture = Fixture.objects.current().select_related("round__season").filter(pk=seen.pk).first()
    if fixture is None or fixture.stamp != (stamp or seen.stamp):
        raise LeagueError("This fixture's result has changed since the page was opened. Look at it again.")
    return fixture, teams


def _lock_later_rivals(fixture_id: int) -> None:
    """If its sides have played since, lock all whom a change could reach, at once and so in slug order.

    Through a map, it can reach any team of the season.
    """
    sides = Side.objects.filter(fixture=fixture_id)
    later = Fixture.objects.filter(
        sides__team__in=sides.values("team"), position__gt=sides.values("fixture__position")[:1]
    )
    mapped = Fixture.objects.filter(pk=fixture_id, round__season__has_map=True)
    own, other = (each.order_by().values_list("round__season", flat=True) for each in (later, mapped))
    if seasons := set(own.union(other)):
        rivals = Entry.objects.filter(season__in=seasons).values_list("team", flat=True)
        lock_teams([*rivals, *sides.values_list("team", flat=True)])
