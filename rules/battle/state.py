"""The models and sides of a battle."""

from dataclasses import dataclass

from rules.arms import Arms, Effects
from rules.engine.setup import Entrant, Setup, State, entrant_id
from rules.errors import SetupError
from rules.knights import Knight


@dataclass(eq=False, slots=True)
class Model:
    """A turn is one of the approach or a round of the mêlée. He is stunned to the end of `stunned_until`.

    He may parry, score a critical hit or fire again once the turn is past that in which he last did.
    """

    id: str
    side: int
    knight: Knight
    arms: Arms
    does: Effects
    wounds: int
    frenzied: bool
    knocked_down: bool = False
    stunned_until: int = 0
    out: bool = False
    parried_in: int = 0
    critical_in: int = 0
    fired_in: int = 0
    # Each of these comes into play once in a battle.
    met_fear: bool = False
    met_hated: bool = False

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.id, self.side, self.knight)

    @property
    def standing(self) -> bool:
        return not (self.knocked_down or self.stunned_until or self.out)


def _model(side: int, knight: Knight) -> Model:
    if (arms := knight.arms) is None:
        raise SetupError(f"{knight.name} has not been armed from the catalogue.")
    frenzied = arms.does.frenzy and not arms.does.immune_to_psychology
    return Model(entrant_id(side, knight.number), side, knight, arms, arms.does, knight.profile.W, frenzied)


class Field(State):
    """Every list but `fallen` is by side. `teams` holds the models still on the field."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.teams = [[_model(side, k) for k in lineup.knights] for side, lineup in enumerate(setup.lineups)]
        self.leaders = [next((model for model in team if model.knight.leader), None) for team in self.teams]
        self.scores = [0 for _ in self.teams]
        # `round` counts those of the mêlée alone.
        self.turn = self.round = 0
        # Each victim with whoever put him out, in the order that they fell.
        self.fallen: list[tuple[Model, Model]] = []

    @property
    def sides_left(self) -> list[int]:
        return [side for side, team in enumerate(self.teams) if team]

    @property
    def models(self) -> list[Model]:
        return [model for team in self.teams for model in team]
