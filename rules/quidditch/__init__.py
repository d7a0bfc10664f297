"""Quidditch, flying or low-lying: seven a side, until the Snidget is caught (Q1 to Q27)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind, Leaderboard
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
    uses_station=True,
    uses_d20=True,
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
    how_to_play=(
        "Seven play a side. On his turn, each player may make one move and take one action.",
        "Three Chasers pass the Quaffle and shoot it past the Keeper, for 10 points a goal.",
        "To pass, shoot or tackle, roll a d20 and add the player's bonus, to reach an AC.",
        "Two Bludgers attack whoever is near, and your Beaters can send them at the other side.",
        "Your Seeker chases the Snidget. The catch scores 30 and ends the game, and the most points win.",
    ),
    terms=explained("WS", "BS", "DEX", "CON", "WIS", "CHA", "d20")
    | {
        "AC": "Armour Class: the total that a d20 and its bonus must reach.",
        "check": "A d20 that must come to the named score or less.",
        "Quaffle": "The ball that goals are scored with.",
        "Bludger": "A ball that flies about by itself, and hits people.",
        "Snidget": "A small golden bird, which the Seekers chase.",
    },
    deeds=(
        DeedKind(
            "catch",
            "Snidgets caught",
            "caught the Snidget",
            once="[caught the Snidget]",
            often="[caught the Snidget] {count} times",
        ),
        DeedKind(
            "mouse_catch",
            "Field-mice caught",
            "caught the field-mouse",
            once="[caught the field-mouse]",
            often="[caught the field-mouse] {count} times",
        ),
        DeedKind(
            "goal",
            "Quidditch goals",
            "scored at Quidditch",
            once="put the Quaffle [through a hoop]",
            often="scored [{count} goals]",
            leaderboard="goals",
        ),
        DeedKind(
            "vicious_tackle",
            "Vicious tackles",
            "tackled {victim} viciously",
            once="went for {victim} with [a vicious tackle]",
            often="made [{count} vicious tackles]",
        ),
    ),
    leaderboards=(
        Leaderboard("goals", "Goals", "Quaffles put through a hoop at Quidditch", event="goal", by="player"),
        Leaderboard(
            "catches",
            "Catches",
            "Of the Snidget, or the field-mouse, at Quidditch",
            event="catch",
            by="seeker",
        ),
    ),
    openings=(
        "The brooms went up among the broken spires for Quidditch.",
        "It was Quidditch this round, and the wise stood under something solid.",
    ),
    demo_rounds={2: {}},
    demo_venue="the Roofless Temple",
)
