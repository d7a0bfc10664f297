"""Running a live game: the server's dice and the bot answer what they can, and people are asked the rest."""

from dataclasses import replace
from typing import Any

from matches.live.engines import Engine
from matches.live.rooms import Room
from matches.models import Seat
from rules.engine.dice import Dice, derive_seed
from rules.engine.guide import Clock, Move
from rules.engine.plain import JsonObject, to_json
from rules.engine.prompts import Choice, Report, Roll

WHOLE_MATCH, DICE = "match", "dice"
# The answer that leaves a roll to the server.
ROLL = "roll"


def phase_key(phase: str) -> str:
    return f"phase:{phase}"


def knight_key(entrant: str) -> str:
    return f"knight:{entrant}"


class Runner:
    def __init__(self, room: Room, engine: Engine) -> None:
        self.room, self.engine = room, engine
        self.match, self.guide, self.game = room.match, room.match.guide, engine.game
        self.opened_seals = False
        self._advice: dict[tuple[int, int], Any] = {}

    def clock_of(self, prompt: Roll | Choice) -> Clock | None:
        return self.guide.clock(prompt) if self.guide.clock and isinstance(prompt, Choice) else None

    def is_chance(self, prompt: Roll | Choice) -> bool:
        """A roll, or a report of real dice or a pencil, for which the server's dice can stand in."""
        if isinstance(prompt, Roll):
            return True
        return isinstance(prompt, Report) and prompt.sample is not None and not self.clock_of(prompt)

    def is_sealed(self) -> bool:
        return len(self.game.waiting) > 1 or self.game.step > self.game.asked_at

    def advice(self, choice: Choice) -> Any:
        """The bot's answer. Its dice are the prompt's own, so asking for it shifts nothing."""
        key = (self.game.asked_at, choice.side)
        if key not in self._advice:
            dice = Dice(derive_seed(self.match.seed, "bot", *key))
            self._advice[key] = choice.accept(self.match.rules.bot("default")(self.game.state, choice, dice))
        return self._advice[key]

    def prompt_id(self, prompt: Roll | Choice) -> str:
        """It names one asking: no later prompt has it, even after an entry is taken back."""
        return f"{self.match.epoch}-{self.game.asked_at}-{'all' if prompt.side is None else prompt.side}"

    def describe(self, prompt: Roll | Choice) -> JsonObject:
        """The prompt as it is stored and sent to people."""
        guide, state, cast = self.guide, self.game.state, self.engine.cast
        chance, clock, at_table = self.is_chance(prompt), self.clock_of(prompt), self.match.at_table
        if isinstance(prompt, Roll):
            question = guide.of_roll(state, prompt, cast)
            if at_table:
                question = replace(question, detail={**question.detail, "dice": [prompt.count, prompt.sides]})
        else:
            question = guide.ask(state, prompt, cast, None)
        if chance or isinstance(prompt, Roll):
            suggested = Move("Let the server roll" if at_table else "Roll", ROLL, question.odds)
        else:
            suggested = guide.of_answer(state, prompt, cast, self.advice(prompt))
        return {
            "id": self.prompt_id(prompt),
            "side": prompt.side,
            "knight": prompt.who,
            "question": prompt.question,
            "chance": chance,
            "judged": prompt.question in guide.judged,
            "secret": self.is_sealed() or prompt.question in guide.secret,
            "clock": clock and {"seconds": clock.seconds, "begin_within": clock.begin_within},
            "suggested": to_json(suggested),
            **to_json(question),
        }

    def give(self, prompt: Roll | Choice, value: Any, by: str) -> None:
        last_seal = len(self.game.waiting) == 1 and self.is_sealed()
        self.game.answer(prompt.side, value, by)
        self.opened_seals |= last_seal

    def answer(self, prompt: Roll | Choice) -> None:
        if isinstance(prompt, Roll):
            self.give(prompt, self.engine.dice.roll(prompt.count, prompt.sides), "dice")
        elif self.is_chance(prompt) and prompt.sample:
            self.give(
                prompt, prompt.sample(Dice(derive_seed(self.match.seed, "table", self.game.step))), "server"
            )
        else:
            self.give(prompt, self.advice(prompt), "bot")

    def run(self) -> list[Roll | Choice]:
        """Go on until a person is needed, and return what is asked of people.

        A bot's sealed choice is made only after theirs, so until then there is none to give away.
        """
        while self.game.waiting:
            if asked := [prompt for prompt in self.game.waiting if self._needs_person(prompt)]:
                return asked
            self.answer(self.game.waiting[0])
        return []

    def _needs_person(self, prompt: Roll | Choice) -> bool:
        if prompt.question in self.guide.judged:
            return True
        seat = self.room.by_side.get(prompt.side)
        if not self.is_chance(prompt):
            return seat is not None and not seat.bot and not self._is_handed(seat, prompt)
        if self.match.at_table:
            throwers = [seat] if seat else self.room.by_side.values()
            return any(DICE not in each.handed for each in throwers)
        if seat is None or seat.bot or DICE in seat.handed or not isinstance(prompt, Roll):
            return False
        return self.guide.thrown(prompt) and not self._is_handed(seat, prompt)

    def _is_handed(self, seat: Seat, prompt: Roll | Choice) -> bool:
        state, handed = self.game.state, set(seat.handed)
        if WHOLE_MATCH in handed or (handed and phase_key(self.guide.phase_of(state, prompt)) in handed):
            return True
        if not any(each.startswith(knight_key("")) for each in handed):
            return False
        if isinstance(prompt, Roll):
            return knight_key(prompt.who or "") in handed
        actors = self.guide.actors(state, prompt, self.advice(prompt))
        return bool(actors) and handed.issuperset(map(knight_key, actors))
