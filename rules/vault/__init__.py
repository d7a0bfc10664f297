"""Vaulting: on foot, over ever higher things (F9, F10)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind
from rules.field.bots import bots
from rules.field.game import small_game
from rules.vault.bot import try_or_pass
from rules.vault.play import TRY_OR_PASS, Yard, play, spring
from rules.vault.wording import COMMENTARY, GUIDE

GAME = small_game(
    key="vault",
    name="Vaulting",
    revision=1,
    length_unit="obstacles",
    aptitude=lambda knight, position: spring(knight),
    start=Yard,
    play=play,
    bots=bots(try_or_pass, TRY_OR_PASS),
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "There are seven obstacles, from a hurdle up to a wall. At each one, try it or pass.",
        "Roll high on 2D6 to clear it. I and M help, and heavy armour hinders.",
        "After a failure you may try again or pass, but three failures in all put you out.",
        "Only your highest obstacle scores: 4 for the first, 8 for the second and so on, less 1 a failure.",
        "The highest score wins, so passing a low obstacle saves your tries for a high one.",
    ),
    terms=explained("I", "M", "2D6"),
    deeds=(
        DeedKind(
            "high_vault",
            "High vaults",
            "vaulted the height of a horse",
            once="[vaulted] the height of a horse",
        ),
    ),
    openings=(
        "Whatever could be dragged into the yard was set in a row, to be jumped over.",
        "The horses had this round off, but for the one that had to stand still and be vaulted.",
    ),
    score_is_news=False,
)
