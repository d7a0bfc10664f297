"""Who won a row's game, from its scores, its winners and its forfeits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from league.sheets import SheetError
from league.sheets.cells import quoted
from matches.importing.names import sides_named
from matches.importing.scores import FORFEITS, HALVES, is_blank, phrase, read_score, read_scores
from rules.engine.result import by_score

WIN, DRAW, LOSS, FORFEIT = "win", "draw", "loss", "forfeit"
DRAWS = {"draw", "drawn", "drew", "tie", "tied", "d", "x", "none", "nobody", "no winner", "no one"}
WALKOVERS = {*FORFEITS, "w o", "wo", "walkover", "by forfeit"}
EVERYONE = {"both", "all", "double", "double forfeit"}
YES, NO = {"yes", "y", "true", "x", *WALKOVERS}, {"no", "n", "false", "0", "none"}
PLACES = {"home": 0, "h": 0, "away": 1, "a": 1, "visitor": 1, "visitors": 1}
# Seen from the first side.
VERDICTS = dict.fromkeys(("w", "win", "won", "victory"), 0) | dict.fromkeys(
    ("l", "loss", "lose", "lost", "defeat"), 1
)
BY_FORFEIT = re.compile(
    r"(.+?),? \(?(?:wins? |won )?(?:by )?(?:forfeit|default|walkover|w/o)\)?", re.IGNORECASE
)


class Part(NamedTuple):
    """One side's part in a result."""

    outcome: str
    score: int | None = None


@dataclass
class Said:
    """What the cells say, by side. `walkover` is a forfeit that does not say whose."""

    teams: Sequence[str]
    scores: dict[int, int] = field(default_factory=dict)
    winners: set[int] = field(default_factory=set)
    drawing: set[int] = field(default_factory=set)
    absent: set[int] = field(default_factory=set)
    walkover: bool = False

    @property
    def sides(self) -> set[int]:
        return set(range(len(self.teams)))

    def score(self, side: int, score: int | None) -> None:
        if score is None:
            self.absent.add(side)
        elif self.scores.setdefault(side, score) != score:
            raise SheetError(f"it gives {self.teams[side]} two different scores.")

    def named(self, text: str) -> set[int] | None:
        if found := sides_named(text, self.teams):
            return found
        word = phrase(text)
        number = re.fullmatch(r"(?:team |side |warband |player |p )?(\d{1,3})", word)
        side = int(number[1]) - 1 if number else PLACES.get(word)
        return {side} if side in self.sides and side is not None else None

    def verdict(self, text: str) -> bool:
        """Take in a winner, a draw or a forfeit, and say whether the text was one."""
        word = phrase(text)
        if found := sides_named(text, self.teams):
            self.winners |= found
        elif word in DRAWS or HALVES.fullmatch(text):
            self.drawing = self.sides
        elif word in WALKOVERS:
            self.walkover = True
        elif word == "double forfeit":
            self.absent = self.sides
        elif text.lower().startswith("draw:") and (found := self.named(text[5:].strip())):
            self.drawing = found
        elif word in VERDICTS and len(self.teams) == 2:
            self.winners.add(VERDICTS[word])
        elif found := self.named(re.sub(r" (?:wins?|won)$", "", text, flags=re.IGNORECASE)):
            self.winners |= found
        elif (won := BY_FORFEIT.fullmatch(text)) and (found := self.named(won[1])):
            self.winners |= found
            self.walkover = True
        else:
            return is_blank(text)
        return True

    def stranger(self, role: str, text: str) -> SheetError:
        return SheetError(f"the {role}, {quoted(text)}, is not one of its sides: {', '.join(self.teams)}.")


def read_parts(cells: Mapping[str, str], teams: Sequence[str], numbers: Sequence[int]) -> tuple[Part, ...]:
    """Nothing, if the game is unplayed. `numbers` are those of the sides' columns."""
    said = Said(teams)
    own = {
        column: text for column, text in cells.items() if column.startswith("score ") and not is_blank(text)
    }
    if len(own) == len(teams) and all(map(HALVES.fullmatch, own.values())):
        said.drawing, own = said.sides, {}
    for column, text in own.items():
        if (number := int(column.split()[1])) not in numbers:
            raise SheetError(f"there is a score for side {number}, but no name.")
        said.score(numbers.index(number), read_score(text))
    for text in filter(None, (cells.get("score"), cells.get("result"))):
        if HALVES.fullmatch(text):
            said.drawing = said.sides
        elif scores := read_scores(text, len(teams)):
            for side, score in enumerate(scores):
                said.score(side, score)
        elif (text[0].isdigit() and not sides_named(text, teams)) or not said.verdict(text):
            raise SheetError(f"{quoted(text)} is not a score. Write one for each side, as in 2-1.")
    if (text := cells.get("winner", "")) and not said.verdict(text):
        raise said.stranger("winner", text)
    _read_forfeit(said, cells.get("forfeit", ""))
    if phrase(status := cells.get("status", "")) in {*WALKOVERS, "double forfeit"}:
        said.verdict(status)
    return _settle(said)


def _read_forfeit(said: Said, text: str) -> None:
    word = phrase(text)
    if not text:
        return
    if found := sides_named(text, said.teams) or (not word.isdecimal() and said.named(text)):
        said.absent |= found
    elif word in EVERYONE:
        said.absent = said.sides
    elif word in YES or word == "1":
        said.walkover = True
    elif word not in NO and not is_blank(text):
        raise said.stranger("side that forfeits", text)


def _settle(said: Said) -> tuple[Part, ...]:
    scores = said.scores
    if said.walkover and not said.absent:
        best = {side for side, score in scores.items() if score == max(scores.values())}
        said.absent = said.sides - (said.winners or best or said.sides)
        if not said.absent:
            raise SheetError("it is a forfeit, but does not say whose. Name the winner.")
    if both := said.winners & said.absent:
        raise SheetError(f"{said.teams[min(both)]} both wins and forfeits.")
    if said.winners and said.drawing:
        raise SheetError("it has a winner, and is also called a draw.")
    present = sorted(said.sides - said.absent)
    if len(present) < 2:
        return tuple(Part(WIN if side in present else FORFEIT) for side in sorted(said.sides))
    if scores and (missing := [side for side in present if side not in scores]):
        raise SheetError(f"{said.teams[missing[0]]} has no score.")
    if top := said.winners or said.drawing:
        outcomes = {side: (WIN if said.winners else DRAW) if side in top else LOSS for side in present}
    elif scores:
        outcomes = dict(zip(present, map(str, by_score([scores[side] for side in present])), strict=True))
    elif said.absent:
        raise SheetError("one side forfeits, but it does not say how the others did.")
    else:
        return ()
    return tuple(
        Part(outcomes[side], scores.get(side)) if side in present else Part(FORFEIT)
        for side in sorted(said.sides)
    )


def tell(teams: Sequence[str], parts: Sequence[Part]) -> str:
    """Such as "Reds 2 (win) v Blues 1"."""
    if not parts:
        return " v ".join(teams)
    sides = []
    for team, part in zip(teams, parts, strict=True):
        side = team if part.score is None else f"{team} {part.score}"
        sides.append(side if part.outcome == LOSS else f"{side} ({part.outcome})")
    return " v ".join(sides)
