"""The one driver of every game, whether dice, bots or people answer."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from rules.engine.dice import Dice, derive_seed
from rules.engine.game import Bot, Game
from rules.engine.plain import JsonObject, to_json
from rules.engine.prompts import Choice, Play, Roll, Sealed
from rules.engine.record import Answer, Record
from rules.engine.result import Result
from rules.engine.setup import Setup
from rules.errors import IllegalAnswerError, RecordError, SetupError

T = TypeVar("T")


class Match:
    """A game in progress. `waiting` holds the open prompts: several only while choices are sealed."""

    def __init__(self, game: Game, setup: Setup) -> None:
        game.check_sides(setup.options, len(setup.lineups))
        self.game = game
        self.state = game.start(setup)
        self.result: Result | None = None
        self.waiting: tuple[Roll | Choice, ...] = ()
        self._answers: list[tuple[Roll | Choice, Any, str]] = []
        # The step at which the open prompts were put.
        self.asked_at = 0
        self._sealed: Sealed | None = None
        self._envelopes: dict[int | None, Any] = {}
        self._play = game.play(self.state)
        self._advance(None)

    @property
    def step(self) -> int:
        """The number of answers so far."""
        return len(self._answers)

    def answer(self, side: int | None, value: Any, by: str = "person") -> None:
        """Answer the prompt that is open to a side. A refused answer changes nothing."""
        for prompt in self.waiting:
            if prompt.side == side:
                break
        else:
            raise IllegalAnswerError("The match is over." if self.result else "It is not that side's turn.")
        value = prompt.accept(value)
        self._answers.append((prompt, value, by))
        if self._sealed is None:
            self._advance(value)
            return
        self._envelopes[side] = value
        self.waiting = tuple(other for other in self.waiting if other is not prompt)
        if not self.waiting:
            values = tuple(self._envelopes.pop(choice.side) for choice in self._sealed.choices)
            self._sealed = None
            self._advance(values)

    def _advance(self, value: Any) -> None:
        self.asked_at = len(self._answers)
        try:
            prompt = self._play.send(value)
        except StopIteration as stop:
            self.result, self.waiting = stop.value, ()
            return
        if isinstance(prompt, Sealed):
            self._sealed, self.waiting = prompt, prompt.choices
        else:
            self.waiting = (prompt,)

    def answers(self, since: int = 0) -> list[Answer]:
        return [
            Answer(ask.label, ask.side, ask.who, to_json(value), by)
            for ask, value, by in self._answers[since:]
        ]

    def events(self, since: int = 0) -> list[JsonObject]:
        return [event.as_json() for event in self.state.events[since:]]

    def record(self) -> Record:
        answers, events = tuple(self.answers()), tuple(self.events())
        return Record(self.game.key, self.game.revision, self.state.setup, answers, events, self.result)


def match_dice(seed: str) -> Dice:
    """The one stream from which all of a match's seeded rolls are taken, in order."""
    return Dice(derive_seed(seed, "dice"))


class Autopilot:
    """Seeded dice, and a bot for each side with dice of its own, so that no bot can shift a roll."""

    def __init__(self, seed: str, bots: Sequence[Bot]) -> None:
        self.dice = match_dice(seed)
        self.bots = [(bot, Dice(derive_seed(seed, "bot", side))) for side, bot in enumerate(bots)]

    def step(self, match: Match) -> None:
        prompt = match.waiting[0]
        if isinstance(prompt, Roll):
            match.answer(prompt.side, self.dice.roll(prompt.count, prompt.sides), "dice")
        else:
            bot, dice = self.bots[prompt.side]
            match.answer(prompt.side, bot(match.state, prompt, dice), "bot")

    def finish(self, match: Match) -> Result:
        while match.result is None:
            self.step(match)
        return match.result


def autopilot(game: Game, setup: Setup, seed: str, bots: Sequence[str] = ("default",)) -> Autopilot:
    """`bots` names one bot for all the sides, or one for each."""
    sides = len(setup.lineups)
    if reason := game.cannot_simulate(setup.options):
        raise SetupError(reason)
    if len(bots) not in (1, sides):
        raise SetupError(f"Name one bot, or one for each of the {sides} sides, not {len(bots)}.")
    return Autopilot(seed, [game.bot(bots[side % len(bots)]) for side in range(sides)])


def play(game: Game, setup: Setup, seed: str, bots: Sequence[str] = ("default",)) -> Record:
    """One whole match between bots."""
    match = Match(game, setup)
    autopilot(game, setup, seed, bots).finish(match)
    return match.record()


def check_revision(game: Game, key: str, revision: int) -> None:
    if (key, revision) != (game.key, game.revision):
        raise RecordError(
            f"This is a record of {key} revision {revision}, "
            f"and the rules are {game.key} revision {game.revision}."
        )


def catch_up(match: Match, answers: Iterable[Answer], events: Sequence[JsonObject], since: int) -> None:
    """Give a match stored answers, and refuse them unless its events from `since` on are those stored."""
    for number, answer in enumerate(answers, match.step + 1):
        if (answer.asked, answer.side, answer.who) not in [(p.label, p.side, p.who) for p in match.waiting]:
            raise RecordError(f"Answer {number} is to “{answer.asked}”, which the rules do not ask there.")
        try:
            match.answer(answer.side, answer.value, answer.by)
        except IllegalAnswerError as error:
            raise RecordError(f"Answer {number} is not legal: {error}") from error
    for number, (ours, stored) in enumerate(zip_longest(match.events(since), events), since + 1):
        if ours != stored:
            raise RecordError(f"Event {number} differs from what the rules give.")


def resume(game: Game, record: Record) -> Match:
    """Run a record's answers again, and refuse it unless the prompts, events and result all agree."""
    check_revision(game, record.game, record.revision)
    match = Match(game, record.setup)
    catch_up(match, record.answers, record.events, 0)
    if match.result != record.result:
        raise RecordError("The result differs from what the rules give.")
    return match


def roll_through(procedure: Play[T], dice: Dice, choose: Callable[[Choice], Any] | None = None) -> T:
    """Run a procedure outside any match, such as an advance. Without `choose`, its choices go by chance."""
    answer: Any = None
    while True:
        try:
            prompt = procedure.send(answer)
        except StopIteration as stop:
            value: T = stop.value
            return value
        if isinstance(prompt, Sealed):
            raise TypeError("Sealed choices need a match.")
        if isinstance(prompt, Roll):
            answer = dice.roll(prompt.count, prompt.sides)
        else:
            answer = choose(prompt) if choose else dice.pick(prompt.options)
