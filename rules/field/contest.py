"""The course that every small game takes: a roll-off, some turns, and a result."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.dice import Dice
from rules.engine.events import Event
from rules.engine.prompts import Play, Report, roll
from rules.engine.result import Feat, Outcome, Result, by_score, won_by
from rules.engine.rolloff import roll_off
from rules.engine.setup import Entrant, Setup, State
from rules.field.throws import Attempt, Throw

HOW_PLAYED, WITH_DICE, TABLE_FORM = "how it is played", "dice", "table form"
YES_OR_NO = ("yes", "no")


@dataclass(frozen=True)
class ContestBegun(Event):
    order: tuple[str, ...]
    table_form: bool
    scores: tuple[int, ...]


@dataclass(frozen=True)
class RoundBegun(Event):
    number: int


@dataclass(frozen=True)
class KnightOut(Event):
    knight: str
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Turn(Event):
    """The base of a game's own events, which the board draws."""

    knight: str
    attempt: Attempt
    scores: tuple[int, ...]


class Contest(State):
    """One knight a side. Every list but `order` is by side. `throw` is the one that is being asked for."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.entrants = [setup.entrants(side)[0] for side in range(len(setup.lineups))]
        self.order = list(self.entrants)
        self.points = [0 for _ in self.entrants]
        self.outlasted = [0 for _ in self.entrants]
        self.out = [False for _ in self.entrants]
        self.round = 0
        self.table_form = False
        self.throw: Throw | None = None
        self.feats: list[Feat] = []

    @property
    def scores(self) -> tuple[int, ...]:
        """Ruling: 1 for each rival outlasted, and his points while he is in. So they give the places."""
        sides = zip(self.outlasted, self.points, self.out, strict=True)
        return tuple(outlasted + (0 if out else max(0, points)) for outlasted, points, out in sides)

    @property
    def still_in(self) -> list[Entrant]:
        return [each for each in self.order if not self.out[each.side]]

    def rivals(self, side: int) -> list[Entrant]:
        """Those who are still in, from the one whose turn follows that side's."""
        at = self.order.index(self.entrants[side])
        return [each for each in (*self.order[at + 1 :], *self.order[:at]) if not self.out[each.side]]

    def plays_before(self, one: Entrant, other: Entrant) -> bool:
        return self.order.index(one) < self.order.index(other)

    def next_round(self) -> None:
        self.round += 1
        self.emit(RoundBegun(self.round))

    def put_out(self, leaving: Sequence[Entrant]) -> None:
        """Those who leave together do not outlast each other."""
        for each in leaving:
            self.out[each.side] = True
        for each in self.still_in:
            self.outlasted[each.side] += len(leaving)
        self.events.extend(KnightOut(each.id, self.scores) for each in leaving)


def begin(contest: Contest, table_form: str = "") -> Play[None]:
    """F1 and F3. `table_form` says what people at a table may do instead of rolling."""
    if table_form and contest.setup.at_table:
        # A bot would answer for an NPC side, and this is for the people who are there.
        host = min(contest.entrants, key=lambda each: contest.setup.lineups[each.side].npc)
        played = yield Report(HOW_PLAYED, host.side, None, (WITH_DICE, TABLE_FORM), about=table_form)
        contest.table_form = played == TABLE_FORM
    first = yield from roll_off(contest, "the first turn", range(len(contest.entrants)))
    contest.order = [*contest.entrants[first:], *contest.entrants[:first]]
    contest.emit(ContestBegun(tuple(each.id for each in contest.order), contest.table_form, contest.scores))


def attempt(
    contest: Contest, who: Entrant, question: str, throw: Throw, doing: str, by_hand: str = ""
) -> Play[Attempt]:
    """`doing` follows his name when he is asked to roll. A table form asks `by_hand` instead."""
    if by_hand and contest.table_form:

        def sample(dice: Dice) -> str:
            return "yes" if throw.passes(sum(dice.roll(throw.dice, throw.sides))) else "no"

        answer = yield Report(question, who.side, who.id, YES_OR_NO, sample=sample, about=by_hand)
        return throw.came_to((), made=answer == "yes")
    if throw.chance in (0, 1):
        return throw.came_to((), made=throw.chance == 1)
    contest.throw = throw
    faces = yield from roll(who, question, throw.dice, throw.sides, about=doing)
    contest.throw = None
    return throw.came_to(faces, made=throw.passes(sum(faces)))


def finish(contest: Contest, winners_deed: str = "", sobriety: dict[str, int] | None = None) -> Play[Result]:
    """F1: level sides draw. Ruling: where a winner is needed, they roll off."""
    outcomes = by_score(contest.scores)
    if contest.setup.needs_winner and Outcome.DRAW in outcomes:
        level = [side for side, outcome in enumerate(outcomes) if outcome == Outcome.DRAW]
        outcomes = won_by((yield from roll_off(contest, "the victory", level)), len(outcomes))
    if winners_deed and Outcome.WIN in outcomes:
        contest.feats.append(Feat(contest.entrants[outcomes.index(Outcome.WIN)].id, winners_deed))
    feats = tuple(dict.fromkeys(contest.feats))
    return Result(contest.scores, outcomes, contest.round, feats=feats, sobriety=sobriety or {})
