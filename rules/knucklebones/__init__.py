"""Knucklebones, for money (F15, F16)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind
from rules.engine.options import Option
from rules.field.bots import bots
from rules.field.contest import Contest
from rules.field.game import small_game
from rules.knucklebones.bot import keep_or_toss
from rules.knucklebones.play import KEEP_OR_TOSS, play
from rules.knucklebones.wording import COMMENTARY, GUIDE

STAKE = Option(
    "stake", 5, "Stake", range(101), help="The gold that each side puts in. A friendly moves none."
)

GAME = small_game(
    key="knucklebones",
    name="Knucklebones",
    revision=1,
    length_unit="turns",
    options=(STAKE,),
    stake=lambda options: options.get(STAKE.name, STAKE.default),
    aptitude=lambda knight, position: knight.profile.I,
    start=Contest,
    play=play,
    bots=bots(keep_or_toss, KEEP_OR_TOSS),
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "Each side puts its stake in the pot. In a friendly, no gold changes hands.",
        "On your turn, toss I + 2 bones: roll a D6 for each, and catch it on a 4 or more.",
        "Keep a point for each that you caught, or toss those again for double or nothing.",
        "Roll low on 2D6 to double. A high I helps, and more bones make it harder.",
        "After three turns each, the most points take the pot.",
    ),
    terms=explained("I", "D6", "2D6")
    | {"stake": "The gold that each side bets, or all that the poorest has."},
    deeds=(
        DeedKind(
            "swept_pot",
            "Wins at knucklebones",
            "swept the table at knucklebones",
            once="[swept the table] at knucklebones",
        ),
    ),
    openings=(
        "The bones came out, and nobody asked whose they had been.",
        "This round was played on a barrel-head, with the gold in plain sight.",
    ),
)
