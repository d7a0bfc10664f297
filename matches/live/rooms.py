"""A match held for a change, and who is who in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from league import audit
from league.models import Team, User, Viewer
from matches.locks import lock_sides
from matches.models import LiveMatch, MatchState, Remark, Seat
from rules.engine.plain import JsonObject


@dataclass
class Room:
    """A match and the people at it. `teams` are the fixture's, locked, when it is held for a change."""

    match: LiveMatch
    seats: Sequence[Seat]
    teams: Sequence[Team] = ()

    @classmethod
    def of(cls, match: LiveMatch) -> "Room":
        """For reading."""
        return cls(match, list(match.seats.all()))

    @property
    def by_side(self) -> dict[int | None, Seat]:
        return {seat.side: seat for seat in self.seats if seat.side is not None}

    def seats_of(self, user: Viewer | None) -> list[Seat]:
        if user is None or user.pk is None:
            return []
        return [seat for seat in self.seats if not seat.bot and seat.team.coach_id == user.pk]

    def judges(self, user: Viewer) -> bool:
        return user.pk is not None and user.pk == self.match.judge_id

    def keeps_score(self, user: Viewer) -> bool:
        """At the table a judge may enter anything too, once the scorekeeper has started with them."""
        accepted = self.judges(user) and self.match.state != MatchState.LOBBY
        return self.match.at_table and (user.pk == self.match.opened_by_id or accepted)

    def takes_part(self, user: Viewer) -> bool:
        return bool(self.seats_of(user)) or self.judges(user) or self.keeps_score(user)

    def coaches(self, user: Viewer, side: int | None) -> bool:
        return side in self.by_side and self.by_side[side] in self.seats_of(user)

    def may_answer(self, user: Viewer, prompt: JsonObject) -> bool:
        """At the table the other coaches may make their own choices, and so keep them secret."""
        if prompt["judged"]:
            return self.judges(user) if self.match.judge_id else self.keeps_score(user)
        if self.keeps_score(user):
            return True
        return self.coaches(user, prompt["side"]) and not (self.match.at_table and prompt["chance"])

    def remark(self, text: str) -> None:
        Remark.objects.create(match=self.match, moment=self.match.moments, text=text)

    def log(self, text: str, by: User | None, why: str = "") -> None:
        """A remark that the league's log has too, unless the match is a friendly."""
        self.remark(f"{text} {why}".strip())
        if fixture := self.match.fixture:
            teams = [seat.team for seat in self.seats]
            what = f"{fixture.round}, live {self.match.rules.name.lower()}: {text}"
            audit.note(what, by=by, why=why, season_id=self.match.season_id, teams=teams)

    def save(self) -> None:
        match = self.match
        match.version += 1
        unchanging = ("id", "season", "fixture", "setup")
        match.save(update_fields=[each.name for each in match._meta.fields if each.name not in unchanging])


@contextmanager
def lock_match(seen: LiveMatch) -> Iterator[Room]:
    """A transaction with the match as it is now. The teams are locked first, as for any result."""
    with transaction.atomic():
        teams = lock_sides(seen.fixture_id) if seen.fixture_id else []
        rows = LiveMatch.objects.select_for_update(of=("self",), no_key=True)
        match = rows.select_related("season", "fixture__round__season").get(pk=seen.pk)
        yield Room(match, list(match.seats.select_related("team")), teams)
