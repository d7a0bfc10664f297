"""A season's play-offs, laid out as brackets, in a fixed number of queries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.models import Season, Team
from matches.models import Bye, Fixture, Format, Round, Score, Seed, Stage
from matches.schedule.pairing import bracket, knock_out_names
from matches.schedule.playoffs import Tie, ties_among

# The rounds before these are only in the list of fixtures.
MOST_COLUMNS = 5


class Seat(NamedTuple):
    """Without a team, it waits for an earlier tie."""

    team: Team | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Slot:
    """A tie's place in the bracket. With one seat it is a bye, and with none nobody reached it."""

    seats: Sequence[Seat]
    tie: Tie | None = None
    # Who goes on from it: nobody, a team, or whoever wins.
    onward: Seat | None = None

    @property
    def lines(self) -> list[tuple[Seat, Score | None]]:
        scores = dict(self.tie.fixture.lines) if self.tie else {}
        return [(seat, scores.get(seat.team) if seat.team else None) for seat in self.seats]


class Column(NamedTuple):
    name: str
    round: Round | None
    slots: list[Slot]


class Bracket(NamedTuple):
    stage: Stage
    columns: list[Column]


def brackets_of(season: Season, stages: Sequence[Stage]) -> list[Bracket]:
    """One for each of those stages that is a knock-out and has been drawn."""
    if not (knock_outs := [stage for stage in stages if stage.format == Format.KNOCK_OUT]):
        return []
    rounds = list(season.rounds.filter(stage__in=knock_outs))
    ties = ties_among(Fixture.objects.filter(round__in=rounds).with_sides(), season.pk)
    byes = list(Bye.objects.filter(round__in=rounds).select_related("team"))
    seeds = list(Seed.objects.filter(stage__in=knock_outs).select_related("team"))
    heirs = season.restarts.heirs()
    return [
        Bracket(stage, _columns(own, [r for r in rounds if r.stage_id == stage.pk], ties, byes, heirs))
        for stage in knock_outs
        if (own := [seed for seed in seeds if seed.stage_id == stage.pk])
    ]


def _columns(
    seeds: Sequence[Seed],
    rounds: Sequence[Round],
    ties: Sequence[Tie],
    byes: Sequence[Bye],
    heirs: Mapping[int, int],
) -> list[Column]:
    # A team that started again has the old one's seed, and the old one keeps the ties that it played.
    numbers = {heirs.get(seed.team_id, seed.team_id): seed.number for seed in seeds}

    def seat(team: Team) -> Seat:
        return Seat(team, numbers.get(heirs.get(team.pk, team.pk)))

    def slot_of(tie: Tie) -> Slot:
        onward = seat(tie.goes_on) if tie.goes_on else None if tie.ruling else Seat()
        return Slot([seat(team) for team, _ in tie.fixture.lines], tie, onward)

    size = seeds[-1].number
    seated = {seed.number: seat(seed.team) for seed in seeds}
    lines = {number: line for line, number in enumerate(bracket(size))}
    coming = [seated.get(number) for number in lines]
    columns = []
    for depth, name in enumerate(knock_out_names(size)):
        round = rounds[depth] if depth < len(rounds) else None
        if round:
            drawn = [slot_of(tie) for tie in ties if tie.fixture.round_id == round.pk]
            drawn += [
                Slot([seat(bye.team)], None, seat(bye.team)) for bye in byes if bye.round_id == round.pk
            ]
            at = {
                lines[each.seed] // 2 ** (depth + 1): slot
                for slot in drawn
                for each in slot.seats
                if each.seed
            }
            slots = [at.get(place, Slot([])) for place in range(len(coming) // 2)]
        else:
            slots = [_foreseen(pair) for pair in zip(coming[::2], coming[1::2], strict=True)]
        columns.append(Column(name, round, slots))
        coming = [slot.onward for slot in slots]
    return columns[-MOST_COLUMNS:]


def _foreseen(pair: Sequence[Seat | None]) -> Slot:
    seats = [each for each in pair if each is not None]
    return Slot(seats, None, Seat() if len(seats) == 2 else next(iter(seats), None))
