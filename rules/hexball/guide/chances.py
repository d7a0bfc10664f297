"""The exact odds of one model's tackle, catch or race, and what they need for looking ahead."""

from collections.abc import Callable, Sequence
from copy import copy

from rules.engine.guide import Odds, either
from rules.hexball.fouls import RED_ON, YELLOW_ON
from rules.hexball.hexes import Hex, distance
from rules.hexball.margins import running_dice, tackling_dice
from rules.hexball.odds import at_most, wins
from rules.hexball.state import Pitch, Player
from rules.hexball.tackles import STANDING_TACKLE_ON

DiceFor = Callable[[Pitch, Player, int], int]
# What is left of a sum of chances that should come to exactly 1.
ROUNDING = 1e-12


def and_otherwise(rest: str, hoped: Odds, *others: Odds) -> tuple[Odds, ...]:
    remainder = Odds(rest, 1 - hoped.chance - sum(each.chance for each in others))
    return (hoped, *(each for each in (*others, remainder) if each.chance > ROUNDING))


class Quickest(dict[Hex, tuple[int, Player]]):
    """For any hex, the fewest dice with which one of these models gets there, and which one."""

    def __init__(self, pitch: Pitch, players: Sequence[Player], dice: DiceFor) -> None:
        self.players = players
        lengths = range(pitch.ground.width + pitch.ground.length)
        self._dice = [(each, [dice(pitch, each, hexes) for hexes in lengths]) for each in players]

    def __missing__(self, at: Hex) -> tuple[int, Player]:
        counts = [by_distance[distance(each.at, at)] for each, by_distance in self._dice]
        fewest = min(counts)
        best = self[at] = fewest, self.players[counts.index(fewest)]
        return best


def supposing(pitch: Pitch, player: Player, to: Hex, leaving: Player | None = None) -> Pitch:
    """A copy of the pitch on which he has moved, for its positions alone."""
    mover = copy(player)
    mover.at, mover.moved = pitch.nearest_free(player, to, leaving=leaving), True
    after = copy(pitch)
    after.sides = [[mover if each is player else each for each in side] for side in pitch.sides]
    return after


def tackle_chance(pitch: Pitch, tackler: Player, at: Hex, ran: int | None, foul_dice: int = 0) -> float:
    """Against a carrier who has run so far, or with None is standing."""
    dice = tackling_dice(pitch, tackler, distance(tackler.at, at)) - foul_dice
    if ran is None:
        return at_most(dice, STANDING_TACKLE_ON)
    assert pitch.carrier
    return wins(dice, running_dice(pitch, pitch.carrier, ran))


def of_tackle(chance: float) -> tuple[Odds, ...]:
    return either("The tackle is made", chance, "The tackler is beaten")


def whistles(foul_dice: int) -> tuple[Odds, ...]:
    unseen, no_card, no_red = (at_most(foul_dice, most) for most in (0, YELLOW_ON - 1, RED_ON - 1))
    return (
        Odds("A penalty", no_card - unseen),
        Odds("A penalty and a yellow card", no_red - no_card),
        Odds("A penalty and a red card", 1 - no_red),
    )


def of_catch(dice: int, allowed: int) -> tuple[Odds, ...]:
    return either("He has the ball", at_most(dice, allowed), "He misses it")


def of_race(pitch: Pitch, player: Player, rivals: Sequence[Player]) -> tuple[Odds, ...]:
    """For the loose ball, against the quickest of the rivals."""
    ours, *theirs = (running_dice(pitch, each, distance(each.at, pitch.ball)) for each in (player, *rivals))
    other = "Their quickest player has it" if len(rivals) > 1 else "His rival has it"
    return either("He has the ball", wins(ours, min(theirs)) if theirs else 1.0, other)
