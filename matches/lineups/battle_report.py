"""What is said to have happened in a game. A side is its position in the fixture, and a knight his number."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from matches.models import SideOutcome
from rules.catalogue.scenarios import Deed
from rules.engine.game import Game
from rules.engine.plain import JsonObject, frozen
from rules.engine.result import by_score

# The XP that a scenario can give one knight.
MOST_AWARDED = 20


class Fall(NamedTuple):
    """A knight out of action. With no side it was a mishap, and with no culprit nobody saw whose blow."""

    knight: int
    side: int | None = None
    culprit: int | None = None


@dataclass(frozen=True)
class Part:
    """One side's game. An empty `claim` leaves the outcome to the other claims, or else to the scores.

    `deeds` earn the scenario's awards. `awards` are (knight, further XP), and `drinks` (knight, the SV that
    he left with). `feats` are (knight, kind, the victim's side, the victim), kept from a simulated game that
    was amended.
    """

    claim: str = ""
    score: int | None = None
    fielded: tuple[int, ...] = ()
    falls: tuple[Fall, ...] = ()
    awards: tuple[tuple[int, int], ...] = ()
    drinks: tuple[tuple[int, int], ...] = ()
    feats: tuple[tuple[int, str, int | None, int | None], ...] = ()
    deeds: tuple[Deed, ...] = ()


@dataclass(frozen=True)
class BattleReport:
    """One of imported `history` counts in the table, and does nothing to the teams."""

    parts: tuple[Part, ...]
    history: bool = False

    @classmethod
    def from_json(cls, data: JsonObject) -> "BattleReport":
        def part(given: Any) -> Part:
            falls = tuple(Fall(*fall) for fall in given["falls"])
            deeds = tuple(Deed(*deed) for deed in given.get("deeds", ()))
            return Part(**{**frozen(given), "falls": falls, "deeds": deeds})

        return cls(tuple(map(part, data["parts"])), data["history"])

    @property
    def sides_that_played(self) -> list[int]:
        return [side for side, part in enumerate(self.parts) if part.claim != SideOutcome.FORFEIT]

    @property
    def fighting(self) -> list[int]:
        """The sides on which the game leaves its marks."""
        return self.sides_that_played if len(self.sides_that_played) > 1 and not self.history else []

    def casualties_by(self, side: int) -> list[tuple[int, Fall]]:
        """The falls that a side caused, each with its victim's side."""
        return [(at, fall) for at, part in enumerate(self.parts) for fall in part.falls if fall.side == side]

    def takedowns(self, side: int) -> Counter[int]:
        return Counter(fall.culprit for _, fall in self.casualties_by(side) if fall.culprit)

    def scores(self, game: Game) -> list[int | None]:
        """A battle's score is the enemies put out of action, unless one is given (C26)."""
        scores: list[int | None] = [None] * len(self.parts)
        for side in self.sides_that_played if len(self.sides_that_played) > 1 else ():
            scores[side] = self.parts[side].score
            if scores[side] is None and game.post_battle and not self.history:
                scores[side] = len(self.casualties_by(side))
        return scores

    def outcomes(self, game: Game) -> list[str]:
        claims = [part.claim for part in self.parts]
        if len(self.sides_that_played) < 2:
            return [claim if claim == SideOutcome.FORFEIT else SideOutcome.WIN for claim in claims]
        silent = [side for side, claim in enumerate(claims) if not claim]
        if SideOutcome.WIN in claims or SideOutcome.DRAW in claims:
            rest = SideOutcome.LOSS if SideOutcome.WIN in claims else SideOutcome.DRAW
            return [claim or rest for claim in claims]
        # Taking the most enemies down does not win a battle.
        scores = [
            0 if game.post_battle and not self.history else self.parts[side].score or 0 for side in silent
        ]
        decided = dict(zip(silent, by_score(scores), strict=True)) if silent else {}
        return [claim or decided[side].value for side, claim in enumerate(claims)]

    def winners(self, game: Game) -> list[int]:
        return [side for side, outcome in enumerate(self.outcomes(game)) if outcome == SideOutcome.WIN]
