"""The joust of cards, for two sides (F13, F14)."""

from rules.campaign.combat import joust_value
from rules.campaign.terms import explained
from rules.cards.bot import choose_card
from rules.cards.play import HAND, Hands, play
from rules.cards.wording import COMMENTARY, GUIDE
from rules.engine.feats import DeedKind
from rules.field.bots import bots
from rules.field.game import small_game

GAME = small_game(
    key="cards",
    name="Joust of cards",
    revision=1,
    length_unit="passes",
    most_sides=lambda options: 2,
    aptitude=lambda knight, position: joust_value(knight) + knight.profile.WS / 100,
    start=Hands,
    play=play,
    bots=bots(choose_card, HAND),
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "In each of six passes, spend one card in secret: Shield (two), Helmet (two), Plume, Swipe or Duck.",
        "Shield, Helmet and Plume are aims, worth 2, 4 and 10 honour. The richer the aim, the harder it is.",
        "Roll low on 2D6 to land an aim. A high JV helps.",
        "A Duck escapes a Helmet or Plume, and a Swipe may turn any lance. Each costs you 1 honour.",
        "You start with 2 honour, and the most honour wins.",
    ),
    terms=explained("JV", "WS", "S", "2D6") | {"honour": "The points of this game."},
    deeds=(
        DeedKind(
            "lanced_plume",
            "Plumes lanced",
            "lanced the plume of {victim}",
            once="[lanced the plume] of {victim}",
        ),
    ),
    openings=(
        "The jousting was done with cards this round, which the horses thought an improvement.",
        "Seven cards were dealt to each rider, and every sleeve was searched.",
    ),
)
