"""The models, the ball and the clock."""

from dataclasses import dataclass
from itertools import count

from rules.engine.result import Casualty, Feat
from rules.engine.setup import Entrant, Setup, State
from rules.hexball.events import BallLoose, BallTaken, Initiative, Margin, Moved
from rules.hexball.ground import FORWARD, marked_out
from rules.hexball.hexes import Hex, ring
from rules.profiles import PLAIN_HUMAN

TEAM = 7
TRY_POINTS, FIELD_GOAL_POINTS = 5, 2


@dataclass(frozen=True)
class Pace:
    """A kind of turn (H9). It takes `minutes`, and a die of `sides` more if it has one."""

    name: str
    minutes: int
    sides: int = 0
    single_action: bool = False
    longest_run: int | None = None
    longest_move: int | None = None
    fewer_dice: int = 0


QUICK = Pace("quick snap", 1, single_action=True, longest_run=6)
FAST = Pace("fast play", 0, 3, single_action=True)
NORMAL = Pace("normal play", 3, 3, longest_move=20)
SLOW = Pace("slow play", 4, 6, fewer_dice=2)
PACES = {pace.name: pace for pace in (QUICK, FAST, NORMAL, SLOW)}


@dataclass(frozen=True)
class Period:
    """`last_minute` is the latest that the clock may show in a turn that is played (H10, H32)."""

    name: str
    start: int
    end: int
    last_minute: int


FIRST_HALF = Period("first half", 0, 40, 40)
SECOND_HALF = Period("second half", 40, 80, 79)
EXTRA_TIME = Period("extra time", 80, 120, 119)


@dataclass(frozen=True)
class Restart:
    """A "kick-off", "penalty" or "line-out", the side that takes it, and its mark."""

    kind: str
    side: int
    at: Hex


class Whistle(Exception):
    """A score, a penalty or a ball out of bounds: it ends the turn, however deep in an action."""

    def __init__(self, restart: Restart) -> None:
        super().__init__(restart)
        self.restart = restart


class Player:
    """A model. `at` means something only while he is in `Pitch.sides`.

    `speed`, `tackling` and `aim` are the dice that his profile saves him (H4).
    """

    __slots__ = ("aim", "at", "entrant", "id", "moved", "side", "speed", "strength", "tackling")

    def __init__(self, entrant: Entrant, profiles: bool) -> None:
        profile = entrant.knight.profile if profiles else PLAIN_HUMAN
        self.entrant, self.id, self.side = entrant, entrant.id, entrant.side
        self.speed = profile.M - PLAIN_HUMAN.M
        self.tackling = self.speed + profile.WS - PLAIN_HUMAN.WS
        self.aim = profile.BS - PLAIN_HUMAN.BS
        self.strength = profile.S
        self.at: Hex = (0, 0)
        self.moved = False


class Pitch(State):
    """`sides` holds the models who stand on the pitch, and `sin_bin` the minute when others are due back.

    `ran` is how far the carrier ran to be where he is with the ball (H31). A `dead` ball waits for the
    next turn (H18). `pace` is that of the turn in play, and quick between turns, which changes no dice.
    An opposed roll is `against` so many dice, or against the margin that they have rolled.
    `stalling` is a side that chose this open turn while ahead, and so cannot keep the initiative after it.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.ground = marked_out(setup.options["width"], setup.options["length"])
        self.sides = [
            [Player(entrant, setup.options["profiles"]) for entrant in setup.entrants(side)]
            for side in (0, 1)
        ]
        self.players = {player.id: player for side in self.sides for player in side}
        self.sin_bin: dict[str, int] = {}
        self.ball = self.ground.centre
        self.carrier: Player | None = None
        self.touched_last = 0
        self.ran = 0
        self.dead = False
        self.against: int | Margin | None = None
        self.stalling: int | None = None
        self.initiative = 0
        self.pace = QUICK
        self.period = FIRST_HALF
        self.overtime = False
        self.clock = 0
        self.turns = 0
        self.scores = [0, 0]
        self.casualties: list[Casualty] = []
        self.feats: list[Feat] = []

    def unmoved(self, side: int) -> list[Player]:
        return [player for player in self.sides[side] if not player.moved]

    def standing_on(self, at: Hex) -> Player | None:
        for side in self.sides:
            for player in side:
                if player.at == at:
                    return player
        return None

    def wiped_out(self, side: int) -> bool:
        """H32: no models, and none due back."""
        return not self.sides[side] and all(self.players[each].side != side for each in self.sin_bin)

    def nearest_free(
        self, player: Player, wanted: Hex, *, keep_out: bool = False, leaving: Player | None = None
    ) -> Hex:
        """H11. Ruling: on the pitch; of equals, the furthest back and then the most central.

        It is never across the try line that he attacks, so that standing in the way neither stops a try
        nor makes one. `keep_out` puts him before that line even if the hex wanted is behind it.
        The hex of a model who is `leaving` it at the same moment counts as free.
        """
        ground, side = self.ground, player.side
        wanted = ground.onto_pitch(wanted)
        inside = ground.scores_at(side, wanted) and not keep_out
        taken = {
            other.at for team in self.sides for other in team if other is not player and other is not leaving
        }
        for radius in count():
            free = [
                at
                for at in (ring(wanted, radius) if radius else (wanted,))
                if ground.on_pitch(at) and at not in taken and ground.scores_at(side, at) == inside
            ]
            if free:
                break
        return min(free, key=lambda at: (at[1] * FORWARD[side], abs(at[0] - ground.centre[0]), at[0]))

    def move(
        self,
        player: Player,
        to: Hex,
        how: str,
        *,
        via: tuple[Hex, ...] = (),
        dice: tuple[int, ...] = (),
        keep_out: bool = False,
        leaving: Player | None = None,
    ) -> None:
        """Put a model on the nearest free hex. Whether that spends his move is for the caller to say."""
        start, player.at = player.at, self.nearest_free(player, to, keep_out=keep_out, leaving=leaving)
        if player is self.carrier:
            self.ball = player.at
        if player.at != start or via or dice:
            self.emit(
                Moved(
                    player.id,
                    start,
                    player.at,
                    how,
                    via,
                    dice,
                    leaving is not None and leaving.at == player.at,
                )
            )

    def take_off(self, player: Player) -> None:
        self.sides[player.side].remove(player)
        if player is self.carrier:
            self.carrier = None

    def give_ball(self, player: Player, how: str, ran: int = 0) -> None:
        """H8: however a side gains the ball, the initiative comes with it."""
        self.carrier, self.ball, self.ran = player, player.at, ran
        self.touched_last, self.dead = player.side, False
        self.emit(BallTaken(player.id, player.at, how))
        self.give_initiative(player.side)

    def loosen_ball(self, to: Hex, how: str, dice: tuple[int, ...] = ()) -> None:
        """Ruling: a ball stops at the edge of the board."""
        start, self.ball, self.carrier = self.ball, self.ground.onto_board(to), None
        self.emit(BallLoose(start, self.ball, how, dice))

    def give_initiative(self, side: int) -> None:
        if side != self.initiative:
            self.initiative = side
            self.emit(Initiative(side))
