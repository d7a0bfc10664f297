"""Choosing who plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine.game import Game
from rules.engine.options import Options, read_options
from rules.engine.setup import Lineup, Setup
from rules.errors import SetupError
from rules.knights import Knight, Roster


@dataclass(frozen=True)
class Orders:
    """A coach's wishes for one game: (roster number, position) in order of preference, and settings."""

    picks: Sequence[tuple[int, str]] = ()
    settings: Options = field(default_factory=dict)


NO_ORDERS = Orders()


def field_side(
    game: Game, roster: Roster, options: Options, sides: int, orders: Orders = NO_ORDERS
) -> Lineup | None:
    """The coach's picks who are fit, then the best of the rest. None if too few are fit."""
    places = game.places(options, sides)
    free = {knight.number: knight for knight in roster.knights if knight.fit}
    if len(free) < places.fewest:
        return None
    positions = places.positions[: len(free)]
    filled: dict[int, Knight] = {}
    for number, wanted in orders.picks:
        vacant = [at for at, position in enumerate(positions) if position == wanted and at not in filled]
        if vacant and number in free:
            filled[vacant[0]] = free.pop(number)
    for at, position in enumerate(positions):
        if at not in filled:
            best = max(free.values(), key=lambda knight: (game.aptitude(knight, position), -knight.number))
            filled[at] = free.pop(best.number)
    leader = roster.leader
    return Lineup(
        name=roster.name,
        knights=tuple(filled[at] for at in range(len(positions))),
        positions=positions,
        orders=read_options(game.orders, orders.settings),
        kind=roster.kind,
        leader=leader.name if leader else "",
        npc=roster.npc,
    )


def friendly(game: Game, rosters: Sequence[Roster], given: Options) -> Setup:
    """A match outside any season, between each roster's best knights."""
    options = game.read_options(given)
    game.check_sides(options, len(rosters))
    lineups = []
    for roster in rosters:
        lineup = field_side(game, roster, options, len(rosters))
        if lineup is None:
            fit = sum(knight.fit for knight in roster.knights)
            needed = game.places(options, len(rosters)).fewest
            raise SetupError(f"{roster.name} has {fit} fit knight(s), and {game.name} needs {needed}.")
        lineups.append(lineup)
    return Setup(tuple(lineups), options)
