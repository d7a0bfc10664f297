"""Lance at the ring: two or more teams, three rings a knight (R1 to R4)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind, Leaderboard
from rules.engine.game import Game, Places, random_bot
from rules.engine.setup import State
from rules.rings.commentary import COMMENTARY
from rules.rings.guide import GUIDE
from rules.rings.play import play

MOST_SIDES = 1000

GAME = Game(
    key="rings",
    name="Lance at the ring",
    revision=1,
    full_game=False,
    length_unit="passes",
    most_sides=lambda options: MOST_SIDES,
    places=lambda options, sides: Places(("rider",) * (2 if sides <= 3 else 1), 1),
    aptitude=lambda knight, position: knight.profile.WS,
    start=State,
    play=play,
    # A rider has nothing to decide, so the default bot has nothing to do better.
    bots={"default": random_bot},
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "Each rider has three tries at a hanging ring. With two or three teams, each sends two riders.",
        "For each try, drop a pencil from 3 feet onto the target, or roll a D6.",
        "You need a 4. That is a 3 with WS 6 or more, and a 5 with WS 2 or less.",
        "The number that you need scores 1, anything higher scores 2, and a 6 always scores 3.",
        "The team with the most points wins.",
    ),
    terms=explained("WS", "D6")
    | {"band": "A circle of the target. They count 3, 4, 5 and 6, from the outside in."},
    deeds=(
        DeedKind(
            "skewer",
            "Rings skewered",
            "skewered the ring",
            once="[skewered the ring]",
            often="[skewered the ring] {count} times",
            leaderboard="skewers",
        ),
    ),
    leaderboards=(
        Leaderboard(
            "skewers",
            "Rings skewered",
            "Carried off on the lance",
            event="ring",
            only=lambda ring: ring["result"] == "skewered",
        ),
    ),
    openings=(
        "A ring was hung from a broken arch, and the riders were asked to hit it.",
        "This round asked only for a steady lance and one small ring.",
    ),
    demo_rounds={6: {}},
    demo_venue="the Broken Arch",
)
