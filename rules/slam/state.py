"""The poets of a slam, and the numbers that follow from their sobriety."""

from dataclasses import dataclass

from rules.campaign.sobriety import arriving_sobriety
from rules.engine.result import Feat
from rules.engine.setup import Entrant, Setup, State
from rules.knights import Knight


def fails_on(sobriety: int) -> int:
    """S10: a simulated verse fails on a d20 at or under this."""
    return max(1, 9 - 2 * sobriety)


@dataclass
class Poet:
    """`out` is why he went out, or "" while he stands. With real mead, `sobriety` is not used."""

    id: str
    side: int
    knight: Knight
    sobriety: int
    verses: int = 0
    out: str = ""

    @classmethod
    def arriving(cls, entrant: Entrant) -> "Poet":
        return cls(entrant.id, entrant.side, entrant.knight, arriving_sobriety(entrant.knight))


class Tavern(State):
    """The room. Every list is by side, and `floor` holds the poet who speaks and drinks for each.

    Which deeds have been told is not here: a verse that used none would be known for a lie.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.real_mead: bool = setup.options["real_mead"]
        self.aloud = self.real_mead or setup.at_table
        self.judged = self.aloud or setup.judged
        self.teams = [[Poet.arriving(e) for e in setup.entrants(side)] for side in range(len(setup.lineups))]
        self.poets = {poet.id: poet for team in self.teams for poet in team}
        self.floor = [team[0] for team in self.teams]
        self.scores = [0 for _ in self.teams]
        self.verses = 0
        self.feats: list[Feat] = []

    def sides_in(self) -> list[int]:
        return [poet.side for poet in self.floor if not poet.out]

    def standing(self, side: int) -> list[Poet]:
        return [poet for poet in self.teams[side] if not poet.out]

    def sobriety_of(self, poet: Poet) -> int | None:
        """S13: with real mead there is no SV."""
        return None if self.real_mead else poet.sobriety
