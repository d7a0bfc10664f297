"""Gold and experience from games other than battles (C20, F15), and the price of wyrdstone (C17)."""

from collections.abc import Sequence

from rules.engine.dice import Dice
from rules.engine.game import Game
from rules.engine.result import Outcome
from rules.knights import Knight, Role

PURSE_FOR_WIN, PURSE_FOR_DRAW = 20, 10
XP_FOR_GAME = 1

# A row for each number of shards; a column for 1-3, 4-6, 7-9, 10-12, 13-15 and more models.
WYRDSTONE = (
    (45, 40, 35, 30, 30, 25),
    (60, 55, 50, 45, 40, 35),
    (75, 70, 65, 60, 55, 50),
    (90, 80, 70, 65, 60, 55),
    (110, 100, 90, 80, 70, 65),
    (120, 110, 100, 90, 80, 70),
    (145, 130, 120, 110, 100, 90),
    (155, 140, 130, 120, 110, 100),
)


def purse(game: Game, outcome: Outcome, win: int = PURSE_FOR_WIN, draw: int = PURSE_FOR_DRAW) -> int:
    """A mini-game pays half, rounded down, and a battle or a game for stakes nothing."""
    if game.post_battle or game.stake:
        return 0
    full = {Outcome.WIN: win, Outcome.DRAW: draw, Outcome.LOSS: 0}[outcome]
    return full if game.full_game else full // 2


def divide_pot(stake: int, outcomes: Sequence[Outcome], dice: Dice) -> list[int]:
    """F15: what each side gains or loses. Those who draw divide it if nobody wins."""
    best = Outcome.WIN if Outcome.WIN in outcomes else Outcome.DRAW
    takers = dice.shuffled(side for side, outcome in enumerate(outcomes) if outcome == best)
    if not takers:
        return [0 for _ in outcomes]
    share, odd = divmod(stake * len(outcomes), len(takers))
    shares = {side: share + 1 if at < odd else share for at, side in enumerate(takers)}
    return [shares.get(side, 0) - stake for side in range(len(outcomes))]


def earns_xp(game: Game, knight: Knight, outcome: Outcome, *, survived: bool) -> bool:
    if knight.role != Role.HERO or not knight.gains_xp or not survived:
        return False
    return game.full_game or (game.xp_for_winning and outcome == Outcome.WIN)


def wyrdstone_price(shards: int, models: int) -> int:
    """For all the shards together. `models` leaves out hired swords."""
    if shards < 1:
        return 0
    row = WYRDSTONE[min(shards, len(WYRDSTONE)) - 1]
    return row[min(max(models - 1, 0) // 3, len(row) - 1)]
