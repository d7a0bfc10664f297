"""Quidditch, flying or low-lying: seven a side, until the Snidget is caught (Q1 to Q27)."""

from rules.engine.game import Game, Places
from rules.engine.options import Option
from rules.quidditch.bot import default_bot
from rules.quidditch.bot.orders import ORDERS
from rules.quidditch.bot.picking import aptitude
from rules.quidditch.brooms import can_fly
from rules.quidditch.commentary import COMMENTARY
from rules.quidditch.grid import GRIDS
from rules.quidditch.guide import GUIDE
from rules.quidditch.play import play
from rules.quidditch.state import POSITIONS, Pitch

GAME = Game(
    key="quidditch",
    name="Quidditch",
    revision=1,
    full_game=True,
    length_unit="rounds",
    options=(
        Option("variant", "flying", "Variant", tuple(GRIDS), "Low is on foot, with goats and a field-mouse."),
        Option(
            "initiative",
            "once",
            "Initiative",
            ("once", "each_round"),
            "When the turn order is rolled.",
            (("once", "initiative once"), ("each_round", "initiative each round")),
        ),
        Option("cheating", True, "Cheating", help="Players may foul, at the risk of a free shot."),
        Option("max_rounds", 200, "Most rounds", range(1, 1001), "With no catch, the game ends after these."),
    ),
    orders=ORDERS,
    places=lambda options, sides: Places(POSITIONS, len(POSITIONS)),
    overrides=lambda occasion: {} if all(map(can_fly, occasion.rosters)) else {"variant": "low"},
    aptitude=aptitude,
    start=Pitch,
    play=play,
    bots={"default": default_bot},
    commentary=COMMENTARY,
    guide=GUIDE,
)
