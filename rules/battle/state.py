"""The models and sides of a battle."""

from dataclasses import dataclass

from rules.engine.setup import Entrant, Setup, State
from rules.knights import Knight


@dataclass(eq=False, slots=True)
class Model:
    """`stunned_until` is the last round that he loses, or 0 while he has his wits."""

    id: str
    side: int
    knight: Knight
    wounds: int
    knocked_down: bool = False
    stunned_until: int = 0
    out: bool = False

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.id, self.side, self.knight)


class Field(State):
    """Every list but `fallen` is by side. `teams` holds the models still on the field."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.teams = [
            [Model(each.id, side, each.knight, each.knight.profile.W) for each in setup.entrants(side)]
            for side in range(len(setup.lineups))
        ]
        self.sizes = [len(team) for team in self.teams]
        self.scores = [0 for _ in self.teams]
        self.round = 0
        # Each victim with whoever put him out, in the order that they fell.
        self.fallen: list[tuple[Model, Model]] = []

    @property
    def sides_left(self) -> list[int]:
        return [side for side, team in enumerate(self.teams) if team]

    @property
    def models(self) -> list[Model]:
        return [model for team in self.teams for model in team]
