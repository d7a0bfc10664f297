"""Points in a team's history, and the rows that stand up to one."""

from typing import NamedTuple

from django.db.models import Q

from league.models.history import R, RowQuerySet

# The largest number that every database's integer holds.
LAST = 2**31 - 1
MOMENT = ("cause__position", "cause__season_id", "cause__round")


class Moment(NamedTuple):
    """A cause's place in the order of play, with its labels from the calendar."""

    position: int
    season: int
    round: int


class Until(NamedTuple):
    """The part of a history up to the end of a season or of one of its rounds, and `before` a position."""

    season: int
    round: int = LAST
    before: int = LAST

    def has(self, moment: Moment) -> bool:
        return (moment.season, moment.round) <= (self.season, self.round) and moment.position < self.before


def standing_rows(rows: RowQuerySet[R], until: Until | None) -> RowQuerySet[R]:
    rows = rows.standing()
    if until is None:
        return rows
    by_then = Q(cause__season__lt=until.season) | Q(cause__season=until.season, cause__round__lte=until.round)
    return rows.filter(by_then, cause__position__lt=until.before)
