"""The joust: one knight a side, six passes (J3 to J16)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind, Leaderboard
from rules.engine.game import Game, Places
from rules.engine.options import Option
from rules.joust.bot import aptitude, default_bot
from rules.joust.commentary import COMMENTARY
from rules.joust.guide import GUIDE
from rules.joust.play import chart_rolls, play
from rules.joust.state import STYLES, Lists

GAME = Game(
    key="joust",
    name="Joust",
    revision=1,
    full_game=False,
    xp_for_winning=True,
    length_unit="passes",
    options=(
        Option("style", "bretonnian", "Style", (*STYLES, "random")),
        Option("war", False, "Joust of War", help="A failed save is a roll on the Serious Injury chart."),
        Option("knocks", True, "Knocks", help="The second roller may aim at the first roller's dice."),
    ),
    places=lambda options, sides: Places(("rider",), 1),
    goes_to_war=True,
    overrides=lambda occasion: {"war": True} if occasion.to_war else {},
    hero_rolls=chart_rolls,
    aptitude=aptitude,
    start=Lists,
    play=play,
    bots={"default": default_bot},
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "Two knights ride six passes. In each, both roll 2D6, and hit on their JV or less.",
        "A hit scores 1, or 3 if it is 3 or more under the JV. A double that hits scores 5.",
        "If both hit with the same total, each scores 5. A roll of 2 unhorses the rival, for 10.",
        "With knocks, whoever rolls second may aim a die at the other's dice, to change one.",
        "An unhorsed knight who fails his armour save ends the joust. The most points win.",
    ),
    terms=explained("JV", "WS", "S", "2D6")
    | {
        "save": "A D6 to escape harm. Armour helps, and the striker's Strength hinders.",
        "knock": "An aimed die strikes on a 6, and the die that it struck is rolled again.",
    },
    deeds=(
        DeedKind(
            "unhorsing",
            "Unhorsings",
            "unhorsed {victim}",
            once="[unhorsed] {victim}",
            often="made [{count} unhorsings]",
        ),
    ),
    leaderboards=(
        Leaderboard(
            "unhorsings", "Unhorsings", "Riders put on the ground in a joust", event="unhorsed", by="by"
        ),
    ),
    openings=(
        "The rubble was swept from the lists, and the lances were counted out.",
        "The heralds cried a joust, and the crows took the best seats.",
        "It was lances this round, along what is left of the tilt.",
    ),
    demo_rounds={1: {}, 5: {"style": "tilean", "war": True}, 9: {"style": "empire", "war": True}},
    demo_venue="the Old Tiltyard",
)
