"""The players, the balls and the score, with the changes to them that need no roll or choice."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from rules.campaign.d20 import Scores, modifier, scores
from rules.engine.result import Feat
from rules.engine.setup import Entrant, Setup, State
from rules.errors import SetupError
from rules.knights import Knight
from rules.quidditch.events import Moved, PursuitEnded, QuaffleHeld, SeekerNamed, Stalled
from rules.quidditch.grid import GOAL, GRIDS, HIGH, MID, REAR, ZONES, ZONES_FROM, Cell

SEEKER, CHASER, BEATER, KEEPER = "seeker", "chaser", "beater", "keeper"
# In the order of picking. The Keeper comes last, since no value of his helps him to guard a hoop.
POSITIONS = (SEEKER, CHASER, CHASER, CHASER, BEATER, BEATER, KEEPER)

# A third of all events are moves, and a frozen dataclass is quicker to find than to build.
_moved = lru_cache(maxsize=1 << 14)(Moved)


def full_hit_points(knight: Knight) -> int:
    """Ruling: at least 1, so that everyone starts on the pitch."""
    return max(1, 8 * (knight.profile.T + knight.profile.W))


@dataclass(slots=True, eq=False)
class Player:
    """`agility` is his DEX modifier. `stalled` means that he is to lose his next turn.

    `hung_by` is the Beater, if any, who left him `hanging`. `gaining` is the +1 on his next pursuit roll.
    """

    entrant: Entrant
    id: str
    side: int
    position: str
    cell: Cell
    scores: Scores
    melee: int
    ranged: int
    agility: int
    armour_class: int
    hit_points: int
    playing: bool = True
    stalled: bool = False
    hanging: bool = False
    hung_by: "Player | None" = None
    moved_in_round: int = 0
    pursuing: bool = False
    gaining: bool = False


def new_player(entrant: Entrant, position: str) -> Player:
    """Q2. He waits in Mid of his starting zone until his lane is chosen."""
    knight = entrant.knight
    derived = scores(knight)
    return Player(
        entrant,
        entrant.id,
        entrant.side,
        position,
        Cell(ZONES_FROM[entrant.side][GOAL if position == KEEPER else REAR], MID),
        derived,
        melee=knight.profile.WS - 2,
        ranged=knight.profile.BS - 2,
        agility=modifier(derived.DEX),
        armour_class=10 + modifier(derived.DEX),
        hit_points=full_hit_points(knight),
    )


@dataclass(slots=True, eq=False)
class Bludger:
    """It is `stalled` while it returns from being beaten back."""

    id: str
    cell: Cell
    stalled: bool = False


class Pitch(State):
    """`teams` holds those still playing, by side. The Quaffle has a `carrier`, or else is `lying`.

    `going` holds those who have said that they go for the latest lost ball.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.flying: bool = setup.options["variant"] == "flying"
        self.cheating: bool = setup.options["cheating"]
        self.grid = GRIDS[setup.options["variant"]]
        self.teams = [_team(setup, side) for side in (0, 1)]
        self.players = {player.id: player for team in self.teams for player in team}
        self._sort_by_position()
        self.bludgers = [
            Bludger(f"bludger_{number}", Cell(ZONES[number], HIGH if self.flying else MID))
            for number in (1, 2)
        ]
        self.carrier: Player | None = None
        self.lying: Cell | None = None
        self.going: list[Player] = []
        self.snidget_fled = False
        self.catcher: Player | None = None
        self.round = 0
        self.scores = [0, 0]
        self.fallen: list[tuple[Player, Player | None]] = []
        self.feats: list[Feat] = []

    @property
    def over(self) -> bool:
        return self.catcher is not None or not all(self.teams)

    def playing_as(self, side: int, position: str) -> list[Player]:
        return self._by_position[side][position]

    def _sort_by_position(self) -> None:
        self._by_position = [
            {position: [each for each in team if each.position == position] for position in POSITIONS}
            for team in self.teams
        ]

    def remove(self, player: Player) -> None:
        player.playing = False
        self.teams[player.side].remove(player)
        self._sort_by_position()

    def make_seeker(self, player: Player) -> None:
        self.emit(SeekerNamed(player.id, player.position))
        player.position = SEEKER
        self._sort_by_position()

    def move(self, piece: Player | Bludger, to: Cell, why: str, dice: tuple[int, ...] = ()) -> None:
        self.emit(_moved(piece.id, piece.cell, to, why, dice))
        piece.cell = to

    def give_quaffle(self, player: Player, how: str) -> None:
        self.carrier, self.lying = player, None
        self.emit(QuaffleHeld(player.id, player.cell, how))

    def pick_up(self, player: Player) -> None:
        """Q19: a Quaffle that lies in his cell is his."""
        if self.lying == player.cell:
            self.give_quaffle(player, "found")

    def stall(self, piece: Player | Bludger) -> None:
        """Q18: lost turns do not add up."""
        if not piece.stalled:
            piece.stalled = True
            self.emit(Stalled(piece.id))

    def end_pursuit(self, player: Player, why: str) -> None:
        if player.pursuing:
            player.pursuing = player.gaining = False
            self.emit(PursuitEnded(player.id, why))

    def credit(self, feat: Feat) -> None:
        if feat not in self.feats:
            self.feats.append(feat)


def _team(setup: Setup, side: int) -> list[Player]:
    lineup = setup.lineups[side]
    if Counter(lineup.positions) != Counter(POSITIONS) or len(lineup.knights) != len(POSITIONS):
        raise SetupError(f"{lineup.name} must field a Keeper, three Chasers, two Beaters and a Seeker.")
    return [new_player(*place) for place in zip(setup.entrants(side), lineup.positions, strict=True)]
