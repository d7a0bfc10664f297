"""Heart of the Tartar: javelins at a straw figure (F7, F8)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind
from rules.field.bots import bots
from rules.field.game import small_game
from rules.tartar.bot import choose_range
from rules.tartar.play import RANGES, Butts, play
from rules.tartar.wording import COMMENTARY, GUIDE

GAME = small_game(
    key="tartar",
    name="Heart of the Tartar",
    revision=1,
    length_unit="leads",
    aptitude=lambda knight, position: knight.profile.BS,
    start=Butts,
    play=play,
    bots=bots(choose_range, map("range_{}".format, RANGES), "range_{}".format),
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "The leader picks a range from 0 to 3, and throws a javelin at a straw figure's heart.",
        "Roll high on a D6 to hit. A high BS helps, and range makes it harder.",
        "If the leader misses, the lead passes on. If he hits, he keeps it and all must match the throw.",
        "Whoever fails to match it takes letters of HEART: 1 at range 0, and up to 4 at range 3.",
        "Spell HEART and you are out. The last one in wins.",
    ),
    terms=explained("BS", "D6") | {"lead": "The right to pick the range and throw first."},
    deeds=(
        DeedKind(
            "long_javelin",
            "Long throws at the Tartar",
            "speared a straw heart from afar",
            once="[speared the straw heart] from afar",
        ),
    ),
    openings=(
        "A straw man was given a paper heart, and the crowd was moved well back.",
        "It was javelins this round, and a lesson in spelling for those who missed.",
    ),
    score_is_news=False,
)
