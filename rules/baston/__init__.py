"""Baston: a mounted mêlée with clubs, for the crests (F11, F12)."""

from rules.baston.bot import aptitude, choose_stance
from rules.baston.play import GUARD, Melee, play
from rules.baston.wording import COMMENTARY, GUIDE
from rules.campaign.terms import explained
from rules.engine.feats import DeedKind
from rules.field.bots import bots
from rules.field.game import small_game

GAME = small_game(
    key="baston",
    name="Baston",
    revision=1,
    length_unit="bouts",
    aptitude=aptitude,
    start=Melee,
    play=play,
    bots=bots(choose_stance, ("strike", GUARD), lambda stance: GUARD if stance == GUARD else "strike"),
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "Each rider has a club, and a crest of three plumes. Lose all three and you are out.",
        "In each bout, choose in secret to strike a rival or to guard. You cannot guard twice running.",
        "To strike, roll high on a D6 to hit (WS against WS), and again to take a plume (S against T).",
        "A guard makes the striker hit twice, and strikes back if the first die misses.",
        "The last crest wins. After 12 bouts, the rider still in who has struck the most plumes does.",
    ),
    terms=explained("WS", "S", "T", "D6") | {"bout": "One round, in which all the blows fall together."},
    deeds=(
        DeedKind(
            "cropped_crest",
            "Crests cropped",
            "cropped the crest of {victim}",
            once="[cropped the crest] of {victim}",
            often="[cropped {count} crests]",
        ),
    ),
    openings=(
        "Clubs were handed out, and every goose in the city was short of feathers.",
        "The riders put on their finest plumes, in order to have them knocked off.",
    ),
    score_is_news=False,
)
