"""The quintain: a shield on a pivot, with a sandbag on the other arm (F5, F6)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind
from rules.field.bots import bots, mean
from rules.field.contest import Contest
from rules.field.game import small_game
from rules.quintain.bot import choose_pace, richest_course
from rules.quintain.play import PACES, play
from rules.quintain.wording import COMMENTARY, GUIDE

GAME = small_game(
    key="quintain",
    name="Quintain",
    revision=1,
    length_unit="courses",
    aptitude=lambda knight, position: mean(richest_course(knight)),
    start=Contest,
    play=play,
    bots=bots(choose_pace, PACES),
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "Take turns to ride at a shield on a pivot, three courses each.",
        "Pick a pace each time: a strike is 2 points at a trot, 4 at a canter and 6 at a gallop.",
        "Roll low on 2D6 to strike. A high WS helps, and speed makes it harder.",
        "After a strike, roll low on a D6 to duck the sandbag, or lose 1 point. I and speed help.",
        "The most points win.",
    ),
    terms=explained("WS", "I", "2D6", "D6") | {"course": "One ride at the shield."},
    deeds=(
        DeedKind(
            "quintain_run",
            "Full runs at the quintain",
            "struck the quintain thrice running",
            once="[struck the quintain] on all three courses",
        ),
    ),
    openings=(
        "The quintain was greased, and its sandbag filled with something wetter than sand.",
        "This round's foe was made of wood, and was known to hit back.",
    ),
)
