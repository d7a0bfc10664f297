"""The points that a team which started again keeps from the old one."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from league.models import Season
from matches.standings.counting import Meeting

T = TypeVar("T")


class Inheritance:
    """Moves to each new team, for the table alone, all that counted for a team whose points it keeps."""

    def __init__(self, season: Season, slugs: Mapping[int, str]) -> None:
        """`slugs` are those of the season's teams, by id."""
        heirs = season.restarts.filter(keeps_points=True).heirs()
        self.heirs = {slugs[old]: slugs[new] for old, new in heirs.items() if {old, new} <= slugs.keys()}

    def meetings(self, meetings: Sequence[Meeting]) -> Sequence[Meeting]:
        return [self._meeting(meeting) for meeting in meetings] if self.heirs else meetings

    def _meeting(self, meeting: Meeting) -> Meeting:
        parts = {part.team: part for part in meeting.parts if part.team not in self.heirs}
        renamed = (part._replace(team=self.heirs.get(part.team, part.team)) for part in meeting.parts)
        # If the old team and the new met, only the new one's part counts.
        return meeting._replace(parts=list({p.team: parts.get(p.team, p) for p in renamed}.values()))

    def pool(self, lists: dict[str, list[T]]) -> None:
        for old, new in self.heirs.items():
            lists[new] = lists.pop(old, []) + lists.get(new, [])
