"""What the chronicle says of the table after a round."""

from collections.abc import Iterator, Mapping

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.safestring import SafeString

from league.models import Team
from matches.site.chronicle.narrator import Narrator
from matches.site.places import Place, Places
from rules.engine.commentary import counted

LEAST_MOVE, LEAST_RUN = 3, 3


class StandingsChange:
    """The table before and after one of its rounds. `before` is empty until a game has been played."""

    def __init__(self, places: Places, number: int) -> None:
        self.teams, self.by_points = places.teams, places.by_points
        earlier = places.after(number - 1)
        self.before = earlier if any(place.letters for place in earlier.values()) else {}
        self.after = places.after(number)
        self.former, self.leaders = self._first(self.before), self._first(self.after)

    def _first(self, table: Mapping[str, Place]) -> list[Team]:
        return [self.teams[slug] for slug, place in table.items() if place.rank == 1]

    @property
    def new_leader(self) -> Team | None:
        return self.leaders[0] if len(self.leaders) == 1 and self.leaders != self.former else None

    def tell(self, narrator: Narrator, *, complete: bool) -> Iterator[SafeString]:
        """In mid-round, places rise and fall only because some teams have yet to play."""
        if len(self.leaders) > 1:
            yield narrator.say("shared_lead", teams=narrator.teams(self.leaders))
        elif self.leaders:
            names = {"team": narrator.teams(self.leaders), "former": narrator.teams(self.former)}
            yield narrator.say(self._kind_of_lead(), margin=self._margin(), **names)
        if complete:
            yield from self._moves(narrator)
        yield from self._runs(narrator)

    def _kind_of_lead(self) -> str:
        if not self.former:
            return "first_leader"
        if self.leaders == self.former:
            return "same_leader"
        return "sole_leader" if self.leaders[0] in self.former else "new_leader"

    def _margin(self) -> str:
        first, second, *_ = [*(place for place in self.after.values() if place.rank), None]
        if not first or not second:
            return ""
        if first.figure == second.figure:
            return ", on a tie-break"
        return f", {counted(int(first.figure - second.figure), 'point')} clear" if self.by_points else ""

    def _moves(self, narrator: Narrator) -> Iterator[SafeString]:
        moves = [
            (was - place.rank, slug, was, place.rank)
            for slug, place in self.after.items()
            if place.rank and slug in self.before and (was := self.before[slug].rank)
        ]
        for kind, way in (("climb", 1), ("fall", -1)):
            if far := [move for move in moves if move[0] * way >= LEAST_MOVE]:
                _, slug, was, now = max(far, key=lambda move: abs(move[0]))
                yield narrator.say(
                    kind, team=narrator.team(self.teams[slug]), was=ordinal(was), now=ordinal(now)
                )

    def _runs(self, narrator: Narrator) -> Iterator[SafeString]:
        played = {
            slug: place.letters
            for slug, place in self.after.items()
            if slug in self.before and place.letters != self.before[slug].letters
        }
        for kind, letter in (("winning_run", "W"), ("losing_run", "L")):
            runs = {slug: len(letters) - len(letters.rstrip(letter)) for slug, letters in played.items()}
            if (longest := max(runs.values(), default=0)) >= LEAST_RUN:
                teams = [self.teams[slug] for slug, run in runs.items() if run == longest]
                yield narrator.say(kind, team=narrator.teams(teams), count=longest)
