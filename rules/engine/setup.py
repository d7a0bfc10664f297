"""All that is fixed when a match starts, and the base of a game's state."""

from dataclasses import dataclass, field

from rules.engine.events import Event
from rules.engine.options import Options
from rules.engine.plain import JsonObject
from rules.knights import Knight


@dataclass(frozen=True)
class Lineup:
    """The knights that one side fields, each in the position of the same index."""

    name: str
    knights: tuple[Knight, ...]
    positions: tuple[str, ...]
    orders: Options = field(default_factory=dict)
    kind: str = ""
    leader: str = ""
    npc: bool = False

    @classmethod
    def from_json(cls, data: JsonObject) -> "Lineup":
        knights = tuple(Knight.from_json(knight) for knight in data["knights"])
        return cls(**{**data, "knights": knights, "positions": tuple(data["positions"])})


@dataclass(frozen=True)
class Entrant:
    """A knight in a match. Events name him by `id`."""

    id: str
    side: int
    knight: Knight


def entrant_id(side: int, number: int) -> str:
    return f"{side}.{number}"


@dataclass(frozen=True)
class Setup:
    """`at_table` asks for reports where people use real dice; `needs_winner` forbids a draw.

    `judged` says that a judge is listening, as one always is at a table.
    """

    lineups: tuple[Lineup, ...]
    options: Options
    needs_winner: bool = False
    at_table: bool = False
    grudge: bool = False
    judged: bool = False

    @classmethod
    def from_json(cls, data: JsonObject) -> "Setup":
        return cls(
            lineups=tuple(Lineup.from_json(lineup) for lineup in data["lineups"]),
            options=data["options"],
            needs_winner=data["needs_winner"],
            at_table=data["at_table"],
            grudge=data["grudge"],
            judged=data.get("judged", False),
        )

    def entrants(self, side: int) -> list[Entrant]:
        return [Entrant(entrant_id(side, each.number), side, each) for each in self.lineups[side].knights]


class State:
    """What a game knows in mid-match. Bots read all of it, so a secret stays in the generator."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.events: list[Event] = []
        self.emit = self.events.append
