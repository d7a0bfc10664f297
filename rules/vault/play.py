"""Vaulting ever higher things, with three failures allowed."""

from dataclasses import dataclass

from rules.engine.events import Event
from rules.engine.prompts import Play, choose
from rules.engine.result import Feat, Result
from rules.engine.setup import Entrant, Setup
from rules.field.contest import Contest, Turn, attempt, begin, finish
from rules.field.throws import Throw
from rules.knights import Knight, name_key

# They are numbered from 1, as the rounds are, and each one's height is 6 more.
OBSTACLES = ("hurdle", "barrel", "trestle", "cart", "horse", "hay wain", "wall")
WORTH_A_BOAST = 1 + OBSTACLES.index("horse")
MOST_FAILURES = 3
TRY_OR_PASS = ("try", "pass")
HEAVY_ARMOUR = (name_key("Heavy Armour"), name_key("Gromril Armour"))
SKILLS = (name_key("Leap"), name_key("Acrobat"))


@dataclass(frozen=True)
class Vault(Turn):
    obstacle: str
    failures: int


@dataclass(frozen=True)
class Passed(Event):
    knight: str
    obstacle: str


def score_of(highest: int, failures: int) -> int:
    """F10 as one number: an obstacle outweighs all the failures. Ruling: those who clear none are level."""
    return max(0, (MOST_FAILURES + 1) * highest - failures)


class Yard(Contest):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.highest = [0 for _ in self.entrants]
        self.failures = [0 for _ in self.entrants]

    @property
    def scores(self) -> tuple[int, ...]:
        """One who is out keeps what he has cleared."""
        return tuple(map(score_of, self.highest, self.failures))


def spring(knight: Knight) -> int:
    """What he adds to his dice (F9). Ruling: with 7 taken off, a third of plain duels would end 0 to 0."""
    armoured = any(map(knight.has, HEAVY_ARMOUR))
    return knight.profile.I + knight.profile.M - 5 - armoured + sum(map(knight.has, SKILLS))


def to_clear(bonus: int, obstacle: int) -> Throw:
    """Ruling: a 12 always clears and a 2 never does, so that a slow knight has something to try for."""
    return Throw(max(3, min(12, 6 + obstacle - bonus)), dice=2)


def play(yard: Yard) -> Play[Result]:
    yield from begin(yard, "Flip a coin over a stack of dice")
    while yard.still_in and yard.round < len(OBSTACLES):
        yard.next_round()
        for vaulter in yard.still_in:
            yield from _face(yard, vaulter)
    return (yield from finish(yard))


def _face(yard: Yard, vaulter: Entrant) -> Play[None]:
    side, obstacle = vaulter.side, OBSTACLES[yard.round - 1]
    throw = to_clear(spring(vaulter.knight), yard.round)
    stack = "one die" if yard.round == 1 else f"a stack of {yard.round} dice"
    flip = f"flips the coin from the table's edge. Did it clear {stack}?"
    while not yard.out[side]:
        if (yield choose(vaulter, "try or pass", TRY_OR_PASS)) == "pass":
            yard.emit(Passed(vaulter.id, obstacle))
            return
        jump = yield from attempt(yard, vaulter, "vault", throw, f"runs at the {obstacle}", flip)
        if jump.made:
            yard.highest[side] = yard.round
        else:
            yard.failures[side] += 1
        yard.emit(Vault(vaulter.id, jump, yard.scores, obstacle, yard.failures[side]))
        if jump.made:
            if yard.round >= WORTH_A_BOAST:
                yard.feats.append(Feat(vaulter.id, "high_vault"))
            return
        if yard.failures[side] == MOST_FAILURES:
            yard.put_out([vaulter])
