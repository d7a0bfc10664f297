"""Lost balls (Q19)."""

from rules.engine.prompts import Play, choose, die
from rules.quidditch.events import Bid, QuaffleLost, Scramble
from rules.quidditch.grid import Cell
from rules.quidditch.rolls import D20
from rules.quidditch.state import Pitch, Player

GO, STAY = "go_for_it", "leave_it"
IN_ITS_CELL = 2


def within_reach(pitch: Pitch, side: int, cell: Cell) -> list[Player]:
    """Those of a side who could go for a ball there."""
    moves = pitch.grid.moves[cell]
    return [player for player in pitch.teams[side] if moves[player.cell] <= 1 and not player.stalled]


def bid_bonus(player: Player, cell: Cell) -> int:
    return player.agility + (IN_ITS_CELL if player.cell == cell else 0)


def lose_quaffle(pitch: Pitch, cell: Cell) -> Play[None]:
    pitch.carrier, pitch.lying = None, cell
    pitch.emit(QuaffleLost(cell))
    if pitch.over:
        return
    # Ruling: everyone declares before anyone rolls.
    rivals = pitch.going = []
    for player in within_reach(pitch, 0, cell) + within_reach(pitch, 1, cell):
        if (yield choose(player, "lost ball", (GO, STAY), cell)) == GO:
            rivals.append(player)
    while len(rivals) > 1:
        rivals = yield from _contest(pitch, rivals, cell)
    if rivals:
        winner = rivals[0]
        if winner.cell != cell:
            pitch.end_pursuit(winner, "gave_up")
            pitch.move(winner, cell, "scramble")
            winner.moved_in_round = pitch.round
        pitch.give_quaffle(winner, "scramble")


def _contest(pitch: Pitch, rivals: list[Player], cell: Cell) -> Play[list[Player]]:
    """Those who share the highest total."""
    bids = []
    for player in rivals:
        face = yield from die(player, "lost ball", D20)
        bids.append(Bid(player.id, face, face + bid_bonus(player, cell)))
    highest = max([bid.total for bid in bids])
    best = [pitch.players[bid.piece] for bid in bids if bid.total == highest]
    pitch.emit(Scramble(tuple(bids), best[0].id if len(best) == 1 else None))
    return best
