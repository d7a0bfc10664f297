"""Dice stacking: a drinking contest (F17, F18)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind
from rules.field.bots import bots
from rules.field.game import small_game
from rules.stacking.bot import aptitude, stack_or_drink
from rules.stacking.play import STACK_OR_DRINK, Taproom, play
from rules.stacking.wording import COMMENTARY, GUIDE

GAME = small_game(
    key="stacking",
    name="Dice stacking",
    revision=1,
    length_unit="towers",
    aptitude=aptitude,
    start=Taproom,
    play=play,
    bots=bots(stack_or_drink, STACK_OR_DRINK),
    commentary=COMMENTARY,
    guide=GUIDE,
    drinking=True,
    uses_d20=True,
    how_to_play=(
        "Take turns to add a die to one tower, or drink a horn instead. You cannot drink twice running.",
        "Roll high on 2D6 to keep the tower up. A high I helps, and height and drink make it harder.",
        "Topple it and you drink two horns. Only the knights drink: nobody at the table need.",
        "For each horn, roll high on a d20 or lose 1 SV. Below 0 you are out.",
        "The last one upright wins, or after five towers the highest SV.",
    ),
    terms=explained("SV", "I", "T", "2D6", "d20") | {"horn": "One drink of mead."},
    deeds=(
        DeedKind(
            "steady_hand",
            "Wins at dice stacking",
            "stayed steadiest at dice stacking",
            once="[stayed steadiest] over the dice and the mead",
        ),
    ),
    openings=(
        "A level table was found at last, and the mead was put within reach of it.",
        "Towers were raised this round, and fell sooner than the city's did.",
    ),
    score_is_news=False,
)
