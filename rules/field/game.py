"""What every small game tells the engine alike (F1)."""

from functools import partial

from rules.engine.game import Game, Places

MOST_SIDES = 8

small_game = partial(
    Game,
    small=True,
    full_game=False,
    places=lambda options, sides: Places(("champion",), 1),
    most_sides=lambda options: MOST_SIDES,
    demo_rounds={},
)
